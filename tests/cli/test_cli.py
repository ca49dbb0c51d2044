import json
from pathlib import Path

import pytest

from cardscore.cli import main
from helpers import COMMAND, LOOSENING, TEN, cli, cli_json, refusal, run


def test_the_headline_example():
    flags = [f"--with={name}" for name in LOOSENING]
    lines = run(*COMMAND, "score", "H2 D3 D5 H7", *flags).stdout.splitlines()
    assert lines[0] == "straight flush, 817"
    assert "[2H] [3D] [5D] [7H]" in lines[1]
    assert lines[-3].split() == ["poker", "7H:", "+7", "points", "817"]


def test_cards_may_be_several_arguments():
    data = cli_json("score", "king", "of", "hearts", "2S", "KD", "--with", "face-spades")
    assert (data["hand"], data["score"], data["points"], data["mult"]) == ("pair", 40, 40, 1)
    assert (data["cards"], data["scoring"]) == (["KH", "2S", "KD"], [0, 2])
    assert {"plugin": "face-spades", "before": "KH", "after": "KS"}.items() < data["steps"][
        0
    ].items()


@pytest.mark.parametrize(
    ("flag", "expected"),
    [
        ("--with=face-bonus:points=5", 50),
        ("--with=spade-bonus:suit=hearts,points=3", 43),
        ("--with=custom:id=7,suits=hearts,diamonds,ranks=K,2,points=1", 42),
        ("--with=custom:id=x,suits=[hearts],ranks=13,times=1.5", 60),
        ("--with=card-hand-bonus:cards=KH,KD,hand=pair", 80),
        ("--with=merged-suits:groups=hearts,spades --with=spade-bonus", 50),
        (
            '--with=merged-suits:groups=[["hearts","spades"],["spades","diamonds"]] '
            "--with=spade-bonus",
            60,
        ),
        ("--calculator=poker:points.pair=100,points.flush=1", 120),
        ("--calculator=poker:points={flush=1,pair=100}", 120),
        ('--calculator=poker:points={"pair":100}', 120),
    ],
)
def test_options_as_they_are_typed(flag, expected):
    assert cli_json("score", "KH KD", *flag.split())["score"] == expected


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["KH ZZ"], '"ZZ"'),
        ([""], "empty"),
        ([], "empty"),
        (["2H 3H 4H 5H 6H 7H"], "6 cards, but a play is 1 to 5"),
        (["KH kh"], '"KH" appears twice'),
        (["KH", "--held", "KH"], '"KH" appears twice'),
        (["KH", "--with", "face-bonsu"], 'Did you mean "face-bonus"?'),
        (["KH", "--with", "face-bonus:pints=1"], 'Did you mean "points"?'),
        (["KH", "--with", "face-bonus:points=many"], 'must be a whole number, not "many"'),
        (["KH", "--with", "face-bonus:points=1,points=2"], "twice"),
        (["KH", "--with", "face-bonus:5"], "key=value"),
        (["KH", "--with", "straight-gaps:gap=-1"], "0 or more"),
        (["KH", "--with", "spade-bonus:suit=spads"], 'Did you mean "spades"?'),
        (["KH", "--with", "card-hand-bonus:cards=ZZ"], '"ZZ"'),
        (["KH", "--with", "merged-suits:groups=hearts"], "at least two"),
        (["KH", "--with", "suit-rank"], "is a calculator"),
        (["KH", "--calculator", "face-bonus"], "is not a calculator"),
        (["KH", "--calculator", "poker:points.flsh=1"], 'Did you mean "flush"?'),
        (["KH", "--calculator", "suit-rank", "--with", "straight-gaps"], "doesn't fit"),
        (["KH", "--without", "face-bonus"], "no listed classifier"),
        (["KH", "--config", "missing.toml"], "missing.toml"),
        (["KH", "--config", "."], "can't read"),
        (["KH", "--fact", "money"], "key=value"),
        (["KH", "--history", "pair=x"], "count"),
        (["KH", "--csv"], "--file"),
    ],
)
def test_bad_input_gets_one_message(arguments, words):
    assert words in refusal("score", *arguments)


def test_every_command_has_an_example_in_its_help():
    for name in main.list_commands(None):
        assert f"  cardscore {name}" in cli(name, "--help").stdout
    assert cli("--version").stdout.startswith("cardscore 0.")
    assert 'Did you mean "score"?' in cli("scor").stderr


def test_plugins_lists_what_is_installed_and_the_running_order():
    data = cli_json("plugins", "--with=repeat-bonus", "--with=merged-suits", "--with=face-spades")
    order = ["poker", "face-spades", "merged-suits", "repeat-bonus"]
    assert [entry["id"] for entry in data["order"]] == order
    assert [about["name"] for about in data["plugins"] if about["active"]] == order
    by_name = {about["name"]: about for about in data["plugins"]}
    assert [by_name[name]["groups"] for name in TEN] == (
        [["card"]] + [["rule"]] * 4 + [["card score"]] * 3 + [["hand score"]] * 2
    )
    assert by_name["spade-bonus"]["options"] == {"points": 10, "suit": "spades"}
    assert by_name["spade-bonus"]["package"] == "cardscore"
    assert not any(about["broken"] for about in data["plugins"])


def test_plugins_can_be_filtered():
    found = cli_json("plugins", "straight", "--group", "rule")["plugins"]
    own = {about["name"] for about in found if about["package"] == "cardscore"}
    assert own == {"four-card-hands", "straight-gaps"}


def test_check_shows_expected_beside_actual():
    cases = [
        {
            "play": "KH KD",
            "config": {"classifiers": ["repeat-bonus"]},
            "history": {"pair": 2},
            "expect": {"score": 46.0},
        },
        {"play": "KH KH", "expect": {"error": "twice"}},
        {"id": "wrong", "play": "KH KD", "expect": {"hand": "pair", "score": 41}},
        {"play": "ZZ", "expect": {"score": 1}},
        {"play": "KH", "expect": {"scor": 15}},
        {"play": "KH", "expect": {}},
        {"play": "KH", "expect": {"mult": True}},
    ]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, cases)) + "\n\n{oops\n", "utf-16")
    result = cli("check", "a.jsonl")
    assert result.exit_code == 1
    assert "a.jsonl:3: wrong: KH KD\n  score: expected 41, actual 40\n" in result.stdout
    assert "a.jsonl:9" in result.stdout
    assert result.stdout.endswith("2 passed, 6 failed\n")


def test_check_refuses_a_file_without_cases():
    Path("empty.jsonl").touch()
    assert "no cases" in refusal("check", "empty.jsonl")
    assert "missing.jsonl" in refusal("check", "missing.jsonl")


def test_check_refuses_one_json_document():
    Path("all.json").write_text(json.dumps([{"play": "KH", "expect": {"score": 15}}], indent=2))
    assert "all.json: it is one JSON document" in refusal("check", "all.json")


def test_scores_past_any_float_stay_exact():
    flags = [f"--with=custom:id=x{n},times=1e300" for n in range(20)] + [
        "--with=custom:id=h,mult=0.5"
    ]
    assert cli("score", "2H", *flags).stdout.startswith("high card, 7e+6000\n")
    assert cli_json("score", "2H", *flags)["score"] == 7 * 10**6000 + 3
