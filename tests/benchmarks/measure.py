"""Measure one row.

The sides do each step at the same time on one core. The system has them take turns every few
milliseconds, so the machine's drift cancels far better than if one ran after the other.

A side is "ours", the "reference" commit, or the "twin": our run of the row in `costs_as`.
"""

import contextlib
import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

import report
from kinds import Reading
from rows import ROWS

WORKER = Path(__file__).resolve().with_name("worker.py")
MOST_REPEATS, ENOUGH_SECONDS = 7, 0.2
"""Quick work is repeated within a round, until it has had either of these."""
EXTRA_ROUNDS = 3
"""One process can be a fifth slower than the next, so a timed row that misses gets up to this many
more rounds. It is judged on the median of them all."""


class RowError(Exception):
    pass


class Worker:
    """A process of worker.py, in an empty folder."""

    def __init__(self, stack, python, row, side):
        # These would hide BLAS threads, or put other code before the side's own.
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.endswith("_THREADS") and name != "PYTHONPATH"
        }
        self.side = side
        self.process = subprocess.Popen(
            [python, WORKER, row.name, side],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=stack.enter_context(tempfile.TemporaryDirectory()),
            env=environment | {"PYTHONHASHSEED": "0"},
        )
        stack.enter_context(self.process)


def ask(workers, step):
    """Have the workers do a step at the same time, and return each side's answer."""
    for worker in workers:
        print(step, file=worker.process.stdin, flush=True)
    answers = {}
    for worker in workers:
        line = worker.process.stdout.readline()
        if not line:
            raise RowError(f'the process of the side "{worker.side}" failed in the step "{step}"')
        answers[worker.side] = json.loads(line)
    return answers


def measure(name, pythons, rounds):
    """The row's result, as JSON data. `pythons` has the interpreter of each commit."""
    row = ROWS[name]
    if row.alone:
        pythons = {"ours": pythons["ours"]}
    try:
        if isinstance(row, Reading):
            return {"name": name, "readings": readings(row, pythons)}
        return {"name": name, "rounds": timed_rounds(row, pythons, rounds)}
    except RowError as error:
        return {"name": name, "error": str(error)}


def readings(row, pythons):
    found = {}
    for side, python in pythons.items():
        with contextlib.ExitStack() as stack:
            found |= ask([Worker(stack, python, row, side)], "read")
    return found


def timed_rounds(row, pythons, count):
    rounds = []

    def add_round():
        sides = dict(pythons)
        if row.costs_as:
            sides["twin"] = pythons["ours"]
        if row.once_there and rounds:
            sides.pop("reference", None)
        if len(rounds) % 2:  # Neither side always goes first.
            sides = dict(reversed(sides.items()))
        rounds.append(one_round(row, sides))

    for _ in range(1 if row.once else count):
        add_round()
    for _ in range(EXTRA_ROUNDS if count > 1 else 0):
        if not report.judge_rounds(row, rounds).misses:
            break
        add_round()
    return rounds


def one_round(row, sides):
    """For "fresh" and for "warm": the seconds of each side, and of each peer by its unit."""
    peers = [peer for peer, _ in report.peers_of(row)]

    def time_peers():
        return {peer.unit: peer.seconds(row.count) for peer in peers}

    def between(before, after):
        return {unit: (before[unit] + after[unit]) / 2 for unit in before}

    with contextlib.ExitStack() as stack:
        workers = [Worker(stack, python, row, side) for side, python in sides.items()]
        ask(workers, "ready")
        first = time_peers()
        if row.whole_process:
            return {"fresh": repeat(workers) | between(first, time_peers())}
        fresh = ask(workers, "fresh")
        second = time_peers()
        ask(workers, "warm_up")
        warm = repeat(workers)
        third = time_peers()
    return {"fresh": fresh | between(first, second), "warm": warm | between(second, third)}


def repeat(workers):
    times = {worker.side: [] for worker in workers}
    for _ in range(MOST_REPEATS):
        for side, seconds in ask(workers, "again").items():
            times[side].append(seconds)
        if max(map(sum, times.values())) >= ENOUGH_SECONDS:
            break
    return {side: statistics.median(seconds) for side, seconds in times.items()}
