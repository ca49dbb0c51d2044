"""Scoring many plays of one size at once, through arrays filled from the plans."""

import math
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from cardscore_core import Card, CardscoreError

from .._moves.context import Context
from .folds import ADJUSTS, CHANCY, NEEDS_PIPELINE, NOTHING, Fold, then
from .hands import HandTable, Match, TiedMatch
from .kinds import PLAIN, Kind, kind_of
from .match_arrays import CHUNK, PlayMatches
from .plans import Plan
from .scorer import Scorer
from .sets import Array
from .ties import TieBreaker

_SMALL = 1 << 28
_INT64 = 1 << 62


class Alike(NamedTuple):
    """Rows that int64 can't score exactly, in groups that are sure to score the same."""

    rows: Array
    examples: Array
    """One row of each group."""
    groups: Array
    """The group of each of `rows`."""
    keys: list[tuple[int, ...]]
    """What each group is known by, in every call on the same arrays."""


class _Formula(NamedTuple):
    """A play scores `(card points * times + plus) // over`. With a `group`, it goes to `Alike`."""

    start: int
    """Where the rows of its cards begin in `Arrays._per_card`."""
    times: int = 1
    plus: int = 0
    over: int = 1
    hand: int = 0
    group: int = 0
    is_tied: int = 0


class _CardRows(NamedTuple):
    """A row for each card under one scoring mask: points times `unit`, and an id for all else."""

    start: int
    unit: int
    largest: int
    only_points: bool
    needs_pipeline: bool = False


