from collections import Counter
from itertools import combinations, permutations

import pytest

from cardscore import ConfigError, Engine, PlayError, PluginError, Session
from cardscore.testing import score
from helpers import LOOSENING, TEXTBOOK, plugin

ALL = (0, 1, 2, 3, 4)


@pytest.mark.parametrize(
    ("play", "hand", "scoring", "points"),
    [
        ("KH KD KS KC KH", "five-of-a-kind", ALL, 1440 + 50),
        ("10S JS QS KS AS", "straight-flush", ALL, 800 + 51),
        ("9H 2C 9D 9S 9C", "four-of-a-kind", (0, 2, 3, 4), 420 + 36),
        ("3H 3D 3S AC AD", "full-house", ALL, 160 + 31),
        ("2H 5H 9H JH KH", "flush", ALL, 140 + 36),
        ("AH 2D 3S 4C 5H", "straight", ALL, 120 + 25),
        ("7H 7D 7S", "three-of-a-kind", (0, 1, 2), 90 + 21),
        ("7H 2C AS 7D 2D", "two-pair", (0, 1, 3, 4), 40 + 18),
        ("KH KD 2S", "pair", (0, 1), 20 + 20),
        ("QH KD AS 2C 3H", "high-card", (2,), 5 + 11),
    ],
)
def test_each_hand(play, hand, scoring, points):
    result = score(play, deck={"copies": 2})
    assert (result.hand, result.scoring, result.score, result.mult) == (hand, scoring, points, 1)


@pytest.mark.exhaustive
def test_all_five_card_hands_give_the_textbook_counts():
    engine = Engine()
    assert Counter(engine.score(play).hand for play in combinations(engine.deck, 5)) == TEXTBOOK


@pytest.mark.parametrize(
    ("play", "classifiers", "hand", "scoring", "points"),
    [
        ("QS JH 10S 9S 2S", ["four-card-hands"], "straight-flush", ALL, 841),
        ("5H 6H 7H 8H KS", ["four-card-hands"], "straight-flush", (0, 1, 2, 3), 826),
        ("3S 4H 4D 5C 6S", ["four-card-hands"], "straight", ALL, 142),
        ("2H 3D 4S 5C 6H", ["four-card-hands"], "straight", ALL, 140),
        ("QH KD AS 2C 3H", [{"name": "four-card-hands", "length": 3}], "straight", (0, 1, 2), 151),
        ("2H 4D 6S 8C 10H", ["straight-gaps"], "straight", ALL, 150),
        ("2H 5D 6S 8C 10H", ["straight-gaps"], "high-card", (4,), 15),
        ("AH 3D 5S 7C 9H", ["straight-gaps"], "straight", ALL, 155),
        ("AH 4D 7S 10C", [{"name": "straight-gaps", "gap": 9}], "high-card", (0,), 16),
        ("AH 4D 7S 10C 10H", [{"name": "straight-gaps", "gap": 9}], "pair", (3, 4), 40),
        ("2H 5D 9H JD KH", ["merged-suits"], "flush", ALL, 176),
        ("2S 5S 9S JH KD", ["face-spades"], "flush", ALL, 176),
        ("2H 5H 9H JH KH", ["face-spades"], "high-card", (4,), 15),
        ("KH KD 2S", ["all-cards-score"], "pair", (0, 1, 2), 42),
        ("KH KD QS", ["face-bonus"], "pair", (0, 1), 100),
        ("KS KC 2S", ["spade-bonus"], "pair", (0, 1), 50),
        ("KS KC", ["spade-bonus", "merged-suits"], "pair", (0, 1), 60),
        ("KH KD", ["spade-bonus", "face-spades"], "pair", (0, 1), 60),
        ("KH KD 2S", ["card-hand-bonus"], "pair", (0, 1), 320),
        ("KH KD", [{"name": "card-hand-bonus", "hand": "pair", "cards": "KD"}], "pair", (0, 1), 60),
        (
            "KH",
            ["merged-suits", {"name": "card-hand-bonus", "cards": ["KD"]}],
            "high-card",
            (0,),
            155,
        ),
        ("KH KD 2S", ["short-play-bonus"], "pair", (0, 1), 60),
        ("KH KD 2S 3S", ["short-play-bonus"], "pair", (0, 1), 40),
    ],
)
def test_each_classifier(play, classifiers, hand, scoring, points):
    result = score(play, *classifiers)
    assert (result.hand, result.scoring, result.score) == (hand, scoring, points)


