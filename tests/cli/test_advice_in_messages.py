"""Each test provokes a message, does as it says, and gets what the user wanted."""

import itertools
import json
from pathlib import Path

import pytest

from helpers import cli, cli_json, refusal

KINGS = 40  # A pair's 20 points, and 10 for each king.
_numbers = itertools.count()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def module(*lines):
    """A plugin file. Each has a new name, as a file is imported only once."""
    return write(f"advised_{next(_numbers)}.py", "\n".join(["from cardscore import *", *lines]))


def rule(*lines):
    return module("class MyRule:", *(f"    {line}" for line in lines))


def kings(*plugins):
    return ["score", "KH KD", *(word for plugin in plugins for word in ("--with", plugin))]


def score(*plugins):
    return cli_json(*kings(*plugins))["score"]


def hands(*arguments):
    result = cli("score", "--json", "--file", *arguments)
    assert result.exit_code == 0, result.output
    return [json.loads(line)["hand"] for line in result.stdout.splitlines()]


def columns(*names):
    return [word for name in names for word in ("--column", name)]


BONUS = "@hookimpl", "def postprocess_hand(self): return Points(1)"


def test_chance_is_left_out_of_a_repeat_or_moves_with_its_effects():
    message = refusal(*kings("custom:id=a,repeat=1,chance=1/4,times=2"))
    assert "Leave out chance, or move it to another rule together with the effects" in message
    assert score("custom:id=a,repeat=1") == KINGS + 20
    both = cli_json(*kings("custom:id=a,repeat=1", "custom:id=b,chance=1/4,times=2"))
    assert (both["worst"], both["best"]) == (60, 120)


def test_everything_that_cannot_go_with_disable_is_named_at_once():
    message = refusal(*kings("custom:id=a,suits=hearts,disable=true,points=5,hands=pair"))
    assert "Leave out points and hands." in message
    assert score("custom:id=a,suits=hearts,disable=true") == KINGS - 10


def test_a_rule_that_scores_leaves_out_on():
    assert 'leave out "on"' in refusal(*kings("custom:id=a,on=discard,points=5"))
    assert score("custom:id=a,points=5") == KINGS + 5


def test_a_rule_for_the_end_of_a_round_leaves_out_sizes():
    at_end = "custom:id=a,on=round-end,adjust.money=1"
    assert "Leave out sizes." in refusal(*kings(f"{at_end},sizes=2"))
    assert score(at_end) == KINGS


def test_a_repeat_is_per_card_and_the_rest_stays_once_a_hand():
    message = refusal(*kings("custom:id=a,per=hand,repeat=1,points=5"))
    assert "Write per=card, and move any effect that is once a hand to another rule" in message
    assert score("custom:id=a,per=card,repeat=1", "custom:id=b,per=hand,points=5") == KINGS + 25


def test_a_config_names_the_plugin_and_a_flag_names_its_file():
    file = rule(*BONUS)
    message = refusal(*kings(), "--config", write("a.toml", f'classifiers = ["{file}"]'))
    assert 'to --plugins, and name its plugin here, such as "my-rule" for a class MyRule' in message
    config = write("a.toml", 'classifiers = ["my-rule"]')
    assert cli_json(*kings(), "--config", config, "--plugins", file)["score"] == KINGS + 1


def test_a_game_in_a_file_is_not_sent_to_the_flag_for_plugins():
    assert "--plugins" not in refusal("play", "mine.py")


def test_hook_functions_beside_a_class_move_to_their_own_file():
    functions = "@hookimpl", "def postprocess_hand(): return Points(100)"
    file = module(*functions, "class MyRule:", *(f"    {line}" for line in BONUS))
    assert f"{file}@MyRule, or move the hook functions to a file" in refusal(*kings(file))
    assert score(f"{file}@MyRule") == KINGS + 1
    assert score(module(*functions)) == KINGS + 100


def test_omaha_is_offered_for_the_hands_that_it_takes():
    board = "--board", "4C 5C 9H"
    note = cli("compare", "KH KD 2C", "AS 2D 3D", *board).stderr
    assert 'out of four to six, list the classifier "omaha"' in note
    result = cli("compare", "KH KD 2C 7S", "AS 2D 3D 8S", *board, "--with", "omaha")
    assert "player 1 wins" in result.stdout  # The straight would take three of player 2's cards.


