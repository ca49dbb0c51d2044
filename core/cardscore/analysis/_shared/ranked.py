"""The dense table in one context, with every play in its rank."""

from collections.abc import Sequence
from math import comb

import numpy as np

from ..._base.errors import InputError
from ..._engine.engine import Engine
from ..._engine.internals import for_any_deck, scorer_of
from ..._engine.measures import worth
from ..._model.cards import Cards
from ..._tables.bulk import REFUSED, Array, Batch, Dense, Total, sets
from .setting import Setting

_SLAB = 1 << 17  # Look-ups at a time.


class Ranked:
    """A higher rank is a better play, and no two plays share one, so a maximum settles ties too."""

    def __init__(self, setting: Setting, dense: Dense, totals: Sequence[Total | None]) -> None:
        self.dense, self.count, self.size = dense, len(dense.cards), dense.sizes[0]
        scorer, names = scorer_of(setting.engine), dict[str, int]()
        scores = [total.score if total else 0 for total in totals]
        hands = [names.setdefault(t.hand, len(names)) if t else REFUSED for t in totals]
        kind = np.int64 if max(map(abs, scores)) < 2**63 else object
        self.by_outcome = Batch(np.array(scores, kind), np.array(hands), list(names))
        worths = [worth(scorer, total, setting.context)[0] if total else None for total in totals]
        levels = {
            value: n for n, value in enumerate(sorted({w for w in worths if w is not None}), 1)
        }
        level_of = np.array([0 if value is None else levels[value] for value in worths])
        level_of = level_of.astype(np.uint16 if len(levels) < 2**16 else np.int32)
        order = np.argsort(level_of.take(dense.outcomes), kind="stable")
        self.outcome_of_rank = dense.outcomes.take(order)
        ranks = np.empty(len(order), np.int32)
        ranks[order] = np.arange(len(order), dtype=np.int32)
        self.within = best_within(dense, ranks)
        """For each set of the largest size, the rank of the best play among its cards."""

    @classmethod
    def of(
        cls, setting: Setting, deck: Cards, sizes: Sequence[int], exact: bool = True
    ) -> "Ranked | None":
        bulk = setting.bulk
        dense = bulk.dense(deck, sizes, exact)
        if dense is None:
            return None

        def make() -> Ranked | None:
            totals = list(map(bulk.totals(dense), range(len(dense.examples))))
            if exact and not all(map(bulk.speaks_for_outcome, totals)):
                return None
            return cls(setting, dense, totals)

        return bulk.derived(("ranked", dense, exact), make)

    @classmethod
    def approximately(cls, setting: Setting, deck: Cards, sizes: Sequence[int]) -> "Ranked | None":
        """A table to plan with, where the true one is not valid."""
        setting = Setting(setting.engine, setting.context._replace(luck="mean", seed=None))
        return cls.of(setting, deck, sizes, False) or cls.of(
            without_obstacles(setting), deck, sizes, False
        )

    def places(self, indexes: Sequence[int]) -> list[int]:
        """Where cards of the deck stand in the dense table, ascending."""
        return sorted(self.count - 1 - index for index in indexes)

    def best_of(self, hands: Array) -> Batch:
        """The best play of each row of indexes into the deck."""
        outcomes = self.outcome_of_rank.take(
            best_in_hands(self.within, self.count, self.size, self.count - 1 - hands)
        )
        scores, codes, names = self.by_outcome
        return Batch(scores.take(outcomes), codes.take(outcomes), names)


def without_obstacles(setting: Setting) -> Setting:
    """The setting without the classifiers that can't be tabulated, if it can do without them."""
    engine = setting.engine
    listed = {entry.id for entry in engine.plugins[1:]}
    ids = [id for id in setting.bulk.obstacle_ids() if id in listed]

    def make() -> Engine:
        try:
            return for_any_deck(engine.replace(remove=ids, deck={"cards": engine.deck}))
        except InputError:
            return engine

    return Setting(setting.bulk.derived("simpler", make), setting.context) if ids else setting


def best_within(dense: Dense, values: Array) -> Array:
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
    hands = np.sort(hands, axis=1)
    if hands.shape[1] == size:
        return within.take(sets.places_of(hands.T, count), mode="clip")
    # float32 holds every place exactly, and lets one matrix product add up all the binomials.
    picker, weights = sets.subset_picker(hands.shape[1], (size,)), sets.float_binomials(count, size)
    step = max(_SLAB // comb(hands.shape[1], size), 1)
    parts = []
    for start in range(0, len(hands), step):
        terms = weights.take(hands[start : start + step], axis=0)
        places = (picker.T @ terms.reshape(len(terms), -1).T).astype(np.intp)
        parts.append(within.take(places, mode="clip").max(axis=0))
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
