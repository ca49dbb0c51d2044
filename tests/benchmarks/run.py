"""cardscore beside its peers, and beside an earlier commit. docs/performance.md has the method.

It exits with 1 if a row misses its floor, or costs over a tenth more than at that commit.
"""

import argparse
import json
import multiprocessing
import os
import platform
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

import numpy as np

import installs
import report
from measure import measure
from rows import ROWS, SECTIONS

RELEASE = "5d902ae"
CAN_PIN = hasattr(os, "sched_setaffinity")
CORES = sorted(os.sched_getaffinity(0)) if CAN_PIN else list(range(os.cpu_count()))


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"{', '.join(SECTIONS)}, or part of a row's name")
    add("--list", action="store_true", help="name the chosen rows, and measure nothing")
    add("--against", default=RELEASE, metavar="COMMIT", help=f"the reference (default: {RELEASE})")
    add("--alone", action="store_true", help="compare with no commit")
    add("--rounds", type=int, default=2, metavar="N", help="for each timed row (default: 2)")
    add(
        "--jobs",
        type=int,
        default=min(2, len(CORES)),
        metavar="N",
        help="rows at once, a core each",
    )
    add("--save", type=Path, metavar="FILE", help="add each result to this file as it comes")
    add("--load", type=Path, metavar="FILE", help="report saved results, and measure nothing")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not 1 <= arguments.jobs <= len(CORES):
        parser.error(f"--jobs must be from 1 to {len(CORES)}, the number of cores")
    if arguments.load and not arguments.load.is_file():
        parser.error(f"no file {arguments.load}")
    for name in arguments.names:
        if not rows_named(name):
            parser.error(f'no section or row "{name}". --list names them all')
    return arguments


def rows_named(name):
    if name in SECTIONS:
        return [row.name for row in SECTIONS[name]]
    return [row for row in ROWS if plain(name) in plain(row)]


def plain(name):
    return name.lower().replace("`", "")


def take_a_core(free_cores):
    """Pin this process, and so the rows that it starts."""
    core = free_cores.get()
    if CAN_PIN:
        os.sched_setaffinity(0, {core})


def install_commits(arguments, folder):
    pythons = {"ours": installs.install(installs.ROOT, folder / "ours")}
    if not arguments.alone:
        try:
            source = installs.export(arguments.against, folder / "source")
        except subprocess.CalledProcessError:
            sys.exit(f"git can't export {arguments.against}. Fetch it, or give --alone.")
        pythons["reference"] = installs.install(source, folder / "then")
    return pythons


def measure_all(names, arguments):
    """Yield each row's result as it comes."""
    unpinned = [name for name in names if getattr(ROWS[name], "all_cores", False)]
    pinned = [name for name in names if name not in unpinned]
    # The longest rows go first, so that no core is left to finish alone.
    pinned.sort(key=lambda name: not getattr(ROWS[name], "once_there", False))
    context = multiprocessing.get_context("spawn")
    free_cores = context.SimpleQueue()
    for core in CORES[-arguments.jobs :]:
        free_cores.put(core)
    with tempfile.TemporaryDirectory() as folder:
        pythons = install_commits(arguments, Path(folder))
        pool = ProcessPoolExecutor(arguments.jobs, context, take_a_core, (free_cores,))
        try:
            jobs = [pool.submit(measure, name, pythons, arguments.rounds) for name in pinned]
            for job in as_completed(jobs):
                yield job.result()
        finally:
            pool.shutdown(cancel_futures=True)
        for name in unpinned:
            yield measure(name, pythons, arguments.rounds)


def load(path, names):
    """The last result of each of these rows."""
    saved = map(json.loads, path.read_text("utf-8").splitlines())
    return {result["name"]: result for result in saved if result["name"] in names}.values()


def main():
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the pool ends too.
    chosen = {row for name in arguments.names or SECTIONS for row in rows_named(name)}
    names = [name for name in ROWS if name in chosen]
    sections = [key for key, rows in SECTIONS.items() if any(row.name in chosen for row in rows)]
    if arguments.list:
        for section in sections:
            print(section, *(name for name in rows_named(section) if name in chosen), sep="\n    ")
        return

    if arguments.load:
        coming = load(arguments.load, names)
    else:
        versions = f"Python {platform.python_version()}, numpy {np.__version__}"
        reference = "none" if arguments.alone else arguments.against
        print(f"{versions}, {platform.machine()}. The reference: {reference}", flush=True)
        coming = measure_all(names, arguments)
    results = {}
    for result in coming:
        results[result["name"]] = result
        if arguments.save:
            with arguments.save.open("a", encoding="utf-8") as file:
                print(json.dumps(result), file=file)
        print(report.as_text(result), flush=True)

    if missed := [name for name, result in results.items() if report.judge(result).misses]:
        sys.exit("\n    ".join([f"{len(missed)} of {len(results)} rows missed:", *missed]))


if __name__ == "__main__":
    main()
