"""Scoring many plays of one size at once, through arrays filled from the recipes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._base.errors import CardscoreError
from .._model.cards import Card
from .._model.context import Context
from .folds import ADJUSTS, NOTHING, UPSET, Fold, then
from .hands import Match
from .scorer import Scorer
from .sets import Array
from .sheets import Recipe
from .sights import CHUNK, Matches

_SMALL = 1 << 28
_INT64 = 1 << 62


class Alike(NamedTuple):
    """Rows that int64 can't score exactly, in groups that are sure to score the same."""

    rows: Array
    examples: Array
    """One row of each group."""
    groups: Array
    """The group of each of `rows`."""


class _Formula(NamedTuple):
    """A play scores `(gains * times + plus) // over`, unless it has a group to be sorted into."""

    start: int
    """Where its cards' gains begin in the table of all gains."""
    times: int = 1
    plus: int = 0
    over: int = 1
    hand: int = 0
    group: int = 0


class _Gains(NamedTuple):
    """What each card does under one set of picks: points times `unit`, and an id for all else."""

    start: int
    unit: int
    largest: int
    only_points: bool
    is_upset: bool = False


class Arrays:
    """Scores arrays of valid plays of one size, in one context."""

    def __init__(self, scorer: Scorer, matches: Matches[Match | None], context: Context) -> None:
        self._scorer, self._matches, self._context = scorer, matches, context
        self._seen = matches.cards
        self._wilds = wild_kinds(self._seen)
        self._ids: dict[object, int] = {NOTHING: 0}
        self._gain_sets: dict[object, _Gains] = {}
        self._positions = matches.size if scorer.sheets.played.by_index else 1
        self.names: list[str] = [hand.name for hand in scorer.ruleset.rules.hands]
        self._formulas = _Columns(*_Formula._fields)
        self._per_card = _Columns("gain", "other")

    def score(self, plays: Array) -> tuple[Array, Array, Alike | None]:
        """Scores and hand codes. Those of the rows in `Alike` are still to be filled in."""
        scores, matches = np.empty(len(plays), np.int64), np.empty(len(plays), np.int32)
        hands = np.empty(len(plays), np.int32)
        with self._matches.lock:
            for start in range(0, len(plays), CHUNK):
                part = slice(start, start + CHUNK)
                columns = np.ascontiguousarray(plays[part].T, np.intp)
                matches[part] = found = self._matches.of(columns)
                for match in self._matches.found[len(self._formulas) :]:
                    self._formulas.extend([self._formula(match)])
                scores[part] = self._add_up(columns, found)
                hands[part] = self._formulas["hand"].take(found)
            return scores, hands, self._alike(plays, matches, scores)

    def _per_position(self, name: str, columns: Array, matches: Array) -> list[Array]:
        table, start = self._per_card[name], self._formulas["start"].take(matches)
        step = len(self._seen) if self._positions > 1 else 0
        return [table[i * step :].take(start + column) for i, column in enumerate(columns)]

    def _add_up(self, columns: Array, matches: Array) -> Array:
        total, *others = self._per_position("gain", columns, matches)
        for gains in others:
            total += gains
        if (self._formulas["times"] != 1).any():
            total *= self._formulas["times"].take(matches)
        total += self._formulas["plus"].take(matches)
        if (self._formulas["over"] != 1).any():
            total //= self._formulas["over"].take(matches)
        return total

    def _alike(self, plays: Array, matches: Array, points: Array) -> Alike | None:
        """Group the rows by all that their scores depend on: the shape, the points and the rest."""
        if not self._formulas["group"].any():
            return None
        rows = np.flatnonzero(self._formulas["group"].take(matches))
        if not len(rows):
            return None
        others = self._per_position("other", plays[rows].T, matches[rows])
        key = self._formulas["group"].take(matches[rows])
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

    def _formula(self, match: Match | None) -> _Formula:
        try:
            formula = match and self._describe(match)
        except CardscoreError:  # It may be over a card that no play of this match holds.
            formula = None
        return formula or self._one_by_one()

    def _describe(self, match: Match) -> _Formula | None:
        scorer, hand_name = self._scorer, match.shape.hand
        recipe = scorer.sheets.recipe(match, self._context)
        if recipe.rest.flags & UPSET:
            return None
        held = scorer.with_held(NOTHING, recipe, self._context.held)
        key = recipe.played, match.picks
        if key not in self._gain_sets:
            self._gain_sets[key] = self._describe_cards(recipe, match.picks or 0)
        gains, wilds = self._gain_sets[key], self._wild_points(recipe, match)
        rest = then(then(recipe.opening, held), recipe.closing)
        if gains.is_upset or rest.flags & UPSET:
            return None
        if hand_name not in self.names:
            self.names.append(hand_name)
        hand = self.names.index(hand_name)
        if gains.only_points and wilds is not None and not rest.flags & ADJUSTS:
            top, (base, unit) = (
                rest.times + rest.plus,
                (rest.points + wilds.points).as_integer_ratio(),
            )
            whole = top * unit, top * base * gains.unit, rest.over * unit * gains.unit
            times, plus, over = (number // math.gcd(*whole) for number in whole)
            largest = max(abs(times) * (gains.largest * match.shape.size + 1) + abs(plus), over)
            if largest < _INT64:
                return _Formula(gains.start, times, plus, over, hand)
        if match.ranks and not (wilds or self._wilds_are_calm(recipe, match)):
            return None
        return _Formula(
            gains.start, hand=hand, group=self._id((match.shape, match.ranks, gains.unit))
        )

    def _wild_points(self, recipe: Recipe, match: Match) -> Fold | None:
        """What the wild cards add, if that is just points, whichever and wherever they are."""
        if not match.ranks:
            return NOTHING
        if len(self._wilds) > 1 or self._positions > 1:
            return None
        wild = next(i for i, card in enumerate(self._seen) if card.is_wild)
        total = NOTHING
        for rank in match.ranks if self._matches.codes[wild] & (match.picks or 0) else ():
            total = then(
                total,
                self._fold(recipe, self._scorer.finder.table.with_rank[self._seen[wild], rank], 0),
            )
        return total if rest_of(total) == NOTHING else None

    def _wilds_are_calm(self, recipe: Recipe, match: Match) -> bool:
        with_rank = self._scorer.finder.table.with_rank
        return not any(
            self._fold(recipe, with_rank[wild, rank], index).flags & UPSET
            for wild in self._wilds
            for rank in match.ranks
            for index in range(self._positions)
        )

    def _fold(self, recipe: Recipe, card: Card, index: int) -> Fold:
        return recipe.played[(card, index) if self._scorer.sheets.played.by_index else card].fold

    def _describe_cards(self, recipe: Recipe, picks: int) -> _Gains:
        cards = list(zip(self._seen, self._matches.codes, strict=True))
        folds = [
            self._fold(recipe, card, index) if code & picks and not card.is_wild else NOTHING
            for index in range(self._positions)
            for card, code in cards
        ]
        unit = math.lcm(*{fold.points.denominator for fold in folds})
        gains, others = [], []
        for fold in folds:
            if fold is NOTHING:
                gain = other = 0
            else:
                gain = int(fold.points * unit) if -_SMALL < fold.points * unit < _SMALL else 0
                other = self._id(rest_of(fold)._replace(points=0 if gain else fold.points))
            gains.append(gain)
            others.append(other)
        only_points = not any(others)
        for place, (card, code) in enumerate(cards * self._positions) if self._wilds else ():
            if card.is_wild:
                others[place] = self._id((self._wilds_kind(card), bool(code & picks)))
        start = self._per_card.extend(list(zip(gains, others, strict=True)))
        is_upset = any(fold.flags & UPSET for fold in folds)
        return _Gains(start, unit, max(map(abs, gains)), only_points, is_upset)

    def _wilds_kind(self, card: Card) -> Card:
        return self._scorer.finder.table.with_rank[card, None]

    def _one_by_one(self) -> _Formula:
        """A formula under which only identical plays are alike."""
        if None not in self._gain_sets:
            entries = [(0, card) for card in range(len(self._seen))] * self._positions
            self._gain_sets[None] = _Gains(self._per_card.extend(entries), 1, 0, False)
        return _Formula(self._gain_sets[None].start, group=self._id(None))

    def _id(self, thing: object) -> int:
        return self._ids.setdefault(thing, len(self._ids))


def wild_kinds(seen: Sequence[Card]) -> set[Card]:
    """The wild cards that differ in more than the rank that they are about to lose."""
    return {card.replace(rank=None) for card in seen if card.is_wild}


def rest_of(fold: Fold) -> Fold:
    """All of a card's fold, but its points, that bears on the score."""
    events = fold.events if fold.flags & ADJUSTS else ()
    if fold.plus == 0 and fold.times == fold.over and not events:
        return NOTHING
    return Fold(0, fold.times, fold.plus, fold.over, 0, 0, events)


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
