"""Finding the hand of many plays at once, through arrays filled from the hand table."""

import functools
import math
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


class Multisets:
    """Gives each play a number, which plays share if they have as many cards of each kind.

    It is a state machine that reads one card at a time. A path is a state and the next card.
    """

    def __init__(self, kind_of: Sequence[int], size: int) -> None:
        counters = [1 << size.bit_length() * kind for kind in range(max(kind_of) + 1)]
        transitions, multisets = [], {0: 0}
        for _ in range(size):
            so_far, multisets = multisets, {}
            rows = [[multisets.setdefault(s + c, len(multisets)) for c in counters] for s in so_far]
            transitions.append(np.array(rows)[:, kind_of])
        # One table takes the first two cards at once.
        transitions[:2] = [transitions[1][transitions[0][0]] if size > 1 else transitions[0]]
        self._width, self._size = len(kind_of), size
        self._transitions = [(transition * self._width).ravel() for transition in transitions[:-1]]
        self.multiset_of_path = transitions[-1].ravel()
        self.count = len(multisets)

    @staticmethod
    def fit(seen: Sequence[Hashable], size: int) -> bool:
        count = math.comb(len(set(seen)) + size - 1, size)
        return max(count, len(seen)) * len(seen) <= _LARGEST_TABLE and count * size <= 1 << 20

    def paths(self, columns: Array | Sequence[Array]) -> Array:
        """Each play's index into `multiset_of_path`."""
        paths: Array = columns[0] * self._width + columns[1] if self._size > 1 else columns[0]
        for transition, column in zip(self._transitions, columns[2:], strict=True):
            paths = transition.take(paths) + column
        return paths

    def paths_of_subsets(self, columns: Array) -> Array:
        """`paths` for hands of more cards than a play, with a row for each subset."""
        spare = len(columns) - self._size
        if self._size == 1:
            return columns
        paths = sets.grown(columns[: spare + 1] * self._width, columns[: spare + 2], 2)
        for size, transition in enumerate(self._transitions, 3):
            paths = sets.grown(transition.take(paths), columns[: spare + size], size)
        return paths

    def of(self, columns: Array) -> Array:
        """The number of each play's multiset."""
        return self.multiset_of_path.take(self.paths(columns))


def multisets_for(seen: Sequence[Hashable], size: int) -> Multisets:
    """`seen` is what the view sees of each card."""
    kinds: dict[Hashable, int] = {}
    return _cached_multisets(tuple([kinds.setdefault(side, len(kinds)) for side in seen]), size)


_cached_multisets = functools.lru_cache(maxsize=16)(Multisets)


class _ViewArrays:
    def __init__(self, multisets: Multisets) -> None:
        self.multisets = multisets
        self.findings = np.full(multisets.count, -1, np.int32)
        """For each multiset, the number of the view's finding, or -1 until a play needs it."""
        self.finding_of_path = np.full(len(multisets.multiset_of_path), -1, np.int32)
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
        self.views = table.views.arrays.get((tuple(self.codes), size), self._new_view_arrays)
        self.found: list[T] = []
        self.lock = table.views.lock
        self._numbers: dict[T, int] = {}
        self._by_findings = np.full(math.prod(v.multisets.count for v in self.views), -1, np.int32)

    def _new_view_arrays(self) -> list[_ViewArrays]:
        return [
            _ViewArrays(multisets_for([code & mask for code in self.codes], self.size))
            for mask, _ in self._table.views.by_view
        ]

    @staticmethod
    def fit(table: HandTable, cards: Cards, size: int) -> bool:
        """Whether the arrays would be of a sensible size."""
        codes = [table.views.codes[card] for card in cards]
        seen = [[code & mask for code in codes] for mask, _ in table.views.by_view]
        if not (size and seen and all(Multisets.fit(side, size) for side in seen)):
            return False
        return math.prod(math.comb(len(set(s)) + size - 1, size) for s in seen) <= _LARGEST_TABLE

    def of(self, columns: Array) -> Array:
        paths = [view.multisets.paths(columns) for view in self.views]
        return self._numbers_at(paths, lambda rows: columns.T[rows]).astype(np.intp)

    def of_completions(self, kept: Array, drawn: Array) -> Array:
        """For each column of `kept`, a row: its plays when each column of `drawn` fills it up."""
        columns = [*kept[:, :, None], *drawn[: self.size - len(kept), None]]

        def plays_at(rows: Array) -> Array:
            return np.reshape(np.broadcast_arrays(*columns), (self.size, -1)).T[rows]

        paths = [view.multisets.paths(columns).ravel() for view in self.views]
        return self._numbers_at(paths, plays_at).reshape(-1, drawn.shape[1])

    def of_subsets(self, columns: Array) -> Array:
        """For hands of more cards than a play: a row for each subset, in the order of `sets`."""

        def plays_at(rows: Array) -> Array:
            subsets, hands = np.divmod(rows, columns.shape[1])
            plays: Array = columns[sets.numbered(len(columns), self.size, subsets), hands].T
            return plays

        if columns.shape[1] == 1:  # For one hand, listing its subsets is faster.
            return self.of(columns[:, 0].take(sets.subsets(len(columns), self.size)))[:, None]
        paths = [view.multisets.paths_of_subsets(columns).ravel() for view in self.views]
        return self._numbers_at(paths, plays_at).reshape(-1, columns.shape[1])

    def _numbers_at(self, paths: list[Array], plays_at: Callable[[Array], Array]) -> Array:
        key = None  # One number for all the findings of a play.
        for number, view in reversed(list(enumerate(self.views))):
            if (findings := view.finding_of_path.take(paths[number])).min() < 0:
                multisets = view.multisets.multiset_of_path.take(paths[number])
                compute = functools.partial(self._number_finding, number)
                self._fill_missing(view.findings, multisets, plays_at, compute)
                view.finding_of_path = view.findings.take(view.multisets.multiset_of_path)
                findings = view.findings.take(multisets)
            key = findings if key is None else key * view.multisets.count + findings
        assert key is not None
        if (numbers := self._by_findings.take(key)).min() < 0:
            self._fill_missing(self._by_findings, key, plays_at, self._number)
            numbers = self._by_findings.take(key)
        return numbers

    def _number_finding(self, view: int, cards: Cards, code: int) -> int:
        numbers = self.views[view].numbers
        return numbers.setdefault(self._table.views.finding(view, cards, code), len(numbers))

    def _number(self, cards: Cards, code: int) -> int:
        found = self._identify(cards, code)
        if found not in self._numbers:
            self._numbers[found] = len(self.found)
            self.found.append(found)
        return self._numbers[found]

    def _fill_missing(
        self,
        table: Array,
        keys: Array,
        plays_at: Callable[[Array], Array],
        compute: Callable[[Cards, int], int],
    ) -> None:
        """Fill in each value that the keys miss, from the first play that needs it."""
        rows = np.flatnonzero(table.take(keys) < 0)
        missing, first = np.unique(keys[rows], return_index=True)
        card, code = self.cards.__getitem__, self.codes.__getitem__
        plays = plays_at(rows[first]).tolist()
        table[missing] = [compute(tuple(map(card, play)), sum(map(code, play))) for play in plays]
