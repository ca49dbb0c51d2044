"""cardscore beside its peers, in one process and on one core. docs/performance.md has the method.

python tests/benchmarks/run.py [--rounds N] [SECTION...]
"""

import argparse
import compileall
import gc
import itertools
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pkrbot
import pokerkit
import treys

import cardscore
import cardscore_plugins
from cardscore import Engine, Points, Times, hookimpl
from cardscore.analysis import best_plays, odds, score_many

NINE = [
    "face-spades", "merged-suits", "four-card-hands", "straight-gaps", "all-cards-score",
    "face-bonus", "spade-bonus", "short-play-bonus", "repeat-bonus",
]  # fmt: skip
JOKERS = ["blueprint", "photograph", "greedy-joker", "bull", "the-duo"]
NAMES = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]  # The order of engine.deck.
DECK = Engine().deck
TREYS = treys.Evaluator()
PLAYS, WARM_UP = 20_000, 200_000
dice = np.random.default_rng()


class Outsider:
    """Points for each card and a multiplier for the hand, from tabulated arguments."""

    @hookimpl
    def postprocess_card(self, card):
        return Points(77) if card.rank == 7 else None

    @hookimpl
    def postprocess_hand(self, hand, size):
        return Times(1.15) if hand == "pair" else Points(size)


class SeesThePlay:
    @hookimpl
    def postprocess_hand(self, play):
        return Points(len(play.scoring))


RULESETS = {"no classifier": [], "nine classifiers": NINE, "outside plugin": [Outsider()]}


def fresh(count, size=5):
    return dice.random((count, 52)).argpartition(size, axis=1)[:, :size].copy()


def as_cards(rows, deck, kind=tuple):
    return [kind(map(deck.__getitem__, row)) for row in rows.tolist()]


def timed(work, *arguments):
    gc.collect()
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def each(function, plays):
    for play in plays:
        function(play)


def each_treys(plays, board):
    evaluate = TREYS.evaluate
    for play in plays:
        evaluate(play, board)


def treys_time(rows):
    return timed(each_treys, as_cards(rows, [*map(treys.Card.new, NAMES)], list), [])


def pokerkit_time(rows):
    deck = list(pokerkit.Card.parse("".join(NAMES)))
    return timed(each, pokerkit.StandardHighHand, as_cards(rows, deck))


def pkrbot_time(rows):
    return timed(each, pkrbot.evaluate, as_cards(rows, [*map(pkrbot.Card, NAMES)], list))


def score_time(engine, rows):
    return timed(each, engine.score, as_cards(rows, DECK))


def warm(classifiers):
    engine = Engine(classifiers)
    each(engine.score, as_cards(fresh(WARM_UP), DECK))
    return engine


def report(label, rounds, one_round, unit, per=1):
    """`one_round` gives our time and the ratio. Both are reported as medians over the rounds."""
    times, ratios = zip(*(one_round() for _ in range(rounds)), strict=True)
    seconds = statistics.median(times) / per
    scale, name = next(
        p for p in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")) if seconds >= p[0]
    )
    spread = f"({min(ratios):.3g} to {max(ratios):.3g})"
    ratio = statistics.median(ratios)
    print(f"{label:<46} {seconds / scale:6.3g} {name:<3} {ratio:6.3g} {unit} {spread}")


def against(peer, ours, count=PLAYS):
    def one_round():
        rows = fresh(count)
        theirs, own = peer(rows), ours(rows)
        return own, theirs / own

    return one_round


def scoring(rounds):
    for name, classifiers in RULESETS.items():
        engine = warm(classifiers)
        one_round = against(treys_time, lambda rows, e=engine: score_time(e, rows))
        report(f"score, {name}", rounds, one_round, "× treys' rate", PLAYS)
    for name, classifiers in (("alone", []), ("with the nine", NINE)):
        engine = warm([*classifiers, SeesThePlay()])
        one_round = against(pokerkit_time, lambda rows, e=engine: score_time(e, rows))
        report(f"score, a plugin names play, {name}", rounds, one_round, "× pokerkit's rate", PLAYS)


def many(rounds):
    for name, classifiers in RULESETS.items():
        engine, count = Engine(classifiers), 1_000_000
        score_many(engine, fresh(count))
        one_round = against(pkrbot_time, lambda rows, e=engine: timed(score_many, e, rows), count)
        report(f"score_many, {name}", rounds, one_round, "× pkrbot's rate", count)


