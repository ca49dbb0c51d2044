"""The search for the best play of a deal: one interface, and a strategy for each kind of ruleset.

All but `ByEstimate` give the same answers, so `search_for` may choose among them by their cost.
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from math import comb

import numpy as np

from ..._model.cards import Cards
from ..._tables.bulk import REFUSED, Array, Batch, Total, each
from .by_rank import showdown_points
from .candidates import Candidate, all_positions, allowed, best_candidate, rest_of, worth_by_rank
from .ranked import Ranked, best_in_hands
from .setting import Setting

MOST_FOR_TABLE = 14  # Cards in a deal.
# From so many plays on, filling the dense table is quicker than scoring them otherwise.
TABLE_BEATS_ARRAYS, TABLE_BEATS_ONE_BY_ONE = 10_000_000, 300_000
_AT_ONCE = 200_000  # Plays at a time, which bounds the memory however large a deal is.


@dataclass(frozen=True)
class Search:
    """For plays of these sizes, out of deals of `count` cards of a deck."""

    setting: Setting
    deck: Cards
    count: int
    sizes: tuple[int, ...]

    @property
    def plays(self) -> int:
        """How many one deal has."""
        return sum(comb(self.count, size) for size in self.sizes)

    def best(self, deals: Array, first: int = 0) -> Batch:
        """The best play of each row of indexes into the deck. `first` numbers the first row."""
        raise NotImplementedError

    @property
    def is_by_rank(self) -> bool:
        """Then, as in a showdown, a play has as many cards as it can, and the strongest is best."""
        return self.setting.engine.rules.compare_by == "rank"

    def table(self) -> Ranked | None:
        if self.is_by_rank:
            return Ranked.by_rank(self.setting, self.deck, max(self.sizes))
        return Ranked.of(self.setting, self.deck, self.sizes)

    def has_points(self) -> bool:
        """Whether the rules go by rank, and `points` can measure it."""
        size = max(self.sizes)
        return self.is_by_rank and showdown_points(self.setting, self.deck, size) is not None

    def points(self, deals: Array) -> Array:
        """The `showdown_points` of the strongest play of each row."""
        cards, size = len(self.deck), max(self.sizes)
        points = showdown_points(self.setting, self.deck, size)
        assert points is not None
        return best_in_hands(points, cards, size, cards - 1 - deals)


class OneByOne(Search):
    """Scores every play of every deal. It serves any ruleset."""

    def best(self, deals: Array, first: int = 0) -> Batch:
        return each(enumerate(deals.tolist(), first), lambda row: self.best_of_one(*row))

    def best_of_one(self, number: int, indexes: Sequence[int]) -> Total:
        dealt = tuple([self.deck[index] for index in indexes])
        choose = _strongest if self.is_by_rank else best_candidate
        best = choose(self.setting.for_choosing, dealt, self.sizes)
        if self.setting.context.luck != "roll":
            return best.total
        return self.setting.rolling(number).total(best.total.cards, rest_of(dealt, best.positions))


def _strongest(setting: Setting, dealt: Cards, sizes: Sequence[int]) -> Candidate:
    for size in sorted(sizes, reverse=True):
        if plays := allowed(setting, dealt, all_positions(len(dealt), [size])):
            return max(plays, key=lambda play: worth_by_rank(setting, dealt, play))
    return best_candidate(setting, dealt, sizes)  # This raises, and says why no play is allowed.


class ByArrays(Search):
    """Scores the plays of many deals at once. No hook may look at the whole play or held cards."""

    def best(self, deals: Array, first: int = 0) -> Batch:
        step = max(_AT_ONCE // self.plays, 1)
        names: list[str] = []
        parts = [self._best_of(deals[n : n + step], names) for n in range(0, len(deals), step)]
        scores, hands = (np.concatenate(column) for column in zip(*parts, strict=True))
        return Batch(scores, hands, names)

    def _best_of(self, deals: Array, names: list[str]) -> tuple[Array, Array]:
        scores, hands = [], []
        for size in self.sizes:
            plays = deals[:, _subsets(self.count, size)].reshape(-1, size)
            batch = self.setting.bulk.score(self.deck, plays)
            scores.append(batch.scores.reshape(len(deals), -1))
            hands.append(batch.renamed(names).reshape(len(deals), -1))
        if self.plays == 1:
            return scores[0][:, 0], hands[0][:, 0]
        score, hand = np.hstack(scores), np.hstack(hands)
        worths = -score if self.setting.engine.rules.lowest_wins else score.copy()
        worths[hand == REFUSED] = worths.min() - 1
        best = np.arange(len(deals)), worths.argmax(axis=1)
        return score[best], hand[best]


class ByTable(Search):
    """Looks plays up in the dense table. A score must ignore the cards' order and held cards."""

    @property
    def ranked(self) -> Ranked:
        ranked = self.table()
        assert ranked is not None
        return ranked

    def best(self, deals: Array, first: int = 0) -> Batch:
        return self.ranked.best_of(deals)


def search_for(
    setting: Setting, deck: Cards, count: int, sizes: Sequence[int], deals: int = 0
) -> Search:
    """The quickest exact search for so many deals."""
    bulk, fields = setting.bulk, (setting, deck, count, tuple(sizes))
    needs_held = min(sizes) < count and bulk.looks_at_held
    needs_strengths = min(sizes) < count and setting.engine.rules.compare_by == "rank"
    scores_suffice = not needs_held and not needs_strengths
    has_arrays = scores_suffice and all(bulk.has_arrays(deck, size) for size in sizes)
    search = ByArrays(*fields) if has_arrays else OneByOne(*fields)
    repays = deals * search.plays > (TABLE_BEATS_ARRAYS if has_arrays else TABLE_BEATS_ONE_BY_ONE)
    if repays and count <= MOST_FOR_TABLE and search.table():
        return ByTable(*fields)
    return search


def for_many(search: Search, deals: int) -> Search:
    """`search_for`, once it is known how many deals there will be."""
    return search_for(search.setting, search.deck, search.count, search.sizes, deals)


@functools.lru_cache(maxsize=8)
def _subsets(count: int, size: int) -> Array:
    members = chain.from_iterable(combinations(range(count), size))
    return np.fromiter(members, np.int16).reshape(-1, size)
