"""Status 0 means that all was done, and no raw exception gets out."""

import enum
import json
import os
import shlex
from pathlib import Path

import pytest

from cardscore import (
    Engine,
    InputError,
    Points,
    Remember,
    Repeat,
    Session,
    SessionError,
    Tally,
    Times,
)
from helpers import COMMAND, cli, cli_json, plugin, refusal, run

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs bash and /dev/full")


def shell(line):
    result = run("bash", "-c", "set -o pipefail; " + line.replace("cardscore", shlex.join(COMMAND)))
    assert "Traceback" not in result.stderr
    assert "unexpected" not in result.stderr
    return result


def test_failing_cases_fail_though_the_reader_leaves():
    Path("bad.cases.jsonl").write_text('{"play": "KH", "expect": {"score": 1}}\n' * 5000)
    assert shell("cardscore check bad.cases.jsonl | head -1").returncode == 1


def test_a_bad_last_row_fails_and_the_rest_is_saved_though_the_reader_leaves():
    Path("plays").write_text("KH KD\n" * 20_000 + "ZZ")
    assert shell("cardscore score --file plays --session game.json 2>&1 | head -1").returncode == 1
    assert cli_json("session", "game.json")["history"] == {"pair": 20_000}


def test_an_endless_pipe_stops_when_the_reader_leaves():
    line = "yes KH | cardscore score --file - | head -1; exit ${PIPESTATUS[1]}"
    assert shell(line).returncode == 141


@pytest.mark.parametrize("play", ["KH KD", "KH KD --json", "--file plays"])
def test_a_play_whose_result_is_lost_is_not_recorded(play):
    Path("plays").write_text("KH")
    for plays_before in (0, 1):
        result = shell(f"cardscore score {play} --session game.json >/dev/full")
        assert (result.returncode, "Nothing was recorded" in result.stderr) == (2, True)
        assert (
            sum(cli_json("score", "2C", "--session=game.json")["session"]["history"].values())
            == plays_before + 1
        )


def test_a_read_only_session_is_kept():
    cli("score", "KH", "--session=game.json")
    before = Path("game.json").read_bytes()
    os.chmod("game.json", 0o444)
    assert "read-only. Nothing was recorded" in refusal("score", "KH", "--session=game.json")
    assert Path("game.json").read_bytes() == before


def test_a_save_waits_for_a_reader_that_blocks_it(monkeypatch):
    replace, refusals = os.replace, [PermissionError()] * 3

    def as_on_windows(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", as_on_windows)
    assert cli_json("score", "KH", "--session=game.json")["session"] == cli_json(
        "session", "game.json"
    )


@pytest.mark.parametrize(
    ("line", "status"),
    [("score KH >&-", 2), ("score --file - <&-", 2), ("play poker <&-", 0), ("score ZZ 2>&-", 2)],
)
def test_a_closed_stream(line, status):
    assert shell(f"cardscore {line}").returncode == status


@pytest.mark.parametrize(
    "arguments",
    [
        ["score", "KH", "--\x1b[31m"],
        ["odds", "\x1b[31m"],
        ["odds", "--size=\x1b"],
        ["\x1b]0;x"],
        ["--\x1b"],
    ],
)
def test_an_escape_code_is_not_echoed(arguments):
    result = run(*COMMAND, *arguments, env={"FORCE_COLOR": "1"})
    assert (result.returncode, "\x1b" in result.stderr) == (2, False)


def test_huge_numbers_survive_a_session_and_come_as_text_too():
    session = Session(
        Engine([plugin(postprocess_hand=lambda: [Remember(10**5000), Points(10**5000)])])
    )
    session.play("KH")
    session.save("game.json")
    assert Session.load("game.json", Engine()).state == {"inline": 10**5000}
    assert cli_json("score", "KH", f"--with=custom:id=x,points={2**53}")["exact"]["score"] == str(
        2**53 + 15
    )
    Path("game.json").write_text(json.dumps(Session(Engine()).to_dict() | {"total": "7" * 10**6}))
    assert "1 play, total 7.77778e+999999" in cli("score", "KH", "--session=game.json").stdout
    assert json.loads(Path("game.json").read_text())["total"] == "7" * (10**6 - 2) + "92"


def test_deep_state_is_refused():
    state = []
    for _ in range(3000):
        state = [state]
    with pytest.raises(InputError, match="nested too deeply"):
        Engine().score("KH", state={"x": state})
    with pytest.raises(SessionError, match="nested too deeply"):
        Session.from_dict(Session(Engine()).to_dict() | {"state": {"x": state}}, Engine())


def test_enums_count_as_their_text():
    words = enum.StrEnum("Words", ["best", "money", "pair"])
    engine = Engine(["repeat-bonus", plugin(postprocess_hand=lambda facts: Points(facts["money"]))])
    assert (
        engine.score(
            "KH KD", luck=words.best, facts={words.money: 3}, history={words.pair: 1}
        ).score
        == 47
    )


def test_damaged_state_is_not_blamed_on_the_code():
    engine = Engine([plugin(postprocess_hand=lambda state: Points((state or 0) + 1))])
    with pytest.raises(SessionError, match=r'state of "inline", "x", is damaged.*start a new game'):
        engine.score("KH", state={"inline": "x"})


def test_long_series_of_steps_are_folded():
    engine = Engine(
        [
            plugin(
                postprocess_card=lambda: [Tally("t"), Times(1.5), Repeat(10_000)],
                postprocess_hand=lambda tally: Points(tally["t"]),
            )
        ]
    )
    result = engine.score("KH")
    assert result.points == 5 + 11 * 10_001
    assert len(result.explain().splitlines()) < 70
    assert "29,952 more steps on the played cards" in result.explain()


def test_replacing_a_configs_entry_gets_a_note():
    Path("cardscore.toml").write_text('classifiers = [{ name = "face-bonus", points = 1 }]')
    assert "face-bonus:id=second" in cli("score", "KH", "--with=face-bonus").stderr
    assert cli("score", "KH", "--with=face-bonus:id=second").stderr == ""


def test_the_explanation_is_the_commands_own_and_wide_characters_line_up():
    engine = Engine([{"name": "custom", "id": "红心", "times": 1.5}])
    text = engine.score("KH", held="2C").explain()
    assert cli("score", "KH", "--held=2C", "--with=custom:id=红心,times=1.5").stdout.startswith(
        text
    )
    assert "红心    ×1.5 mult" in text
