"""`tune` and `builds`."""

import json
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

from cardscore import Engine, InputError
from cardscore.files import update_config
from cardscore_runs import balance, builds, tune
from cardscore_runs._study.options import config_with
from helpers import cli, cli_json
from small_games import game, write_game

QUICK = {"plays": 2, "discards": 0, "money": 4, "payout": 4}
ITEMS = {"whetstone": 4, "booster": 4, "doubler": 4}
CONFIG = """\
\ufeff# My game\r
[run]\r
targets = [\r
    50,   # easy\r
    250,  # hard\r
]\r
plays = 2\r
discards = 0\r
items.whetstone = 4  # cheap\r
\r
[rules.whetstone]\r
points   = 60  # a stone\r
"""


@pytest.mark.parametrize("first_guess", [[1, 1, 1], [10**6] * 3])
@pytest.mark.exhaustive
def test_targets_are_round_and_rise_and_spread_the_losses(first_guess):
    found = tune(game(targets=first_guess, items=ITEMS, **QUICK), 0.5, samples=100, seed=1)
    assert found.reached
    assert all(low < high for low, high in pairwise(found.targets))
    assert all(len(str(target).rstrip("05")) <= 2 for target in found.targets)
    again = balance(found.config, samples=200, seed=2, skill=False, worth=False)
    assert again.win_rate == pytest.approx(0.5, abs=0.12)
    assert all(0.6 < each["passed"] < 0.97 for each in again.rounds)


@pytest.mark.exhaustive
def test_it_finds_the_value_of_an_option():
    config = game(targets=[50, 400], items={"whetstone": 4}, **QUICK)
    found = tune(config, 0.5, vary="whetstone.points", between=(0, 300), samples=60, seed=1)
    assert found.reached
    assert found.interval[0] <= 0.5 <= found.interval[1]
    assert 100 <= found.value <= 170  # Two plays total about 140 without it.
    assert found.config["rules"]["whetstone"]["points"] == found.value


def test_it_says_when_the_goal_cannot_be_reached_and_writes_nothing():
    Path("cardscore.toml").write_bytes(CONFIG.encode())
    flags = "--win-rate=90%", "--vary=run.money=0:3", "--samples=30", "--seed=1", "--write"
    done = cli("tune", *flags)
    assert (done.exit_code, Path("cardscore.toml").read_bytes()) == (1, CONFIG.encode())
    assert "can't be reached in this range" in done.stdout


def test_writing_keeps_the_comments_and_the_layout():
    Path("cardscore.toml").write_bytes(CONFIG.encode())
    first, last = cli_json("tune", "--win-rate=0.5", "--samples=30", "--seed=1", "--write")[
        "targets"
    ]
    expected = CONFIG.replace(" 50,", f" {first},").replace("250,  # hard", f"{last},  # hard")
    assert Path("cardscore.toml").read_bytes() == expected.encode()


def test_an_answer_that_cannot_be_written_is_still_shown(monkeypatch):
    def fail(path, content):
        raise OSError(28, "No space left on device")

    Path("cardscore.toml").write_bytes(CONFIG.encode())
    monkeypatch.setattr("cardscore._base.store.put", fail)
    done = cli("tune", "--win-rate=0.5", "--samples=30", "--seed=1", "--write", "--json")
    answer = json.loads(done.stdout)
    assert (done.exit_code, len(answer["targets"]), answer["written"]) == (2, 2, False)
    assert "No space left on device. It was left untouched" in done.stderr


@pytest.mark.parametrize(
    "option",
    [
        "whetstone.points", "whetstone.price", "whetstone.weight", "face-bonus.points",
        "spade-bonus.points", "poker.points.flush", "run.shop.reroll", "run.targets.2",
    ],
)  # fmt: skip
@pytest.mark.parametrize("file", ["base.toml", "over.toml", "pyproject.toml"])
def test_a_value_is_written_so_that_the_file_loads_with_it(option, file):
    base = 'classifiers = ["spade-bonus"]  # kept\n[run]\ntargets = [1, 2]\n'
    base += "items = { whetstone = 4, face-bonus = 3 }\n[rules.whetstone]\npoints = 60\nmult = 1\n"
    Path("base.toml").write_text(base)
    Path("over.toml").write_text('extends = "base.toml"  # kept\n')
    shared = "[tool.cardscore]\n" + base.replace("\n[", "\n[tool.cardscore.")
    Path("pyproject.toml").write_text('[project]\nname = "x"\n' + shared)
    engine = Engine.from_config(file)
    wanted = config_with(engine, option, 7)
    update_config(file, engine.to_config(), wanted)
    assert Engine.from_config(file).to_config() == wanted != engine.to_config()
    assert "# kept" in Path(file).read_text()
    assert file == "base.toml" or tomllib.loads(Path("base.toml").read_text()) == tomllib.loads(
        base
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "give the wanted win rate"),
        (["--win-rate=40"], "between 0 and 1"),
        (["--win-rate=nan"], "between 0 and 1"),
        (["--win-rate=.4", "--vary=whetstone.points"], "LOW:HIGH"),
        (["--win-rate=.4", "--vary=whetstone.points=9:1"], "to a higher one"),
        (["--win-rate=.4", "--write", "--with=face-bonus"], "as it is"),
        (["--win-rate=.4", "--write", "--no-config"], "needs a config"),
    ],
)
def test_a_mistaken_question_is_refused(flags, words):
    write_game(game())
    done = cli("tune", *flags)
    assert done.exit_code == 2
    assert words in done.stderr


def test_builds_come_best_first_and_in_their_best_order():
    write_game(game(targets=[1], slots=2, items=ITEMS | {"drought": 1}, **QUICK))
    found = cli_json("builds", "--top=3", "--samples=20", "--seed=1")
    means = [build["mean"] for build in found["builds"]]
    assert found["builds"][0]["items"] == ["booster", "doubler"]
    assert (found["exhaustive"], found["played"], len(means)) == (True, 10, 3)
    assert means == sorted(means, reverse=True)


def test_a_large_search_says_that_it_is_not_exhaustive():
    rules = {f"gem-{n}": {"times": n} for n in range(1, 15)}
    config = game(rules, targets=[1], slots=3, items=dict.fromkeys(rules, 1), **QUICK)
    found = builds(config, top=1, samples=4, seed=1)
    assert not found.exhaustive
    assert sorted(found.builds[0].items) == ["gem-12", "gem-13", "gem-14"]


def test_builds_take_copies_and_leave_items_that_cannot_go_together():
    items = {"doubler": {"price": 1, "copies": 2}, "lowball": 1, "hi-lo": 1}
    found = builds(game(targets=[1], slots=2, items=items, **QUICK), top=9, samples=2, seed=1)
    assert found.builds[0].items == ("doubler", "doubler")
    assert found.played == 6


def test_builds_beyond_floats_are_ranked_exactly():
    rules = {"vast": {"times": 10**200}, "huge": {"times": 10**190}}
    found = builds(
        game(rules, targets=[1], items=dict.fromkeys(rules, 1), **QUICK), samples=2, seed=1
    )
    assert [len(build.items) for build in found.builds] == [2, 1, 1]
    assert found.builds[0].mean > 10**390


def test_a_game_without_items_has_no_builds():
    with pytest.raises(InputError, match="no item"):
        builds(game())
