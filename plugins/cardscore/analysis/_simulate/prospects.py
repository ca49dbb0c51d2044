"""The outcomes of plays over chance: real ones for a play in hand, rough ones for many hands."""

from collections.abc import Iterator

import numpy as np

from cardscore_core.model import Cards

from ..._engine.internals import distribution_in
from ..._tables.bulk import Array
from ...numbers import as_float
from .._shared.candidates import Candidate
from .._shared.setting import Setting, holding
from .outlook import Outlook
from .risk import Prospect


def outcomes_of(setting: Setting, play: Candidate, held: Cards) -> tuple[Array, Array]:
    """The scores that a play may have, ascending, and the odds of each."""
    if not setting.bulk.is_chancy(play.total):
        return np.array([as_float(play.total.score)]), np.ones(1)
    odds = distribution_in(setting.engine, play.total.cards, holding(setting.context, held)).scores
    return np.array(list(map(as_float, odds))), np.array(list(map(float, odds.values())))


class Prospects:
    """Gives each imagined hand two plays: the best on average, and the best with the worst luck.

    Their scores are estimates, and their odds those of a real example. Hands share an example if
    luck raises them by about the same power of 4.
    """

    def __init__(self, setting: Setting, by_mean: Outlook, cautious: Outlook) -> None:
        self._setting, self._by_mean, self._cautious = setting, by_mean, cautious
        self._examples: dict[tuple[Outlook, float], tuple[Array, Array]] = {}

    def of(self, hands: Array, means: Array) -> Iterator[Prospect]:
        """`hands` are as `Outlook.best_scores` takes them, and `means` is what it gives."""
        means, floors = means.ravel(), self._cautious.best_scores(hands).ravel()
        columns = hands.reshape(len(hands), len(means))
        is_sure = np.isclose(means, floors)
        if is_sure.any():
            yield Prospect(np.flatnonzero(is_sure), means[is_sure, None], np.ones(1))
        powers = np.log2((abs(means) + 1) / (abs(floors) + 1)) // 2
        for power in np.unique(powers[~is_sure]).tolist():
            group = np.flatnonzero(~is_sure & (powers == power))
            median = group[means[group].argsort(kind="stable")[len(group) // 2]]
            for outlook, scores in (self._by_mean, means), (self._cautious, floors):
                if (outlook, power) not in self._examples:
                    self._examples[outlook, power] = self._example(outlook, columns[:, median])
                multiples, odds = self._examples[outlook, power]
                yield Prospect(group, scores[group, None] * multiples, odds)

    def _example(self, outlook: Outlook, hand: Array) -> tuple[Array, Array]:
        """The outcomes of a hand's best play, as multiples of its score in this outlook."""
        play, held = outlook.real_play(hand) or (None, ())
        if play is None or play.float_mean <= 0:
            return np.ones(1), np.ones(1)
        scores, odds = outcomes_of(self._setting, play, held)
        return scores / play.float_mean, odds
