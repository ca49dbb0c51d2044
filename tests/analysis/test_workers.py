import multiprocessing
import os
import signal
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cardscore import Engine
from cardscore.analysis import draw, equity, odds, simulate
from helpers import first_always, run
from processes import INTERRUPTIBLE, PATIENCE

SLOW = f"""
import multiprocessing, os, pathlib, time
from cardscore import hookimpl

@hookimpl
def postprocess_hand(play):
    pathlib.Path(f"{{os.getpid()}}.pid").touch()
    if multiprocessing.parent_process():
        time.sleep({2 * PATIENCE})
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")
FRESH_STARTS = [m for m in multiprocessing.get_all_start_methods() if m != "fork"]


@pytest.mark.parametrize(
    "ask",
    [
        lambda engine, **who: simulate(engine, [200, 400], samples=60, **who),
        lambda engine, **who: draw(engine, "AS KS KH 5S 5D 4S 3H 2C", samples=400, **who),
        lambda engine, **who: equity(engine, ["AH KH", "random"], samples=30_000, **who),
        lambda engine, **who: odds(engine, deal=6, luck="roll", samples=500, **who),
    ],
)
def test_the_same_seed_gives_the_same_answer_on_any_workers(ask):
    rules = {
        "classifiers": ["repeat-bonus", {"name": "custom", "id": "x", "chance": 0.5, "times": 2}],
        "deck": {"ranks": [1, 2, 3, 4, 5, 13]},
    }
    with ThreadPoolExecutor(3) as pool:
        answers = [
            ask(Engine(**rules), seed=7, **who).to_dict()
            for who in ({}, {"workers": 2}, {"executor": pool})
        ]
    assert answers[0] == answers[1] == answers[2]


@pytest.fixture(params=first_always(multiprocessing.get_all_start_methods()))
def command(request):
    """The command line, with each way to start workers."""
    choose = f"import multiprocessing; multiprocessing.set_start_method({request.param!r})"
    return [sys.executable, "-c", f"{choose}; from cardscore.cli import main; main()"]


def start_slow_odds(command):
    Path("slow.py").write_text(SLOW)
    process = subprocess.Popen(
        [*command, "odds", "--with=slow.py", "--workers=2"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **INTERRUPTIBLE,
    )
    for _ in range(20 * PATIENCE):
        workers = {int(path.stem) for path in Path().glob("*.pid")} - {process.pid}
        if len(workers) == 2:
            return process, workers
        time.sleep(0.05)
    process.kill()
    raise AssertionError("the workers never started")


@posix
@pytest.mark.parametrize("signals", [[signal.SIGINT], [signal.SIGINT] * 3, [signal.SIGTERM]])
def test_a_signal_ends_the_run_and_its_workers(command, signals):
    process, _ = start_slow_odds(command)
    for number in signals:
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    # The workers hold the pipe too, and sleep for longer than this waits: it ends only if they do.
    _, errors = process.communicate(timeout=PATIENCE)
    assert "Traceback" not in errors
    assert process.returncode in (130, -signals[0])


@posix
def test_a_killed_worker_is_named(command):
    process, workers = start_slow_odds(command)
    os.kill(min(workers), signal.SIGKILL)
    _, errors = process.communicate(timeout=PATIENCE)
    assert "a worker process died (killed by signal 9)" in errors
    assert process.returncode == 2


def test_a_worker_that_exits_quietly_is_not_waited_for(command):
    quits = "if multiprocessing.parent_process(): os._exit(0)"
    head = "import multiprocessing, os\nfrom cardscore import hookimpl\n"
    Path("quits.py").write_text(f"{head}@hookimpl\ndef postprocess_hand(play):\n    {quits}")
    assert "a worker process died" in run(*command, "odds", "--with=quits.py", "--workers=2").stderr


@pytest.mark.parametrize("method", first_always(FRESH_STARTS))
@pytest.mark.parametrize(
    ("guard", "in_guard", "words"),
    [
        ("True", False, "under `if __name__"),
        ("__name__ == '__main__'", True, "Move it to a module"),
        ("__name__ == '__main__'", False, "22100"),
    ],
)
def test_a_script_under_a_fresh_start(method, guard, in_guard, words):
    rule = "class Rule:\n    @hookimpl\n    def postprocess_hand(self, play): pass\n"
    work = "print(odds(Engine([Rule()]), size=3, workers=2).total)\n"
    head = "import multiprocessing\nfrom cardscore import *\nfrom cardscore.analysis import odds\n"
    head += f"multiprocessing.set_start_method({method!r}, force=True)\n"
    inside, outside = (rule + work, "") if in_guard else (work, rule)
    Path("script.py").write_text(f"{head}{outside}if {guard}:\n{textwrap.indent(inside, '    ')}")
    result = run(sys.executable, "script.py")
    assert words in (result.stdout or result.stderr.splitlines()[-1])


def test_an_endless_sample_starts_at_once():
    class Enough(Exception):
        pass

    def stop(done, total):
        raise Enough(done, total)

    with pytest.raises(Enough) as stopped:
        odds(Engine(), samples=10**10, progress=stop)
    assert stopped.value.args == (200_000, 10**10)
