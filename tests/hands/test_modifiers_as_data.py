"""`counts_as` and `set_rules`."""

import itertools
import random

import pytest

from cardscore import Engine
from helpers import config_refusal

AS_DATA = {
    "face-spades": {"faces": True, "counts_as": {"suits": ["spades"]}},
    "merged-suits": {"set_rules": {"suit_groups": [["hearts", "D"], ["spades", "clubs"]]}},
    "four-card-hands": {"set_rules": {"straight_length": 4, "flush_length": 4}},
    "straight-gaps": {"set_rules": {"straight_gap": 1}},
    "all-cards-score": {"set_rules": {"all_cards_score": True}},
}


def engine_with(**rules):
    return Engine.from_config({"rules": rules, "classifiers": list(rules)})


def test_the_five_built_in_modifiers_score_alike_as_data_in_every_order():
    rng, built_in, data = random.Random(1), Engine(), Engine.from_config({"rules": AS_DATA})
    orders = [order for n in (1, 2, 5) for order in itertools.permutations(AS_DATA, n)]
    for order in orders:
        one, other = (each.replace(add=[*order, "spade-bonus"]) for each in (built_in, data))
        for _ in range(12):
            pool = rng.choice([one.deck, [card for card in one.deck if card.rank > 7]])
            play = rng.sample(pool, rng.choice([3, 4, 5, 5]))
            assert one.score(play).to_dict(steps=False) == other.score(play).to_dict(steps=False)


def test_a_fifth_suit_can_count_as_any():
    suits = ["clubs", "diamonds", "hearts", "spades"]
    rule = {"name": "custom", "id": "any", "suits": ["stars"], "counts_as": {"add_suits": suits}}
    engine = Engine([rule], deck={"suits": [*suits, "stars"]})
    assert engine.score("2H 5H 9H JH, 4 of stars").hand == "flush"
    assert engine.score("2H 5H 9H JH 4S").hand == "high-card"


@pytest.mark.parametrize(
    ("counts_as", "hand", "score"),
    [
        ({"rank": "K"}, "pair", 40),
        ({"rank": "rank + 11"}, "pair", 40),
        ({"wild": True}, "pair", 40),
        ({"suits": []}, "high-card", 15),
    ],
)
def test_a_card_counts_as_another_for_this_play(counts_as, hand, score):
    result = engine_with(two={"ranks": [2], "counts_as": counts_as}).score("KH 2C")
    assert (result.hand, result.score, result.changes) == (hand, score, ())
    assert result.steps[0].plugin == "two"


def test_clauses_see_the_card_as_earlier_ones_left_it():
    crowned = {"ranks": [2], "counts_as": {"rank": "K"}}
    also = [{"faces": True, "counts_as": {"suits": "spades"}}, {"suits": ["S"], "points": 7}]
    assert engine_with(rule=crowned | {"also": also}).score("2H").score == 5 + 10 + 7


def test_a_rule_can_set_the_rules_and_score_too():
    engine = engine_with(six={"set_rules": {"sizes": [6]}, "points": 10})
    assert engine.score("2H 2S 4C 4D 9H 9S").score == 40 + 18 + 8 + 10
    assert engine.describe()["six"] == "A play is 6 cards. Each play: +10 points"


def test_they_describe_themselves():
    texts = engine_with(**AS_DATA).describe()
    assert list(texts.values())[1:] == [
        "Each face card: it counts as spades",
        "Hearts and diamonds are one suit; spades and clubs are one suit",
        "4 cards make a straight. 4 cards make a flush",
        "Each step of a straight may skip 1 rank",
        "Every played card scores",
    ]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"counts_as": {"suit": "S"}}, 'counts_as: no option "suit". Did you mean "suits"?'),
        ({"counts_as": {"suits": "stars"}}, 'no suit "stars"'),
        ({"counts_as": {"rank": "Z"}}, 'no rank "Z"'),
        ({"counts_as": {"wild": False}}, "counts_as needs rank, suits"),
        ({"counts_as": {"wild": True}, "when": "money > 1"}, "by the card alone, and not by money"),
        ({"counts_as": {"wild": True}, "points": 1}, "points can't go with counts_as"),
        ({"set_rules": {"straight_lenght": 4}}, 'Did you mean "straight_length"?'),
        ({"set_rules": {"deck": []}}, 'set_rules: no plain rule "deck"'),
        ({"set_rules": {"straight_gap": "1"}}, "straight_gap must be a whole number"),
        ({"set_rules": {"flush_length": 0}}, "flush_length must be a whole number from 1 up"),
        ({"set_rules": {"sizes": [0]}}, "from 1 to 10,000"),
        ({"set_rules": {"suit_groups": [["H", "stars"]]}}, 'no suit "stars"'),
        ({"set_rules": {"straight_gap": 1}, "when": "money > 1"}, "when can't go with set_rules"),
        ({"set_rules": {"straight_gap": 1}, "retire": True}, "retire can't go with set_rules"),
    ],
)
def test_a_mistake_is_refused_on_loading(rule, words):
    message = config_refusal({"rules": {"slip": rule}, "classifiers": ["slip"]})
    assert '"slip"' in message
    assert words in message
