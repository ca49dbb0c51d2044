"""What a round keeps across a save: exact facts, and each play's context in little space."""

import functools
import json
import operator
import random
import re
from fractions import Fraction

import pytest

from cardscore import Adjust, Engine, Points, Remember, SessionError
from cardscore.rounds import Round
from helpers import DATA, plugin

THIRD = Fraction(1, 3)


def through_json(game):
    return Round.from_dict(json.loads(json.dumps(game.to_dict())), game.engine)


def money_after(start, amounts):
    rule = plugin(postprocess_hand=lambda: [Adjust("money", amount) for amount in amounts])
    game = Round(Engine([rule]), facts={"money": start})
    game.play([0])
    return game.facts["money"]


@pytest.mark.parametrize(
    ("start", "amounts", "money"),
    [
        (0, [THIRD] * 3, 1),
        (0, [Fraction(1, 7)] * 700, 100),
        (0, [-THIRD] * 3, -1),
        (10**12, [THIRD] * 3, 10**12 + 1),
        (0.1, [0.2], 0.3),
        (0.1, [THIRD, THIRD, 0.9, THIRD], 2),
        (0.1 + 0.2, [0.7], 1),
        (0.123456789012, [0.876543210988], 1),
        (1234567890123.5, [0.5], 1234567890124),
        (1e-300, [0], 1e-300),
        (1e23, [1], 10**23 + 1),
    ],
)
def test_adjustments_add_up_exactly(start, amounts, money):
    found = money_after(start, amounts)
    assert (found, type(found)) == (money, type(money))


def test_fractions_and_decimals_of_the_documented_sizes_are_exact():
    dice = random.Random(1)
    for _ in range(200):
        bottom = dice.choice([dice.randint(2, 10_000), 10**6])
        amount = Fraction(dice.randrange(10_000 * bottom), bottom)
        assert money_after(0, [amount, 1 - amount]) == 1


def test_thirds_add_up_over_plays_saves_and_rounds():
    game = Round(Engine([plugin(postprocess_hand=lambda: Adjust("money", THIRD))]))
    for _ in range(2):
        game.play([0])
        game = through_json(game)
    game = game.next()
    game.play([0])
    assert repr(game.facts["money"]) == "1"


def test_taking_all_of_a_fraction_leaves_nothing():
    rule = plugin(postprocess_hand=lambda facts: Adjust("money", -facts["money"]))
    game = Round(Engine([rule]), facts={"money": 1 / 3})
    game.play([0])
    assert game.facts["money"] == 0


def test_a_save_grows_in_proportion_even_if_a_state_grows():
    diary = plugin(postprocess_hand=lambda state, hand: Remember([*(state or []), hand]))
    game, sizes = Round(Engine([diary]), plays=400, reshuffle=True, seed=1), []
    for _ in range(2):
        for _ in range(200):
            game.play([0])
        sizes.append(len(json.dumps(game.to_dict())))
    assert sizes[1] < 2.05 * sizes[0]
    assert all(entry.result for entry in through_json(game).log)


def test_each_play_gets_its_own_state_back():
    states = [{"a": 1, "b": [1]}, {"a": True, "b": [1.0, 2]}, {"b": [1.0]}, [[]], [[0]], "x", 0]
    rule = plugin(
        postprocess_hand=lambda state, facts: [
            Points(len(repr(state))),
            Remember(states[facts["hands_played"]]),
        ]
    )
    game = Round(Engine([rule]), plays=len(states))
    scores = [game.play([0]).score for _ in states]
    loaded = through_json(game)
    assert [entry.result.score for entry in loaded.log] == scores
    assert loaded.to_dict() == game.to_dict()


@pytest.mark.parametrize(
    "edit",
    [
        1,
        {},
        {"at": [], "set": 1},
        {"at": [1], "set": 1},
        {"at": ["facts"], "append": [1]},
        {"at": ["facts", "a", "b"], "set": 1},
    ],
)
def test_a_damaged_edit_is_refused(edit):
    data = json.loads((DATA / "round-v2.json").read_text())
    data["log"][1]["edits"].append(edit)
    with pytest.raises(SessionError, match="corrupt"):
        Round.from_dict(data, Engine())


@pytest.mark.parametrize(
    ("keys", "value", "words"),
    [
        (["total"], True, "got `bool` - at `$.total`"),
        (["hand", 0], 1.0, "got `float` - at `$.hand[0]`"),
        (["settings", "pinned"], [], "pinned must map facts"),
        (["settings", "plays"], 0, "plays must be a whole number from 1 up, not 0"),
        (["deck", 0], {"rank": 2}, "a card has a rank and suits"),
        (["log", 0, "kind"], "pass", "'pass' - at `$.log[0].kind`"),
        (["log", 0, "kind"], "play", "lacks its result"),
        (["log", 0, "changes", 1, "index"], "x", "at `$.log[0].changes[1].index`"),
        (["log", 1, "before", "state"], 1, "what it was scored with"),
    ],
)
def test_a_corrupt_save_is_refused_with_its_cause(keys, value, words):
    data = json.loads((DATA / "round-v1.json").read_text())
    functools.reduce(operator.getitem, keys[:-1], data)[keys[-1]] = value
    with pytest.raises(SessionError, match=f"the round is corrupt: .*{re.escape(words)}"):
        Round.from_dict(data, Engine())


def test_numbers_of_any_length_come_back():
    huge = 10**5000
    rule = plugin(postprocess_hand=lambda: [Points(huge), Adjust("money", huge)])
    game = Round(Engine([rule]), target=huge**2, seed=2**70, hand_size=52, facts={"money": 1})
    game.play("AS")
    game.save("round.json")
    loaded = Round.load("round.json", game.engine)
    assert [loaded.total, loaded.log[-1].score] == [huge + 16] * 2
    assert [loaded.target, loaded.facts["money"]] == [huge**2, huge + 1]
