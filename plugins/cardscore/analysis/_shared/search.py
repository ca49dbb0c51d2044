"""The search for the best play of a deal: one interface, and a strategy for each kind of ruleset.

All but `ByEstimate` and `ByFinalists` give the same answers, so `search_for` may choose among them
by their cost.
"""

import dataclasses
import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from math import comb

import numpy as np

from cardscore_core.memo import Memo
from cardscore_core.model import Cards

from ..._moves.context import Settling
from ..._tables.bulk import REFUSED, Array, Batch, Measure, Total, Valued, each
from .budget import Budget
from .by_rank import showdown_points
from .candidates import (
    Candidate,
    Positions,
    all_positions,
    allowed,
    best_among,
    best_candidate,
    leading,
    rest_of,
    worth_by_rank,
)
from .ranked import Ranked, best_in_hands
from .setting import Setting, holding

MOST_FOR_TABLE = 14  # Cards in a deal.
# From so many plays on, filling the dense table is quicker than scoring them otherwise.
TABLE_BEATS_ARRAYS, TABLE_BEATS_ONE_BY_ONE = 10_000_000, 300_000
_AT_ONCE = 200_000  # Plays at a time, which bounds the memory however large a deal is.
_FINALISTS = 4
_SLOW_DEALS = Budget(most_enumerated=20_000, usual_samples=20_000, chunk=500)
_ROUGH: dict[str, Settling] = {"worst": "rough worst", "best": "rough best"}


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

    def chances(self, deals: Array, best: Batch, target: int) -> Array:
        """For each row, the chance that the play which is likeliest to reach a target does so."""
        setting = self.setting._replace(target=target)
        if setting.context.luck == "mean" and setting.bulk.met_chance:
            return dataclasses.replace(self, setting=setting).best(deals).scores
        reached: Array = setting.reaches(best.scores).astype(np.int64)
        return reached

    def in_deals(self, budget: Budget, least_samples: int = 100) -> Budget:
        return budget.in_deals(self.plays, least_samples)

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

    def best_of_one(self, number: int, indexes: Sequence[int]) -> Total | Valued:
        dealt, setting = tuple([self.deck[index] for index in indexes]), self.setting
        choose = self._strongest if self.is_by_rank else self._richest
        best = choose(setting.for_choosing, dealt)
        held = rest_of(dealt, best.positions)
        if setting.context.luck == "roll":
            return setting.rolling(number).total(best.total.cards, held)
        return setting.valued(best.total, holding(setting.context, held))

    def _plays(self, dealt: Cards) -> Iterable[Positions]:
        return all_positions(len(dealt), self.sizes)

    def _richest(self, setting: Setting, dealt: Cards) -> Candidate:
        plays = self._plays(dealt)
        return best_among(setting, dealt, plays, setting.bulk.looks_at_held, setting.orders())

    def _strongest(self, setting: Setting, dealt: Cards) -> Candidate:
        for size in sorted(self.sizes, reverse=True):
            if plays := allowed(
                setting, dealt, all_positions(len(dealt), [size]), setting.orders()
            ):
                return max(plays, key=lambda play: worth_by_rank(setting, dealt, play))
        return best_candidate(setting, dealt, self.sizes)  # This raises, and says why.


class ByFinalists(OneByOne):
    """Scores every play roughly and as it is dealt, and then only the likeliest ones in full."""

    def in_deals(self, budget: Budget, least_samples: int = 100) -> Budget:
        return Budget(*map(min, super().in_deals(budget, least_samples), _SLOW_DEALS))

    def _plays(self, dealt: Cards) -> Iterable[Positions]:
        luck = _ROUGH.get(self.setting.context.luck, "rough mean")
        rough = self.setting.under(luck)._replace(target=None)
        # A deal is asked about twice where there is a target: for its mean, and for its chance.
        of_deal = functools.partial(_finalists, rough, self.sizes)
        cache = rough.bulk.derived(("finalists", self.sizes), lambda: Memo(of_deal))
        return cache[dealt] or super()._plays(dealt)


def _finalists(setting: Setting, sizes: Sequence[int], dealt: Cards) -> list[Positions]:
    """The best few plays, the best of each hand, and the best that chance has no say in."""
    found, bulk = allowed(setting, dealt, all_positions(len(dealt), sizes)), setting.bulk
    sure = [play for play in found if not bulk.is_chancy(play.total)]
    chosen = {*leading(found, _FINALISTS), *leading(sure, 1)}
    return [play.positions for play in found if play.positions in chosen]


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
            batch = self.setting.bulk.score(self.deck, plays, self._measure())
            scores.append(batch.scores.reshape(len(deals), -1))
            hands.append(batch.renamed(names).reshape(len(deals), -1))
        if self.plays == 1:
            return scores[0][:, 0], hands[0][:, 0]
        score, hand = np.hstack(scores), np.hstack(hands)
        is_lowest_best = self.setting.engine.rules.lowest_wins and self.setting.target is None
        worths = -score if is_lowest_best else score.copy()
        worths[hand == REFUSED] = worths.min() - 1
        best = np.arange(len(deals)), worths.argmax(axis=1)
        return score[best], hand[best]

    def _measure(self) -> Measure:
        """Where a hook names `index`, a play's other orders are not those of its group."""
        setting, context = self.setting, self.setting.context
        reorders = setting.reorders and not setting.bulk.minds_order

        def of_play(cards: Cards) -> Total | Valued:
            orders = setting.orders() if reorders else None
            best = best_among(setting, cards, [tuple(range(len(cards)))], False, orders)
            return setting.valued(best.total, context)

        def of_scores(scores: Array) -> Array:
            return scores if setting.target is None else setting.reaches(scores).astype(np.int64)

        return Measure((reorders, setting.target), of_play, of_scores, reorders)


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
    needs_places = setting.reorders and not setting.trusts_hooks and bulk.minds_order
    scores_suffice = not (needs_held or needs_strengths or needs_places or setting.finalists_only)
    has_arrays = scores_suffice and all(bulk.has_arrays(deck, size) for size in sizes)
    one_by_one = ByFinalists if setting.finalists_only else OneByOne
    search = ByArrays(*fields) if has_arrays else one_by_one(*fields)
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