def test_steps_take_json_in_place_of_csv():
    command = "score", "--file", write("a.txt", "KH KD\n"), "--steps"
    assert "--json, in place of --csv" in refusal(*command, "--csv")
    assert cli_json(*command)["steps"]


def test_numbers_get_their_suits_in_the_notation_of_the_game():
    colours = "--calculator", "colour-points"
    message = cli("score", "--file", write("a.txt", "1,2\n" * 30), *colours).stderr
    assert '"green 1"' in message
    assert "with its suit, as shown above" in message
    assert hands(write("a.txt", "green 1,red 2\n"), *colours) == ["total"]


@pytest.mark.parametrize(
    ("text", "advice", "names", "hand"),
    [
        ("c1,c2\nKH,KD", "--column c1 --column c2", "c1 c2", "pair"),
        ("C1,C2,C3\nH2,D2,S2", "--column NAME for each card", "C1 C2 C3", "three-of-a-kind"),
        ("cards,more\nKH,KD", "--column NAME for each card", "cards more", "pair"),
        ("card1,x_card\nKH,KD", "--column NAME for each card", "card1 x_card", "pair"),
    ],
)
def test_each_column_of_a_play_takes_its_own_flag(text, advice, names, hand):
    assert advice in cli("score", "--file", write("a.csv", text)).stderr
    assert hands("a.csv", *columns(*names.split())) == [hand]


def test_each_column_of_a_showdown_takes_its_own_flag():
    command = "compare", "--file", write("a.csv", "card1,card2\nKH,AS\n")
    assert "--column NAME for each" in refusal(*command)
    assert cli(*command, *columns("card1", "card2")).exit_code == 0


def test_a_helper_that_is_named_like_a_hook_gets_an_underscore():
    message = refusal(*kings(rule(*BONUS, "def postprocess_bonus(self): ...")))
    assert "only a helper, start its name with _" in message
    assert score(rule(*BONUS, "def _postprocess_bonus(self): ...")) == KINGS + 1


def test_a_wrapper_of_another_hook_becomes_a_plain_hook():
    assert "write a plain @hookimpl" in refusal(*kings(rule("@hookimpl(wrapper=True)", BONUS[1])))
    assert score(rule(*BONUS)) == KINGS + 1


def test_a_wrapper_yields_once_and_returns():
    start = "@hookimpl(wrapper=True)", "def calculate(self):"
    message = refusal(*kings(rule(*start, "    yield", "    yield")))
    assert "yield exactly once, and then return a Calculation" in message
    assert score(rule(*start, "    return (yield)")) == KINGS


def test_an_argument_loses_its_star():
    hook = "def postprocess_hand(self, {}size): return Points(size)"
    assert "without * or **" in refusal(*kings(rule("@hookimpl", hook.format("*, "))))
    assert score(rule("@hookimpl", hook.format(""))) == KINGS + 2


def test_a_hook_returns_the_changed_copy_of_a_card():
    start = "@hookimpl", "def preprocess_card(self, card):"
    message = refusal(*kings(rule(*start, "    card.suit = 'spades'")))
    assert "return the copy card.replace(suits=...)" in message
    spades = rule(*start, "    return card.replace(suits='spades')")
    assert score(spades, "custom:id=a,suits=spades,points=1") == KINGS + 2


def test_a_bad_state_is_dropped_from_a_session_and_a_saved_game_starts_anew():
    hook = "def postprocess_hand(self, state): return Remember(state + 1 if state else 'a')"
    plugin = rule("@hookimpl", hook)
    command = *kings(plugin), "--session", "session.json"
    cli(*command)
    assert "--session file with `cardscore session FILE --forget my-rule`" in refusal(*command)
    cli("session", "session.json", "--forget", "my-rule")
    assert cli(*command).exit_code == 0

    play = "play", "poker", "--with", plugin, "--save"
    assert "start a new game" in cli(*play, "old.json", input="1\n1\n").stderr
    assert cli(*play, "new.json", input="1\nquit\n").exit_code == 0
