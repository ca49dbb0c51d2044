"""What the tests share."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardscore import ConfigError, Engine, hookimpl
from cardscore.cli import main

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
LOOSENING = ["merged-suits", "four-card-hands", "straight-gaps"]
TEN = [
    "face-spades", *LOOSENING, "all-cards-score", "face-bonus", "spade-bonus", "card-hand-bonus",
    "short-play-bonus", "repeat-bonus",
]  # fmt: skip
TEXTBOOK = {
    "straight-flush": 40,
    "four-of-a-kind": 624,
    "full-house": 3744,
    "flush": 5108,
    "straight": 10200,
    "three-of-a-kind": 54912,
    "two-pair": 123552,
    "pair": 1098240,
    "high-card": 1302540,
}
COMMAND = [sys.executable, "-m", "cardscore"]


def seeds(count, *, always):
    """Seeds to parametrize a test by. Those after the first `always` are marked as exhaustive."""
    return first_always(range(count), always=always)


def first_always(values, *, always=1):
    """Values to parametrize a test by, marked as those of `seeds` are."""
    later = [pytest.param(value, marks=pytest.mark.exhaustive) for value in values[always:]]
    return [*values[:always], *later]


def cli(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


def cli_json(*arguments, input=None):
    result = cli(*arguments, "--json", input=input)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def refusal(*arguments, input=None):
    """The one-line message of a command that must fail as bad input, and print nothing else."""
    result = cli(*arguments, input=input)
    assert (result.exit_code, result.stdout) == (2, ""), result.output
    (message,) = result.stderr.splitlines()
    assert "unexpected" not in message
    return message


def run(*command, **options):
    environment = os.environ | {"PYTHONUTF8": "1"} | options.pop("env", {})
    return subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", env=environment, **options
    )


def plugin(**hooks):
    """A plugin made of functions, such as `plugin(postprocess_hand=lambda size: Points(size))`."""
    methods = {name: staticmethod(hookimpl(function)) for name, function in hooks.items()}
    return type("Inline", (), {"__doc__": "A plugin for one test.", **methods})()


def replayed(result):
    """The points and multiplier that the steps' amounts make, checking each running total."""
    points, mult = 0, 1
    for step in result.steps:
        if step.kind in ("hand", "points"):
            points += step.amount
        elif step.kind == "mult":
            mult += step.amount
        elif step.kind == "times":
            mult *= step.amount
        assert (step.points, step.mult) == (points, mult)
    return points, mult


def known_game(name):
    """One of the games in tests/data/games, whose answers are published or recorded."""
    return Engine.from_config(DATA / "games" / f"{name}.toml")


def config_refusal(config):
    with pytest.raises(ConfigError) as caught:
        Engine.from_config(config)
    return str(caught.value)
