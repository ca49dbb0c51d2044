"""The best play of many deals, by the quickest way that the ruleset allows."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from math import comb

import numpy as np

from ..._model.cards import Cards
from ..._tables.bulk import REFUSED, Array, Batch, Total, each
from .candidates import best_option, rest_of
from .ranked import Ranked
from .setting import Setting

_SLAB = 200_000  # Plays at a time, which bounds the memory however large a deal is.
_MOST_FOR_DENSE = 14  # Cards in a deal.


@dataclass(frozen=True)
class Deals:
    setting: Setting
    deck: Cards
    count: int
    """The cards in a deal."""
    sizes: tuple[int, ...]
    wants_dense: bool = False
    """Whether there will be enough deals to pay for filling the dense table."""

    @property
    def plays(self) -> int:
        return sum(comb(self.count, size) for size in self.sizes)

    def ranked(self) -> Ranked | None:
        if not self.wants_dense or self.count > _MOST_FOR_DENSE:
            return None
        return Ranked.of(self.setting, self.deck, self.sizes)

    def has_arrays(self) -> bool:
        bulk = self.setting.bulk
        has_held = min(self.sizes) < self.count
        if has_held and bulk.looks_at_held:
            return False
        return all(bulk.has_arrays(self.deck, size) for size in self.sizes)

    def best(self, deals: Array, first: int = 0) -> Batch:
        """The best play of each row of indexes into the deck. `first` numbers the first row."""
        if ranked := self.ranked():
            return ranked.best_of(deals)
        if not self.has_arrays():
            return each(enumerate(deals.tolist(), first), lambda row: self.best_of_one(*row))
        step = max(_SLAB // self.plays, 1)
        names: list[str] = []
        parts = [self._by_arrays(deals[n : n + step], names) for n in range(0, len(deals), step)]
        scores, hands = (np.concatenate(column) for column in zip(*parts, strict=True))
        return Batch(scores, hands, names)

    def best_of_one(self, number: int, indexes: Sequence[int]) -> Total:
        dealt = tuple([self.deck[index] for index in indexes])
        option = best_option(self.setting.for_choosing, dealt, self.sizes)
        if self.setting.context.luck != "roll":
            return option.total
        return self.setting.rolling(number).total(
            option.total.cards, rest_of(dealt, option.positions)
        )

    def _by_arrays(self, deals: Array, names: list[str]) -> tuple[Array, Array]:
        scores, hands = [], []
        for size in self.sizes:
            plays = deals[:, _subsets(self.count, size)].reshape(-1, size)
            batch = self.setting.bulk.score(self.deck, plays)
            scores.append(batch.scores.reshape(len(deals), -1))
            hands.append(batch.renamed(names).reshape(len(deals), -1))
        score, hand = np.hstack(scores), np.hstack(hands)
        merit = -score if self.setting.engine.rules.lowest_wins else score.copy()
        merit[hand == REFUSED] = merit.min() - 1
        best = np.arange(len(deals)), merit.argmax(axis=1)
        return score[best], hand[best]


@functools.lru_cache(maxsize=8)
def _subsets(count: int, size: int) -> Array:
    members = chain.from_iterable(combinations(range(count), size))
    return np.fromiter(members, np.int16).reshape(-1, size)
