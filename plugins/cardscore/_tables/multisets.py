"""Numbering many plays at once, so that those with as many cards of each kind share a number."""

import functools
import math
from collections.abc import Hashable, Sequence

import numpy as np

from . import sets
from .sets import Array

LARGEST_TABLE = 1 << 24


def _head_size(size: int) -> int:
    """The tail has at most two cards, as there is a path for every head with every tail."""
    return size - min(size // 2, 2)


class _Part:
    """Numbers the multisets of a few cards, by a state machine that reads one at a time."""

    def __init__(self, kind_of: Sequence[int], counters: list[int], size: int) -> None:
        tables, multisets = [], {0: 0}
        for _ in range(size):
            so_far, multisets = multisets, {}
            rows = [[multisets.setdefault(s + c, len(multisets)) for c in counters] for s in so_far]
            tables.append(np.array(rows)[:, kind_of])
        if size > 1:  # One table takes the first two cards at once.
            tables[:2] = [tables[1][tables[0][0]]]
        self.multisets = list(multisets)
        """Each as the sum of its cards' counters."""
        self._width = len(kind_of)
        self._transitions = [(table * self._width).ravel() for table in tables[:-1]]
        self.numbers = (tables[-1].ravel() if size else np.zeros(1)).astype(np.int32)

    def of(self, columns: Array) -> Array:
        if not len(columns):
            return self.numbers
        path: Array = columns[0] * self._width + columns[1] if len(columns) > 1 else columns[0]
        for place, transition in enumerate(self._transitions, 2):
            path = transition.take(path)
            path += columns[place]
        return self.numbers.take(path)


class Multisets:
    """Gives each play a number, which plays share if they have as many cards of each kind.

    A play is read as a head and a short tail, as the subsets of a hand share many of both. The
    heads are numbered in steps, so that a head's number and a tail's add up to the play's path.
    """

    def __init__(self, kind_of: Sequence[int], size: int) -> None:
        counters = [1 << size.bit_length() * kind for kind in range(max(kind_of) + 1)]
        self._cut = _head_size(size)
        self.head = head = _Part(kind_of, counters, self._cut)
        self.tail = tail = _Part(kind_of, counters, size - self._cut)
        head.numbers *= len(tail.multisets)
        self.multiset_of_path = _numbered_sums(head.multisets, tail.multisets)
        self.count = int(self.multiset_of_path.max()) + 1

    @staticmethod
    def fit(seen: Sequence[Hashable], size: int) -> bool:
        count = math.comb(len(set(seen)) + size - 1, size)
        return max(count, len(seen)) * len(seen) <= LARGEST_TABLE and count * size <= 1 << 20

    def paths(self, columns: Array) -> Array:
        """Each play's index into `multiset_of_path`."""
        paths: Array = self.head.of(columns[: self._cut]) + self.tail.of(columns[self._cut :])
        return paths

    def of(self, columns: Array) -> Array:
        """The number of each play's multiset."""
        return self.multiset_of_path.take(self.paths(columns))


def _numbered_sums(heads: list[int], tails: list[int]) -> Array:
    """For each head with each tail, a number that equal sums share."""
    if max(heads) + max(tails) < 1 << 63:
        return np.unique(np.add.outer(heads, tails).ravel(), return_inverse=True)[1]
    numbers: dict[int, int] = {}
    found = (numbers.setdefault(head + tail, len(numbers)) for head in heads for tail in tails)
    return np.fromiter(found, np.intp)


def multisets_for(seen: Sequence[Hashable], size: int) -> Multisets:
    """`seen` is what the view sees of each card."""
    kinds: dict[Hashable, int] = {}
    return _cached_multisets(tuple([kinds.setdefault(side, len(kinds)) for side in seen]), size)


_cached_multisets = functools.lru_cache(maxsize=16)(Multisets)


class Subsets:
    """Some plays out of a hand, each as a column of places in it."""

    def __init__(self, places: Array) -> None:
        self.places, cut = places, _head_size(len(places))
        self._heads, self._head_of = _distinct(places[:cut])
        self._tails, self._tail_of = _distinct(places[cut:])

    def paths(self, views: Sequence[Multisets], hands: Array) -> list[Array]:
        """For each view, a row for each of these plays and a column for each hand."""
        if len(self.places) == 1 or hands.shape[1] == 1:  # Then sharing doesn't pay.
            plays = hands.take(self.places, axis=0)
            return [view.paths(plays) for view in views]
        heads, tails = hands.take(self._heads, axis=0), hands.take(self._tails, axis=0)
        found = [view.head.of(heads).take(self._head_of, axis=0) for view in views]
        for paths, view in zip(found, views, strict=True):
            paths += view.tail.of(tails).take(self._tail_of, axis=0)
        return found


def _distinct(columns: Array) -> tuple[Array, Array]:
    """The distinct ones, and which of those each column is."""
    distinct, numbers = np.unique(columns, axis=1, return_inverse=True)
    return np.ascontiguousarray(distinct), numbers.ravel()


@functools.lru_cache(maxsize=16)
def every_subset(count: int, size: int) -> Subsets:
    """In the order of `sets`."""
    return Subsets(sets.subsets(count, size))
