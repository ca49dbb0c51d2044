"""The engine's tables as numpy arrays, filled from those tables as plays call for them."""

import math
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._base.errors import CardscoreError
from .._model.cards import Card
from ..analysis._context import Context
from .finder import Match
from .folds import NOTHING, Fold, then
from .rows import Line

Array: TypeAlias = NDArray[Any]

_CHUNK = 1 << 14  # Rows at a time, so that the working arrays stay in the processor's cache.
_LARGEST_TABLE = 1 << 24
_SMALL = 1 << 28
_INT64 = 1 << 62


class Alike(NamedTuple):
    """Rows that int64 can't score exactly, in groups that are sure to score the same."""

    rows: Array
    examples: Array
    """One row of each group."""
    groups: Array
    """The group of each of `rows`."""


class _Cards(NamedTuple):
    """What each card does in one line: its points times `unit`, and an id for anything else."""

    start: int
    unit: int
    largest: int
    only_points: bool


def fits(context: Context, deck: Sequence[Card], size: int) -> bool:
    """Whether the arrays for plays of this size would be of a sensible size."""
    tables = context.engine._tables
    codes = [tables.code_of(card) for card in set(deck)]
    kinds = [len({code & mask for code in codes}) for mask, _ in tables.finder.sights]
    sights = [math.comb(count + size - 1, size) for count in kinds]
    largest = max(math.prod(sights), max(*sights, len(codes)) * len(codes))
    return size > 0 and largest <= _LARGEST_TABLE and max(sights) * size <= 1 << 20


