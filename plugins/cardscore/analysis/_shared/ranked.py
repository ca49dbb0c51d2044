"""The dense table in one context, with every play sorted from worst to best."""

from collections.abc import Sequence
from math import comb

import numpy as np

from cardscore_core import PlayError
from cardscore_core.model import Cards

from ..._tables.bulk import Array, Batch, Dense, Total, Valued, each, sets
from .by_rank import showdown_points
from .setting import Setting

_AT_ONCE = 1 << 17  # Look-ups at a time.


class Ranked:
    """A better play has a higher standing. No two share one, so a maximum settles ties too."""

    def __init__(
        self,
        setting: Setting,
        dense: Dense,
        totals: Sequence[Total | None],
        strengths: Array | None = None,
    ) -> None:
        """Given a strength for every play, the score only breaks ties."""
        self.dense, self.count, self.size = dense, len(dense.cards), dense.sizes[0]
        context, worth_of = setting.context, setting.worth_of()

        def valued(total: Total | None) -> Total | Valued:
            if total is None:
                raise PlayError("the rules refuse the plays of this outcome")
            return setting.valued(total, context)

        self.by_outcome = each(totals, valued)
        values = self.by_outcome.scores.tolist()
        if setting.target is None:
            values = [total and worth_of(total, context)[0] for total in totals]
        worths = [value if total else None for value, total in zip(values, totals, strict=True)]
        distinct = sorted({value for value in worths if value is not None})
        tiers = {value: tier for tier, value in enumerate(distinct, 1)}
        tier_of = np.array([0 if value is None else tiers[value] for value in worths])
        tier_of = tier_of.astype(np.uint16 if len(tiers) < 2**16 else np.int32)
        order = np.argsort(tier_of.take(dense.outcomes), kind="stable")
        if strengths is not None:
            order = order.take(np.argsort(strengths.take(order), kind="stable"))
        self.outcome_of_standing = dense.outcomes.take(order)
        standings = np.empty(len(order), np.int32)
        standings[order] = np.arange(len(order), dtype=np.int32)
        self.within = _best_within(dense, standings)
        """For each set of the largest size, the standing of the best play among its cards."""

    @classmethod
    def of(cls, setting: Setting, deck: Cards, sizes: Sequence[int]) -> "Ranked | None":
        bulk = setting.bulk
        dense = bulk.dense(deck, sizes)
        if dense is None:
            return None

        def make() -> Ranked | None:
            totals = list(map(bulk.totals(dense), range(len(dense.examples))))
            is_valid = all(map(bulk.speaks_for_outcome, totals))
            return cls(setting, dense, totals) if is_valid else None

        return bulk.derived(("ranked", dense, setting.target), make)

    @classmethod
    def by_rank(cls, setting: Setting, deck: Cards, size: int) -> "Ranked | None":
        bulk = setting.bulk
        dense = bulk.dense(deck, [size])
        if dense is None:
            return None

        def make() -> Ranked | None:
            totals = list(map(bulk.totals(dense), range(len(dense.examples))))
            if not all(total and bulk.speaks_for_outcome(total) for total in totals):
                return None  # Where a play is refused, a smaller one would have to stand in.
            points = showdown_points(setting, deck, size)
            return None if points is None else cls(setting, dense, totals, points)

        return bulk.derived(("ranked by rank", dense, setting.target), make)

    def places(self, indexes: Sequence[int]) -> list[int]:
        """Where cards of the deck stand in the dense table, ascending."""
        return sorted(self.count - 1 - index for index in indexes)

    def best_of(self, hands: Array) -> Batch:
        """The best play of each row of indexes into the deck."""
        standings = best_in_hands(self.within, self.count, self.size, self.count - 1 - hands)
        outcomes = self.outcome_of_standing.take(standings)
        scores, codes, names = self.by_outcome
        return Batch(scores.take(outcomes), codes.take(outcomes), names)


def _best_within(dense: Dense, values: Array) -> Array:
    """For each set of the largest size, the highest value of any play among its cards."""
    smallest, largest = dense.sizes[-1], dense.sizes[0]
    best = dense.part(values, smallest).copy()
    for size in range(smallest + 1, largest + 1):
        best = sets.lifted(best, len(dense.cards), size - 1, np.maximum)
        if size in dense.sizes:
            np.maximum(best, dense.part(values, size), out=best)
    return best


def best_in_hands(within: Array, count: int, size: int, hands: Array) -> Array:
    """The highest value among the subsets of one size, for rows of places in the dense table."""
    columns, step = np.sort(hands, axis=1).T, max(_AT_ONCE // comb(hands.shape[1], size), 1)
    parts = []
    for start in range(0, len(hands), step):
        places = sets.places_of_subsets(columns[:, start : start + step], count, size)
        parts.append(within.take(places, mode="clip").max(axis=0))
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
