"""Finding the hand of many plays at once, through arrays filled from the hand table."""

import functools
import math
from collections.abc import Callable, Hashable
from typing import Generic, TypeAlias, TypeVar

import numpy as np

from cardscore_core.model import Cards

from .hands import HandTable, Match, TiedMatch
from .multisets import LARGEST_TABLE, Multisets, Subsets, multisets_for
from .sets import Array

T = TypeVar("T", bound=Hashable)

CHUNK = 1 << 14  # Rows at a time, so that the working arrays stay in the processor's cache.
_UNKNOWN = -LARGEST_TABLE  # It outweighs all the known parts of a key.


class _ViewArrays:
    def __init__(self, multisets: Multisets, step: int) -> None:
        self.multisets, self.step = multisets, step
        self.key_parts = np.full(multisets.count, _UNKNOWN, np.int32)
        """For each multiset, the number of the view's finding times `step`, once a play has it."""
        self.key_part_of_path = self.key_parts.take(multisets.multiset_of_path)
        self.numbers: dict[object, int] = {}


class Matches(Generic[T]):
    """For many plays of one size, what `identify` returns, as indexes into `found`.

    `identify` is called once for each combination of findings, so it may depend on nothing else.
    Plays are columns of indexes into `cards`, which are as the card modifiers left them.
    """

    def __init__(
        self, table: HandTable, cards: Cards, size: int, identify: Callable[[Cards, int], T]
    ) -> None:
        self._table, self.cards, self.size, self._identify = table, cards, size, identify
        self.codes = [table.views.codes[card] for card in cards]
        self._cards, self._codes = np.array(cards, object), np.array(self.codes, object)
        self.views = table.views.arrays.get((tuple(self.codes), size), self._new_view_arrays)
        self.found: list[T] = []
        self.lock = table.views.lock
        self._numbers: dict[T, int] = {}
        self._by_findings = np.full(math.prod(v.multisets.count for v in self.views), -1, np.int32)

    def _new_view_arrays(self) -> list[_ViewArrays]:
        views, step = [], 1
        for mask, _ in self._table.views.by_view:
            multisets = multisets_for([code & mask for code in self.codes], self.size)
            views.append(_ViewArrays(multisets, step))
            step *= multisets.count
        return views

    @staticmethod
    def fit(table: HandTable, cards: Cards, size: int) -> bool:
        """Whether the arrays would be of a sensible size."""
        codes = [table.views.codes[card] for card in cards]
        seen = [[code & mask for code in codes] for mask, _ in table.views.by_view]
        if not (size and seen and all(Multisets.fit(side, size) for side in seen)):
            return False
        return math.prod(math.comb(len(set(s)) + size - 1, size) for s in seen) <= LARGEST_TABLE

    def of(self, columns: Array) -> Array:
        paths = [view.multisets.paths(columns) for view in self.views]
        return self._numbers_at(paths, lambda rows: columns.T[rows]).astype(np.intp)

    def of_subsets(self, hands: Array, subsets: Subsets) -> Array:
        """A row for each subset, and a column for each hand."""

        def plays_at(rows: Array) -> Array:
            subset, hand = np.divmod(rows, hands.shape[1])
            plays: Array = hands[subsets.places[:, subset], hand].T
            return plays

        paths = subsets.paths([view.multisets for view in self.views], hands)
        return self._numbers_at(paths, plays_at)

    def _numbers_at(self, paths: list[Array], plays_at: Callable[[Array], Array]) -> Array:
        if (keys := self._keys_at(paths)).min() < 0:
            rows = np.flatnonzero(keys < 0)
            paths = [path.take(rows) for path in paths]
            for number, view in enumerate(self.views):
                multisets = view.multisets.multiset_of_path.take(paths[number])
                compute = functools.partial(self._key_part, number)
                if self._fill_missing(view.key_parts, multisets, rows, plays_at, compute):
                    view.key_part_of_path = view.key_parts.take(view.multisets.multiset_of_path)
            keys.put(rows, self._keys_at(paths))
        if (numbers := self._by_findings.take(keys)).min() < 0:
            rows = np.flatnonzero(numbers < 0)
            keys = keys.take(rows)
            self._fill_missing(self._by_findings, keys, rows, plays_at, self._number)
            numbers.put(rows, self._by_findings.take(keys))
        return numbers

    def _keys_at(self, paths: list[Array]) -> Array:
        """One number for all the findings of a play. It is negative if one of them is unknown."""
        keys: Array = self.views[0].key_part_of_path.take(paths[0])
        for number in range(1, len(paths)):
            keys += self.views[number].key_part_of_path.take(paths[number])
        return keys

    def _key_part(self, number: int, cards: Cards, code: int) -> int:
        view, finding = self.views[number], self._table.views.finding(number, cards, code)
        return view.numbers.setdefault(finding, len(view.numbers)) * view.step

    def _number(self, cards: Cards, code: int) -> int:
        return self.number_of(self._identify(cards, code))

    def number_of(self, found: T) -> int:
        if found not in self._numbers:
            self._numbers[found] = len(self.found)
            self.found.append(found)
        return self._numbers[found]

    def _fill_missing(
        self,
        table: Array,
        keys: Array,
        rows: Array,
        plays_at: Callable[[Array], Array],
        compute: Callable[[Cards, int], int],
    ) -> bool:
        """Fill in what the keys of these rows miss, each from a play. False if nothing."""
        lacks = table.take(keys) < 0
        missing, first = np.unique(keys[lacks], return_index=True)
        if not len(missing):
            return False
        columns = plays_at(rows[lacks][first]).T
        cards = zip(*self._cards.take(columns).tolist(), strict=True)
        codes = self._codes.take(columns).sum(axis=0)
        table[missing] = list(map(compute, cards, codes.tolist()))
        return True


PlayMatches: TypeAlias = Matches[Match | TiedMatch | None]
