"""People's runs are played again, and never trusted."""

import json
from pathlib import Path

import pytest

from cardscore import Engine
from cardscore_runs import version_of
from helpers import cli, cli_json
from small_games import game, write_game

CONFIG = game(targets=[1, 70], plays=1, items={"whetstone": 4})
WON = {"seed": 1, "moves": [["play", [0]], ["buy", 0], ["leave"], ["discard", [0]], ["play", [0]]]}
LOST = {"seed": 2, "moves": [["play", [0]], ["leave"], ["play", [0]]]}
FLAGS = "balance", "--samples=2", "--no-skill", "--played"


def write(name, *runs, **changes):
    head = {
        "format": "cardscore-played",
        "version": 1,
        "game": version_of(Engine.from_config(CONFIG)),
    }
    Path(name).write_text(json.dumps(head | {"runs": runs} | changes))


def test_people_stand_beside_the_bots_and_a_run_counts_once():
    write_game(CONFIG | {"run": CONFIG["run"] | {"goals": {"win_rate": [0, 1]}}})
    write("early.json", WON | {"moves": WON["moves"][:1]}, {"seed": 3, "moves": [["play", [0]]]})
    write("late.json", WON, LOST | {"won": True})
    people = cli_json(*FLAGS, "late.json", "early.json")["people"]
    assert (people["samples"], people["wins"], people["unfinished"]) == (2, 1, 1)
    assert [(each["played"], each["passed"]) for each in people["rounds"]] == [(3, 1), (2, 0.5)]
    assert "whetstone (1)" in " ".join(cli(*FLAGS, "late.json").stdout.split())


def test_each_attempt_at_one_seed_counts():
    write_game(CONFIG)
    write("first.json", WON | {"attempt": "a"}, LOST | {"seed": 1, "attempt": "b"})
    write("second.json", WON | {"attempt": "c"})
    people = cli_json(*FLAGS, "first.json", "second.json", "first.json")["people"]
    assert (people["samples"], people["wins"]) == (3, 2)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"game": "abc"}, "another version of the game"),
        ({"format": "x"}, "no record of runs"),
        ({"version": 3}, "version 3"),
        ({"runs": [{"seed": -1, "moves": []}]}, "a seed is a whole number"),
        ({"runs": [{"seed": "x", "moves": []}]}, "damaged"),
        ({"runs": [WON] * 1001}, "1000"),
        ({"runs": [{"seed": 1, "moves": [["buy", 0]]}]}, "run 1 can't have been played"),
        ({"runs": [{"seed": 1, "moves": [["play", [{}]]]}]}, "run 1 can't have been played"),
        ({"runs": [{"seed": 1, "moves": [["save", "x"]]}]}, "run 1 can't have been played"),
    ],
)
def test_a_faulty_file_is_refused_by_name(changes, words):
    write_game(CONFIG)
    write("bo.json", WON, **changes)
    done = cli(*FLAGS, "bo.json")
    assert done.exit_code == 2
    assert "bo.json" in done.stderr
    assert words in done.stderr
