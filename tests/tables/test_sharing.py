"""A changed engine shares its parent's work, and never an answer that the change made false."""

import gc
import random
import weakref
from dataclasses import dataclass

import pytest

from cardscore import CardscoreError, Engine, Points, catalogue, hookimpl
from cardscore._engine.internals import scorer_of
from cardscore.analysis import greedy, odds, sensible, simulate
from cardscore.rounds import Round
from helpers import plugin, seeds
from rulesets import DECKS, random_classifiers, random_ruleset

FACTS = {"money": 7, "joker_slots": 5, "hands_left": 1, "discards_left": 2, "round_hands": []}


def answers(engine, dice, **context):
    """Some scores with their steps, or the errors in their place."""
    found = []
    for _ in range(12):
        close = [card for card in engine.deck if (card.rank or 0) < dice.choice([7, 14])]
        dealt = dice.sample(close, 7)
        try:
            result = engine.score(dealt[: dice.choice([2, 4, 5, 5])], held=dealt[5:], **context)
            found.append(result.to_dict())
        except CardscoreError as error:
            found.append(str(error))
    return found


def assert_like_a_fresh_one(engine, seed, **context):
    fresh = Engine.from_config(engine.to_config())
    assert engine.deck == fresh.deck
    assert answers(engine, random.Random(seed), **context) == answers(
        fresh, random.Random(seed), **context
    )


def changed_at_random(engine, dice, entry, **more):
    ids = [listed.id for listed in engine.plugins[1:]]
    gone = dice.sample(ids, dice.randint(len(ids) > 4, min(len(ids), 2)))
    try:
        return engine.replace(add=[entry], remove=gone, **more)
    except CardscoreError:
        return engine


@pytest.mark.parametrize("seed", seeds(8, always=3))
def test_a_chain_of_changes_scores_as_a_fresh_engine_does(seed):
    dice = random.Random(seed)
    entries = [entry for _ in range(4) for entry in random_classifiers(dice)]
    entries += [{"name": "four-card-hands", "length": length} for length in (3, 4)]
    calculators = [{"name": "poker", "points": {"pair": points}} for points in (20, 21)]
    engine = Engine()
    for step in range(25):
        more = dice.choice(
            [{}, {}, {"deck": dice.choice(DECKS)}, {"calculator": dice.choice(calculators)}]
        )
        engine = changed_at_random(engine, dice, dice.choice(entries), **more)
        assert_like_a_fresh_one(engine, step, facts={"n": 1})


@pytest.mark.parametrize("seed", seeds(5, always=2))
def test_a_chain_of_jokers_and_bosses_scores_as_a_fresh_engine_does(seed):
    dice = random.Random(seed)
    pack = [about for about in catalogue.plugins() if about.name.startswith("balatro.")]
    pack = [about for about in pack if not any(option.required for option in about.options)]
    finders = [about for about in pack if {"rule", "card"} & set(about.groups)]
    engine = Engine(calculator="balatro")
    for step in range(25):
        levels = {"name": "balatro", "levels": {"pair": dice.randint(1, 2)}}
        more = dice.choice([{}, {}, {"calculator": levels}])
        engine = changed_at_random(
            engine, dice, dice.choice(dice.choice([pack, finders])).name, **more
        )
        assert_like_a_fresh_one(engine, step, facts=FACTS)


def test_only_what_a_change_touches_is_worked_out_again():
    asked = []

    def match(cards):
        asked.append("hand")

    adds_hand = plugin(
        preprocess_rules=lambda rules: (
            asked.append("rules")
            or rules.add_hand("none", points=1, above="pair", match=match, reads="ranks")
        )
    )
    marks = plugin(
        preprocess_card=lambda card: asked.append("card"),
        postprocess_card=lambda card: asked.append("score"),
    )
    engine = Engine([{"name": adds_hand, "id": "hand"}, {"name": marks, "id": "card"}])
    engine.score("KH KD")
    assert set(asked) == {"rules", "hand", "card", "score"}
    for change, expected, again in (
        ({"add": ["face-bonus"]}, 100, set()),
        ({"add": ["face-spades"]}, 40, {"card", "score"}),
        ({"add": ["four-card-hands"]}, 40, {"card", "hand", "score"}),
        ({"add": ["all-cards-score"]}, 40, {"card", "score", "hand"}),
    ):
        asked.clear()
        assert engine.replace(**change).score("KH KD").score == expected
        assert set(asked) == again


@dataclass
class Mutable:
    points: int

    @hookimpl
    def preprocess_rules(self, rules):
        return rules.change_hand("pair", points=self.points)


def test_rules_that_find_the_same_hands_share_their_views_once_they_are_in_use():
    engine = Engine(calculator="balatro")
    engine.score("KH KD 2S")
    changed = engine.replace(add=["balatro.oops-all-6s"])
    assert changed.rules is not engine.rules
    assert scorer_of(changed).finder.table.views is scorer_of(engine).finder.table.views


def test_an_edited_plugin_or_option_counts_when_it_is_added_again():
    own, entry = Mutable(100), {"name": "custom", "id": "x", "adjust": {"money": 1}}
    engine = Engine([own, entry])
    own.points, entry["adjust"]["money"] = 200, 2
    result = engine.replace(add=[own, entry]).score("KH KD")
    assert (result.score, result.changes[0].effect.amount) == (220, 2)


def test_rules_that_differ_in_a_field_that_they_do_not_compare_are_not_shared():
    def with_secret(secret):
        def change(rules):
            changed = rules.replace()
            object.__setattr__(changed, "secret", secret)
            return changed

        reads = plugin(preprocess_rules=change, postprocess_hand=lambda rules: Points(rules.secret))
        return {"name": reads, "id": "secret"}

    assert Engine([with_secret(1)]).replace(add=[with_secret(2)]).score("KH KD").score == 42


def test_a_long_chain_keeps_no_earlier_engine_alive():
    engine = Engine()
    first = weakref.ref(engine)
    for points in range(3):
        engine = engine.replace(add=[{"name": "face-bonus", "points": points}])
        simulate(engine, 100, samples=1)
    gc.collect()
    assert first() is None


@pytest.mark.parametrize("seed", seeds(10, always=3))
def test_a_move_does_not_depend_on_which_tables_are_warm(seed, monkeypatch):
    small = {"ranks": [1, 2, 3, 4, 5, 12, 13]}
    warm, context = random_ruleset(seed, **small)
    del context["luck"]
    sibling = "four-card-hands" if hasattr(warm.rules, "straight_length") else "face-bonus"
    simulate(warm.replace(add=[sibling]), 500, samples=1, seed=1, **context)
    simulate(warm, 500, samples=3, seed=1, **context)
    for number in range(3):
        moves = []
        for engine, work in ((warm, 0), (random_ruleset(seed, **small)[0], 10**9)):
            monkeypatch.setattr("cardscore.analysis._simulate.best_of_hand._WORTH_A_TABLE", work)
            view = Round(engine, target=10**5, seed=number, **context).view()
            moves.append((sensible(view), greedy(view)))
        assert moves[0] == moves[1]


def test_odds_do_not_depend_on_the_engine_that_came_before():
    small = {"ranks": [1, 2, 3, 4, 5, 13]}
    parent = Engine(["merged-suits"], deck=small)
    odds(parent)
    child = parent.replace(add=["face-spades", "spade-bonus"])
    assert odds(child) == odds(Engine(["merged-suits", "face-spades", "spade-bonus"], deck=small))
