"""Arrays with a place for every set of k of n things, in the combinatorial number system.

The set a < b < c has the place C(a, 1) + C(b, 2) + C(c, 3). So the sets of the first m things
come first, and those whose largest member is m form one block, ordered like the smaller sets.
"""

import functools
from collections.abc import Iterator, Sequence
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

_GATHERED = 3  # Up to this size a lift gathers; above it, it works block by block.
_MOST_LISTED = 1 << 18  # A list of up to so many sets is kept.


@functools.lru_cache(maxsize=8)
def binomials(n: int, k: int) -> Array:
    """C(thing, place + 1) for each place in a set, and each thing."""
    return np.array([[comb(thing, place + 1) for thing in range(n)] for place in range(k)], np.intp)


def _member_type(n: int) -> type[np.signedinteger[Any]]:
    return np.int8 if n < 128 else np.int16


def members(n: int, k: int) -> Array:
    """Every set in order, as k columns with the smallest member first."""
    columns = np.empty((0, 1), _member_type(n))
    for size in range(1, k + 1):
        tops = range(size - 1, n - k + size)
        grown = np.empty((size, comb(n - k + size, size)), columns.dtype)
        for top in tops:
            block = slice(comb(top, size), comb(top + 1, size))
            grown[:-1, block] = columns[:, : comb(top, size - 1)]
            grown[-1, block] = top
        columns = grown
    return columns


@functools.lru_cache(maxsize=16)
def subsets(n: int, k: int) -> Array:
    """`members`, kept for the size of a hand."""
    return members(n, k).astype(np.intp)


@functools.lru_cache(maxsize=16)
def membership(n: int, k: int) -> Array:
    """For each thing, whether each set has it."""
    has = np.zeros((n, comb(n, k)), bool)
    np.put_along_axis(has, subsets(n, k), True, axis=0)
    return has


def numbered(n: int, k: int, numbers: Array) -> Array:
    """The sets at these places, as columns."""
    rest = numbers.astype(np.int64)
    columns = np.empty((k, len(rest)), np.intp)
    for place in range(k, 1, -1):
        firsts = np.array([min(comb(thing, place), 1 << 62) for thing in range(n + 1)])
        columns[place - 1] = things = np.searchsorted(firsts, rest, "right") - 1
        rest -= firsts.take(things)
    columns[:1] = rest
    return columns


def in_range(n: int, k: int, places: range) -> Array:
    """`numbered` for consecutive places, but quicker. The array is shared, and of small ints."""
    if comb(n, k) <= _MOST_LISTED:
        return _listed(n, k)[:, places.start : places.stop]
    columns = np.empty((k, len(places)), _member_type(n))
    for top in range(k - 1, n):
        before = comb(top, k)
        start, stop = max(before, places.start), min(comb(top + 1, k), places.stop)
        if start < stop:
            block = columns[:, start - places.start : stop - places.start]
            block[:-1] = in_range(n - 1, k - 1, range(start - before, stop - before))
            block[-1] = top
    return columns


_listed = functools.lru_cache(maxsize=8)(members)


def places_of(columns: Sequence[Array] | Array, n: int) -> Array:
    """The place of each set, from columns with the smallest member first."""
    table = binomials(n, len(columns))
    places: Array = sum(
        weights.take(column) for weights, column in zip(table, columns, strict=True)
    )  # type: ignore[assignment]
    return places


def places_with(fixed: Sequence[int], pool: Sequence[int], k: int) -> Array:
    """The place of `fixed` together with each set of k of the pool, which is in ascending order."""
    fixed = sorted(fixed)
    places = np.array([sum(comb(thing, rank + 1) for rank, thing in enumerate(fixed))], np.intp)
    for size in range(1, k + 1):
        grown = np.empty(comb(len(pool) - k + size, size), np.intp)
        for top in range(size - 1, len(pool) - k + size):
            # The new member takes its rank, and moves each larger fixed member up by one.
            thing = pool[top]
            gain = comb(thing, size + sum(other < thing for other in fixed))
            for rank, other in enumerate(fixed):
                if other > thing:
                    gain += comb(other, rank + size + 1) - comb(other, rank + size)
            block = grown[comb(top, size) : comb(top + 1, size)]
            np.add(places[: comb(top, size - 1)], gain, out=block)
        places = grown
    return places


def grown(sums: Array, terms: Array, k: int) -> Array:
    """From a row for each set of k - 1, one for each set of k: its largest member's term is added.

    Sets that begin alike share their work, so this is the quick way through all subsets of a hand.
    """
    blocks = _blocks(len(terms), k)
    result = np.empty((blocks[-1][2].stop, sums.shape[1]), sums.dtype)
    for top, smaller, block in blocks:
        np.add(sums[smaller], terms[top], out=result[block])
    return result


@functools.lru_cache(maxsize=64)
def _blocks(n: int, k: int) -> list[tuple[int, slice, slice]]:
    return [
        (top, slice(comb(top, k - 1)), slice(comb(top, k), comb(top + 1, k)))
        for top in range(k - 1, n)
    ]


def places_of_subsets(columns: Array, n: int, k: int) -> Array:
    """The place of each subset of k, as a row, of sets given as for `places_of`."""
    spare, table = len(columns) - k, binomials(n, k).astype(np.int32)
    places = columns[: spare + 1].astype(np.int32)
    for size in range(2, k + 1):
        places = grown(places, table[size - 1].take(columns[: spare + size]), size)
    return places


@functools.lru_cache(maxsize=8)
def _without_one(n: int, k: int) -> list[Array]:
    """For each member of each set of k + 1, the place of the set without it."""
    columns = list(members(n, k + 1))
    if k == 0:
        return [np.zeros(n, np.intp)]
    return [places_of(columns[:out] + columns[out + 1 :], n) for out in range(k + 1)]


def lifted(values: Array, n: int, k: int, combine: np.ufunc, most: int | None = None) -> Array:
    """For each set of k + 1, the maximum or the sum of the values of its subsets of k."""
    if k <= _GATHERED:
        first, *others = [places[: comb(n, k + 1)] for places in _without_one(most or n, k)]
        result: Array = values.take(first)
        for places in others:
            combine(result, values.take(places), out=result)
        return result
    result, start = np.empty(comb(n, k + 1), values.dtype), 0
    for block in lifted_blocks(values, n, k, combine, most):
        result[start : start + len(block)] = block
        start += len(block)
    return result


def lowered(values: Array, n: int, k: int) -> Array:
    """For each set of k - 1, the sum of the values of the sets of k that include it."""
    if k <= _GATHERED + 1:
        size, places = comb(n, k - 1), _without_one(n, k - 1)
        sums: Array = sum(np.bincount(place, values, size) for place in places)  # type: ignore[assignment]
        return sums
    sums, smaller = np.zeros(comb(n, k - 1)), _without_one(n, k - 2)
    for top in range(k - 1, n):
        block = values[comb(top, k) : comb(top + 1, k)].astype(np.float64)
        sums[: len(block)] += block
        with_top = sums[comb(top, k - 1) : comb(top + 1, k - 1)]
        for place in smaller:
            with_top += np.bincount(place[: len(block)], block, len(with_top))
    return sums


def lifted_blocks(
    values: Array, n: int, k: int, combine: np.ufunc, most: int | None = None
) -> Iterator[Array]:
    """`lifted`, in order, a block at a time. k is at least 1."""
    for top in range(k, n):
        block = lifted(values[comb(top, k) : comb(top + 1, k)], top, k - 1, combine, most or n)
        yield combine(block, values[: comb(top, k)], out=block)
