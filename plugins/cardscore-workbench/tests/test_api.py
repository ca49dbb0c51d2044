import json
import os
import sys
import time
from pathlib import Path

import pytest

from cardscore import Engine
from cardscore.analysis import odds, simulate
from cardscore_runs import Run, balance
from helpers import COMMAND, cli_json, run
from workbench import serving

SLOW = {"question": "odds", "config": {"classifiers": ["nosy"]}, "samples": 10**9}


def finished(server, body):
    job = server.answer("jobs", body)
    while job["status"] == "running":
        time.sleep(0.05)
        job = server.answer(f"jobs/{job['id']}")
    return job


def test_a_case_scores_as_on_the_command_line(server):
    case = {"id": "x", "config": {"classifiers": ["repeat-bonus"]}, "play": "KH KD", "held": ["2C"]}
    flags = "--with=repeat-bonus", "--held=2C", "--history=pair=2"
    assert server.answer("score", case | {"history": {"pair": 2}}) == cli_json(
        "score", "KH KD", *flags
    )


def test_without_a_config_the_one_of_the_start_counts(server):
    assert server.answer("score", {"play": "KS KH"})["score"] == 40 + 60 + 15
    assert server.answer("best", {"play": "2C KS", "held": "KH"})["cards"] == ["KS", "KH"]


def test_each_request_goes_by_the_files_as_they_are_now(tmp_path):
    config, gift = tmp_path / "cardscore.toml", tmp_path / "gift.py"
    hook = "from cardscore import *\n@hookimpl\ndef postprocess_hand(): return Points({})"
    listing = 'classifiers = ["gift", {{ name = "face-bonus", points = {} }}]'
    config.write_text(listing.format(1))
    gift.write_text(hook.format(100))
    with serving("--plugins=gift.py", folder=tmp_path) as server:
        assert server.answer("score", {"play": "KH"})["score"] == 15 + 100 + 1
        before = config.stat()
        config.write_text(listing.format(2))
        os.utime(config, ns=(before.st_atime_ns, before.st_mtime_ns))  # As on a coarse clock.
        assert server.answer("score", {"play": "KH"})["score"] == 15 + 100 + 2
        gift.write_text(hook.format(200))
        assert server.answer("best", {"play": "KH"})["score"] == 15 + 200 + 2
        config.write_text(listing.format(3))
        assert server.answer("start")["config"]["classifiers"][1]["points"] == 3

        config.write_text("classifiers = [")
        status, refused = server.ask("score", {"play": "KH"})
        assert (status, refused["field"]) == (400, "config")
        assert "cardscore.toml: not valid TOML" in refused["error"]
        assert server.answer("score", {"play": "KH", "config": {}})["score"] == 15
        config.unlink()
        assert server.answer("score", {"play": "KH"})["score"] == 15
        assert server.answer("files") == {"version": 5, "error": None}


def test_a_score_of_thousands_of_digits_is_exact(server):
    rules = [{"name": "custom", "id": f"r{n}", "times": 10**300} for n in range(20)]
    body = json.dumps({"config": {"classifiers": rules}, "play": "AS"}).encode()
    answer = json.loads(server.fetch("/api/score", body)[1], parse_int=str)
    assert answer["exact"]["score"] == answer["score"] == "16" + "0" * 6000


