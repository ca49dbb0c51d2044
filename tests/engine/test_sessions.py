import errno
import json
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from cardscore import Engine, Points, Remember, Session, SessionError, Times
from helpers import COMMAND, DATA, cli, cli_json, plugin, refusal, run

GAME = Path("game.json")
PAIR = ["score", "KH KD", "--with=repeat-bonus", "--session=game.json"]
GOOD = json.loads((DATA / "session-v1.json").read_text())


def counter(id, step):
    def count(state):
        return Points((state or 0) + step), Remember((state or 0) + step)

    return {"name": plugin(postprocess_hand=count), "id": id}


def test_three_pairs_in_three_commands():
    assert [cli_json(*PAIR)["score"] for _ in range(3)] == [42, 44, 46]
    assert "3 plays, total 132" in cli("session", GAME).stdout
    before = GAME.read_bytes()
    assert cli_json(*PAIR, "--dry-run")["score"] == 48
    assert cli_json("best", *PAIR[1:])["plays"][0]["score"] == 48
    assert GAME.read_bytes() == before


def test_a_files_rows_are_played_in_order_and_a_bad_one_records_nothing():
    result = cli("score", "--file=-", *PAIR[2:], "--json", input="KH KD\nKH KH\n2H 2D\n")
    assert [json.loads(line)["score"] for line in result.stdout.splitlines()] == [42, 28]
    assert (result.exit_code, cli_json("session", GAME)["total"]) == (1, 70)


def test_a_version_1_file_opens_whole():
    shutil.copy(DATA / "session-v1.json", GAME)
    game = Session.load(GAME, Engine(["repeat-bonus"]))
    assert (game.history, game.total) == ({"pair": 2, "high-card": 1}, 102)
    assert game.state == {"streak": 1, "balatro.green-joker": {"counter": 3, "given": None}}
    assert game.play("KH KD").score == 46


def test_what_the_engine_does_not_know_is_kept():
    GAME.write_text(json.dumps(GOOD | {"history": {"rainbow": 4}, "my note": [1]}), "utf-16")
    cli_json(*PAIR)
    changed = {"history": {"rainbow": 4, "pair": 1}, "total": 144, "my note": [1]}
    assert json.loads(GAME.read_text()) == GOOD | changed


def test_state_follows_ids_through_changes_of_engine():
    ones, tens = counter("ones", 1), counter("tens", 10)
    game = Session(Engine([ones, tens]))
    game.play("2H")
    game.engine = Engine([tens])
    game.play("2H")
    game = Session.from_dict(json.loads(json.dumps(game.to_dict())), Engine([tens, ones]))
    assert game.play("2H").score == 7 + 30 + 2
    game.forget("tens")
    assert game.state == {"ones": 2}
    with pytest.raises(SessionError, match='Did you mean "ones"'):
        game.forget("one")


def test_forgetting_on_the_command_line():
    shutil.copy(DATA / "session-v1.json", GAME)
    assert "no state for" in refusal("session", GAME, "--forget=streak", "--forget=other")
    cli("session", GAME, "--forget=streak")
    assert list(json.loads(GAME.read_text())["state"]) == ["balatro.green-joker"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not valid JSON"),
        (json.dumps(GOOD)[:50], "not valid JSON"),
        ('{"name": "something else"}', "not a cardscore session"),
        ("[]", "JSON object"),
        (json.dumps(GOOD | {"version": 2}), "newer"),
        (json.dumps(GOOD | {"version": True}), "corrupt"),
        (json.dumps(GOOD | {"total": "1"}), "corrupt"),
        (json.dumps(GOOD | {"history": {"pair": -1}}), "corrupt"),
        (json.dumps(GOOD | {"state": []}), "corrupt"),
        (json.dumps(GOOD).replace("total", "sum"), 'lacks "total"'),
        (json.dumps(GOOD).replace("high-card", "pair"), "twice"),
    ],
)
def test_a_file_that_is_no_session_is_refused_and_left_untouched(text, words):
    GAME.write_text(text)
    assert words in refusal(*PAIR)
    if text:
        with pytest.raises(SessionError):
            Session(Engine()).save(GAME)
    assert GAME.read_text() == text


def test_a_play_that_fails_records_nothing(install):
    install("late", "late = late", "@hookimpl\ndef postprocess_hand(play): return 1 / 0")
    refusal("score", "KH KH", "--session=game.json")
    assert not GAME.exists()
    cli_json(*PAIR)
    before = GAME.read_bytes()
    refusal(*PAIR, "--with=late")
    assert GAME.read_bytes() == before


@pytest.mark.exhaustive
def test_twenty_commands_at_once_record_twenty_plays():
    processes = [
        subprocess.Popen([*COMMAND, *PAIR, "--json"], stdout=subprocess.PIPE) for _ in range(20)
    ]
    scores = sorted(json.loads(process.communicate()[0])["score"] for process in processes)
    assert scores == list(range(42, 82, 2))
    assert cli_json("session", GAME)["history"] == {"pair": 20}


def test_a_process_killed_at_any_moment_leaves_a_whole_file():
    script = (
        "from cardscore import *\nengine = Engine()\nwhile True:\n"
        "    with Session.open('game.json', engine) as game: game.play('KH KD')\n"
        "    print(flush=True)"
    )
    Session.from_dict(GOOD | {"total": 80, "state": {"big": "x" * 500_000}}, Engine()).save(GAME)
    dice, plays = random.Random(1), 2
    for _ in range(12):
        with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            time.sleep(dice.uniform(0, 0.02))
            process.kill()
        game = Session.load(GAME, Engine())
        assert game.total == 40 * game.history["pair"] > 40 * plays
        plays = game.history["pair"]


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_full_disk_leaves_the_old_file(monkeypatch, failing):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    cli_json(*PAIR)
    before = GAME.read_bytes()
    monkeypatch.setattr(os, failing, full)
    assert "No space left on device. Nothing was recorded." in refusal(*PAIR)
    assert GAME.read_bytes() == before
    assert not list(Path().glob("*.draft"))


def test_a_write_that_is_cut_short_leaves_the_old_file():
    resource = pytest.importorskip("resource")
    cli_json(*PAIR)
    before = GAME.read_bytes()
    result = run(
        *COMMAND,
        *PAIR,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (result.returncode, result.stdout, GAME.read_bytes()) == (2, "", before)


def test_saving_keeps_a_link_and_the_permissions():
    Session(Engine()).save("real.json")
    Path("real.json").chmod(0o600)
    GAME.symlink_to("real.json")
    cli_json(*PAIR)
    assert (GAME.is_symlink(), GAME.stat().st_mode & 0o777) == (True, 0o600)
    assert Session.load("real.json", Engine()).total == 42


def test_a_total_too_long_for_a_json_number_is_kept_exactly():
    game = Session(Engine([plugin(postprocess_hand=lambda: Times(10**5000))]))
    game.play("2H")
    game.save(GAME)
    assert json.loads(GAME.read_text())["total"] == "7" + "0" * 5000
    assert Session.load(GAME, Engine()).total == 7 * 10**5000


def test_opening_a_session_without_playing_writes_nothing():
    with Session.open(GAME, Engine()):
        pass
    assert not GAME.exists()


def test_the_command_writes_a_play_once(monkeypatch):
    replace, writes = os.replace, []
    monkeypatch.setattr(os, "replace", lambda *paths: writes.append(replace(*paths)))
    cli_json(*PAIR)
    assert len(writes) == 1
