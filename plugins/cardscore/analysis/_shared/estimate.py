"""The search by estimate, for planning. It needs no large table, and allows for held cards."""

import contextlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from cardscore_core import InputError, PlayError
from cardscore_core.model import Cards

from ..._engine.engine import Engine
from ..._engine.internals import for_any_deck
from ..._tables.bulk import Array, Batch, Estimates, Estimator, float_score, sets
from .candidates import Positions
from .search import Search
from .setting import Setting

_SLAB = 1 << 18  # Plays at a time.
_MOST_EXAMPLES = 30


@dataclass(frozen=True)
class ByEstimate(Search):
    """Its scores are means over chance, and it knows no hands by name."""

    estimator: Estimator
    lacks_classifiers: bool

    @classmethod
    def of(cls, setting: Setting, deck: Cards, count: int, sizes: Positions) -> "ByEstimate | None":
        """None if the calculator has no `views`, even without the classifiers that hinder them.

        Nor can it estimate plays with shared cards.
        """
        if setting.lowest_wins or setting.shared:
            return None
        if setting.context.luck != "rough mean":
            context = setting.context._replace(luck="rough mean", seed=None)
            setting = setting._replace(context=context)
        bulk = setting.bulk
        if estimator := bulk.estimator(deck, max(sizes)):
            return cls(setting, deck, count, sizes, estimator, False)
        simpler = bulk.once("simpler", lambda: _without_obstacles(setting))
        estimator = Setting(simpler, setting.context).bulk.estimator(deck, max(sizes))
        return cls(setting, deck, count, sizes, estimator, True) if estimator else None

    def best(self, deals: Array, first: int = 0) -> Batch:
        scores = np.clip(self.scores(deals.T), -(2**62), 2**62).astype(np.int64)
        return Batch(scores, np.zeros(len(deals), np.int64), [""])

    def scores(self, hands: Array) -> Array:
        """For hands that are columns of indexes into the deck."""
        step = max(_SLAB // math.comb(len(hands), max(self.sizes)), 1)
        parts = [hands[:, start : start + step] for start in range(0, hands.shape[1], step)]
        scores = [self._corrected(part, self.estimator.best_of(part)) for part in parts]
        return scores[0] if len(scores) == 1 else np.concatenate(scores)

    def _corrected(self, hands: Array, found: Estimates) -> Array:
        """Where estimates miss a hook, each hand's are scaled to the real scores of a few."""
        is_rough = found.is_rough | self.lacks_classifiers
        if not is_rough.any():
            return found.scores
        # Group 0 needs no scaling. The hands' numbers begin at -1, which stands for no hand.
        groups = np.where(is_rough, found.hands + 2, 0).astype(np.intp)
        by_group, factors = groups.argsort(kind="stable").tolist(), [1.0]
        for start, end in pairwise(np.bincount(groups).cumsum().tolist()):
            factors.append(self._factor(hands, found, by_group[start:end]) if start < end else 1)
        scores: Array = found.scores * np.array(factors).take(groups)
        return scores

    def _factor(self, hands: Array, found: Estimates, plays: list[int]) -> float:
        """The real scores of a few of these plays, over their estimates."""
        count = min(math.isqrt(len(plays) // 8) + 1, _MOST_EXAMPLES)
        examples = plays[:: len(plays) // count][:count]
        estimated: float = sum(map(found.scores.item, examples))
        if estimated <= 0:
            return 1
        return sum(self._real_score(hands, found, play) for play in examples) / estimated

    def _real_score(self, hands: Array, found: Estimates, play: int) -> float:
        """A hook that the estimate misses may refuse a short play, so a full one is tried next."""
        dealt = tuple([self.deck[index] for index in hands[:, play].tolist()])
        holding = found.holding[:, play].tolist()
        for size in dict.fromkeys([int(found.sizes[play]), max(self.sizes)]):
            if score := self.score_holding(dealt, self.positions(found, play, size), holding):
                return score
        return 0

    def score_holding(self, dealt: Cards, positions: Positions, holding: Sequence[object]) -> float:
        """A real score, with just those other cards held that are marked.

        The rest are left out, as one example's held cards would tell nothing of another's.
        """
        played = tuple([dealt[place] for place in positions])
        held = [card for p, card in enumerate(dealt) if holding[p] and p not in positions]
        try:
            return float_score(self.setting.total(played, tuple(held)))
        except PlayError:
            return 0

    def positions(self, found: Estimates, play: int, size: int) -> Positions:
        """An estimated play's scoring cards, with others of its subset up to this size."""
        scores = found.scoring[:, play].tolist()
        scoring = tuple(compress(range(len(scores)), scores))
        if len(scoring) >= size:
            return scoring
        subset = sets.subsets(len(scores), max(self.sizes))[:, found.subsets[play]].tolist()
        idle = [place for place in subset if not scores[place]]
        return tuple(sorted([*scoring, *idle[: size - len(scoring)]]))


def _without_obstacles(setting: Setting) -> Engine:
    engine = setting.engine
    listed = {entry.id for entry in engine.plugins[1:]}
    if ids := [id for id in setting.bulk.obstacle_ids() if id in listed]:
        with contextlib.suppress(InputError):
            return for_any_deck(engine.replace(remove=ids))
    return engine
