import random
from itertools import combinations_with_replacement, permutations

import pytest

from cardscore import CardError, ConfigError, Engine, PlayError, Points
from cardscore.analysis import odds
from cardscore.testing import check_plugin
from helpers import LOOSENING, TEN, plugin, seeds

COUNTS = {
    "five-of-a-kind": (13, 672),
    "straight-flush": (204, 2552),
    "four-of-a-kind": (3120, 31_552),
    "full-house": (6552, 12_672),
    "flush": (7804, 14_472),
    "straight": (20_532, 62_232),
    "three-of-a-kind": (137_280, 355_080),
    "two-pair": (123_552, 95_040),
    "pair": (1_268_088, 1_225_008),
    "high-card": (1_302_540, 799_680),
}


def royal(reads):
    def match(cards):
        return cards if {1, 13} <= {card.rank for card in cards} else None

    return plugin(
        preprocess_rules=lambda rules: rules.add_hand(
            "royal-flush", points=2000, refines="straight-flush", match=match, reads=reads
        )
    )


@pytest.mark.parametrize(
    ("play", "listed", "hand", "score"),
    [
        ("KH KD JOKER", ["jokers"], "three-of-a-kind", 120),
        ("KH KD JOKER", ["jokers", "face-bonus"], "three-of-a-kind", 210),
        ("KH KD joker", ["jokers", "spade-bonus"], "three-of-a-kind", 130),
        ("AH 9H 7H 4H JOKER", ["jokers"], "flush", 181),
        ("5C 6D 7H 8S JOKER", ["jokers"], "straight", 155),
        ("2H 2D KS KC", ["wild-cards"], "four-of-a-kind", 460),
        ("KH 9H 7H JOKER AS", ["jokers", "four-card-hands"], "flush", 177),
        ("7S 2H", [{"name": "wild-cards", "cards": "7S"}], "pair", 24),
        ("7S:odd 2H", [{"name": "wild-cards", "tags": ["odd"]}], "pair", 24),
        ("AS KS JOKER JS 10S", ["jokers", royal("ranks")], "royal-flush", 2051),
    ],
)
def test_the_examples(play, listed, hand, score):
    engine = Engine(listed)
    result = engine.score(play)
    assert (result.hand, result.score, result.steps[-1].points) == (hand, score, score)
    assert engine.parse(engine.format(result.cards)) == result.cards


def test_in_any_order_of_classifiers():
    for listed in permutations(["jokers", "face-spades", *LOOSENING]):
        assert Engine(listed).score("[8 club,JOKER,10 spade,J heart,Q diamond]").score == 849


def test_the_explanation_and_the_hooks_see_the_changed_card():
    seen = []
    result = Engine(["jokers", plugin(postprocess_card=lambda card: seen.append(card))]).score(
        "KH JOKER"
    )
    assert (seen[-1].rank, seen[-1].is_wild, len(seen[-1].suits)) == (13, True, 4)
    assert "JOKER → KC/D/H/S" in result.explain()
    assert Engine(["wild-cards"]).winners(["2H 2D KS KC", "QS QH QD QC"], by="rank") == [0]


@pytest.mark.parametrize(
    ("column", "rule"), [(0, {"name": "jokers", "count": 1}), (1, "wild-cards")]
)
@pytest.mark.exhaustive
def test_the_published_counts(column, rule):
    assert odds(Engine([rule])).hands == {hand: pair[column] for hand, pair in COUNTS.items()}


def test_a_refined_hand_keeps_table_speed():
    found = odds(Engine([royal("ranks")]))
    assert (found.hands["royal-flush"], found.hands["straight-flush"], found.notes) == (4, 36, ())


@pytest.mark.parametrize("seed", seeds(25, always=8))
def test_against_trying_every_rank(seed):
    dice = random.Random(seed)
    listed = [*dice.sample(TEN, 3), *dice.choice([[], [royal("ranks")], [royal(None)]])]
    engine = Engine([*listed, "jokers", "wild-cards"], deck={"copies": 2})
    rules, poker = engine.rules, engine.plugins[0].plugin
    for _ in range(25):
        pool = [
            card
            for card in engine.deck
            if dice.random() < 0.2 or (card.rank or 2) == 2 or "hearts" in card.suits
        ]
        result = engine.score(dice.sample(pool, dice.choice([2, 4, 5, 5, 5])))
        seen, found = list(result.cards), result.calculation
        for step in result.steps:
            if step.after:
                seen[step.indexes[0]] = step.after
        natural = [card for card in seen if not card.is_wild]
        wild = [card.replace(is_wild=False) for card in seen if card.is_wild]
        tried = (
            [
                poker.calculate(
                    (*natural, *(c.replace(rank=r) for c, r in zip(wild, ranks, strict=True))),
                    rules,
                )
                for ranks in combinations_with_replacement(range(1, 14), len(wild))
            ]
            if len(wild) < 4
            else [found]
        )
        best = max(tried, key=lambda calculation: calculation.strength)
        assert result.hand == best.hand
        if result.hand == "flush":
            in_flush = [seen[index] for index in found.scoring]
            lacking = [
                r
                for r in (1, *range(13, 1, -1))
                if r not in [c.rank for c in in_flush if not c.is_wild]
            ]
            assert [card.rank for card in in_flush if card.is_wild] == lacking[: len(wild)]
        else:
            assert found.strength == best.strength


def test_bad_input():
    with pytest.raises(CardError, match=r'"JOKER" is not in the deck.*List the classifier'):
        Engine().score("JOKER")
    with pytest.raises(PlayError, match='"JOKER" appears 3 times, but the deck has it twice'):
        Engine(["jokers"]).score("JOKER JOKER JOKER")
    for calculator, listed in (
        ("colour-points", []),
        ("poker", [{"name": "lowball", "kind": "deuce-to-seven"}]),
    ):
        with pytest.raises(ConfigError, match="no wild cards"):
            Engine([*listed, "jokers"], calculator=calculator)


@pytest.mark.parametrize(
    "name", ["jokers", "wild-cards", "omaha", "lowball", "hi-lo", "video-poker"]
)
def test_it_conforms(name):
    assert check_plugin(name, rare_plays=200) is None


def test_a_held_joker_has_every_suit_for_a_hook_that_sees_the_play():
    suits = plugin(postprocess_hand=lambda play: Points(len(play.held[0].suits)))
    assert Engine(["jokers", suits]).score("KH KD", held="JOKER").score == 44
