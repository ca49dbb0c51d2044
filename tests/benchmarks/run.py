"""cardscore beside its peers, in one process and on one core. docs/performance.md has the method.

It exits with 1 if a row misses its floor.
"""

import argparse
import os
import platform
import sys

import numpy as np

import answers
import games
import plays
import timing

SECTIONS = (
    plays.scoring, plays.many, plays.enumeration, plays.best, plays.balatro, plays.start_up,
    plays.files, games.moving, games.moves, games.simulation, answers.showdowns, answers.equities,
    answers.draws,
)  # fmt: skip


def main():
    sections = {section.__name__: section for section in SECTIONS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(sections))
    parser.add_argument("--rounds", type=int, default=9)
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - sections.keys():
        parser.error(f"no section {min(unknown)}")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"Python {platform.python_version()}, numpy {np.__version__}, {platform.machine()}")
    for name in arguments.sections or sections:
        sections[name](arguments.rounds)
    if timing.MISSED:
        sys.exit(f"Below the floor: {'; '.join(timing.MISSED)}")


if __name__ == "__main__":
    main()
