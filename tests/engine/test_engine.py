import pickle
import random
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from cardscore import (
    Calculation,
    Card,
    Chance,
    ConfigError,
    Engine,
    FactError,
    InputError,
    Mult,
    OneOf,
    PlayError,
    Points,
    Remember,
    Repeat,
    Session,
    Tally,
    Times,
    hookimpl,
)
from cardscore._tables import finder, hands, views
from cardscore.testing import score
from cardscore_plugins.face_bonus import FaceBonus
from helpers import LOOSENING, TEN, plugin, replayed, run


def once(*effects):
    return plugin(postprocess_hand=lambda: effects)


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ([Points(60), Times(1.15)], 115),
        ([Mult(2), Times(3)], 360),
        ([Times(3), Mult(2)], 200),
        ([Times(Fraction(1, 3)), Times(3)], 40),
        ([Points(0.1 + 0.2), Times(10)], 403),
        ([Points(-40.5)], -1),
        ([Times(10**400), Points(1)], 41 * 10**400),
    ],
)
def test_the_arithmetic_is_exact_and_rounds_down(effects, expected):
    assert score("KH KD", once(*effects)).score == expected


def test_repeat_applies_the_value_and_every_other_effect_again():
    again = {"name": plugin(postprocess_card=lambda: Repeat(2)), "id": "again"}
    result = score("KH", again, plugin(postprocess_card=lambda: [Mult(1), Times(2)]))
    assert (result.points, result.mult) == (35, 22) == replayed(result)
    assert [step.plugin for step in result.steps if step.kind == "repeat"] == ["again", "again"]


def test_held_cards_are_modified_and_scored_but_add_no_value():
    spades = plugin(
        postprocess_held=lambda card, index: Points(index + 1) if "spades" in card.suits else None
    )
    result = score("2H", "face-spades", spades, held="3D KH")
    assert result.score == 9
    assert (result.steps[-1].zone, result.steps[-1].indexes) == ("held", (1,))


def test_steps_list_card_modifiers_before_rule_modifiers():
    steps = score("JH", "merged-suits", "face-spades").steps
    assert [(step.plugin, step.kind) for step in steps] == [
        ("face-spades", "card"),
        ("merged-suits", "rule"),
        ("merged-suits", "card"),
        ("poker", "hand"),
        ("poker", "points"),
    ]
    assert (steps[0].before, steps[0].after) == (Card(11, "hearts"), Card(11, "spades"))
    assert steps[2].after == Card(11, ["spades", "clubs"])


class Doubles:
    @hookimpl(wrapper=True)
    def calculate(self):
        found = yield
        return found.replace(points=2 * found.points)


def test_a_wrapper_is_middleware_and_shows_in_the_steps():
    result = score("KH KD", Doubles())
    assert result.score == 60
    assert [(s.plugin, s.kind) for s in result.steps[:2]] == [
        ("poker", "calculation"),
        ("doubles", "hand"),
    ]


def test_a_classifier_can_calculate_before_the_calculator():
    def lone_ace(cards):
        return Calculation("lone-ace", points=99) if [c.rank for c in cards] == [1] else None

    game = Engine([plugin(calculate=lone_ace), "repeat-bonus"])
    assert [game.score(play).score for play in ("AH", "2H")] == [101, 9]
    session = Session(game)
    assert [session.play("AH").score for _ in range(2)] == [101, 103]


def test_a_plugin_can_refuse_a_play():
    engine = Engine([plugin(validate_play=lambda size: None if size == 2 else "play two")])
    assert engine.score("KH KD").score == 40
    with pytest.raises(PlayError, match='"inline" refuses the play: play two'):
        engine.score("KH")


def test_state_is_each_plugins_own_and_scoring_changes_none():
    def keep(state):
        state.append(1)
        return Points(len(state)), Remember(state)

    engine, state = Engine([plugin(postprocess_hand=keep)]), {"inline": [1], "other": 5}
    results = [engine.score("2H", state=state) for _ in range(2)]
    assert [(r.score, r.state) for r in results] == [(9, {"inline": [1, 1], "other": 5})] * 2
    assert state == {"inline": [1], "other": 5}


def test_steps_read_later_ignore_later_changes_to_the_arguments():
    history, facts = {"pair": 1}, {"money": 5}
    engine = Engine(["repeat-bonus", plugin(postprocess_hand=lambda facts: Points(facts["money"]))])
    result = engine.score("KH KD", history=history, facts=facts)
    history["pair"], facts["money"] = 9, 9
    assert result.steps[-1].points == 49
    assert engine.score("KH KD", history=history, facts=facts).score == 69


def test_facts_are_checked_once_they_are_declared():
    engine = Engine([
        plugin(
            preprocess_rules=lambda rules: rules.replace(facts={"money": int}),
            postprocess_hand=lambda play: Points(play.facts["money"]),
        )
    ])  # fmt: skip
    assert engine.score("2H", facts={"money": 1}).score == 8
    assert engine.score("2H", facts={"money": 2.0}).score == 9
    for facts, words in [
        ({}, '"inline" needs the fact "money"'),
        ({"mony": 1}, 'Did you mean "money"'),
        ({"money": True}, "whole number"),
        ({"money": 1.5}, "whole number"),
    ]:
        with pytest.raises(FactError, match=words):
            engine.score("2H", facts=facts)


