"""Ways to draw cards from a deck, as arrays: all of them in order, or a seeded sample."""

import math

import numpy as np

from .._tables.arrays import Array

BLOCK = 100
"""Samples come in blocks with a seed each, so they don't depend on how the work is cut up."""


def enumerated(pool: int, count: int, numbers: range) -> Array:
    """These of all the ways to choose `count` of `pool`, each in ascending order."""
    rest = np.arange(numbers.start, numbers.stop)
    columns = np.empty((count, len(rest)), np.intp)
    # The combinatorial number system: way n is the one with sum(comb(card, place)) == n.
    for place in range(count, 1, -1):
        firsts = np.array([min(math.comb(card, place), 1 << 62) for card in range(pool + 1)])
        cards = np.searchsorted(firsts, rest, "right") - 1
        columns[place - 1] = cards
        rest -= firsts.take(cards)
    columns[:1] = rest
    return columns.T


def sampled(pool: int, count: int, numbers: range, seed: int) -> Array:
    """These of an endless series of fair draws. `numbers` starts at a multiple of BLOCK."""
    left = pool - np.arange(count)
    blocks = [
        np.random.default_rng([seed, start]).integers(left, size=(BLOCK, count))
        for start in numbers[::BLOCK]
    ]
    draws = np.concatenate(blocks)[: len(numbers)]
    # Each number counts among the cards still left, so it steps over those drawn before it.
    for place in reversed(range(count - 1)):
        later = draws[:, place + 1 :]
        later += later >= draws[:, place : place + 1]
    return np.sort(draws, axis=1)