def test_repeat_bonus_counts_each_hand_apart():
    game = Session(Engine(["repeat-bonus"]))
    assert [game.play(play).score for play in ("KH KD", "KH KD", "AS", "KH KD")] == [42, 44, 18, 46]


@pytest.mark.parametrize(
    ("play", "classifiers", "points"),
    [
        ("H2 D3 D5 H7", LOOSENING, 817),
        ("8 club, 10 spade, J heart, Q diamond", [*LOOSENING, "face-spades"], 838),
    ],
)
def test_the_tandem_plays_in_every_order(play, classifiers, points):
    for order in permutations(classifiers):
        result = score(play, *order)
        assert (result.hand, result.score) == ("straight-flush", points)


def test_order_inside_a_group_changes_the_score():
    hearts = {"name": "face-spades", "id": "face-hearts", "suit": "hearts"}
    assert score("KD", hearts, "face-spades", "spade-bonus").score == 25
    assert score("KD", "face-spades", hearts, "spade-bonus").score == 15


def test_of_two_flushes_spades_come_before_hearts():
    wild = plugin(
        preprocess_card=lambda card, rules: (
            card.replace(suits=rules.suits) if card.rank == 7 else None
        )
    )
    result = score("2H 4H 7D 9S KS", wild, {"name": "four-card-hands", "length": 3})
    assert (result.hand, result.scoring) == ("flush", (2, 3, 4))


def test_suit_groups_that_share_a_suit_are_one():
    groups = [["hearts", "diamonds"], ["diamonds", "clubs"]]
    assert score("2H 5D 9C JH KC", {"name": "merged-suits", "groups": groups}).hand == "flush"


def test_the_points_option_reaches_card_hand_bonus():
    calculator = {"name": "poker", "points": {"flush": 200}}
    assert score("2H", "card-hand-bonus", calculator=calculator).score == 207


def test_copies_are_counted_before_any_modifier():
    assert score("KH KS", "face-spades").hand == "pair"


def rainbow(cards):
    return cards if len({suit for card in cards for suit in card.suits}) == 4 else None


@pytest.mark.parametrize("reads", ["suits", None])
def test_an_added_hand_takes_its_place_in_the_ladder(reads):
    adds = plugin(
        preprocess_rules=lambda rules: rules.add_hand(
            "rainbow", points=100, above="three-of-a-kind", match=rainbow, reads=reads
        )
    )
    assert score("2H 2D 2S 9C", adds).score == 115
    assert score("2H 3D 4S 5C 6H", adds).hand == "straight"
    assert score("2H", adds).steps[0].text == "hands: adds rainbow"


def test_without_a_hand_the_next_one_counts():
    no_pair = plugin(preprocess_rules=lambda rules: rules.remove_hand("pair"))
    assert score("KH KD", no_pair).score == 15
    with pytest.raises(PlayError, match="none of this game's hands"):
        score("KH", plugin(preprocess_rules=lambda rules: rules.remove_hand("high-card")))


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"name": "pair"}, ConfigError, "already a hand"),
        ({"above": "flsh"}, ConfigError, 'Did you mean "flush"'),
        ({"reads": "colour"}, PluginError, "reads must be"),
        ({"match": lambda cards: True}, PluginError, 'the hand "mine"'),
        ({"match": lambda cards: cards * 2}, PluginError, 'the hand "mine"'),
    ],
)
def test_a_faulty_hand_is_refused(changes, error, words):
    hand = {"name": "mine", "points": 1, "above": "flush", "match": rainbow} | changes
    with pytest.raises(error, match=words):
        score("KH", plugin(preprocess_rules=lambda rules: rules.add_hand(**hand)))
