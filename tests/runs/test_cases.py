"""`cases` finds the rare plays, and a slip in any number fails one of them."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from cardscore import Engine, InputError
from cardscore_runs import EXAMPLE, cases
from helpers import cli
from small_games import game, write_game

CONTEXT = ("held", "history", "facts", "state", "luck")


def fails(case, engine):
    try:
        result = engine.score(case["play"], **{k: case[k] for k in CONTEXT if k in case}).to_dict()
    except InputError:
        return True
    return any(result.get(key) != value for key, value in case["expect"].items())


def test_check_passes_the_cases_of_a_game_with_a_local_plugin():
    hook = "def postprocess_hand(facts): return Points(facts['gems'])"
    Path("hoard.py").write_text(f"from cardscore import *\n@hookimpl\n{hook}")
    write_game(game(items={"hoard": 1, "snowball": 1, "toll": 1}, bosses={"2": ["drought"]}))
    done = cli("cases", "--samples=12", "--seed=1", "--plugins=hoard.py")
    Path("game.cases.jsonl").write_text(done.stdout)
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert (
        f"{len(found)} passed, 0 failed"
        in cli("check", "game.cases.jsonl", "--plugins=hoard.py").stdout
    )
    assert "acted in no play: toll." in done.stderr
    assert any(case.get("state") for case in found)
    assert max(len(case["config"]["classifiers"]) for case in found) >= 3
    assert all(case["steps"][-1]["points"] == case["expect"]["points"] for case in found)


def test_a_rule_about_a_rare_hand_acts_with_both_kinds_of_luck():
    rule = {"hands": ["four-of-a-kind"], "when": "money == 37", "chance": 0.5, "times": 3}
    found = cases({"classifiers": ["quads"], "rules": {"quads": rule}}, samples=0, seed=1)
    acting = [case for case in found.cases if case["id"].endswith("quads acts")]
    assert [(case["luck"], case["expect"]["mult"]) for case in acting] == [
        ("worst", 1),
        ("best", 3),
    ]
    assert acting[0]["facts"] == {"money": 37}
    assert any(case["id"].endswith("doesn't act") for case in found.cases)
    assert (found.untriggered, found.unseen_hands) == ([], ["five-of-a-kind"])


@pytest.mark.parametrize(
    "config",
    [
        {"calculator": {"name": "video-poker", "game": "deuces-wild"}},
        {"calculator": "colour-points"},
        {
            "calculator": "balatro",
            "classifiers": ["balatro.bull", "balatro.baron"],
            "deck": {"copies": "any"},
        },
    ],
)
def test_every_hand_of_other_games_is_found(config):
    found = cases(config, samples=5, seed=1)
    assert (found.unseen_hands, found.untriggered) == ([], [])
    assert not any(fails(case, Engine.from_config(case["config"])) for case in found.cases)


def mutants(value):
    """Each with one number larger."""
    if isinstance(value, dict):
        is_in_a_play = value.get("on", "play") in ("play", "start", "held")
        keys = [k for k in value if k != "text" and (is_in_a_play or k == "also")]
        return [value | {key: other} for key in keys for other in mutants(value[key])]
    if isinstance(value, list):
        return [[*value[:n], m, *value[n + 1 :]] for n, v in enumerate(value) for m in mutants(v)]
    if isinstance(value, str):
        found = re.finditer(r"\d+(\.\d+)?", value)
        return [f"{value[: f.start()]}{json.loads(f[0]) + 1}{value[f.end() :]}" for f in found]
    return [value + 1] if type(value) in (int, float) else []


@pytest.mark.exhaustive
def test_changing_any_number_of_the_example_that_bears_on_a_score_fails_a_case():
    config = tomllib.loads(EXAMPLE)
    found, survivors, count = cases(config, samples=0, seed=7).cases, [], 0
    for name, rule in config["rules"].items():
        own = [case for case in found if name in case["config"].get("rules", ())]
        for mutant in mutants(rule) if own else ():
            count += 1
            try:
                engine = Engine.from_config(own[0]["config"] | {"rules": {name: mutant}})
            except InputError:
                continue
            if not any(fails(case, engine) for case in own):
                survivors.append((name, {k: v for k, v in mutant.items() if v != rule[k]}))
    assert count > 60
    # These are read on a discard, for the chance that a card changes, and as a round ends.
    assert [(name, list(part)) for name, part in survivors] == [
        ("barnacles", ["numbers"]),
        ("pearl-diver", ["numbers"]),
        ("rum-ration", ["numbers"]),
    ]
    assert survivors[1][1]["numbers"]["odds"] == 3
