"""`balance` finds what was planted in a game, and nothing else."""

import csv
import io
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cardscore import ConfigError, InputError, PlayError, PluginError, RuleError
from cardscore_runs import balance
from helpers import cli, cli_json, plugin
from small_games import game, write_game

RULES = {
    "dud": {"points": 0},
    "curse": {"times": 0.2},
    "crown": {"times": 10},
    "battery": {"on": "round-start", "adjust": {"charge": 1}},
    "lamp": {"times": "1 + 5 * min(charge, 1)"},
    **{suit: {"suits": [suit], "points": 20} for suit in ("clubs", "diamonds", "hearts", "spades")},
}
QUICK = {"plays": 2, "discards": 0, "money": 4, "payout": 4}
"""Such a round totals about 140."""


def quick(**run):
    return game(RULES, **QUICK | {"targets": [50, 250], "items": {"whetstone": 4}} | run)


def report(samples=30, skill=False, seed=1, run=None, worth=False, **question):
    return balance(
        quick(**run or {}), samples=samples, worth=worth, skill=skill, seed=seed, **question
    )


def about(found, name):
    return " ".join(text for text in found.findings if re.search(rf"\b{name}\b", text))


def test_it_finds_a_dud_a_curse_and_an_overpowered_item():
    items = dict.fromkeys(["dud", "curse", "crown", "whetstone", "booster"], 4)
    found = report(60, each=True, run={"targets": [50, 900], "items": items, "slots": 1})
    effects = {item["name"]: item["effect"] for item in found.items}
    assert "Nobody buys dud" in about(found, "dud")
    assert "is a curse" in about(found, "curse")
    assert "far too strong" in about(found, "crown")
    assert about(found, "whetstone") == about(found, "booster") == ""
    assert effects["dud"] == 0
    assert effects["curse"] < -0.5 < 0.5 < effects["crown"]


@pytest.mark.exhaustive
def test_it_finds_a_strong_pair():
    items = dict.fromkeys(["whetstone", "battery", "lamp"], 4)
    found = report(pairs=True, run={"targets": [50, 600], "items": items})
    assert found.pairs[0]["items"] == ["battery", "lamp"]
    assert found.pairs[0]["difference"] > 0.5
    assert "beyond the sum of their effects" in about(found, "battery and lamp")


@pytest.mark.exhaustive
def test_it_finds_a_wall_a_harsh_boss_and_a_score_that_runs_away():
    found = report(60, run={"targets": [50, 60, 400, 60]})
    assert [text[:17] for text in found.findings] == ["Round 3 is a wall"]
    harsh = report(80, run={"targets": [50, 150], "bosses": {"2": ["curse", "dud"]}})
    assert "In round 2, curse ends" in about(harsh, "curse")
    runaway = report(run={"targets": [50, 60], "items": {"crown": 4, "doubler": 4}})
    assert "runs away from round 2" in about(runaway, "score")


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.exhaustive
def test_in_a_game_of_equal_items_it_finds_no_item(seed):
    items = dict.fromkeys(["clubs", "diamonds", "hearts", "spades"], 4)
    run = {"targets": [60, 170], "items": items, "slots": 1}
    found = report(60, seed=seed, each=True, run=run)
    assert [about(found, name) for name in items] == [""] * 4


def test_the_figures_add_up():
    found = report(40, run={"targets": [120, 250, 300], "bosses": {"2": ["drought", "dud"]}})
    first, second, third = found.rounds
    assert (first["reached"], second["reached"], third["reached"]) == (
        1,
        first["won"],
        second["won"],
    )
    assert third["won"] == found.win_rate == found.wins / 40
    assert sum(boss["met"] for boss in second["bosses"]) == round(40 * second["reached"])
    assert found.items[0]["offered"] == found.items[0]["bought"] == round(40 * first["won"])
    assert first["money"] == 4


@pytest.mark.exhaustive
def test_one_seed_gives_one_answer_on_any_workers():
    question = {
        "samples": 12,
        "each": True,
        "skill": True,
        "worth": True,
        "sweep": {"run.money": [0]},
    }
    alone = report(**question).to_dict()
    assert report(workers=2, **question).to_dict() == alone
    with ThreadPoolExecutor(2) as executor:
        assert report(executor=executor, **question).to_dict() == alone
    assert [(row["player"], row["shopper"]) for row in alone["skill"]] == [
        ("greedy", "default"),
        ("default", "random"),
        ("default", "none"),
    ]


@pytest.mark.exhaustive
def test_variants_meet_the_same_luck():
    sweep = {"whetstone.points": [60, 0], "whetstone.price": [99], "run.targets.2": [1]}
    found = report(sweep=sweep, against={"same": quick()})
    differences = {row["label"]: row["difference"] for row in found.variants}
    assert differences["same"] == differences["whetstone.points=60"] == 0
    assert differences["whetstone.points=0"] == differences["whetstone.price=99"] < -0.2
    assert differences["run.targets.2=1"] > 0


