import pytest

from cardscore import ConfigError, Engine
from cardscore.analysis import odds
from cardscore.testing import score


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
        ({"points": "__import__('os')"}, "must be a whole number or a number"),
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
