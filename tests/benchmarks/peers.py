"""The peers that times are stated against.

Each imports its library when it is first timed, so a row's own process never loads one.
"""

import functools
import itertools
import math
import random
import statistics
import subprocess
import sys

from clock import timed
from kinds import Peer
from work import FLOP, HEADS_UP, NAMES, RANGE_SAMPLES, RANGES, each

SAMPLE = 20_000
"""The plays on which a peer's rate is taken."""


def random_plays(deck, count):
    dice = random.Random(0)
    return [dice.sample(deck, 5) for _ in range(count)]


@functools.cache
def load_treys():
    import treys

    return treys.Evaluator().evaluate, [*map(treys.Card.new, NAMES)]


def rank_by_treys(plays, board):
    evaluate, _ = load_treys()
    for play in plays:
        evaluate(play, board)


def short_walk():
    """treys on the 65,780 hands of half the deck."""
    _, deck = load_treys()
    return timed(rank_by_treys, itertools.combinations(deck[::2], 5), ())


@functools.cache
def short_walks_in_a_walk():
    """Time a whole walk in pieces, with a short walk after each, so that drift cancels."""
    _, deck = load_treys()
    hands, pieces = itertools.combinations(deck, 5), 20
    whole, short = 0, []
    for _ in range(pieces):
        whole += timed(rank_by_treys, itertools.islice(hands, math.comb(52, 5) // pieces), ())
        short.append(short_walk())
    return whole / statistics.mean(short)


def walk(count):
    """What a walk takes now. Whole walks beside every row would take longer than the rows."""
    return short_walks_in_a_walk() * statistics.mean([short_walk(), short_walk()])


def treys_plays(count):
    _, deck = load_treys()
    return timed(rank_by_treys, random_plays(deck, count), [])


def treys_showdowns(count):
    evaluate, deck = load_treys()
    dice = random.Random(0)
    deals = [dice.sample(deck, 9) for _ in range(count)]
    return timed(each, lambda c: evaluate(c[:2], c[4:]) < evaluate(c[2:4], c[4:]), deals)


def pokerkit_plays(count):
    import pokerkit

    plays = random_plays(list(pokerkit.Card.parse("".join(NAMES))), SAMPLE)
    return timed(each, pokerkit.StandardHighHand, plays) * count / SAMPLE


def pokerkit_subsets(count):
    """Eight cards have 218 subsets of one to five."""
    return pokerkit_plays(218 * count)


def pkrbot_plays(count):
    import pkrbot

    plays = random_plays([*map(pkrbot.Card, NAMES)], SAMPLE) * 10
    return timed(each, pkrbot.evaluate, plays) * count / len(plays)


def pkrbot_all_hands(count):
    import pkrbot

    hands = map(list, itertools.combinations(map(pkrbot.Card, NAMES), 5))
    return timed(each, pkrbot.evaluate, hands)


def pkrbot_equity(count):
    import pkrbot

    one, other = ([*map(pkrbot.Card, hand)] for hand in HEADS_UP)
    left = [pkrbot.Card(name) for name in NAMES if name not in HEADS_UP[0] + HEADS_UP[1]]

    def count_boards():
        evaluate, wins, ties = pkrbot.evaluate, 0, 0
        for board in itertools.combinations(left, 5):
            mine, yours = evaluate([*one, *board]), evaluate([*other, *board])
            wins += mine > yours
            ties += mine == yours

    return timed(count_boards)


def rust_equity(count):
    import poker_equity

    return timed(poker_equity.exact_from_text, "holdem", ["".join(hand) for hand in HEADS_UP])


def rust_ranges(on_a_flop, count):
    import poker_equity

    ranges = [text.replace(" ", "") for text in RANGES]
    if on_a_flop:
        return timed(poker_equity.exact_from_text, "holdem", ranges, FLOP)
    return timed(poker_equity.chunk_from_text, "holdem", ranges, "", "", RANGE_SAMPLES, 1, 1)


def xiapl_ranges(on_a_flop, count):
    from xiapl import simulation
    from xiapl.card import Card
    from xiapl.range import Range
    from xiapl.utils import cards_to_mask

    ranges, ask = list(map(Range.from_string, RANGES)), simulation.calculate_range_equity
    if on_a_flop:
        board = cards_to_mask([Card.from_string(FLOP[n : n + 2]) for n in (0, 2, 4)])
        return timed(ask, *ranges, board, simulation.SimulationOptions.exact())
    options = simulation.SimulationOptions.mc_seeded(RANGE_SAMPLES, 1)
    return timed(ask, *ranges, 0, options, simulation.RangeEquityMode.AggregateOnly)


def for_ranges(on_a_flop):
    """poker-equity, and xiapl."""
    return (
        Peer("× poker-equity's time", functools.partial(rust_ranges, on_a_flop)),
        Peer("× xiapl's time", functools.partial(xiapl_ranges, on_a_flop)),
    )


def import_pluggy(count):
    command = [sys.executable, "-c", "import pluggy, importlib_metadata"]
    return statistics.median(timed(subprocess.check_call, command) for _ in range(3))


WALKS = Peer("walks", walk)
TREYS = Peer("× treys' rate", treys_plays, is_rate=True)
TREYS_SHOWDOWNS = Peer("× treys' rate", treys_showdowns, is_rate=True)
POKERKIT = Peer("× pokerkit's rate", pokerkit_plays, is_rate=True)
POKERKIT_SUBSETS = Peer("× pokerkit's rate for each subset", pokerkit_subsets, is_rate=True)
PKRBOT = Peer("× pkrbot's rate", pkrbot_plays, is_rate=True)
PKRBOT_ALL_HANDS = Peer("× pkrbot's time", pkrbot_all_hands)
PKRBOT_EQUITY = Peer("× pkrbot's time", pkrbot_equity)
RUST_EQUITY = Peer("× poker-equity's time", rust_equity)
PLUGGY = Peer("× importing pluggy", import_pluggy)
