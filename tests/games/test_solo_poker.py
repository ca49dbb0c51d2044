import json
import shutil
from pathlib import Path

import pytest

from helpers import DATA, cli, cli_json


def test_a_seed_deals_the_cards_of_the_first_release():
    game = json.loads((DATA / "solo-poker-a889aae.json").read_text())
    played = cli_json("play", "poker", *game["flags"], input="\n".join(game["typed"]))
    assert [[play["cards"], play["held"], play["score"]] for play in played["rounds"]] == game[
        "plays"
    ]


def test_a_fact_stays_as_given():
    Path("rule.py").write_text(
        "from cardscore import *\n@hookimpl\n"
        "def postprocess_hand(facts): return Points(facts['hands_left'])"
    )
    data = cli_json(
        "play", "poker", "--with=rule.py", "--fact=hands_left=1000", "--rounds=2", input="1\n1"
    )
    assert [play["steps"][-1]["amount"] for play in data["rounds"]] == [1000, 1000]


def test_a_hint_that_fails_does_not_end_the_game():
    Path("rule.py").write_text(
        "from cardscore import *\n@hookimpl\n"
        "def postprocess_hand(size): return Points(1 // (size < 2))"
    )
    flags = "--with=rule.py", "--target=1", "--seed=1"
    text = cli("play", "poker", *flags, input="hint\n1").stdout
    assert ("No hint: " in text, "is won" in text) == (True, True)


def test_targets_money_hints_and_rules_shown_once():
    flags = "--target=5,9999", "--plays=2", "--discards=1", "--seed=1", "--with=four-card-hands"
    pays = "--with=custom:id=pays,on=discard,adjust.money=3"
    text = cli(
        "play", "poker", *flags, pays, input="help\nhint\ndiscard 1\ndiscard 1\n9\n1\n1\n1"
    ).stdout
    for words in (
        "Round 1 of 2 | Target 5 | Total 0 | Plays 2 | Discards 0 | Money $3",
        "suggests a move",
        "Hint: discard",  # It pays, and the win stays in hand.
        "pays: +3 money",
        "no discards are left",
        "numbered from 1 to 8",
        "Round 1 is won",
        "Round 2 is lost",
    ):
        assert words in text
    assert text.count("flush length") == 1


@pytest.mark.parametrize("stop", [1, 2, 3])
def test_a_saved_game_goes_on_as_the_unbroken_one(stop):
    moves, flags = (
        ["discard 1 2", "1 2 3", "2 4", "1"],
        ["--target=5,9999", "--plays=2", "--seed=3"],
    )
    whole = cli_json("play", "poker", *flags, input="\n".join(moves))
    cli("play", "poker", *flags, "--save=game.json", input="\n".join(moves[:stop]))
    assert cli_json("play", "poker", "--save=game.json", input="\n".join(moves[stop:])) == whole
    assert "is over" in cli("play", "poker", "--save=game.json").stdout


def test_a_game_saved_by_9b28af5_goes_on_as_it_did_there():
    shutil.copy(DATA / "solo-save-9b28af5.json", "game.json")
    found = cli_json("play", "poker", "--with=face-bonus", "--save=game.json", input="2 4\n1\n")
    assert (found["total"], len(found["rounds"]), found["won"]) == (190, 3, False)
