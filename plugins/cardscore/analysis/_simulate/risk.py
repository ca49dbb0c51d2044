"""What a chancy score is worth to a player who has to reach a target.

A score's utility is the chance of winning the round after it, if typical hands come next. A chancy
score is worth its certainty equivalent: the sure score that has the same expected utility.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..._tables.bulk import Array

_LEVELS = np.linspace(0, 1, 33)
"""Shares of the points that are needed now. The chances in between are interpolated."""
_MOST_PLAYS = 6
"""A longer round is planned as so many plays, each of which scores for several."""
_HANDS_PER_DISCARD = 2
"""A discard keeps the good cards, so it counts as a choice among so many more random hands."""
_WEIGHT_OF_POINTS = 0.02
"""Beside the chance of winning, so that points still count where that chance is 0 or 1."""
_QUANTILES = 16


class Prospect(NamedTuple):
    """A play for each of some hands, which have the same odds but not the same scores."""

    hands: Array
    """Their numbers."""
    scores: Array
    """A row for each hand, ascending, and a column for each outcome."""
    odds: Array


class Risk(NamedTuple):
    """The utility of the next play's score."""

    needed: float
    chances: Array | None
    """Of the later plays making up each of `_LEVELS`. None if there are no later plays."""

    @classmethod
    def before(
        cls, later_plays: int, discards: int, needed: float, typical: Sequence[Prospect]
    ) -> "Risk":
        """By backward induction over the later plays, each the best of a few typical hands."""
        steps, count = min(later_plays, _MOST_PLAYS), _count_hands(typical)
        choices = 1 + _HANDS_PER_DISCARD * discards / later_plays
        weights = np.diff(np.linspace(0, 1, count + 1) ** choices)  # That each hand is the best.
        chances = np.where(_LEVELS > 0, 0.0, 1.0)
        for _ in range(steps):
            by_hand = np.zeros((len(_LEVELS), count))
            for hands, scores, odds in typical:
                left = _LEVELS[:, None, None] - scores * (later_plays / steps / needed)
                found = (np.interp(left, _LEVELS, chances) * odds).sum(axis=-1)
                by_hand[:, hands] = np.maximum(by_hand[:, hands], found)
            chances = (np.sort(by_hand, axis=1) * weights).sum(axis=1)
        return cls(needed, chances)

    def chance(self, scores: Array) -> Array:
        """Of winning the round after each of these scores."""
        if self.chances is None:
            return np.where(scores >= self.needed, 1.0, 0.0)
        return np.interp(1 - scores / self.needed, _LEVELS, self.chances)

    def expected_utility(self, scores: Array, odds: Array) -> Array:
        """For each row of outcomes."""
        expected: Array = (self._utility(scores) * odds).sum(axis=-1)
        return expected

    def certainty_equivalent(self, expected_utility: Array) -> Array:
        scores = _LEVELS * self.needed
        return np.interp(expected_utility, self._utility(scores), scores)

    def best_scores(self, prospects: Sequence[Prospect]) -> Array:
        """A row for each hand, of equally likely scores that stand for its best play.

        The row is the certainty equivalent alone, except on the last play. No sure score is as good
        as half a win there, so the row has quantiles of the real outcomes.
        """
        count = _count_hands(prospects)
        best = np.full(count, -np.inf)
        rows = np.zeros((count, _QUANTILES))
        for hands, scores, odds in prospects:
            utilities = self.expected_utility(scores, odds)
            is_better = utilities > best[hands]
            best[hands[is_better]] = utilities[is_better]
            if self.chances is None:
                rows[hands[is_better]] = _quantiles(hands, scores, odds)[is_better]
        return rows if self.chances is None else self.certainty_equivalent(best)[:, None]

    def _utility(self, scores: Array) -> Array:
        return self.chance(scores) + _WEIGHT_OF_POINTS * np.minimum(scores / self.needed, 1)


def _count_hands(prospects: Sequence[Prospect]) -> int:
    return 1 + max(int(prospect.hands.max()) for prospect in prospects)


def _quantiles(hands: Array, scores: Array, odds: Array) -> Array:
    """Each hand's are shifted by another amount, so that rare outcomes get their share in all."""
    shifts = hands * (5**0.5 - 1) / 2 % 1  # The golden ratio spreads any run of numbers evenly.
    levels = (np.arange(_QUANTILES) + shifts[:, None]) / _QUANTILES
    return np.take_along_axis(scores, odds.cumsum()[:-1].searchsorted(levels, "right"), axis=1)
