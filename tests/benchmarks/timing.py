"""The rulesets, the peers and the clock that the sections share."""

import gc
import itertools
import statistics
import subprocess
import sys
import time

import numpy as np
import pkrbot
import pokerkit
import treys

from cardscore import Engine, Points, Times, hookimpl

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


MISSED = []
"""The rows that fell on the wrong side of their floors."""


def joker_engine(names=JOKERS):
    return Engine([f"balatro.{name}" for name in names], calculator="balatro")


def all_by_treys():
    return timed(each_treys, itertools.combinations(map(treys.Card.new, NAMES), 5), ())


def report(label, rounds, one_round, unit, per=1, least=0, most=float("inf")):
    """`one_round` gives our time and the ratio. Both are reported as medians over the rounds."""
    times, ratios = zip(*(one_round() for _ in range(rounds)), strict=True)
    seconds = statistics.median(times) / per
    units = (1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")
    scale, name = next(pair for pair in units if seconds >= pair[0])
    ratio, verdict = statistics.median(ratios), ""
    if not least <= ratio <= most:
        MISSED.append(label)
        verdict = f"  MISSES ITS FLOOR of {least or most:g}"
    spread = f"({min(ratios):.3g} to {max(ratios):.3g})"
    print(
        f"{label:<52} {seconds / scale:6.3g} {name:<3} {ratio:8.4g} {unit} {spread}{verdict}",
        flush=True,
    )


def in_warm_scores(engine, work, count, **context):
    """A round that times `work()`, which does `count` things, against the engine's own score."""

    def scores(rows):
        if not context:
            return timed(each, engine.score, as_cards(rows, engine.deck))
        plays, facts = as_cards(rows, engine.deck), context["facts"]
        start = time.perf_counter()
        for play in plays:
            engine.score(play, facts=facts)
        return time.perf_counter() - start

    def one_round():
        own = work()
        return own, own / count / (scores(fresh(PLAYS)) / PLAYS)

    scores(fresh(WARM_UP))
    work()
    return one_round


def against(peer, ours, count=PLAYS):
    def one_round():
        rows = fresh(count)
        theirs, own = peer(rows), ours(rows)
        return own, theirs / own

    return one_round


def process(*arguments, config=("--no-config",)):
    """The seconds and the peak megabytes of one run of the command."""
    # A small parent takes the reading, since a child's peak starts from its parent's.
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-m", "cardscore", *arguments]
    seconds, peak = subprocess.check_output([*command, *config]).split()
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
