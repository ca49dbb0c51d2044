"""The dense table: an outcome for every play of up to five cards of a deck.

An outcome is a group of plays that are sure to have the same total, so only one of them need be
scored. That holds only where a score ignores the cards' order and the held cards.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations
from math import comb
from typing import NamedTuple

import numpy as np

from cardscore_core import Amount, Card, CardscoreError
from cardscore_core.model import Cards

from .._moves.context import Context
from . import sets
from .arrays import scoring_wilds, wild_kinds
from .folds import NEEDS_PIPELINE
from .hands import Match
from .kinds import PLAIN, Kind
from .match_arrays import CHUNK, PlayMatches
from .multisets import multisets_for
from .plans import CardTable
from .scorer import Scorer
from .sets import Array

MOST_CARDS, MOST_PLAYS = 5, 9_000_000
_MOST_WITHOUT_KEY = 150_000  # Plays that only `calculate` can judge, each an outcome of its own.
_SMALL = 1 << 14


class Dense:
    """Its cards are the deck's in reverse, and larger plays come first.

    So of two plays, the later one has fewer cards or stands further left in the deck, as ties go.
    """

    def __init__(self, deck: Cards, sizes: Sequence[int]) -> None:
        self.cards = deck[::-1]
        self.sizes = tuple(sorted(sizes, reverse=True))
        counts = [comb(len(deck), size) for size in self.sizes]
        self.starts = dict(zip(self.sizes, accumulate(counts, initial=0), strict=False))
        self.outcomes: Array = np.empty(sum(counts), np.int32)
        self.examples: list[Cards] = []
        """A play of each outcome, in deck order."""
        self.hands: dict[int, str] = {}
        """The hand of each outcome that has been scored."""
        self.places_by_card: dict[Card, list[int]] = {}
        for place, card in enumerate(self.cards):
            self.places_by_card.setdefault(card, []).append(place)

    def part(self, values: Array, size: int) -> Array:
        """Of an array with a place for every play, those of one size."""
        return values[self.starts[size] : self.starts[size] + comb(len(self.cards), size)]

    def fill(self, size: int, keys: Array) -> bool:
        """Make an outcome of each distinct key, and of each play whose key is negative.

        False if there are too many of those.
        """
        unknown = np.flatnonzero(keys < 0)
        if len(unknown) > _MOST_WITHOUT_KEY:
            return False
        if len(unknown):
            keys[unknown] = keys.max() + 1 + np.arange(len(unknown))
        numbers, count = _numbered(keys)
        examples = np.empty(count, np.intp)
        examples[numbers] = np.arange(len(keys))
        np.add(numbers, len(self.examples), out=self.part(self.outcomes, size))
        for play in sets.numbered(len(self.cards), size, examples)[::-1].T.tolist():
            self.examples.append(tuple(map(self.cards.__getitem__, play)))
        return True


def _numbered(keys: Array) -> tuple[Array, int]:
    """Each key's number among the distinct keys, and how many there are."""
    if keys.max() < 1 << 24:
        present = np.zeros(int(keys.max()) + 1, bool)
        present[keys] = True
        return (np.cumsum(present, dtype=np.int32) - 1).take(keys), int(present.sum())
    distinct = np.unique(keys)
    return np.searchsorted(distinct, keys).astype(np.int32), len(distinct)


def fits(deck: Cards, sizes: Sequence[int]) -> bool:
    if not sizes or not 1 <= min(sizes) <= max(sizes) <= min(MOST_CARDS, len(deck)):
        return False
    return sum(comb(len(deck), size) for size in sizes) <= MOST_PLAYS and len(deck) < 128


def _chunks(cards: Cards, distinct: Cards, size: int) -> Iterator[tuple[slice, Array]]:
    """Every play of the cards, as columns of indexes into the distinct ones."""
    index_of = np.array([distinct.index(card) for card in cards], np.intp)
    everything = sets.members(len(cards), size)
    for start in range(0, everything.shape[1], 4 * CHUNK):
        part = slice(start, start + 4 * CHUNK)
        yield part, index_of.take(everything[:, part])


def by_multiset(dense: Dense, size: int, seen: Callable[..., object]) -> bool:
    """Fill the table with an outcome for each multiset of what is seen of the cards."""
    distinct = tuple(dict.fromkeys(dense.cards))
    multisets = multisets_for(list(map(seen, distinct)), size)
    keys = np.empty(comb(len(dense.cards), size), np.int64)
    for part, columns in _chunks(dense.cards, distinct, size):
        keys[part] = multisets.of(columns)
    return dense.fill(size, keys)


def by_strength(dense: Dense, scorer: Scorer, matches: PlayMatches) -> bool:
    """Fill the table with outcomes of equal strength: a shape, and the settling view's side."""
    table, seen = scorer.finder.table, scorer.finder.as_seen(dense.cards)
    assert table.settling_view is not None
    multisets, shapes = matches.views[table.settling_view].multisets, dict[object, int]()
    keys = np.empty(comb(len(dense.cards), matches.size), np.int64)
    base_keys: list[int] = []
    for part, columns in _chunks(seen, matches.cards, matches.size):
        numbers = matches.of(columns)
        for match in matches.found[len(base_keys) :]:
            if isinstance(match, Match) and match.shape.hand in table.settled_hands:
                base_keys.append(shapes.setdefault(match.shape, len(shapes)) * multisets.count)
            else:
                base_keys.append(-multisets.count)
        keys[part] = np.array(base_keys).take(numbers) + multisets.of(columns)
    return dense.fill(matches.size, keys)


