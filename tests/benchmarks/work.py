"""What the rows do. It uses the public API alone, so that it runs on an earlier commit too.

Work for a `Timed` row takes an engine and a count, makes its inputs, and returns the function to
time. Nothing here may build an engine on import, which would warm the process. Work that
needs a name which the release lacks imports it inside its function, and its row sets `alone`.
"""

import contextlib
import functools
import gc
import importlib.metadata
import inspect
import itertools
import os
import resource
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

import numpy as np

from cardscore import Engine, Mult, Points, Remember, Session, Times, analysis, hookimpl
from cardscore.cli import main
from cardscore.rounds import Round
from cardscore_balatro import Joker
from clock import processor_time

DATA = Path(__file__).resolve().parents[1] / "data"
EXAMPLE = DATA / "example-5d902ae.toml"
NAMES = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]
HEADS_UP = ["Ah", "Kh"], ["Qs", "Qd"]
RANGES = ["22+, A2s+, KQs", "22+, A2s+, ATo+"]
"""Of 130 and 174 hands."""
FLOP, RANGE_SAMPLES = "2h7dKc", 1_000_000
FACTS = {"money": 10, "joker_slots": 5}
JOKERS_THAT_NEED_AN_OPTION = {"balatro.ancient-joker", "balatro.the-idol"}

dice = np.random.default_rng(1)
"""Every process meets the same cards in the same order, and new ones on each call."""
money = itertools.count()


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


class Hearth:
    @hookimpl
    def postprocess_card(self, card):
        return Points(2 * card.rank) if "hearts" in card.suits else None


class Miser:
    @hookimpl
    def postprocess_hand(self, facts_now):
        return Points(8 * facts_now["money"])


class Snowball:
    @hookimpl
    def postprocess_start(self, state):
        return Remember((state or 0) + 1)

    @hookimpl
    def postprocess_hand(self, state):
        return Mult(Fraction(state, 10))


class Courtier:
    @hookimpl
    def postprocess_hand(self, play):
        return Points(5 * sum(card.is_face for card in play.held if not card.is_disabled))


class Encore:
    @hookimpl
    def postprocess_card(self, index, play):
        return Times(2) if index == play.scoring[0] else None


AS_DATA = {
    Hearth: {"when": "'hearts' in suits", "points": "2 * rank"},
    Miser: {"numbers": {"rate": 8}, "points": "rate * money"},
    Snowball: {"mult": "counter / 10", "also": [{"on": "start", "set_counter": "counter + 1"}]},
    Courtier: {"points": "5 * count(held, is_face)"},
    Encore: {"when": "is_first", "times": 2},
}


def _all_faces(cards):
    return cards if all(card.rank > 10 for card in cards) and len(cards) == 5 else None


def _four_suits(cards):
    return cards if len({card.suits for card in cards}) == 4 else None


def _all_low(cards):
    return cards if all(card.rank < 7 for card in cards) else None


class ThreeHands:
    @hookimpl
    def preprocess_rules(self, rules):
        for name, match, reads in (
            ("blaze", _all_faces, "ranks"),
            ("rainbow", _four_suits, "suits"),
            ("low", _all_low, "ranks"),
        ):
            place = {key: THREE_HANDS[name][key] for key in ("points", "above")}
            rules = rules.add_hand(name, match=match, reads=reads, **place)
        return rules


THREE_HANDS = {
    "blaze": {"when": "count(cards, is_face) == 5", "points": 150, "above": "flush"},
    "rainbow": {"when": "distinct(cards, suits) == 4", "points": 10, "above": "high-card"},
    "low": {"when": "highest(cards, rank) < 7", "points": 30, "above": "pair"},
}


def known_game(name):
    path = DATA / "games" / f"{name}.toml"
    return functools.partial(Engine.from_config, path)


def poker(*classifiers, **options):
    return functools.partial(Engine, classifiers, **options)


def balatro(names=""):
    return poker(*(f"balatro.{name}" for name in names.split()), calculator="balatro")