@pytest.mark.parametrize(
    "context",
    [
        {"history": {"piar": 1}},
        {"history": {"pair": -1}},
        {"history": {"pair": "2"}},
        {"history": [1]},
        {"state": {"x": {1, 2}}},
        {"facts": "money"},
        {"luck": "good"},
        {"luck": "roll", "seed": -1},
        {"held": "KH"},
    ],
)
def test_a_bad_context_is_refused(context):
    with pytest.raises(InputError):
        Engine().score("KH", **context)


def test_a_repeated_card_is_refused_by_warm_tables_too():
    engine = Engine(deck={"copies": 2, "tags": ["gold"]})
    assert engine.score("KH KH 2S").score == 40
    for play, held in (("KH KH KH", ""), ("KH KH:gold 2S", "KH")):
        with pytest.raises(PlayError, match='"KH" appears 3 times, but the deck has it twice'):
            engine.score(play, held=held)


def test_luck_takes_the_worse_or_the_better_outcome_even_of_a_harmful_chance():
    result = score("KH KD", once(Chance(0.5, Points(10)), Chance(0.5, Times(0.5))))
    assert (result.score, result.worst, result.best) == (20, 20, 50)
    assert score("KH KD", once(Chance(2, Points(1)), Chance(0, Points(9)))).score == 41


def test_a_roll_is_repeatable_and_keeps_to_the_odds():
    engine = Engine([once(Chance(0.25, Points(10)), OneOf([Points(0), Points(1)]))])
    rolls = [engine.score("2H", luck="roll", seed=seed).score - 7 for seed in range(4000)]
    assert sum(roll >= 10 for roll in rolls) / 4000 == pytest.approx(0.25, abs=0.025)
    assert sum(roll % 10 for roll in rolls) / 4000 == pytest.approx(0.5, abs=0.025)
    unseeded = engine.score("2H", luck="roll")
    assert engine.score("2H", luck="roll", seed=unseeded.seed) == unseeded


def test_a_tally_counts_triggers():
    counts = plugin(
        postprocess_card=lambda: [Tally("card"), Repeat(1)],
        postprocess_hand=lambda tally: Mult(tally["card"] + tally["nothing"]),
    )
    assert score("KH KD", counts).mult == 5


def test_a_plugin_can_be_listed_twice_unless_it_keeps_state():
    assert score("KH", FaceBonus(), FaceBonus(), "face-bonus").score == 105
    keeps = plugin(postprocess_hand=lambda state: Remember(1))
    with pytest.raises(ConfigError, match="each needs its own id"):
        Engine([keeps, keeps])
    assert score("KH", keeps, {"name": keeps, "id": "b"}).state == {"inline": 1, "b": 1}


def test_an_engine_and_its_results_pickle(install):
    install(
        "by-module", "by-module = by_module", "@hookimpl\ndef postprocess_hand(): return Mult(1)"
    )
    import by_module

    engine = Engine([FaceBonus(5), by_module, *LOOSENING], deck={"copies": 2})
    result = engine.score("KH KH", facts={"money": 1})
    assert pickle.loads(pickle.dumps(engine)).score("KH KH").score == result.score == 100
    assert pickle.loads(pickle.dumps(result)).steps == result.steps


@pytest.mark.exhaustive
def test_threads_share_an_engine_even_as_its_tables_start_over(monkeypatch):
    dice = random.Random(1)
    plays = [dice.sample(Engine().deck, dice.randint(1, 5)) for _ in range(4000)]
    expected = list(map(Engine(TEN[1:4]).score, plays))
    for module in (finder, hands, views):
        monkeypatch.setattr(module, "_LIMIT", 40)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(Engine(TEN[1:4]).score, plays)) == expected
    finally:
        sys.setswitchinterval(interval)


def test_a_tabulated_hook_is_asked_once_for_each_card():
    asked = []
    engine = Engine([plugin(postprocess_card=lambda card: asked.append(card))])
    for play in ("KH KD", "KH KD 2S", "KH 3C", "KD KH KS"):
        engine.score(play)
    assert sorted(map(str, asked)) == ["KD", "KH", "KS"]


def test_importing_and_scoring_load_no_heavy_library():
    code = (
        "import sys, cardscore; cardscore.Engine(['face-bonus']).score('KH');"
        "print(sorted({'click', 'rich', 'numpy', 'filelock', 'pytest'} & set(sys.modules)))"
    )
    assert run(sys.executable, "-c", code).stdout == "[]\n"


def test_steps_share_the_digits_of_a_long_multiplier():
    rule = plugin(postprocess_card=lambda: [Times(10**30), Repeat(999)])
    result = Engine([rule]).score("KH")
    tracemalloc.start()
    steps = result.steps
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    # A multiplier for each trigger would take 1,000 × 6,600 bytes.
    assert peak < 2_500_000
    assert steps[-1].mult == 10**30_000


def test_steps_with_a_long_multiplier_are_exact_and_can_be_pickled():
    rule = plugin(postprocess_card=lambda: [Times(1.15), Mult(0.5), Repeat(399)])
    result = Engine([rule]).score("KH")
    growth = Fraction(23, 20) ** 400
    assert replayed(result) == (5 + 10 * 400, growth + (growth - 1) * Fraction(10, 3))
    assert pickle.loads(pickle.dumps(result.steps)) == result.steps
