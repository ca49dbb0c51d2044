"""A program that follows a release's manual keeps working, and what a release stored opens."""

import dataclasses
import json
import re
from pathlib import Path

import pytest

from cardscore.games import highest_first
from cardscore_runs import Run
from examples import run_examples
from helpers import DATA, cli_json

SLOW_PAGES = ("analysis", "balancing", "tutorial", "whole-games", "cardscore-balatro")
# Examples that still run, but print something else than their release showed.
CHANGED = [
    r"cardscore (simulate|balance|tune|builds|balatro advise)\b",  # The bots play better.
    r"cardscore odds .*--(against|each)\b",  # The tables have other columns.
    r"for text in list\(engine\.describe",  # A growing rule says by how much.
]
# Their output is not compared, so a few runs do. `tune --write` would insist on a hundred.
MANY_RUNS = r"(\$ cardscore (?:simulate|balance|tune|builds) .*--samples) \d+(.*?)(?: --write)?$"


def released_pages():
    for path in sorted(DATA.glob("examples-*.md")):
        for page in re.split(r"^## (?=\S+\.md$)", path.read_text("utf-8"), flags=re.M)[1:]:
            name = page.partition("\n")[0]
            marks = [pytest.mark.exhaustive] * any(slow in name for slow in SLOW_PAGES)
            yield pytest.param(page, id=f"{path.stem}:{name}", marks=marks)


@pytest.mark.parametrize("page", list(released_pages()))
def test_the_examples_of_each_release_run(page, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    assert run_examples(re.sub(MANY_RUNS, r"\1 10\2", page, flags=re.M), CHANGED)


def test_a_run_saved_by_5d902ae_ends_as_it_did_there():
    ending = json.loads((DATA / "run-5d902ae-ending.json").read_text("utf-8"))
    run = Run.load(DATA / "run-5d902ae.json")
    for verb, *arguments in ending["moves"]:
        if run.phase == "round":
            run.round.arrange(highest_first(run.round.hand))
        getattr(run, "next_round" if verb == "leave" else verb)(*arguments)
    assert run.won
    assert [list(dataclasses.astuple(event)) for event in run.log] == ending["log"]


def test_a_record_of_5d902ae_is_played_again_to_its_win():
    config, record = DATA / "example-5d902ae.toml", DATA / "played-5d902ae.json"
    report = cli_json(
        "balance", "--config", config, "--samples=1", "--no-skill", "--no-worth", "--played", record
    )
    assert (report["people"]["samples"], report["people"]["wins"]) == (1, 1)
