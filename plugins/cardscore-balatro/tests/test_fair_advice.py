"""Advice goes by the chance of beating the blind, and by nothing that lies face down."""

import copy
import json

import pytest
from click.testing import CliRunner

from cardscore.cli import main
from cardscore_balatro import advise, import_state


def cards(text):
    """A lucky card ends in `!`, and a face-down one in `?`."""
    return [
        {
            "value": {"rank": word[0], "suit": word[1]},
            "modifier": {"enhancement": "LUCKY"} if "!" in word else [],
            "state": {"hidden": True} if "?" in word else [],
        }
        for word in text.split()
    ]


def state(hand, pile, needed, plays=1, discards=0, jokers=(), boss=None):
    blind = {"status": "CURRENT", "score": needed}
    return {
        "money": 0,
        "round": {"hands_left": plays, "discards_left": discards},
        "blinds": {"boss": blind | {"name": boss}} if boss else {"big": blind},
        "jokers": {"cards": list(jokers)},
        "hand": {"cards": cards(hand)},
        "cards": {"cards": cards(pile)},
    }


@pytest.mark.parametrize("plays", [1, 3])
def test_a_sure_win_comes_before_a_lucky_card(plays):
    """The kings score 30 × 2. The queen scores 15 × 21 one time in five, or 75 on average."""
    advice = advise(state("KH KD QS! 7C 4D", "2C 3C", 55, plays), samples=20, seed=1).to_dict()
    assert advice["play"]["cards"] == advice["play_in_order"]["cards"] == ["KH", "KD"]
    assert advice["win_rate"] == 1


def test_a_lucky_card_with_a_lower_mean_is_played_if_nothing_else_can_win():
    """The two scores 7 × 21 one time in five, or 35 on average."""
    advice = advise(state("KH KD 2S! 7C 4D", "2C 3C", 100), samples=20, seed=1)
    assert advice.to_dict()["play"]["cards"] == ["2S:lucky"]


@pytest.mark.parametrize("plays", [1, 2])
def test_it_makes_no_difference_which_unseen_cards_lie_face_down(plays):
    first, second = (
        advise(state(hand, pile, 250, plays, 1, boss="The Wheel"), samples=8, seed=1)
        for hand, pile in [
            ("AH KH 9H? 5H 2H? 3C", "4D 7S! 8H 9C JD QS"),
            ("AH KH 7S!? 5H 4D? 3C", "2H 9H 8H 9C JD QS"),
        ]
    )
    assert first.to_dict() == second.to_dict()
    assert first.position.to_toml() == second.position.to_toml()


def test_the_order_of_face_down_jokers_makes_no_difference():
    """A pair of kings is 30 × (2 + 4) × 2 in one order, and 30 × (2 × 2 + 4) in the other."""
    jokers = [{"key": key, "state": {"hidden": True}} for key in ("j_duo", "j_joker")]
    first, second = (
        advise(state("KH KD 7C", "2C", 360, jokers=order, boss="Amber Acorn"), samples=200, seed=1)
        for order in (jokers, jokers[::-1])
    )
    assert first.to_dict() == second.to_dict()
    assert first.outlook.win_rate == pytest.approx(1 / 2, abs=0.12)


@pytest.mark.parametrize(("boss", "chance"), [("The House", 1 / 4), ("The Mark", 1)])
def test_a_face_down_card_scores_as_any_card_that_it_may_be(boss, chance):
    """Only the king makes 15, and The Mark hides only face cards."""
    advice = advise(state("KH?", "2C 3C 4C", 15, boss=boss), samples=200, seed=1)
    assert advice.outlook.win_rate == pytest.approx(chance, abs=0.1)


def test_the_command_shows_question_marks_for_face_down_cards(tmp_path):
    path = tmp_path / "state.json"
    path.write_text(json.dumps(state("KH? KD? 7C", "2C 3C", 60, discards=1)))
    command = ["balatro", "advise", str(path), "--samples=4", "--seed=1"]
    assert "Hand: ?? ?? 7" in CliRunner().invoke(main, command).stdout
    assert json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout)["play"]["held"] == [
        "??",
        "??",
    ]


def test_a_hidden_pile_is_as_any_other():
    plain = state("KH KD", "2C 3C", 60)
    hidden = copy.deepcopy(plain) | {"cards": {"cards": cards("3C? 2C?")}}
    assert import_state(hidden).to_toml() == import_state(plain).to_toml()