class Vector:
    """Scores arrays of valid plays of one size, in one context."""

    def __init__(self, context: Context, deck: Sequence[Card], size: int) -> None:
        self._tables, self._size = context.engine._tables, size
        self._held, self._history = context.held, context.history
        self._situation = context.situation
        self._lock = threading.Lock()
        places = {card: place for place, card in enumerate(dict.fromkeys(deck))}
        self._cards = list(places)
        self._card_of = np.array([places[c] for c in deck]) if len(places) < len(deck) else None
        self._codes = [self._tables.code_of(card) for card in self._cards]
        self._sights = [
            _Sights([code & mask for code in self._codes], size)
            for mask, _ in self._tables.finder.sights
        ]
        self._line_of = np.full(math.prod(len(s.classes) for s in self._sights), -1, np.int32)
        self._line_ids: dict[Match | None, int] = {}
        self._ids: dict[object, int] = {NOTHING: 0}
        self._card_sets: dict[object, _Cards] = {}
        self._positions = size if self._tables.rows.played_by_index else 1
        self.names: list[str] = [hand.name for hand in context.engine.rules.hands]
        # A line scores (points * times + plus) // over, unless it has a group to be sorted into.
        self._lines = _Columns("start", "times", "plus", "over", "hand", "group")
        self._per_card = _Columns("gain", "other")

    def score(self, plays: Array) -> tuple[Array, Array, Alike | None]:
        """Scores and hand codes. Those of the rows in `Alike` are still to be filled in."""
        scores, lines = np.empty(len(plays), np.int64), np.empty(len(plays), np.int32)
        hands = np.empty(len(plays), np.int32)
        with self._lock:
            for start in range(0, len(plays), _CHUNK):
                part = slice(start, start + _CHUNK)
                columns = self._columns(plays[part])
                lines[part] = found = self._find_lines(columns)
                scores[part] = self._add_up(columns, found)
                hands[part] = self._lines["hand"].take(found)
            return scores, hands, self._alike(plays, lines, scores)

    def _columns(self, plays: Array) -> Array:
        columns = np.ascontiguousarray(plays.T, np.intp)
        return columns if self._card_of is None else self._card_of.take(columns)

    def _find_lines(self, columns: Array) -> Array:
        opening = columns[0] * len(self._cards) + columns[1] if self._size > 1 else columns[0]
        key = None
        for number, sights in reversed(list(enumerate(self._sights))):
            paths = sights.paths(opening, columns[2:])
            if (classes := sights.class_of_path.take(paths)).min() < 0:
                classify = partial(self._classify, number)
                self._learn(sights.classes, sights.last_step.take(paths), columns, classify)
                sights.class_of_path = sights.classes.take(sights.last_step)
                classes = sights.class_of_path.take(paths)
            key = classes if key is None else key * len(sights.classes) + classes
        assert key is not None
        if (lines := self._line_of.take(key)).min() < 0:
            self._learn(self._line_of, key, columns, self._line_id)
            lines = self._line_of.take(key)
        return lines.astype(np.intp)

    def _classify(self, number: int, cards: tuple[Card, ...], code: int) -> int:
        ids = self._sights[number].ids
        return ids.setdefault(self._tables.finder.finding(number, cards, code), len(ids))

    def _learn(
        self, table: Array, keys: Array, columns: Array, learn: Callable[[Any, int], int]
    ) -> None:
        """Fill in each value that the keys miss, from the first play that needs it."""
        rows = np.flatnonzero(table.take(keys) < 0)
        missing, first = np.unique(keys[rows], return_index=True)
        card, code = self._cards.__getitem__, self._codes.__getitem__
        plays = columns.T[rows[first]].tolist()
        table[missing] = [learn(tuple(map(card, play)), sum(map(code, play))) for play in plays]

    def _per_position(self, name: str, columns: Array, lines: Array) -> list[Array]:
        table, start = self._per_card[name], self._lines["start"].take(lines)
        step = len(self._cards) * (self._positions > 1)
        return [table[i * step :].take(start + column) for i, column in enumerate(columns)]

    def _add_up(self, columns: Array, lines: Array) -> Array:
        total, *others = self._per_position("gain", columns, lines)
        for gains in others:
            total += gains
        if (self._lines["times"] != 1).any():
            total *= self._lines["times"].take(lines)
        total += self._lines["plus"].take(lines)
        if (self._lines["over"] != 1).any():
            total //= self._lines["over"].take(lines)
        return total

    def _alike(self, plays: Array, lines: Array, points: Array) -> Alike | None:
        """Group the rows by all that their scores depend on: the row, the points and the rest."""
        if not self._lines["group"].any():
            return None
        rows = np.flatnonzero(self._lines["group"].take(lines))
        if not len(rows):
            return None
        others = self._per_position("other", self._columns(plays[rows]), lines[rows])
        key = self._lines["group"].take(lines[rows])
        for column in (points[rows], *others):
            low = column.min()
            span = int(column.max() - low) + 1
            if (int(key.max()) + 1) * span >= _INT64:
                key = np.unique(key, return_inverse=True)[1]
            key = key * span + (column - low)
        distinct, groups = np.unique(key, return_inverse=True)
        examples = np.empty(len(distinct), np.intp)
        examples[groups[::-1]] = rows[::-1]
        return Alike(rows, examples, groups)

    def _line_id(self, cards: tuple[Card, ...], code: int) -> int:
        match = self._tables.finder.find(cards, code)
        if match not in self._line_ids:
            try:
                line = match and self._describe(match)
            except CardscoreError:  # It may be over a card that no play of this line holds.
                line = None
            self._lines.append(line or self._one_by_one())
            self._line_ids[match] = len(self._line_ids)
        return self._line_ids[match]

    def _describe(self, match: Match) -> tuple[int, ...]:
        line = self._situation.lines[self._tables.key(match, match.case.hand, self._history)]
        if line.gains not in self._card_sets:
            self._card_sets[line.gains] = self._describe_cards(line, match.picks)
        cards = self._card_sets[line.gains]
        if line.hand not in self.names:
            self.names.append(line.hand)
        hand = self.names.index(line.hand)
        points, times, plus, over, _, _ = then(line.opening, self._tables.closing(line, self._held))
        top, (base, unit) = times + plus, points.as_integer_ratio()
        formula = top * unit, top * base * cards.unit, over * unit * cards.unit
        times, plus, over = (number // math.gcd(*formula) for number in formula)
        largest = max(abs(times) * (cards.largest * self._size + 1) + abs(plus), over)
        if cards.only_points and largest < _INT64:
            return cards.start, times, plus, over, hand, 0
        return cards.start, 1, 0, 1, hand, self._id((line.row, cards.unit))

    def _describe_cards(self, line: Line, picks: int) -> _Cards:
        by_index = self._tables.rows.played_by_index
        folds: list[Fold] = [
            line.row.played[(card, index) if by_index else card][0] if code & picks else NOTHING
            for index in range(self._positions)
            for card, code in zip(self._cards, self._codes, strict=True)
        ]
        unit = math.lcm(*{fold[0].denominator for fold in folds})
        entries = []
        for points, times, plus, over, _, _ in folds:
            gain = int(points * unit) if -_SMALL < points * unit < _SMALL else 0
            rest = (0 if gain else points, times, plus, over, 0, ())
            entries.append((gain, self._id(rest)))
        start = self._per_card.extend(entries)
        gains, others = zip(*entries, strict=True)
        return _Cards(start, unit, max(map(abs, gains)), not any(others))

    def _one_by_one(self) -> tuple[int, ...]:
        """A line in which only identical plays are alike."""
        if None not in self._card_sets:
            entries = [(0, card) for card in range(len(self._cards))] * self._positions
            self._card_sets[None] = _Cards(self._per_card.extend(entries), 1, 0, False)
        return self._card_sets[None].start, 1, 0, 1, 0, self._id(None)

    def _id(self, thing: object) -> int:
        return self._ids.setdefault(thing, len(self._ids))


class _Sights:
    """Numbers what one view sees of a play, by stepping through one table for each card."""

    def __init__(self, counters: list[int], size: int) -> None:
        kinds = {counter: kind for kind, counter in enumerate(dict.fromkeys(counters))}
        kind_of = [kinds[counter] for counter in counters]
        steps, sights = [], {0: 0}
        for _ in range(size):
            so_far, sights = sights, {}
            step = [[sights.setdefault(s + k, len(sights)) for k in kinds] for s in so_far]
            steps.append(np.array(step)[:, kind_of])
        # One table takes the first two cards at once.
        steps[:2] = [steps[1][steps[0][0]] if size > 1 else steps[0]]
        self._steps = [(step * len(counters)).ravel() for step in steps[:-1]]
        self.last_step = steps[-1].ravel()
        self.classes = np.full(len(sights), -1, np.int32)
        """For each sight, the id of the view's finding."""
        self.class_of_path = self.classes.take(self.last_step)
        self.ids: dict[object, int] = {}

    def paths(self, opening: Array, others: Array) -> Array:
        """Each play's place in `last_step`."""
        path = opening
        for step, column in zip(self._steps, others, strict=True):
            path = step.take(path)
            path += column
        return path


class _Columns:
    """Rows of ints that are added one by one, and read as arrays."""

    def __init__(self, *names: str) -> None:
        self._arrays = {name: np.empty(0, np.int64) for name in names}
        self._pending: list[tuple[int, ...]] = []
        self._length = 0

    def append(self, row: tuple[int, ...]) -> None:
        self.extend([row])

    def extend(self, rows: Sequence[tuple[int, ...]]) -> int:
        """Add rows, and return the position of the first."""
        self._pending += rows
        self._length += len(rows)
        return self._length - len(rows)

    def __getitem__(self, name: str) -> Array:
        if self._pending:
            added = zip(self._arrays.items(), np.array(self._pending, np.int64).T, strict=True)
            self._arrays = {key: np.concatenate([old, new]) for (key, old), new in added}
            self._pending = []
        return self._arrays[name]