def random_positions(count, size):
    rows = np.empty((0, size), int)
    while len(rows) < count:
        more = dice.integers(52, size=(count * 4 // 3 + 1, size))
        are_distinct = np.diff(np.sort(more)).all(axis=1)
        rows = np.concatenate([rows, more[are_distinct]])
    return rows[:count]


def deal(deck, count, size=5):
    return [tuple(map(deck.__getitem__, row)) for row in random_positions(count, size).tolist()]


def new_seed():
    return int(dice.integers(2**31))


def each(function, inputs):
    for item in inputs:
        function(item)


# Scores


def scores(engine, count):
    plays = deal(engine.deck, count)
    return lambda: each(engine.score, plays)


def scores_with_facts(engine, count):
    plays, facts = deal(engine.deck, count), {"money": 20}
    return lambda: each(lambda play: engine.score(play, facts=facts), plays)


def scores_with_held_cards(engine, count):
    hands = [(cards[:5], cards[5:]) for cards in deal(engine.deck, count, 8)]
    facts = {"money": 20}
    return lambda: each(lambda hand: engine.score(hand[0], held=hand[1], facts=facts), hands)


def scores_with_new_money(engine, count):
    plays = deal(engine.deck, count)
    return lambda: each(lambda play: engine.score(play, facts={"money": next(money)}), plays)


def scores_in_bulk(engine, count):
    plays = random_positions(count, 5)
    return lambda: analysis.score_many(engine, plays)


def showdowns(engine, count):
    deals = [([cards[:2], cards[2:4]], cards[4:]) for cards in deal(engine.deck, count, 9)]
    return lambda: each(lambda one: engine.winners(one[0], board=one[1], by="rank"), deals)


def building(build):
    return lambda engine, count: build


# Questions


def odds(**options):
    return lambda engine, count: lambda: analysis.odds(engine, **options)


def equity(engine, count):
    return lambda: analysis.equity(engine, HEADS_UP)


def ranges_on_a_flop(engine, count):
    return lambda: analysis.equity(engine, RANGES, board=FLOP)


def ranges_by_samples(engine, count):
    return lambda: analysis.equity(engine, RANGES, samples=RANGE_SAMPLES, seed=1)


def on_eight_cards(question, **options):
    def work(engine, count):
        hands = deal(engine.deck, count, 8)
        return lambda: each(lambda hand: question(engine, hand, **options), hands)

    return work


# Games


def session_plays(engine, count):
    plays, session = deal(engine.deck, count), Session(engine)
    return lambda: each(lambda play: session.play(play, facts={"money": next(money)}), plays)


def moves(engine, count):
    order = [Round.discard, Round.play] * 3 + [Round.play]
    games = [Round(engine, facts={"money": 0}, seed=new_seed()) for _ in range(count // len(order))]
    return lambda: each(lambda game: [move(game, (0, 2, 3, 5, 7)) for move in order], games)


def rounds(target, **options):
    def work(engine, count):
        seed = new_seed()
        return lambda: analysis.simulate(engine, target, samples=count, seed=seed, **options)

    return work


def win_rate(build, target, samples):
    def read():
        found = analysis.simulate(build(), target, samples=samples, seed=1, facts=FACTS)
        return 100 * found.wins / samples

    return read


def balance_of_the_example(**options):
    """The example game of 5d902ae, which every later release can play. That one has no worth."""
    from cardscore_runs import balance

    if "worth" in inspect.signature(balance).parameters:
        options["worth"] = False
    return lambda: balance(EXAMPLE, seed=1, skill=False, **options)


def tuning(goal):
    def work(engine, count):
        from cardscore_runs import tune

        def search():
            assert tune(DATA / "games" / "stubborn.toml", goal, seed=1).reached

        return search

    return work


def dice_win_rate():
    engine = Engine.from_config(DATA / "games" / "dice.toml")
    options = {"plays": 1, "discards": 2, "hand_size": 5, "samples": 10_000, "seed": 1}
    return 100 * analysis.simulate(engine, 60, **options).win_rate


def example_runs(engine, count):
    return balance_of_the_example(samples=count)


def example_win_rate(shopper, samples):
    return 100 * balance_of_the_example(samples=samples, shopper=shopper)().win_rate


# Changed rules


def all_jokers():
    """By their entry points, since the catalogue would do some of the engine's work early."""
    points = importlib.metadata.distribution("cardscore-balatro").entry_points
    jokers = {
        point.name for point in points.select(group="cardscore") if issubclass(point.load(), Joker)
    }
    return sorted(jokers - JOKERS_THAT_NEED_AN_OPTION)


def plan_swaps(engine, count):
    """For each swap: the joker that goes, the one that comes, and the seed of the next round."""
    jokers = all_jokers()
    held = [plugin.id for plugin in engine.plugins[1:]]
    plan = []
    for _ in range(count):
        new = str(dice.choice([name for name in jokers if name not in held]))
        old = held.pop(dice.integers(len(held)))
        held.append(new)
        plan.append((old, new, new_seed()))
    return plan


def swap_and_play(engine, old, new, seed):
    changed = engine.replace(remove=[old], add=[new])
    analysis.simulate(changed, 2000, samples=1, seed=seed, facts=FACTS)
    return changed


def swaps(engine, count):
    plan = plan_swaps(engine, count)

    def play_all():
        latest = engine
        for swap in plan:
            latest = swap_and_play(latest, *swap)

    return play_all


# Memory and threads


def megabytes(peak):
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def resident_megabytes():
    gc.collect()
    pages = Path("/proc/self/statm")
    if pages.exists():
        return int(pages.read_text().split()[1]) * resource.getpagesize() / 2**20
    return megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def memory_per_engine(build, count):
    def read():
        engine = build()
        first, *further = plan_swaps(engine, 1 + count)
        live = [swap_and_play(engine, *first)]
        before = resident_megabytes()
        for swap in further:
            live.append(swap_and_play(live[-1], *swap))
        return (resident_megabytes() - before) / count

    return read


def cores_used(work, build, count=1):
    def read():
        function = work(build(), count)
        time.sleep(0.5)  # OpenBLAS's threads spin for a moment after numpy is imported.
        wall, processor = time.perf_counter(), processor_time()
        function()
        return (processor_time() - processor) / (time.perf_counter() - wall)

    return read


# Commands. A row's process runs in a temporary folder of its own.


def score_a_file(count):
    with open("plays.csv", "w") as file:
        file.write("id,cards\n")
        for number, play in enumerate(deal(NAMES, count)):
            file.write(f"{number},{' '.join(play)}\n")
    return ["score", "--file", "plays.csv", "--csv", "--no-config"]


def file_rows(engine, count):
    arguments = score_a_file(count)

    def run():
        with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
            main(arguments, standalone_mode=False)

    return run


def run_command(arguments):
    subprocess.check_call(
        [sys.executable, "-m", "cardscore", *arguments], stdout=subprocess.DEVNULL
    )


def command(*arguments):
    return lambda engine, count: lambda: run_command(arguments)


def file_command(engine, count):
    arguments = score_a_file(count)
    return lambda: run_command(arguments)


def peak_memory(*arguments):
    # A small parent takes the reading, since a child's peak starts from its parent's.
    parent = (
        "import resource, subprocess, sys;"
        "subprocess.check_call(sys.argv[1:], stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    child = [sys.executable, "-m", "cardscore", *arguments]
    return megabytes(int(subprocess.check_output([sys.executable, "-c", parent, *child])))