@pytest.mark.parametrize(
    ("path", "body", "status", "field", "words"),
    [
        ("score", {"play": "KX"}, 400, "play", 'can\'t read "KX"'),
        ("score", {"play": "KH", "held": 5}, 400, "held", "5"),
        ("score", {}, 400, "play", 'needs "play"'),
        ("score", {"play": "KH", "facts": "x"}, 400, "facts", "facts"),
        ("score", {"play": "KH", "luck": []}, 400, "play", "luck"),
        ("score", {"play": "KH", "config": "cardscore.toml"}, 400, "config", "an object"),
        ("score", {"play": "KH", "config": {"extends": "a.toml"}}, 400, "config", "no file"),
        ("rules", {"config": {"classifiers": ["./own_rules.py"]}}, 400, "config", "own_rules.py"),
        ("rules", {"config": {"classifiers": ["gone"]}}, 400, "config", '"gone"'),
        ("score", {"play": "KH", "config": {"classifiers": ["careless"]}}, 422, "config", "Zero"),
        ("toml", {"toml": "extends = 'cardscore.toml'"}, 400, "toml", "no file"),
        ("toml", {"toml": "classifiers = ["}, 400, "toml", ""),
        ("toml", {"toml": "calculator = 2026-01-01"}, 400, "toml", "date"),
        ("best", {"play": Engine().format(Engine().deck[:17])}, 400, "play", "at most 16"),
        ("jobs", {"question": "simulate", "player": "./own_rules.py"}, 400, "player", "greedy"),
        ("jobs", {"question": "odds", "against": {"a": "b.toml"}}, 400, "against", "an object"),
        ("jobs", {"question": "plot"}, 400, "question", "odds or simulate"),
        ("round", {"saved": "{}"}, 400, "round", "round"),
        ("round", {"plays": "x"}, 400, "round", "plays"),
        ("round", {"move": "play", "cards": [99]}, 400, "move", "99"),
        ("score", b"[1]", 400, None, "JSON object"),
        ("score", b"\xff{", 400, None, "not JSON"),
        pytest.param("score", b"[" * 100_000, 400, None, "not JSON", id="deep"),
        pytest.param("score", b'{"seed":' + b"1" * 5000 + b"}", 400, None, "digits", id="long"),
        pytest.param("score", b" " * 1_000_001, 413, None, "1,000,000 bytes", id="large"),
        ("jobs/none", None, 404, None, "no such job"),
        ("nothing", None, 404, None, "not found"),
    ],
)
def test_bad_requests(server, path, body, status, field, words):
    found, data = server.ask(path, body)
    assert (found, data["field"]) == (status, field)
    assert words in data["error"]


@pytest.mark.parametrize(
    "headers",
    [{"Host": "example.invalid"}, {"Origin": "http://example.invalid"}, {"Origin": "null"}],
)
def test_another_host_or_origin_is_refused(server, headers):
    assert server.ask("score", {"play": "KH"}, **headers)[0] == 403
    assert server.fetch("/", **headers)[0] == 403
    assert server.ask("score", {"play": "KH"}, Origin=server.address)[0] == 200


def test_a_config_goes_to_toml_and_back(server):
    config = {"classifiers": ["nosy", {"name": "face-bonus", "points": 5}], "deck": {"copies": 2}}
    toml = server.answer("rules", {"config": config})["toml"]
    assert server.answer("toml", {"toml": toml})["config"] == config


@pytest.mark.parametrize("calculator", ["poker", "colour-points", "suit-rank", "video-poker"])
def test_every_game_has_an_example_and_faces(server, calculator):
    body = {"config": {"calculator": calculator}}
    assert server.answer("score", body | server.answer("deal", body))["hand"]
    deck = server.answer("rules", body)["deck"]
    assert len({(face["rank"], face["pip"]) for face in deck}) == len(deck)


def test_jobs_answer_as_the_library_does(server):
    found = finished(server, {"question": "odds", "config": {}, "size": 3})["answer"]
    assert sum(part["count"] for part in found.pop("histogram")) == 22_100
    assert found == odds(Engine(), size=3).to_dict()
    asked = {"target": 200, "samples": 20, "seed": 1, "player": "greedy"}
    found = finished(server, {"question": "simulate", "config": {}, **asked})["answer"]
    assert found == simulate(Engine(), **asked).to_dict()
    assert "samples" in finished(server, {"question": "odds", "samples": -1})["error"]


def test_running_jobs_hold_nothing_up_and_have_a_limit(server):
    jobs = [server.answer("jobs", SLOW) for _ in range(4)]
    assert server.ask("jobs", SLOW)[0] == 429
    assert server.answer("score", {"play": "KH"})["score"] == 45
    for job in jobs:
        assert server.answer(f"jobs/{job['id']}", method="DELETE")["status"] == "cancelled"


def test_a_late_job_is_ended(tmp_path):
    script = (
        "from cardscore_workbench import _limits; _limits.JOB_SECONDS = 1\n"
        "from cardscore.cli import main; main()"
    )
    with serving(folder=tmp_path, command=[sys.executable, "-c", script]) as server:
        assert (
            "Ask for fewer samples"
            in finished(server, {"question": "odds", "samples": 10**10})["error"]
        )


