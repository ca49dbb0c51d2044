"""The calculator, and jokers together."""

import json
import random
from collections import Counter
from importlib.metadata import distribution
from itertools import combinations

import pytest

from cardscore import CardscoreError, Engine, Mult, Session, hookimpl
from cardscore.analysis import best_plays, odds
from cardscore.testing import check_plugin
from cardscore_balatro import Joker
from helpers import seeds

FACTS = {
    "hands_left": 1,
    "discards_left": 0,
    "money": 9,
    "joker_slots": 6,
    "played_this_round": True,
}


def engine(*jokers, deck=None, **options):
    """A joker is a name, or a name and its options."""
    pairs = [(joker, {}) if isinstance(joker, str) else joker for joker in jokers]
    listed = [{"name": f"balatro.{name}", **more} for name, more in pairs]
    return Engine(listed, calculator={"name": "balatro", **options}, deck=deck)


@pytest.mark.parametrize(
    ("play", "hand", "points", "mult"),
    [
        ("AS AS AS AS AS", "flush-five", 160 + 55, 16),
        ("AS AS AS 2S 2H:wild", "flush-house", 140 + 37, 14),
        ("AS AS AS AS AH", "five-of-a-kind", 120 + 55, 12),
        ("AS:stone AS:stone", "high-card", 5 + 100, 1),
        ("2H 3H 4H 5H 6H:stone", "high-card", 5 + 5 + 50, 1),
        ("AS:bonus:foil", "high-card", 16 + 30 + 50, 1),
        ("AS:mult:polychrome:red-seal", "high-card", 27, ((1 + 4) * 1.5 + 4) * 1.5),
        ("AS:glass:holographic", "high-card", 16, 2 + 10),
        ("AS:steel:gold-seal", "high-card", 16, 1),
    ],
)
def test_hands_and_tags(play, hand, points, mult):
    result = engine().score(play, held="2H:polychrome")
    assert (result.hand, result.points, result.mult) == (hand, points, mult)


def test_levels():
    assert engine(levels={"pair": 3}).score("KH KD").score == (10 + 30 + 20) * (2 + 2)


def test_the_calculator_conforms():
    assert check_plugin("balatro", rare_plays=300) is None


@pytest.mark.parametrize(
    ("jokers", "mult"),
    [
        (["blueprint", "blueprint", "joker"], 13),
        (["joker", "blueprint", "brainstorm"], 13),
        (["blueprint", "brainstorm", "joker"], 5),
        (["brainstorm", "joker", "blueprint"], 5),
        (["blueprint", ("joker", {"edition": "polychrome"})], 9 * 1.5),
        ([("blueprint", {"edition": "holographic"}), "cavendish"], 11 * 9),
        (["blueprint", "baseball-card", "hack"], 1.5 * 1.5),
        (["baseball-card", "blueprint", "hack"], 1.5),
        ([("ramen", {"edition": "holographic"}), "baseball-card"], 11 * 2 * 1.5),
        (["blueprint", "oops-all-6s", "space-joker"], 1),
    ],
)
def test_copies_editions_and_baseball_card(jokers, mult):
    assert engine(*jokers).score("AS").mult == mult


def test_the_explanation_names_each_joker_and_trigger():
    steps = engine("blueprint", "photograph", "hanging-chad").score("KS").steps
    trigger = ["balatro", "balatro.blueprint", "balatro.photograph"]
    assert [step.plugin for step in steps[1:]] == trigger + ["balatro.hanging-chad", *trigger] * 2
    assert steps[2].text == "KS: ×2 mult (as balatro.photograph)"