class Arrays:
    """Scores arrays of valid plays of one size, in one context."""

    def __init__(self, scorer: Scorer, matches: PlayMatches, context: Context) -> None:
        self._scorer, self._matches, self._context = scorer, matches, context
        self._seen = matches.cards
        self._wilds = wild_kinds(self._seen)
        self._ties = TieBreaker(scorer.ruleset, scorer.finder.table, matches)
        self._stride = len(self._seen) + 1
        """Each card has a row, and one more stands for a card that loses a tie."""
        self._ids: dict[object, int] = {(PLAIN, 0): 0}
        self._card_rows: dict[object, _CardRows] = {}
        self._positions = matches.size if scorer.planner.played.by_index else 1
        self.names: list[str] = [hand.name for hand in scorer.ruleset.rules.hands]
        self._formulas = _Columns(*_Formula._fields)
        self._per_card = _Columns("points", "other")
        self.values: dict[Hashable, Any] = {}
        """A place for what a caller has worked out for the groups of `Alike`."""

    def score(
        self, plays: Array, distinct_of: Array | None, in_any_order: bool
    ) -> tuple[Array, Array, Alike | None]:
        """Scores and hand codes. Those of the rows in `Alike` are still to be filled in.

        Where a deck repeats cards, `distinct_of` has each card's index in `Matches.cards`.
        With `in_any_order`, plays that differ only in their order are alike.
        """
        scores, matches = np.empty(len(plays), np.int64), np.empty(len(plays), np.int32)
        hands = np.empty(len(plays), np.int32)
        with self._matches.lock:
            for start in range(0, len(plays), CHUNK):
                part = slice(start, start + CHUNK)
                columns = _columns_of(plays[part], distinct_of)
                columns, found = self._untied(columns, self._matches.of(columns), in_any_order)
                matches[part], scores[part] = found, self._add_up(columns, found)
                hands[part] = self._formulas["hand"].take(found)
            return scores, hands, self._alike(plays, distinct_of, matches, scores, in_any_order)

    def _untied(self, columns: Array, matches: Array, in_any_order: bool) -> tuple[Array, Array]:
        """The plays without the cards that lose a tie, and with no match where none can be told."""
        self._catch_up()
        if not self._formulas["is_tied"].any():
            return columns, matches
        rows = np.flatnonzero(self._formulas["is_tied"].take(matches))
        scores, is_open = self._ties.scoring(columns[:, rows], matches[rows], in_any_order)
        columns, matches = columns.copy(), matches.copy()
        columns[:, rows] = np.where(scores | is_open, columns[:, rows], len(self._seen))
        matches[rows[is_open]] = self._matches.number_of(None)
        self._catch_up()
        return columns, matches

    def _catch_up(self) -> None:
        for match in self._matches.found[len(self._formulas) :]:
            self._formulas.extend([self._formula(match)])

    def _per_position(self, name: str, columns: Array, matches: Array) -> list[Array]:
        table, start = self._per_card[name], self._formulas["start"].take(matches)
        stride = self._stride if self._positions > 1 else 0
        return [table[i * stride :].take(start + column) for i, column in enumerate(columns)]

    def _add_up(self, columns: Array, matches: Array) -> Array:
        scores, *others = self._per_position("points", columns, matches)
        for points in others:
            scores += points
        if (self._formulas["times"] != 1).any():
            scores *= self._formulas["times"].take(matches)
        scores += self._formulas["plus"].take(matches)
        if (self._formulas["over"] != 1).any():
            scores //= self._formulas["over"].take(matches)
        return scores

    def _alike(
        self,
        plays: Array,
        distinct_of: Array | None,
        matches: Array,
        points: Array,
        in_any_order: bool,
    ) -> Alike | None:
        """Group the rows by all that their scores depend on: shape, points and other effects."""
        if not self._formulas["group"].any():
            return None
        rows = np.flatnonzero(self._formulas["group"].take(matches))
        if not len(rows):
            return None
        cards, _ = self._untied(_columns_of(plays[rows], distinct_of), matches[rows], in_any_order)
        others = self._per_position("other", cards, matches[rows])
        if in_any_order:
            _sort_across(others)
        columns = [self._formulas["group"].take(matches[rows]), points[rows], *others]
        key = columns[0]
        for column in columns[1:]:
            low = column.min()
            span = int(column.max() - low) + 1
            if (int(key.max()) + 1) * span >= _INT64:
                key = np.unique(key, return_inverse=True)[1]
            key = key * span + (column - low)
        distinct, groups = np.unique(key, return_inverse=True)
        firsts = np.empty(len(distinct), np.intp)
        firsts[groups[::-1]] = np.arange(len(rows))[::-1]
        keys = zip(*(column.take(firsts).tolist() for column in columns), strict=True)
        return Alike(rows, rows.take(firsts), groups, list(keys))

    def _formula(self, found: Match | TiedMatch | None) -> _Formula:
        match = found.match if isinstance(found, TiedMatch) else found
        try:
            formula = self._describe(match) if match else None
        except CardscoreError:  # The card at fault may be in none of the plays.
            formula = None
        if formula is None:
            return self._one_by_one()
        return formula if match is found else formula._replace(is_tied=1)

    def _describe(self, match: Match) -> _Formula | None:
        scorer, hand_name = self._scorer, match.shape.hand
        plan = scorer.planner.plan_for(match, self._context)
        if plan.without_cards.flags & NEEDS_PIPELINE:
            return None
        held = scorer.with_held(NOTHING, plan, self._context.held)
        key = plan.played, match.scoring_mask
        if key not in self._card_rows:
            self._card_rows[key] = self._describe_cards(plan, match.scoring_mask or 0)
        cards, wilds = self._card_rows[key], self._wild_points(plan, match)
        without_cards = then(then(plan.before_cards, held), plan.after_cards)
        if cards.needs_pipeline or without_cards.flags & NEEDS_PIPELINE:
            return None
        if hand_name not in self.names:
            self.names.append(hand_name)
        hand = self.names.index(hand_name)
        if cards.only_points and wilds is not None and not without_cards.flags & (ADJUSTS | CHANCY):
            top = without_cards.times + without_cards.plus
            base, unit = (without_cards.points + wilds.points).as_integer_ratio()
            whole = top * unit, top * base * cards.unit, without_cards.over * unit * cards.unit
            times, plus, over = (number // math.gcd(*whole) for number in whole)
            largest = max(abs(times) * (cards.largest * match.shape.size + 1) + abs(plus), over)
            if largest < _INT64:
                return _Formula(cards.start, times, plus, over, hand)
        if match.ranks and not wilds and self._wilds_need_pipeline(plan, match):
            return None
        return _Formula(
            cards.start, hand=hand, group=self._id((match.shape, match.ranks, cards.unit))
        )

    def _wild_points(self, plan: Plan, match: Match) -> Fold | None:
        """What the wild cards add, if that is just points, whichever and wherever they are."""
        if not match.ranks:
            return NOTHING
        if len(self._wilds) > 1 or self._positions > 1:
            return None
        fold = NOTHING
        for card in scoring_wilds(self._scorer.finder.table, self._matches, match):
            fold = then(fold, self._fold(plan, card, 0))
        return fold if kind_of(fold) == PLAIN and not fold.flags & CHANCY else None

    def _wilds_need_pipeline(self, plan: Plan, match: Match) -> bool:
        with_rank = self._scorer.finder.table.with_rank
        return any(
            self._fold(plan, with_rank[wild, rank], index).flags & NEEDS_PIPELINE
            for wild in self._wilds
            for rank in match.ranks
            for index in range(self._positions)
        )

    def _fold(self, plan: Plan, card: Card, index: int) -> Fold:
        return plan.played[(card, index) if self._scorer.planner.played.by_index else card].fold

    def _kind(self, plan: Plan, card: Card, index: int) -> Kind:
        return plan.played.kinds[(card, index) if self._scorer.planner.played.by_index else card]

    def _describe_cards(self, plan: Plan, scoring_mask: int) -> _CardRows:
        cards = list(zip(self._seen, self._matches.codes, strict=True))
        folds = [
            self._fold(plan, card, index) if code & scoring_mask and not card.is_wild else NOTHING
            for index in range(self._positions)
            for card, code in cards
        ]
        unit = math.lcm(*{fold.points.denominator for fold in folds})
        points, others = [], []
        for place, fold in enumerate(folds):
            if fold is NOTHING:
                scaled = other = 0
            else:
                scaled = int(fold.points * unit) if -_SMALL < fold.points * unit < _SMALL else 0
                does = self._kind(plan, self._seen[place % len(cards)], place // len(cards))
                other = self._id((does, 0 if scaled else fold.points))
            points.append(scaled)
            others.append(other)
        only_points = not any(others)
        for place, (card, code) in enumerate(cards * self._positions) if self._wilds else ():
            if card.is_wild:
                kind = self._scorer.finder.table.with_rank[card, None]
                others[place] = self._id((kind, bool(code & scoring_mask)))
        start = self._add_card_rows(list(zip(points, others, strict=True)))
        needs_pipeline = any(fold.flags & NEEDS_PIPELINE for fold in folds)
        return _CardRows(start, unit, max(map(abs, points)), only_points, needs_pipeline)

    def _add_card_rows(self, rows: list[tuple[int, int]]) -> int:
        """Add a row for each card at each position, and return where they begin."""
        start, count = len(self._per_card), len(self._seen)
        for first in range(0, len(rows), count):
            self._per_card.extend([*rows[first : first + count], (0, 0)])
        return start

    def _one_by_one(self) -> _Formula:
        """A formula under which only identical plays are alike."""
        if None not in self._card_rows:
            entries = [(0, card) for card in range(len(self._seen))] * self._positions
            self._card_rows[None] = _CardRows(self._add_card_rows(entries), 1, 0, False)
        return _Formula(self._card_rows[None].start, group=self._id(None))

    def _id(self, thing: object) -> int:
        return self._ids.setdefault(thing, len(self._ids))


def _sort_across(columns: list[Array]) -> None:
    """Sort each row of some columns. For so few, this is many times quicker than `np.sort`."""
    for end in reversed(range(len(columns))):
        for place in range(end):
            pair = columns[place : place + 2]
            columns[place : place + 2] = np.minimum(*pair), np.maximum(*pair)


def _columns_of(plays: Array, distinct_of: Array | None) -> Array:
    columns = np.ascontiguousarray(plays.T, np.intp)
    return columns if distinct_of is None else distinct_of.take(columns)


def wild_kinds(seen: Sequence[Card]) -> set[Card]:
    """The wild cards that differ in more than the rank that they are about to lose."""
    return {card.replace(rank=None) for card in seen if card.is_wild}


def scoring_wilds(table: HandTable, matches: PlayMatches, match: Match) -> list[Card]:
    """The wild cards that score, with the ranks that they take. The deck has one kind of them."""
    wild = next(i for i, card in enumerate(matches.cards) if card.is_wild)
    if not matches.codes[wild] & (match.scoring_mask or 0):
        return []
    return [table.with_rank[matches.cards[wild], rank] for rank in match.ranks]


class _Columns:
    """Rows of ints that are added one by one, and read as arrays."""

    def __init__(self, *names: str) -> None:
        self._arrays = {name: np.empty(0, np.int64) for name in names}
        self._pending: list[tuple[int, ...]] = []
        self._length = 0

    def __len__(self) -> int:
        return self._length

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