def test_a_sweep_reaches_an_installed_item_and_a_listed_classifier():
    config = quick(items={"face-bonus": 4}) | {"classifiers": ["spade-bonus"]}
    sweep = {"face-bonus.points": [5000], "spade-bonus.points": [5000], "run.shop.offers": [0]}
    found = balance(config, samples=20, skill=False, seed=1, sweep=sweep)
    assert [row["difference"] > 0 for row in found.variants] == [True, True, False]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("whetstne.points", 'Did you mean "whetstone"'),
        ("whetstone.pionts", "points"),
        ("whetstone.numbers.rate", 'no number "rate"'),
        ("run.mony", 'Did you mean "money"'),
        ("run.targets.9", "no round"),
        ("run.items.wetstone.price", 'Did you mean "whetstone"'),
    ],
)
def test_a_mistaken_sweep_is_refused(name, words):
    with pytest.raises(ConfigError, match=words):
        report(sweep={name: [1]})


def test_ctrl_c_gives_what_there_is():
    told = []

    def progress(done, total, win_rate):
        told.append((done, total, win_rate))
        if done == 10:
            raise KeyboardInterrupt

    found = report(100, each=True, progress=progress)
    assert (found.interrupted, found.samples) == (True, 10)
    assert told[-1] == (10, 300, found.win_rate)


@pytest.mark.parametrize(
    ("shopper", "error", "words"),
    [
        (lambda view: ("buy", 7), PlayError, "no offer 7"),
        (lambda view: "leave", PlayError, "a move is"),
        (lambda view: 1 / 0, PluginError, "ZeroDivisionError"),
        (lambda view: ("move", 0, 1), PlayError, "10,000 moves"),
        ("randm", InputError, 'Did you mean "random"'),
    ],
)
def test_a_faulty_shopper_is_named(shopper, error, words):
    with pytest.raises(error, match=words):
        report(shopper=shopper, run={"start": ["dud", "booster"]})


def test_a_run_that_finds_no_move_later_on_is_lost_with_a_note():
    def refuse(size, held):
        if size + len(held) < 8:
            raise PlayError("never")

    rules = {"shrinks": {"adjust": {"hand_size": -1}}}
    config = game(rules, start=["veto", "shrinks"], targets=[10**6], discards=0)
    plugins = {"veto": plugin(validate_play=refuse)}
    found = balance(config, plugins=plugins, samples=2, skill=False, seed=1)
    assert found.win_rate == 0
    assert "found no move" in found.notes[-1]
    assert "never" in found.notes[-1]


def test_an_item_that_is_held_at_first_may_be_in_the_shop_too():
    found = report(10, run={"start": ["whetstone"], "items": {"whetstone": 4, "doubler": 4}})
    assert (found.items[0]["offered"], found.items[0]["held"]) == (0, 10)


def test_a_rule_that_can_fail_is_named():
    config = game({"risky": {"points": "600 / money"}}, items={"risky": 4}, **QUICK)
    assert "600 / money" in balance(config, samples=2, skill=False, seed=1).notes[-1]
    with pytest.raises(RuleError, match=r'round 2 with seed \d+, under .* shopper "random"'):
        balance(config | {"run": config["run"] | {"payout": 0}}, shopper="random", seed=1)


def test_the_command_prints_text_json_csv_and_a_page():
    write_game(quick(items={"<b>": 4}) | {"rules": {"<b>": {"points": 60}}})
    Path("thrifty.py").write_text("def shop(view):\n    return ('leave',)\n")
    flags = "balance", "--samples=10", "--seed=1"
    text = cli(*flags, "--html=report.html").stdout
    assert all(words in text for words in ("Wins ", "flatters late and dear items", "greedy"))
    page = Path("report.html").read_text("utf-8")
    assert page.count("<svg") >= 4
    assert not re.search(r"<b>|<script|https?:", page)
    data = cli_json(*flags, "--shopper=thrifty.py", "--sweep=run.money=1:2")
    assert (data["items"][0]["bought"], len(data["variants"])) == (0, 2)
    rows = list(csv.DictReader(io.StringIO(cli(*flags, "--csv", "--each", "--no-skill").stdout)))
    assert {"name", "offered", "bought", "win_rate_when_held", "effect", "margin"} < set(rows[0])


def test_the_page_never_takes_the_place_of_another_file():
    write_game(quick())
    assert "would overwrite" in cli("balance", "--html=cardscore.toml").stderr
    assert "no folder" in cli("balance", "--html=nowhere/report.html").stderr


@pytest.mark.parametrize(
    ("goals", "status"),
    [({"win_rate": [0, 1]}, 0), ({"win_rate": [0, 0.01]}, 1), ({"rounds": {"1": [0, 0.1]}}, 1)],
)
def test_a_missed_goal_sets_the_status(goals, status):
    write_game(quick(goals=goals))
    assert cli("balance", "--samples=20", "--seed=1", "--no-skill").exit_code == status
