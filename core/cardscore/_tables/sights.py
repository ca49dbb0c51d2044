"""Finding the match of many plays at once, through arrays filled from the finder."""

import math
import threading
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._model.cards import Card, Cards
from .finder import Finder, Match

Array: TypeAlias = NDArray[Any]

CHUNK = 1 << 14  # Rows at a time, so that the working arrays stay in the processor's cache.
_LARGEST_TABLE = 1 << 24


class Sights:
    """Numbers what one view sees of a play, by stepping through one table for each card."""

    def __init__(self, seen: Sequence[Hashable], size: int) -> None:
        kinds = {kind: number for number, kind in enumerate(dict.fromkeys(seen))}
        kind_of = [kinds[kind] for kind in seen]
        counters = [1 << size.bit_length() * number for number in range(len(kinds))]
        steps, sights = [], {0: 0}
        for _ in range(size):
            so_far, sights = sights, {}
            step = [[sights.setdefault(s + c, len(sights)) for c in counters] for s in so_far]
            steps.append(np.array(step)[:, kind_of])
        # One table takes the first two cards at once.
        steps[:2] = [steps[1][steps[0][0]] if size > 1 else steps[0]]
        self._steps = [(step * len(seen)).ravel() for step in steps[:-1]]
        self._width = len(seen)
        self.last_step = steps[-1].ravel()
        self.count = len(sights)

    @staticmethod
    def fit(seen: Sequence[Hashable], size: int) -> bool:
        count = math.comb(len(set(seen)) + size - 1, size)
        return max(count, len(seen)) * len(seen) <= _LARGEST_TABLE and count * size <= 1 << 20

    def opening(self, columns: Array) -> Array:
        opening: Array = columns[0] * self._width + columns[1] if len(columns) > 1 else columns[0]
        return opening

    def paths(self, opening: Array, columns: Array) -> Array:
        """Each play's place in `last_step`."""
        path = opening
        for step, column in zip(self._steps, columns[2:], strict=True):
            path = step.take(path)
            path += column
        return path

    def of(self, columns: Array) -> Array:
        """The number of each play's sight."""
        return self.last_step.take(self.paths(self.opening(columns), columns))


class _View:
    def __init__(self, sights: Sights) -> None:
        self.sights = sights
        self.findings = np.full(sights.count, -1, np.int32)
        """For each sight, the number of the view's finding."""
        self.finding_of_path = self.findings.take(sights.last_step)
        self.numbers: dict[object, int] = {}


class Matches:
    """Numbers the matches of plays of one size, given as columns of indexes into `cards`."""

    def __init__(self, finder: Finder, cards: Cards, size: int) -> None:
        self._finder, self.cards, self.size = finder, cards, size
        self.codes = [finder.codes[card] for card in cards]
        self.views = [
            _View(Sights([code & mask for code in self.codes], size)) for mask, _ in finder.sights
        ]
        self.found: list[Match | None] = []
        """The matches by number."""
        self.lock = threading.RLock()
        self._numbers: dict[Match | None, int] = {}
        self._by_findings = np.full(math.prod(v.sights.count for v in self.views), -1, np.int32)

    @staticmethod
    def fit(finder: Finder, cards: Sequence[Card], size: int) -> bool:
        """Whether the arrays would be of a sensible size."""
        codes = [finder.codes[card] for card in cards]
        seen = [[code & mask for code in codes] for mask, _ in finder.sights]
        if not (size and seen and all(Sights.fit(side, size) for side in seen)):
            return False
        return math.prod(math.comb(len(set(s)) + size - 1, size) for s in seen) <= _LARGEST_TABLE

    def of(self, columns: Array) -> Array:
        key = self.findings_of(columns)
        if (numbers := self._by_findings.take(key)).min() < 0:
            self._learn(self._by_findings, key, columns, self._number_match)
            numbers = self._by_findings.take(key)
        return numbers.astype(np.intp)

    def findings_of(self, columns: Array) -> Array:
        """One number for all the findings of each play."""
        opening, key = self.views[0].sights.opening(columns), None
        for number, view in reversed(list(enumerate(self.views))):
            paths = view.sights.paths(opening, columns)
            if (findings := view.finding_of_path.take(paths)).min() < 0:
                learn = partial(self._number_finding, number)
                self._learn(view.findings, view.sights.last_step.take(paths), columns, learn)
                view.finding_of_path = view.findings.take(view.sights.last_step)
                findings = view.finding_of_path.take(paths)
            key = findings if key is None else key * view.sights.count + findings
        assert key is not None
        return key

    def _number_finding(self, view: int, cards: Cards, code: int) -> int:
        numbers = self.views[view].numbers
        return numbers.setdefault(self._finder.finding(view, cards, code), len(numbers))

    def _number_match(self, cards: Cards, code: int) -> int:
        match = self._finder.find(cards, code)
        if match not in self._numbers:
            self._numbers[match] = len(self.found)
            self.found.append(match)
        return self._numbers[match]

    def _learn(
        self, table: Array, keys: Array, columns: Array, learn: Callable[[Cards, int], int]
    ) -> None:
        """Fill in each value that the keys miss, from the first play that needs it."""
        rows = np.flatnonzero(table.take(keys) < 0)
        missing, first = np.unique(keys[rows], return_index=True)
        card, code = self.cards.__getitem__, self.codes.__getitem__
        plays = columns.T[rows[first]].tolist()
        table[missing] = [learn(tuple(map(card, play)), sum(map(code, play))) for play in plays]
