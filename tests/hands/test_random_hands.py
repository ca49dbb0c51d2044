"""Random tables of hands: `calculate` against brute force, and every faster path against it."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from cardscore import Engine
from cardscore._engine.internals import context_for, ruleset_of
from cardscore._moves.trace import trace_play
from cardscore.analysis import best_plays, odds, score_many
from helpers import seeds


def ranks(cards):
    return [card.rank for card in cards]


def longest_run(values):
    return max(next(n for n in range(99) if value + n not in values) for value in values)


def suited(cards):
    return bool(frozenset.intersection(*(card.suits for card in cards)))


# Each formula, with the same in Python.
TESTS = {
    "same(cards, rank)": lambda c, p: len(set(ranks(c))) == 1,
    "same(cards, suits)": lambda c, p: suited(c),
    "run(cards, rank) == size": lambda c, p: longest_run(ranks(c)) == len(c),
    "size == run(played, rank)": lambda c, p: longest_run(ranks(p)) == len(c),
    "groups(cards, rank) == [2, 1]": lambda c, p: sorted(Counter(ranks(c)).values()) == [1, 2],
    "total(cards, rank) % 3 == 0": lambda c, p: sum(ranks(c)) % 3 == 0,
    "count(cards, is_face) >= 2": lambda c, p: sum(card.is_face for card in c) >= 2,
    "count(cards, 'hearts' in suits) == 1": lambda c, p: (
        sum("hearts" in card.suits for card in c) == 1
    ),
    "count(cards, 'gold' in tags)": lambda c, p: any(card.tags for card in c),
    "count(cards, is_face and 'clubs' in suits)": lambda c, p: any(
        card.is_face and "clubs" in card.suits for card in c
    ),
    "(same(cards, suits) or lowest(cards, rank) > 2)": lambda c, p: suited(c) or min(ranks(c)) > 2,
    "count(cards, rank == highest(played, rank))": lambda c, p: max(ranks(p)) in ranks(c),
}
AMOUNTS = {
    7: lambda c: 7,
    30: lambda c: 30,
    "size": len,
    "20 - lowest(cards, rank)": lambda c: 20 - min(ranks(c)),
    "count(cards, 'hearts' in suits)": lambda c: sum("hearts" in card.suits for card in c),
}
DECK = {"cards": "AH 2H 3H:gold QH KH AC 2C 3C QC:gold KC 2S 3S 4S QS 2D 2D", "tags": ["gold"]}
BONUSES = [
    "spade-bonus",
    {"name": "custom", "id": "hearts", "suits": ["hearts"], "mult": 1},
    {"name": "custom", "id": "clubs", "suits": ["clubs"], "times": 1.5},
]


def random_hands(rng):
    hands = {}
    for number in range(rng.randint(1, 4)):
        hand = {"when": " and ".join(rng.sample(list(TESTS), rng.choice([1, 1, 2])))}
        hand["points"] = rng.choice([7, 30, *AMOUNTS])
        if rng.random() < 0.7:
            hand["size"] = rng.sample([1, 2, 3, 4], rng.choice([1, 1, 2]))
        if rng.random() < 0.3:
            hand["adds"] = rng.choice(["once", "each"])
        elif rng.random() < 0.3:
            hand["mult"] = rng.choice([7, "size"])
        hands[f"hand-{number}"] = hand
    return hands


def by_brute_force(hands, play):
    """The hand, its scoring cards, its score and all that it holds. A card adds its rank."""
    found = {}
    for name, hand in hands.items():
        tests = [test for text, test in TESTS.items() if text in hand["when"].split(" & ")]
        fits = []
        for size in hand.get("size", [len(play)]):
            for places in combinations(range(len(play)), size):
                cards = [play[place] for place in places]
                if all(test(cards, play) for test in tests):
                    points = AMOUNTS[hand["points"]](cards)
                    mult = AMOUNTS[hand["mult"]](cards) if "mult" in hand else 1
                    heights = sorted((14 if r == 1 else r for r in ranks(cards)), reverse=True)
                    merit = size, (points + sum(ranks(cards))) * mult, heights, [-p for p in places]
                    fits.append((merit, places, points, mult))
        if fits:
            found[name] = fits if hand.get("adds") == "each" else [max(fits)]
    adding = [name for name in found if "adds" in hands[name]]
    best = [name for name in found if name not in adding][:1]
    counted = [fit for name in best + adding for fit in found[name]]
    scoring = tuple(sorted({place for _, places, _, _ in counted for place in places}))
    points = sum(fit[2] for fit in counted) + sum(play[place].rank for place in scoring)
    mult = found[best[0]][0][3] if best else 1
    return [*best, *adding, "nothing"][0], scoring, points * mult, set(found) or {"nothing"}


def in_pipeline(engine, play):
    found, scoring, ledger = trace_play(ruleset_of(engine), tuple(play), context_for(engine))
    return found.hand, scoring, ledger.score, found.contains


@pytest.mark.parametrize("seed", seeds(40, always=20))
def test_calculate_does_what_the_manual_says(seed):
    rng = random.Random(seed)
    hands = random_hands(rng)
    engine = Engine(calculator={"name": "blank", "value": "rank"}, deck=DECK, hands=hands)
    marked = {
        name: hand | {"when": " & ".join(text for text in TESTS if _has(hand["when"], text))}
        for name, hand in hands.items()
    }
    for _ in range(40):
        play = rng.sample(engine.deck, rng.randint(1, 5))
        assert in_pipeline(engine, play) == by_brute_force(marked, play)


def _has(formula, test):
    return test == formula or formula.startswith(f"{test} and ") or formula.endswith(f" and {test}")


def random_engine(rng):
    hands, calculator = random_hands(rng), rng.choice(["blank", "poker", "poker", "balatro"])
    if calculator != "blank":
        for hand in hands.values():
            if "adds" not in hand:
                key = rng.choice(["above", "above", "refines"])
                hand[key] = rng.choice(["high-card", "pair", "flush"])
        if rng.random() < 0.3:
            hands[rng.choice(["pair", "flush"])] = {"points": rng.choice(list(AMOUNTS))}
    modifiers = ["merged-suits", "all-cards-score", "face-spades", {"name": "jokers", "count": 1}]
    modifiers += ["wild-cards"] + ["balatro.pareidolia"] * (calculator == "balatro")
    classifiers = [each for each in [*modifiers, *BONUSES] if rng.random() < 0.25]
    return Engine(classifiers, calculator=calculator, deck=DECK, hands=hands)


@pytest.mark.parametrize("seed", seeds(40, always=12))
def test_the_tables_and_the_arrays_equal_the_plain_pipeline(seed):
    rng = random.Random(seed)
    engine, size = random_engine(rng), rng.choice([3, 4, 5, 5])
    rows = [rng.sample(range(len(engine.deck)), size) for _ in range(120)]
    many = score_many(engine, np.array(rows))
    for row, score in zip(rows, many.scores.tolist(), strict=True):
        play = [engine.deck[index] for index in row]
        result = engine.score(play)
        assert (result.hand, result.scoring, result.score) == in_pipeline(engine, play)[:3]
        assert score == result.score


@pytest.mark.parametrize("seed", seeds(12, always=6))
def test_the_odds_of_a_deal_equal_the_best_play_of_each(seed):
    engine = random_engine(random.Random(seed))
    pool, dead = engine.deck[:7], engine.deck[7:]
    best = Counter(best_plays(engine, deal)[0].score for deal in combinations(pool, 4))
    assert odds(engine, deal=4, dead=dead).scores == best


@pytest.mark.parametrize("seed", seeds(12, always=6))
def test_a_showdown_by_rank_goes_by_the_strength_of_the_calculation(seed):
    rng = random.Random(seed)
    engine = random_engine(rng)
    for _ in range(30):
        cards = rng.sample(engine.deck, 8)
        plays = [tuple(cards[:4]), tuple(cards[4:])]
        traces = [trace_play(ruleset_of(engine), play, context_for(engine)) for play in plays]
        strengths = [trace.calculation.strength for trace in traces]
        winners = [seat for seat in (0, 1) if strengths[seat] == max(strengths)]
        assert engine.winners(plays, by="rank") == winners
