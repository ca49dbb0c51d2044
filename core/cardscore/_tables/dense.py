"""The dense table: an outcome for every play of up to five cards of a deck.

The plays of an outcome are sure to have the same total, so scoring one of them gives a value for
all. That holds only where a score ignores the cards' order and the held cards.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations
from math import comb

import numpy as np

from .._base.errors import CardscoreError
from .._model.cards import Card, Cards
from .._model.context import Context
from . import sets
from .arrays import rest_of, wild_kinds
from .folds import NOTHING, UPSET, Fold, then
from .hands import Match
from .scorer import Scorer
from .sets import Array
from .sheets import CardTable
from .sights import CHUNK, Matches, sights_for

MOST_CARDS, MOST_PLAYS = 5, 9_000_000
_MOST_SINGLED_OUT = 150_000  # Plays that only `calculate` can judge, each an outcome of its own.
_POINTS = 1 << 14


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
        if len(unknown) > _MOST_SINGLED_OUT:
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


def by_sight(dense: Dense, size: int, seen: Callable[..., object]) -> bool:
    """Fill the table with an outcome for each multiset of what is seen of the cards."""
    distinct = tuple(dict.fromkeys(dense.cards))
    sights = sights_for(list(map(seen, distinct)), size)
    keys = np.empty(comb(len(dense.cards), size), np.int64)
    for part, columns in _chunks(dense.cards, distinct, size):
        keys[part] = sights.of(columns)
    return dense.fill(size, keys)


def by_strength(dense: Dense, scorer: Scorer, matches: Matches[Match | None]) -> bool:
    """Fill the table with outcomes of equal strength: a shape, and what the settler sees."""
    table, seen = scorer.finder.table, scorer.finder.as_seen(dense.cards)
    assert table.settler is not None
    sights, shapes = matches.views[table.settler].sights, dict[object, int]()
    keys = np.empty(comb(len(dense.cards), matches.size), np.int64)
    firsts: list[int] = []
    for part, columns in _chunks(seen, matches.cards, matches.size):
        numbers = matches.of(columns)
        for match in matches.found[len(firsts) :]:
            if match and match.shape.hand in table.settled:
                firsts.append(shapes.setdefault(match.shape, len(shapes)) * sights.count)
            else:
                firsts.append(-sights.count)
        keys[part] = np.array(firsts).take(numbers) + sights.of(columns)
    return dense.fill(matches.size, keys)


def by_score(
    dense: Dense, scorer: Scorer, matches: Matches[Match | None], context: Context
) -> bool:
    """Fill the table with outcomes of equal score: a shape, and what the scoring cards give."""
    sheets, seen = scorer.sheets, scorer.finder.as_seen(dense.cards)
    if sheets.played.by_index or sheets.held.by_index or len(wild_kinds(seen)) > 1:
        return False
    numbers = np.empty(comb(len(dense.cards), matches.size), np.int32)
    for part, columns in _chunks(seen, matches.cards, matches.size):
        numbers[part] = matches.of(columns)
    keyer = _ScoreKeys(scorer, matches, context)
    if not keyer.is_exact:
        return False
    keys = np.empty(len(numbers), np.int64)
    for part, columns in _chunks(seen, matches.cards, matches.size):
        starts = keyer.starts.take(numbers[part])
        found = keyer.firsts.take(numbers[part])
        unknown = found < 0
        for column in columns:
            found += keyer.weights.take(starts + column)
        found[unknown] = -1
        keys[part] = found
    return dense.fill(matches.size, keys)


class _ScoreKeys:
    """A play's key is its match's first key plus a weight for each card.

    The weights make a number with the points in its lowest digits, and then one digit that counts
    each other kind of fold.
    """

    def __init__(self, scorer: Scorer, matches: Matches[Match | None], context: Context) -> None:
        self._scorer, self._matches, self._context = scorer, matches, context
        self._seen = matches.cards
        self.is_exact = True
        """False if plays with one key could still differ in score."""
        self._tables: dict[object, list[Fold]] = {}
        self._held_tables: set[CardTable] = set()
        described = [self._describe(match) if match else None for match in matches.found]
        folds = {fold for row in self._tables.values() for fold in row}
        folds.update(fold for found in described if found for fold in found[2])
        weight_of, span = self._weigh(folds, len(described))
        shapes: dict[object, int] = {}
        table_numbers = {key: number for number, key in enumerate(self._tables)}
        firsts, starts = [], []
        for found in described:
            shape, table, wilds = found or (None, None, ())
            wild_weight = sum(weight_of[fold] for fold in wilds)
            firsts.append(
                shapes.setdefault(shape, len(shapes)) * span + wild_weight if found else -1
            )
            starts.append(table_numbers.get(table, 0) * len(self._seen))
        self.firsts, self.starts = np.array(firsts, np.int64), np.array(starts, np.intp)
        weights = [weight_of[fold] for row in self._tables.values() for fold in row]
        self.weights = np.array(weights or [0] * len(self._seen), np.int64)

    def _describe(self, match: Match) -> tuple[object, object, list[Fold]] | None:
        """The shape, the key of the cards' folds, and the folds of the wild cards."""
        picks, codes, finder = match.picks or 0, self._matches.codes, self._scorer.finder
        try:
            recipe = self._scorer.sheets.recipe(match, self._context)
            key = recipe.played, picks
            if key not in self._tables:
                row = [
                    self._fold(recipe.played, card)
                    if code & picks and not card.is_wild
                    else NOTHING
                    for card, code in zip(self._seen, codes, strict=True)
                ]
                self._tables[key] = row
            if self.is_exact and recipe.held not in self._held_tables:
                self._held_tables.add(recipe.held)
                folds = [recipe.held[card].fold for card in self._seen]
                if any(self._essence(fold) != NOTHING for fold in folds):
                    self.is_exact = False
            wilds = []
            if match.ranks:
                wild = next(i for i, card in enumerate(self._seen) if card.is_wild)
                ranks = match.ranks if codes[wild] & picks else ()
                wilds = [
                    self._fold(recipe.played, finder.table.with_rank[self._seen[wild], r])
                    for r in ranks
                ]
        except CardscoreError:
            return None
        return match.shape, key, wilds

    def _fold(self, table: CardTable, card: Card) -> Fold:
        return self._essence(table[card].fold)

    def _essence(self, fold: Fold) -> Fold:
        if fold.flags & UPSET:
            self.is_exact = False
        rest = rest_of(fold)
        return rest._replace(points=fold.points) if fold.points else rest

    def _weigh(self, folds: set[Fold], shapes: int) -> tuple[dict[Fold, int], int]:
        """Each fold's weight, and a number above any play's sum of them."""
        size = self._matches.size
        small = {
            f: f.points if type(f.points) is int and 0 <= f.points < _POINTS else 0 for f in folds
        }
        rests = {fold: fold._replace(points=fold.points - small[fold]) for fold in folds}
        kinds = list(set(rests.values()) - {NOTHING})
        span = size * max(small.values(), default=0) + 1
        if span * (size + 1) ** len(kinds) * (shapes + 1) >= 1 << 62:
            self.is_exact, kinds = False, []
        for one, other in combinations(kinds, 2):
            if then(one, other)[:4] != then(other, one)[:4]:
                self.is_exact = False
        digit = {kind: span * (size + 1) ** place for place, kind in enumerate(kinds)}
        weights = {fold: int(small[fold]) + digit.get(rests[fold], 0) for fold in folds}
        return weights, int(span * (size + 1) ** len(kinds))
