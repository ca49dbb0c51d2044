"""Draw poker as a whole: how often each final hand comes, if every deal is held at its best."""

import math
from collections.abc import Iterator
from math import comb

import numpy as np

from ..._tables.bulk import Array, sets
from .._shared.workers import Runner

_AT_ONCE = 1 << 12


def final_weights(values: Array, count: int, size: int, runner: Runner) -> Array:
    """How often each set of cards is the final hand, as whole numbers.

    `values` has a place for each set of `size` of `count` cards. A discarded card is not drawn
    again. Of holds with the same mean, the one that keeps more cards counts.
    """
    ways = [comb(count - size, size - kept) for kept in range(size + 1)]
    unit = math.lcm(*filter(None, ways))
    holds = sorted(range(1 << size), key=lambda hold: -hold.bit_count())
    holds = [hold for hold in holds if ways[hold.bit_count()]]
    shares = np.array([unit // ways[hold.bit_count()] for hold in holds])
    sums = _sums_over_supersets(values, count, size)
    signs = _by_inclusion_and_exclusion(np.eye(1 << size))
    weight_by_hold = np.ascontiguousarray(signs[holds].T * shares)
    weights = [np.zeros(comb(count, kept)) for kept in range(size + 1)]
    # A deal is its highest card and the rest. What concerns the rest alone is shared by many deals.
    half, done = 1 << (size - 1), 0
    for start, places in _places(sets.members(count - 1, size - 1), count):
        totals = np.empty((2 * half, len(places[0])))
        chosen_counts = np.zeros((len(holds), len(places[0])))
        for subset, place in enumerate(places):
            totals[subset] = sums[subset.bit_count()].take(place)
        without_top = _by_inclusion_and_exclusion(totals[:half]).copy()
        for top in range(size - 1, count):
            if (width := min(comb(top, size - 1) - start, len(places[0]))) <= 0:
                continue
            with_top = [(bits.bit_count() + 1, place[:width]) for bits, place in enumerate(places)]
            for subset, (kept, place) in enumerate(with_top, half):
                sums[kept][comb(top, kept) :].take(place, out=totals[subset, :width], mode="clip")
            holding_top = _by_inclusion_and_exclusion(totals[half:, :width])
            np.subtract(without_top[:, :width], holding_top, out=totals[:half, :width])
            means = totals[holds, :width]
            means *= shares[:, None] / unit
            chosen = _first_of_the_best(means)
            chosen_counts.ravel()[chosen * len(places[0]) + np.arange(width)] += 1
            for subset, (kept, place) in enumerate(with_top, half):
                np.add.at(
                    weights[kept][comb(top, kept) :],
                    place,
                    weight_by_hold[subset].take(chosen, mode="clip"),
                )
            done += width
        for subset, place in enumerate(places):
            weight = np.einsum("h,hd->d", weight_by_hold[subset], chosen_counts)
            np.add.at(weights[subset.bit_count()], place, weight)
        runner.report(done, comb(count, size))
    # A final hand gets the weight of each of its subsets. Adding cards one at a time reaches it
    # once for each order of those cards, which the division undoes.
    total = np.zeros(comb(count, size), np.int64)
    for kept, weight in enumerate(weights):
        spread = weight.astype(np.int64)
        for members in range(kept, size):
            spread = sets.lifted(spread, count, members, np.add) // (members + 1 - kept)
        total += spread
    return total


def _first_of_the_best(by_hold: Array) -> Array:
    """The row of each column's maximum. Rounding must not decide between equal means."""
    best = by_hold.max(axis=0)
    slack = 1e-11 * np.maximum(np.abs(best), -by_hold.min(axis=0))
    earliness = np.arange(len(by_hold), 0, -1, dtype=np.uint8)[:, None]
    found: Array = ((by_hold >= best - slack) * earliness).max(axis=0)  # Quicker than argmax.
    return len(by_hold) - found.astype(np.intp)


def _by_inclusion_and_exclusion(sums: Array) -> Array:
    """From sums over the hands with at least each subset of a deal, to those with exactly that.

    It works in place, on a row for each subset. A matrix product would wake BLAS's threads.
    """
    for card in range(len(sums).bit_length() - 1):
        pairs = sums.reshape(-1, 2, 1 << card, sums.shape[1])
        pairs[:, 0] -= pairs[:, 1]
    return sums


def _sums_over_supersets(values: Array, count: int, size: int) -> list[Array]:
    """For each set of each size, the sum of the values of the hands that include it."""
    sums = [values.astype(np.float64)]
    for members in range(size, 0, -1):
        sums.append(sets.lowered(sums[-1], count, members) / (size - members + 1))
    return sums[::-1]


def _places(deals: Array, count: int) -> Iterator[tuple[int, list[Array]]]:
    """For some sets at a time, the place of each subset of their cards, numbered by its bits."""
    weights = sets.binomials(count, len(deals))
    for start in range(0, deals.shape[1], _AT_ONCE):
        columns = deals[:, start : start + _AT_ONCE].astype(np.intp)
        places = [np.zeros(columns.shape[1], np.intp)]
        for position, column in enumerate(columns):
            terms = [weights[nth].take(column) for nth in range(position + 1)]
            places += [place + terms[subset.bit_count()] for subset, place in enumerate(places)]
        yield start, places