def by_score(dense: Dense, scorer: Scorer, matches: PlayMatches, context: Context) -> bool:
    """Fill the table with outcomes of equal score: a shape, and what the scoring cards give."""
    planner, seen = scorer.planner, scorer.finder.as_seen(dense.cards)
    if planner.played.by_index or planner.held.by_index or len(wild_kinds(seen)) > 1:
        return False
    numbers = np.empty(comb(len(dense.cards), matches.size), np.int32)
    for part, columns in _chunks(seen, matches.cards, matches.size):
        numbers[part] = matches.of(columns)
    score_keys = _ScoreKeys(scorer, matches, context)
    if not score_keys.is_exact:
        return False
    keys = np.empty(len(numbers), np.int64)
    for part, columns in _chunks(seen, matches.cards, matches.size):
        starts = score_keys.starts.take(numbers[part])
        found = score_keys.base_keys.take(numbers[part])
        unknown = found < 0
        for column in columns:
            found += score_keys.weights.take(starts + column)
        found[unknown] = -1
        keys[part] = found
    return dense.fill(matches.size, keys)


class _Part(NamedTuple):
    """What one card gives to a score."""

    points: Amount = 0
    kind: Kind = PLAIN


_NO_PART = _Part()


class _ScoreKeys:
    """A play's key is its match's base key plus a weight for each card.

    The weights make a number with the points in its lowest digits, and then one digit that counts
    each other kind of card.
    """

    def __init__(self, scorer: Scorer, matches: PlayMatches, context: Context) -> None:
        self._scorer, self._matches, self._context = scorer, matches, context
        self._seen = matches.cards
        self.is_exact = True
        """False if plays with one key could still differ in score."""
        self._tables: dict[object, list[_Part]] = {}
        self._held_tables: set[CardTable] = set()
        described = [self._describe(m) if isinstance(m, Match) else None for m in matches.found]
        parts = {part for row in self._tables.values() for part in row}
        parts.update(part for found in described if found for part in found[2])
        weight_of, span = self._weigh(parts, len(described))
        shapes: dict[object, int] = {}
        table_numbers = {key: number for number, key in enumerate(self._tables)}
        base_keys, starts = [], []
        for found in described:
            shape, table, wilds = found or (None, None, ())
            wild_weight = sum(weight_of[part] for part in wilds)
            base_keys.append(
                shapes.setdefault(shape, len(shapes)) * span + wild_weight if found else -1
            )
            starts.append(table_numbers.get(table, 0) * len(self._seen))
        self.base_keys, self.starts = np.array(base_keys, np.int64), np.array(starts, np.intp)
        weights = [weight_of[part] for row in self._tables.values() for part in row]
        self.weights = np.array(weights or [0] * len(self._seen), np.int64)

    def _describe(self, match: Match) -> tuple[object, object, list[_Part]] | None:
        """The shape, the key of the cards' parts, and the parts of the wild cards."""
        scoring_mask, codes = match.scoring_mask or 0, self._matches.codes
        try:
            plan = self._scorer.planner.plan_for(match, self._context)
            key = plan.played, scoring_mask
            if key not in self._tables:
                row = [
                    self._part(plan.played, card)
                    if code & scoring_mask and not card.is_wild
                    else _NO_PART
                    for card, code in zip(self._seen, codes, strict=True)
                ]
                self._tables[key] = row
            if self.is_exact and plan.held not in self._held_tables:
                self._held_tables.add(plan.held)
                if any(self._part(plan.held, card) != _NO_PART for card in self._seen):
                    self.is_exact = False
            wilds = []
            if match.ranks:
                cards = scoring_wilds(self._scorer.finder.table, self._matches, match)
                wilds = [self._part(plan.played, card) for card in cards]
        except CardscoreError:
            return None
        return match.shape, key, wilds

    def _part(self, table: CardTable, card: Card) -> _Part:
        fold = table[card].fold
        if fold.flags & NEEDS_PIPELINE:
            self.is_exact = False
        return _Part(fold.points, table.kinds[card])

    def _weigh(self, parts: set[_Part], shapes: int) -> tuple[dict[_Part, int], int]:
        """Each part's weight, and a number above any play's sum of them."""
        size = self._matches.size
        small = {
            p: p.points if type(p.points) is int and 0 <= p.points < _SMALL else 0 for p in parts
        }
        rests = {part: part._replace(points=part.points - small[part]) for part in parts}
        kinds = list(set(rests.values()) - {_NO_PART})
        span = size * max(small.values(), default=0) + 1
        if span * (size + 1) ** len(kinds) * (shapes + 1) >= 1 << 62:
            self.is_exact, kinds = False, []
        if not all(one.kind.commutes_with(other.kind) for one, other in combinations(kinds, 2)):
            self.is_exact = False
        digit = {kind: span * (size + 1) ** place for place, kind in enumerate(kinds)}
        weights = {part: int(small[part]) + digit.get(rests[part], 0) for part in parts}
        return weights, int(span * (size + 1) ** len(kinds))