def test_a_job_that_crashes_says_so(tmp_path):
    hook = "import os\nfrom cardscore import *\n@hookimpl\ndef postprocess_hand(play): os._exit(0)"
    (tmp_path / "crash.py").write_text(hook)
    with serving("--with=./crash.py", folder=tmp_path) as server:
        job = finished(server, {"question": "odds", "config": {"classifiers": ["crash"]}})
    assert "ended early" in job["error"]


def test_a_round_goes_on_from_its_save(server):
    first = server.answer("round", {"target": 10, "seed": 1, "money": 4})
    hint = server.answer("round", {"saved": first["saved"], "move": "hint"})["hint"]
    last = server.answer("round", {"saved": first["saved"], **hint})
    assert (last["won"], last["total"], last["facts"]["money"]) == (
        True,
        last["result"]["score"],
        4,
    )


def test_a_save_with_a_score_of_thousands_of_digits_is_taken_back(server):
    config = {
        "classifiers": [{"name": "custom", "id": f"r{n}", "times": 10**300} for n in range(20)]
    }
    body = json.dumps({"config": config, "move": "play", "cards": [0]}).encode()
    saved = json.loads(server.fetch("/api/round", body)[1], parse_int=str)["saved"]
    again = json.dumps({"config": config, "saved": saved}).encode()
    assert server.fetch("/api/round", again)[0] == 200


def test_a_run_goes_on_from_its_save_as_in_the_library(server):
    config = {"rules": {"stone": {"points": 5}}, "run": {"targets": [1, 99], "items": {"stone": 4}}}
    run, now = Run.from_config(config, seed=1), server.answer("run", {"config": config, "seed": 1})
    card = now["hand"][0]["text"]
    for move in {"move": "play", "cards": card}, {"move": "buy", "offer": 0}, {"move": "next"}:
        now = server.answer("run", {"saved": now["saved"], **move})
    run.play(card), run.buy(0), run.next_round()
    assert (now["money"], now["items"][0]["text"]) == (run.money, run.items[0].text)
    assert {face["text"] for face in now["hand"]} == set(run.engine.format(run.round.hand).split())
    assert server.ask("run", {"saved": now["saved"], "move": "reroll"})[1]["field"] == "move"


@pytest.mark.parametrize(
    ("config", "key", "place"),
    [
        ({"calculator": {"name": "poker", "points": 5}}, "fault", ["calculator", "points"]),
        ({"deck": {"copies": 2, "suits": 5}}, "fault", ["deck", "suits"]),
        ({"classifiers": ["nosy", {"name": "face-bonus", "points": "x"}]},
         "fault", ["classifiers", 1, "points"]),
        ({"classifiers": ["lowball", "hi-lo"]}, "fault", ["classifiers", 1]),
        ({"run": {"targets": [1], "slots": -1}}, "game_fault", ["run", "slots"]),
        ({"run": {"targets": [1, "1.5k", 0]}}, "game_fault", ["run", "targets", 1]),
        ({"run": {"targets": [1], "plays": 0, "slots": -1}}, "game_fault", ["run", "plays"]),
        ({"run": {"targets": [1], "items": {"nosy": 1, "gone": 1}}},
         "game_fault", ["run", "items", "gone"]),
        ({"rules": {"a": {"suits": [], "points": 1}}}, "drafts", ["rules", "a", "suits"]),
        ({"rules": {"a": {"mult": 1, "also": [{"mult": 1}, {"mult": 1, "points": "1 +"}]}}},
         "drafts", ["rules", "a", "also", 1, "points"]),
    ],
)  # fmt: skip
def test_a_review_gives_the_place_of_a_fault(server, config, key, place):
    found = server.answer("review", {"config": config})[key]
    assert (found[0] if key == "drafts" else found)["place"] == place


