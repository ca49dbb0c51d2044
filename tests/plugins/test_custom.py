import json
import pickle

import pytest

from cardscore import ConfigError, Engine
from cardscore.analysis import odds
from cardscore.testing import make_round, score
from cardscore_plugins.custom import Custom
from helpers import DATA
from released_rules import played


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"suits": ["hearts"], "points": 5}, 74 + 10),
        ({"ranks": ["king", 2], "points": 1}, 74 + 2),
        ({"ranks": [7], "suits": ["H", "D"], "points": 1}, 74 + 1),
        ({"faces": False, "mult": 1}, 74 * 3),
        ({"tags": ["gold"], "times": 1.5}, 111),
        ({"hands": ["two-pair"], "times": 2}, 148),
        ({"hands": ["pair"], "times": 2}, 74),
        ({"sizes": [5], "points": 6, "mult": 1, "times": 2}, 320),
        ({"sizes": [4], "per": "card", "points": 1}, 74),
        ({"per": "card", "points": 1}, 74 + 4),
        ({"suits": ["hearts"], "per": "hand", "points": 5}, 74 + 5),
        ({"ranks": [2], "per": "hand", "points": 5}, 74),
    ],
)
def test_conditions_and_effects(rule, expected):
    entry = {"name": "custom", "id": "mine", **rule}
    result = score("KH KD:gold 7H 7S 2H", entry, deck={"tags": ["gold"]})
    assert result.score == expected
    assert ("mine" in {step.plugin for step in result.steps}) == (expected != 74)


def test_it_sees_merged_suits_and_stays_tabulated():
    warm = {"name": "custom", "id": "warm", "suits": ["hearts"], "points": 5}
    engine = Engine([warm, warm | {"id": "warmer"}, "merged-suits"])
    assert engine.score("KH KD").score == 60
    assert odds(engine, size=2).notes == ()


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"id": None, "points": 1}, 'needs the option "id"'),
        ({}, "needs an effect"),
        ({"points": "__import__('os')"}, 'no function "__import__"'),
        ({"points": 1, "suits": ["harts"]}, 'Did you mean "hearts"'),
        ({"points": 1, "suits": ["harts"], "per": "hand"}, 'Did you mean "hearts"'),
        ({"points": 1, "ranks": [14]}, "no rank 14"),
        ({"points": 1, "hands": ["flsh"]}, 'Did you mean "flush"'),
        ({"points": 1, "sizes": [6]}, "6 cards"),
        ({"points": 1, "tags": ["gold"]}, 'no tag "gold"'),
        ({"points": 1, "suits": []}, "never apply"),
        ({"points": 1, "per": "round"}, "one of card, hand"),
    ],
)
def test_a_rule_that_could_not_work_is_refused(rule, words):
    with pytest.raises(ConfigError, match=words):
        Engine([{"name": "custom", "id": "mine", **rule}])


def custom(**options):
    return {"name": "custom", "id": "rule", **options}


def test_money_for_each_discarded_face_card():
    game = make_round("KH QD 2C", custom(on="discard", faces=True, adjust={"money": 1}))
    game.discard("KH QD 2C")
    assert game.facts["money"] == 2


def test_each_scoring_seven_gains_for_good():
    game = make_round("7H 7D 2C", custom(ranks=[7], extra=5), pile="")
    assert game.play("7H").score == 12
    assert list(map(str, game.deck)) == ["7H:+5", "7D", "2C"]


def test_hearts_are_disabled_at_table_speed():
    engine = Engine([custom(suits=["hearts"], disable=True), "all-cards-score", "face-bonus"])
    assert engine.score("KH KD 2H").score == 60
    assert engine.replace(add=["merged-suits"]).score("KH KD").score == 20
    assert odds(engine, size=2).notes == ()


def test_the_start_and_the_end_of_a_round():
    more = custom(on="round-start", adjust={"discards_left": 1})
    pays = custom(id="pays", on="round-end", ranks=["A"], adjust={"money": 2})
    game = make_round("AH AD 2C", more, pays, plays=1)
    game.play("2C")
    assert (game.discards_left, game.facts["money"]) == (4, 4)
    assert [entry.kind for entry in game.log] == ["start", "play", "end"]


@pytest.mark.parametrize("chance", [0.25, "1/4"])
def test_one_time_in_four(chance):
    result = Engine([custom(chance=chance, times=2)]).score("KH KD")
    assert (result.worst, result.mean, result.best) == (40, 50, 80)


def test_repeat():
    assert Engine([custom(repeat=2, suits=["hearts"])]).score("KH KD").score == 60


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"chance": 2, "points": 1}, "from 0 to 1"),
        ({"chance": 0.5}, "needs an effect"),
        ({"on": "discard", "points": 1}, "points can't go with on=discard"),
        ({"disable": True, "hands": ["pair"]}, "hands can't go with disable"),
        ({"per": "hand", "extra": 1}, "extra can't go with per=hand"),
        ({"on": "shop", "extra": 1}, "round-start"),
    ],
)
def test_a_rule_that_cannot_be(options, words):
    with pytest.raises(ConfigError, match=words):
        Engine([custom(**options)])


RELEASED = list(map(json.loads, (DATA / "custom-9b28af5.jsonl").read_text().splitlines()))


@pytest.mark.parametrize("seed", range(len(RELEASED)))
def test_a_released_rule_scores_rolls_and_explains_as_it_did(seed):
    assert played(RELEASED[seed]["classifiers"], seed) == RELEASED[seed]["played"]


def test_the_class_is_a_plugin_that_pickles():
    rule = Custom("kings", ranks=("K",), points=5)
    assert pickle.loads(pickle.dumps(Engine([rule]))).score("KH KD").score == 50