class Sevens(Joker):
    """A user's own joker."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_hand(self):
        return Mult(7)


def test_other_classifiers_mix_with_jokers_and_take_no_slot():
    listed = ["balatro.blueprint", "face-bonus", Sevens(), "balatro.abstract-joker"]
    assert Engine(listed, calculator="balatro").score("KS").score == 45 * (1 + 7 + 7 + 9)


@pytest.mark.parametrize(
    ("jokers", "plays", "scores"),
    [
        (["green-joker"], ["AS"] * 3, [32, 48, 64]),
        (["blueprint", "green-joker"], ["AS"] * 2, [48, 80]),
        (["ride-the-bus"], ["AS", "AS", "KS", "AS"], [32, 48, 15, 32]),
        (["blueprint", "wee-joker", "hack"], ["2S"] * 2, [9 + 32, 9 + 64]),
        ([("ice-cream", {"counter": 5})], ["AS"] * 3, [21, 16, 16]),
        ([("seltzer", {"counter": 2})], ["AS"] * 3, [27, 27, 16]),
        (["loyalty-card"], ["AS"] * 12, ([16] * 5 + [64]) * 2),
        (["obelisk"], ["AS"] * 3 + ["5S 5H"] * 4, [16, 16, 16, 48, 56, 64, 40]),
        (["oops-all-6s", "oops-all-6s", "space-joker"], ["AS"] * 2, [26 * 2, 36 * 3]),
    ],
)
def test_counters_grow_in_a_session_that_is_saved_between_plays(jokers, plays, scores):
    game, found = Session(engine(*jokers)), []
    for play in plays:
        found.append(game.play(play).score)
        game = Session.from_dict(json.loads(json.dumps(game.to_dict())), game.engine)
    assert found == scores


def test_a_new_counter_overrules_the_remembered_one():
    game, mults = Session(engine()), []
    for options in ({"counter": 5}, {"counter": 5}, {}, {"counter": 5}, {"counter": 2}):
        game.engine = engine(("green-joker", options))
        mults.append(game.play("AS").mult - 1)
    assert mults == [6, 7, 8, 9, 3]


def test_chance_gives_a_range_and_rolls_each_trigger():
    lucky = engine("oops-all-6s")
    rolls = [lucky.score("AS:lucky:red-seal", luck="roll", seed=seed) for seed in range(2000)]
    assert (rolls[0].worst, rolls[0].best) == (27, 27 * 41)
    shares = Counter(result.mult for result in rolls)
    assert [shares[mult] / 2000 for mult in (1, 21, 41)] == pytest.approx(
        [0.36, 0.48, 0.16], abs=0.035
    )


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: engine("bull").score("AS"), '"balatro.bull" needs the fact "money"'),
        (lambda: engine("bull").score("AS", facts={"mony": 1}), 'Did you mean "money"'),
        (lambda: engine("dusk").score("AS", facts={"hands_left": 0}), "at least 1"),
        (lambda: engine().score("AS:glass:steel"), "more than one enhancement"),
        (lambda: engine(levels={"piar": 2}), 'Did you mean "pair"'),
        (lambda: engine(levels={"pair": 0}), "1 or more"),
        (lambda: engine("ancient-joker"), 'needs the option "suit"'),
        (lambda: engine(("joker", {"edition": "shiny"})), "one of foil"),
        (lambda: engine(("ramen", {"counter": -1})), "0 or more"),
        (lambda: engine("runner", "runner"), "own id"),
        (lambda: Engine(["balatro.joker"]), "needs the calculator balatro"),
        (lambda: Engine(["blueprint"]), 'Did you mean "balatro.blueprint"'),
    ],
)
def test_bad_input(attempt, words):
    with pytest.raises(CardscoreError, match=words):
        attempt()


def test_a_score_beyond_any_float_is_exact():
    result = engine("baron", *["mime"] * 60).score("AS", held="KH:steel " * 15)
    assert result.score == 16 * 3**1830 // 2**1830
    assert repr(result) == "<Result AS: high-card, 2.82569e+323>"


def test_reordering_finds_the_better_order():
    plain, reordered = (
        best_plays(engine(), "KH:glass KD:mult", reorder=r)[0] for r in (False, True)
    )
    assert (plain.score, reordered.score) == (30 * 8, 30 * 12)


@pytest.mark.parametrize("seed", seeds(40, always=10))
def test_odds_and_tables_equal_the_explained_scores_of_random_jokers(seed):
    dice = random.Random(seed)
    points = distribution("cardscore-balatro").entry_points
    names = [p.name[8:] for p in points if "jokers" in p.module and "_inert" not in p.module]
    jokers = dice.sample(sorted(set(names) - {"ancient-joker", "the-idol"}), 5)
    cards = "AS 2S:lucky 3S:wild 4H:glass:red-seal 5S:stone KH:mult KH:foil KD 2C:polychrome"
    context = {
        "held": "QS:steel KS:red-seal",
        "facts": FACTS,
        "luck": dice.choice(["worst", "best"]),
    }
    game = engine(*jokers, deck={"cards": f"{cards} QS KS"})
    steps = [game.score(play, **context).steps[-1] for play in combinations(game.deck[:9], 5)]
    assert odds(game, **context).scores == Counter(step.points * step.mult // 1 for step in steps)