@pytest.mark.parametrize(
    ("rule", "place", "expected"),
    [
        ({"suits": ["hearts"], "also": [{"mult": 1}]}, [], {"lacks_effect": True}),
        ({"on": "discard", "mult": 1}, ["mult"],
         {"clashes": [["on"]], "mends": {"on": ["play", "start", "held"], "per": []}}),
        ({"discard": True}, ["discard"], {"clashes": [], "mends": {"on": ["held"], "per": []}}),
        ({"on": "round-end", "adjust": {"money": "1 + points"}}, ["adjust", "money"],
         {"span": [4, 10], "clashes": [["on"]]}),
        ({"disable": True, "also": [{"retire": True}]}, ["also", 0, "retire"],
         {"clashes": [["disable"]]}),
        ({"mult": 1, "also": [{"suits": ["hearts"], "points": "rnak"}]}, ["also", 0, "points"],
         {"clashes": [], "reason": 'Nothing supplies "rnak". Did you mean "rank"?'}),
        ({"mult": 1, "chance": 2}, ["chance"],
         {"reason": "Chance must be from 0 to 1, such as 0.25 or 1/4, not 2"}),
        ({"points": "count(discarded)"}, ["points"], {"clashes": [["on"]]}),
        ({"on": "round-end", "when": "wonn", "retire": True}, ["when"], {"clashes": []}),
        ({"mult": 1, "adjust": 5}, ["adjust"], {"lacks_effect": False}),
    ],
)  # fmt: skip
def test_a_review_says_why_a_rule_is_a_draft(server, rule, place, expected):
    [draft] = server.answer("review", {"config": {"rules": {"a": rule}}})["drafts"]
    assert draft["place"] == ["rules", "a", *place]
    assert {key: draft[key] for key in expected} == expected


def test_a_review_leaves_a_draft_out_of_the_list_and_the_game(server):
    run = {"targets": [1], "items": {"a": 1}, "bosses": {"1": ["a"]}, "start": ["a"]}
    found = server.answer(
        "review", {"config": {"classifiers": ["a"], "rules": {"a": {}}, "run": run}}
    )
    assert (found["fault"], found["game_fault"], found["config"]["classifiers"]) == (None, None, [])


def test_a_plugin_file_given_by_flag_can_be_named(tmp_path):
    hook = "from cardscore import *\n@hookimpl\ndef postprocess_hand(): return Points(100)"
    (tmp_path / "hundred.py").write_text(hook)
    with serving("--with=./hundred.py", folder=tmp_path) as server:
        config = server.answer("start")["config"]
        assert config["classifiers"] == [{"name": "hundred"}]
        job = finished(server, {"question": "odds", "config": config, "size": 1})
        assert job["answer"]["percentiles"]["100"] == 116


def test_a_port_in_use(server):
    result = run(*COMMAND, "serve", "--no-open", f"--port={server.port}")
    assert (result.returncode, result.stdout) == (2, "")
    assert f"can't listen on port {server.port}" in result.stderr


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs /proc")
def test_ctrl_c_leaves_no_process(tmp_path):
    with serving(folder=tmp_path) as server:
        job = server.answer("jobs", SLOW | {"config": {}})
        while not server.answer(f"jobs/{job['id']}")["done"]:
            time.sleep(0.05)
        tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
        children = [int(pid) for task in tasks for pid in task.read_text().split()]
        # They all hold the server's pipes, so this returns only when every one has ended.
        assert "Traceback" not in server.stop()
        assert server.process.returncode == 130
    with pytest.raises(ProcessLookupError):
        os.kill(max(children), 0)


def test_a_message_is_not_reworded_for_the_page_but_its_hint_is(server):
    _, data = server.ask("toml", {"toml": "clasifiers = []"})
    assert data["words"] == 'no config key "clasifiers". Did you mean "classifiers"?'
    _, data = server.ask("toml", {"toml": 'classifiers = ["my/classifiers/rule.py"]'})
    assert "my/classifiers/rule.py" in data["words"]
    config = {"classifiers": [{"name": "custom", "id": "miser", "points": "money"}]}
    _, data = server.ask("score", {"config": config, "play": "KH"})
    assert data["words"].endswith("Type money=… under Facts, on Score.")


def test_a_stored_answer_is_drawn_as_the_library_draws_it(server):
    rules = {"<b>": {"points": 9}}
    found = balance({"rules": rules, "run": {"targets": [50, 60], "items": {"<b>": 1}}}, samples=4)
    drawn = server.answer("report", {"answer": found.to_dict()})
    assert drawn["page"] == found.to_html()
    assert "&lt;b&gt;" in drawn["fragment"]
    assert "<b>" not in drawn["fragment"]
    status, data = server.ask("report", {"answer": {"wins": 1}})
    assert (status, data["field"]) == (400, "answer")