def enumeration(rounds):
    def peers():
        by_treys = timed(each_treys, itertools.combinations(map(treys.Card.new, NAMES), 5), ())
        hands = map(list, itertools.combinations(map(pkrbot.Card, NAMES), 5))
        return by_treys, timed(each, pkrbot.evaluate, hands)

    for name, classifiers in RULESETS.items():
        runs = [(timed(lambda c=classifiers: odds(Engine(c))), *peers()) for _ in range(rounds)]
        for peer, place in (("treys'", 1), ("pkrbot's", 2)):
            results = iter([(run[0], run[0] / run[place]) for run in runs])
            report(f"exact odds, {name}", rounds, results.__next__, f"× {peer} time")
    _, megabytes = process("odds", *(f"--with={name}" for name in NINE))
    print(f"{'exact odds, nine classifiers, whole process':<46} {megabytes:6.0f} MB")


def best(rounds):
    for name, classifiers in RULESETS.items():
        engine, deals = warm(classifiers), 200

        def one_round(engine=engine, deals=deals):
            own = timed(
                each, lambda cards: best_plays(engine, cards), as_cards(fresh(deals, 8), DECK)
            )
            return own, own / deals / (score_time(engine, fresh(PLAYS)) / PLAYS)

        for _ in range(5):
            one_round()
        report(f"best of eight, {name}", rounds, one_round, "warm scores", deals)


def balatro(rounds):
    engine = Engine([f"balatro.{name}" for name in JOKERS], calculator="balatro")
    facts = {"money": 20}

    def five(rows):
        return timed(each, lambda cards: engine.score(cards, facts=facts), as_cards(rows, DECK))

    def five_and_held(rows):
        deals = [(cards[:5], cards[5:]) for cards in as_cards(fresh(len(rows), 8), DECK)]
        return timed(each, lambda deal: engine.score(deal[0], held=deal[1], facts=facts), deals)

    def eight(rows):
        deals = as_cards(fresh(len(rows) // 218, 8), DECK)
        return timed(each, lambda cards: best_plays(engine, cards, facts=facts), deals)

    for label, ours in (
        ("five jokers", five),
        ("five jokers, three held", five_and_held),
        ("best of eight, per subset", eight),
    ):
        ours(fresh(WARM_UP))
        one_round = against(pokerkit_time, ours, 21_800)
        report(f"balatro, {label}", rounds, one_round, "× pokerkit's rate", 21_800)


def process(*arguments):
    """The seconds and the peak megabytes of one run of the command."""
    # A small parent takes the reading, since a child's peak starts from its parent's.
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-m", "cardscore", *arguments]
    seconds, peak = subprocess.check_output([*command, "--no-config"]).split()
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def start_up(rounds):
    def run(*command):
        return timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))

    for package in (cardscore, cardscore_plugins):  # As pip does, but not for an editable install.
        compileall.compile_dir(package.__path__[0], quiet=1)
    for name in ("no classifier", "nine classifiers"):
        flags = [f"--with={classifier}" for classifier in RULESETS[name]]

        def one_round(flags=flags):
            cards = " ".join(random.sample(NAMES, 5))
            own = run(Path(sys.executable).with_name("cardscore"), "score", cards, *flags)
            return own, own / run(sys.executable, "-c", "import pluggy, importlib_metadata")

        report(f"cardscore score, {name}", 3 * rounds, one_round, "× importing pluggy")
        seconds = statistics.median(timed(Engine, RULESETS[name]) for _ in range(50))
        print(f"{'building an engine, ' + name:<46} {seconds * 1000:6.3g} ms")


def files(rounds):
    with tempfile.TemporaryDirectory() as folder:
        for count in (100_000, 1_000_000):
            path = Path(folder, "plays.csv")
            plays = enumerate(as_cards(fresh(count), NAMES))
            path.write_text("id,cards\n" + "".join(f"{n},{' '.join(p)}\n" for n, p in plays))
            seconds, megabytes = process("score", "--file", str(path), "--csv")
            label = f"score --file --csv, {count:,} rows"
            print(f"{label:<46} {seconds:6.3g} s   {megabytes:6.0f} MB")


def main():
    sections = {f.__name__: f for f in (scoring, many, enumeration, best, balatro, start_up, files)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(sections))
    parser.add_argument("--rounds", type=int, default=9)
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"Python {platform.python_version()}, numpy {np.__version__}, {platform.machine()}")
    for name in arguments.sections or sections:
        sections[name](arguments.rounds)


if __name__ == "__main__":
    main()
