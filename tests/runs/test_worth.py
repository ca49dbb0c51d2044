"""Each item's worth, against rules whose worth is known."""

import math
from collections import Counter
from itertools import combinations

import pytest

from cardscore import Engine, InputError
from cardscore_runs import balance
from cardscore_runs._config.game import game_of
from cardscore_runs._study.worth import Worths
from helpers import cli, cli_json
from small_games import game, write_game

PLANTED = {"leak": 0.8, "dud": 1, "boost": 1.5, "giant": 4}
RULES = {name: {"times": factor} for name, factor in PLANTED.items()}
QUICK = {"plays": 2, "discards": 0, "money": 4, "payout": 4, "shop": {"offers": 1}}


def planted(targets=(100, 150), **more):
    return game(
        RULES, **QUICK | {"targets": list(targets), "items": dict.fromkeys(RULES, 4)} | more
    )


@pytest.mark.parametrize("targets", [(100, 150), (2, 3), (9000, 9000)])
def test_a_multiplier_is_worth_its_factor_however_hard_the_game_is(targets):
    found = balance(planted(targets), samples=100, skill=False, seed=1)
    assert {item["name"]: item["worth"] for item in found.items} == pytest.approx(PLANTED, rel=0.2)


def test_findings_come_as_data_and_the_most_telling_first():
    found = balance(planted(), samples=100, skill=False, seed=1)
    details = [(each["kind"], each["subject"]) for each in found.finding_details]
    assert details[0] == ("too-strong", "giant")
    assert [each["text"] for each in found.finding_details] == found.findings


def test_an_income_is_worth_what_it_buys():
    rules = {"piggy": {"on": "round-end", "adjust": {"money": 50}}, "crown": {"times": 3}}
    config = game(rules, **QUICK | {"targets": [1, 300, 300], "items": {"piggy": 99, "crown": 50}})
    config["run"]["shop"] = {"offers": 2}
    piggy, _ = balance(config, samples=40, skill=False, seed=1).items
    assert math.log(piggy["worth"]) == pytest.approx(math.log(3), abs=0.3)


def test_too_few_samples_give_no_figure_and_say_how_many_would_do():
    found = balance(planted(items={"dud": 4, "giant": 4}), samples=1, skill=False, seed=1)
    assert [(item["worth"], item["worth_interval"]) for item in found.items] == [(None, None)] * 2
    assert "too few to tell the items' worths apart. About 200 would do" in found.findings[0]


def test_the_report_leads_with_it_and_can_leave_it_out():
    write_game(planted())
    flags = "balance", "--samples=20", "--seed=1", "--no-skill"
    lines = cli(*flags).stdout.splitlines()
    assert [line.split()[0] for line in lines[3:8]] == ["item", "giant", "boost", "dud", "leak"]
    assert "worth" not in cli_json(*flags, "--no-worth")["items"][0]


def test_each_takes_names():
    write_game(planted())
    found = cli_json("balance", "--samples=5", "--no-worth", "--no-skill", "--each", "giant", "dud")
    assert [item["name"] for item in found["items"] if item["effect"] is not None] == [
        "dud",
        "giant",
    ]
    with pytest.raises(InputError, match='Did you mean "giant"'):
        balance(planted(), each=["gaint"])


@pytest.mark.parametrize(("seconds", "words"), [(0, ""), (1, "runs on 1 worker will take about")])
def test_a_command_says_how_long_long_work_will_take(monkeypatch, seconds, words):
    monkeypatch.setattr("cardscore_runs._commands.shared._seconds_for_a_round", lambda *_: seconds)
    write_game(planted())
    said = cli("balance", "--samples=5", "--no-worth", "--no-skill", "--workers=1").stderr
    assert words in said
    assert bool(said) == bool(words)


def test_items_that_have_met_are_seldom_given_together_again():
    rules = {f"item-{number}": {"points": 1} for number in range(30)}
    config = {"rules": rules, "run": {"targets": [1], "items": dict.fromkeys(rules, 1)}}
    worths = Worths(game_of(Engine.from_config(config)), list(rules), seeds=8, seed=0, group_size=3)
    groups = [sorted(variation.gifts) for stage in worths.stages() for _, variation in stage]
    meetings = Counter(pair for group in groups for pair in combinations(group, 2))
    assert Counter(name for group in groups for name in group) == dict.fromkeys(rules, 8)
    assert len(meetings) >= 225  # Of 240 meetings. Random groups would bring some 190 pairs.
