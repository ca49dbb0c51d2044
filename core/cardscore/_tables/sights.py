"""Finding the hand of many plays at once, through arrays filled from the hand table."""

import functools
import math
import threading
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np

from .._model.cards import Cards
from . import sets
from .hands import HandTable
from .sets import Array

T = TypeVar("T", bound=Hashable)

CHUNK = 1 << 14  # Rows at a time, so that the working arrays stay in the processor's cache.
_LARGEST_TABLE = 1 << 24


class Sights:
    """Numbers what one view sees of a play, by stepping through one table for each card."""

    def __init__(self, kind_of: Sequence[int], size: int) -> None:
        counters = [1 << size.bit_length() * kind for kind in range(max(kind_of) + 1)]
        steps, sights = [], {0: 0}
        for _ in range(size):
            so_far, sights = sights, {}
            step = [[sights.setdefault(s + c, len(sights)) for c in counters] for s in so_far]
            steps.append(np.array(step)[:, kind_of])
        # One table takes the first two cards at once.
        steps[:2] = [steps[1][steps[0][0]] if size > 1 else steps[0]]
        self._width, self._size = len(kind_of), size
        self._steps = [(step * self._width).ravel() for step in steps[:-1]]
        self.last_step = steps[-1].ravel()
        self.count = len(sights)

    @staticmethod
    def fit(seen: Sequence[Hashable], size: int) -> bool:
        count = math.comb(len(set(seen)) + size - 1, size)
        return max(count, len(seen)) * len(seen) <= _LARGEST_TABLE and count * size <= 1 << 20

    def paths(self, columns: Array) -> Array:
        """Each play's place in `last_step`."""
        paths: Array = columns[0] * self._width + columns[1] if self._size > 1 else columns[0]
        for step, column in zip(self._steps, columns[2:], strict=True):
            paths = step.take(paths)
            paths += column
        return paths

    def paths_of_subsets(self, columns: Array) -> Array:
        """`paths` for hands of more cards than a play, with a row for each subset."""
        spare = len(columns) - self._size
        if self._size == 1:
            return columns
        paths = sets.grown(columns[: spare + 1] * self._width, columns[: spare + 2], 2)
        for size, step in enumerate(self._steps, 3):
            paths = sets.grown(step.take(paths), columns[: spare + size], size)
        return paths

    def of(self, columns: Array) -> Array:
        """The number of each play's sight."""
        return self.last_step.take(self.paths(columns))


def sights_for(seen: Sequence[Hashable], size: int) -> Sights:
    """`seen` is what the view sees of each card."""
    kinds: dict[Hashable, int] = {}
    return _sights(tuple([kinds.setdefault(side, len(kinds)) for side in seen]), size)


_sights = functools.lru_cache(maxsize=16)(Sights)


class _View:
    def __init__(self, sights: Sights) -> None:
        self.sights = sights
        self.findings = np.full(sights.count, -1, np.int32)
        """For each sight, the number of the view's finding."""
        self.finding_of_path = np.full(len(sights.last_step), -1, np.int32)
        self.numbers: dict[object, int] = {}


class Matches(Generic[T]):
    """Numbers what `identify` makes of plays of one size. It must go by the findings alone.

    Plays are columns of indexes into `cards`, which are as the card modifiers left them.
    """

    def __init__(
        self, table: HandTable, cards: Cards, size: int, identify: Callable[[Cards, int], T]
    ) -> None:
        self._table, self.cards, self.size, self._identify = table, cards, size, identify
        self.codes = [table.codes[card] for card in cards]
        self.views = [
            _View(sights_for([code & mask for code in self.codes], size))
            for mask, _ in table.sights
        ]
        self.found: list[T] = []
        """By their numbers."""
        self.lock = threading.RLock()
        self._numbers: dict[T, int] = {}
        self._by_findings = np.full(math.prod(v.sights.count for v in self.views), -1, np.int32)

    @staticmethod
    def fit(table: HandTable, cards: Cards, size: int) -> bool:
        """Whether the arrays would be of a sensible size."""
        codes = [table.codes[card] for card in cards]
        seen = [[code & mask for code in codes] for mask, _ in table.sights]
        if not (size and seen and all(Sights.fit(side, size) for side in seen)):
            return False
        return math.prod(math.comb(len(set(s)) + size - 1, size) for s in seen) <= _LARGEST_TABLE

    def of(self, columns: Array) -> Array:
        paths = [view.sights.paths(columns) for view in self.views]
        return self._numbers_at(paths, lambda rows: columns.T[rows]).astype(np.intp)

    def of_subsets(self, columns: Array) -> Array:
        """For hands of more cards than a play: a row for each subset, in the order of `sets`."""

        def plays_at(rows: Array) -> Array:
            subsets, hands = np.divmod(rows, columns.shape[1])
            plays: Array = columns[sets.numbered(len(columns), self.size, subsets), hands].T
            return plays

        if columns.shape[1] == 1:  # For one hand, listing its subsets takes fewer steps.
            return self.of(columns[:, 0].take(sets.subsets(len(columns), self.size)))[:, None]
        paths = [view.sights.paths_of_subsets(columns).ravel() for view in self.views]
        return self._numbers_at(paths, plays_at).reshape(-1, columns.shape[1])

    def _numbers_at(self, paths: list[Array], plays_at: Callable[[Array], Array]) -> Array:
        key = None  # One number for all the findings of a play.
        for number, view in reversed(list(enumerate(self.views))):
            if (findings := view.finding_of_path.take(paths[number])).min() < 0:
                sights = view.sights.last_step.take(paths[number])
                learn = functools.partial(self._number_finding, number)
                self._learn(view.findings, sights, plays_at, learn)
                view.finding_of_path = view.findings.take(view.sights.last_step)
                findings = view.findings.take(sights)
            key = findings if key is None else key * view.sights.count + findings
        assert key is not None
        if (numbers := self._by_findings.take(key)).min() < 0:
            self._learn(self._by_findings, key, plays_at, self._number)
            numbers = self._by_findings.take(key)
        return numbers

    def _number_finding(self, view: int, cards: Cards, code: int) -> int:
        numbers = self.views[view].numbers
        return numbers.setdefault(self._table.finding(view, cards, code), len(numbers))

    def _number(self, cards: Cards, code: int) -> int:
        found = self._identify(cards, code)
        if found not in self._numbers:
            self._numbers[found] = len(self.found)
            self.found.append(found)
        return self._numbers[found]

    def _learn(
        self,
        table: Array,
        keys: Array,
        plays_at: Callable[[Array], Array],
        learn: Callable[[Cards, int], int],
    ) -> None:
        """Fill in each value that the keys miss, from the first play that needs it."""
        rows = np.flatnonzero(table.take(keys) < 0)
        missing, first = np.unique(keys[rows], return_index=True)
        card, code = self.cards.__getitem__, self.codes.__getitem__
        plays = plays_at(rows[first]).tolist()
        table[missing] = [learn(tuple(map(card, play)), sum(map(code, play))) for play in plays]
