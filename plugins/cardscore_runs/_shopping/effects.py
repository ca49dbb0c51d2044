"""What a rule does to the sample plays, in a form that can be added up.

A score is taken to be `(points + POINTS) × ((mult + EARLY) × EARLY_TIMES + LATE) × LATE_TIMES`, as
it is when the items are in their best order. Early is for cards, and late for the whole hand. An
effect has these five as rows, with logarithms for the multipliers, and a column for each play.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .plays import CHOICES

Array: TypeAlias = NDArray[np.float64]

POINTS, EARLY, LATE, EARLY_TIMES, LATE_TIMES = range(5)
_TINY, _HUGE = 1e-9, 1e100
_RISK_AVERSION = 0.5
"""A run must win every round, so what a build does seldom counts for less."""


class Scores(NamedTuple):
    """Each array has an entry for each play."""

    points: Array
    mult: Array


class Response(NamedTuple):
    """The scores under some rules, and the same with more points and mult to begin with.

    The two together show whether a further rule adds or multiplies.
    """

    plain: Scores
    raised: Scores


def effect_between(without: Response, with_it: Response, is_late: bool) -> Array:
    effect = np.zeros((5, len(without.plain.points)))
    on_points, on_mult = map(_line, *without, *with_it)
    effect[POINTS], effect[LATE_TIMES] = on_points
    effect[LATE if is_late else EARLY] = on_mult[0]
    effect[LATE_TIMES if is_late else EARLY_TIMES] += on_mult[1]
    return effect


def _line(low: Array, high: Array, new_low: Array, new_high: Array) -> tuple[Array, Array]:
    """The addition, and the logarithm of the factor after it, that take two numbers to new ones."""
    with np.errstate(all="ignore"):
        factor = np.where(high != low, (new_high - new_low) / (high - low), 1)
        factor = np.where(factor > _TINY, factor, np.where(low > 0, new_low / low, 1))
        factor = np.maximum(factor, _TINY)
        addition = np.where(factor > _TINY, new_low / factor - low, 0)
    return addition.round(9), np.log(factor).round(9)


def interpolate(levels: Sequence[float], amount: float) -> tuple[int, float]:
    """The place of the level below an amount, and the share of the way to the next."""
    low = min(max(bisect_right(levels, amount) - 1, 0), len(levels) - 2)
    return low, min(max((amount - levels[low]) / (levels[low + 1] - levels[low]), 0), 1)


class Baseline:
    """The sample plays without any item, against which effects are measured."""

    def __init__(self, scores: Scores) -> None:
        self._scores = scores
        usual = _best_choices(np.maximum(scores.points * scores.mult, 0))
        self._least = 0.02 * usual.mean() + _TINY  # So that a score of 0 has a logarithm.
        self._usual = usual + self._least
        self._log_usual = math.log(self._usual.mean()) - _RISK_AVERSION * _variation(self._usual)

    def scores(self, effects: Array) -> Array:
        """The last two axes are those of an effect."""
        points, early, late = (effects[..., row, :] for row in (POINTS, EARLY, LATE))
        times = np.exp(np.minimum(effects[..., EARLY_TIMES:, :], math.log(_HUGE)))
        with np.errstate(over="ignore", invalid="ignore"):
            mult = ((self._scores.mult + early) * times[..., 0, :] + late) * times[..., 1, :]
            scores: Array = (self._scores.points + points) * mult
        return scores

    def log_gain(self, effects: Array) -> Array:
        """The logarithm of the factor by which effects raise a round's total."""
        best = np.fmin(np.fmax(_best_choices(self.scores(effects)), 0), _HUGE) + self._least
        weights = np.sqrt(
            best / self._usual
        )  # A player makes more of the plays that a build likes.
        mean = _dot(weights, best) / weights.sum(axis=-1)
        gain: Array = np.log(mean) - _RISK_AVERSION * _variation(best) - self._log_usual
        return gain

    def log_ratio(self, score: float, other: float) -> float:
        ratio = (min(max(score, 0), _HUGE) + self._least) / (
            min(max(other, 0), _HUGE) + self._least
        )
        return round(math.log(ratio), 6)


def _best_choices(scores: Array) -> Array:
    best: Array = scores.reshape(*scores.shape[:-1], CHOICES, -1).max(axis=-2)
    return best


def _dot(one: Array, other: Array) -> Array:
    """Along the last axis."""
    sums: Array = np.einsum("...p,...p->...", one, other)
    return sums


def _variation(scores: Array) -> Array:
    """The coefficient of variation, along the last axis."""
    ratios = scores.shape[-1] * _dot(scores, scores) / scores.sum(axis=-1) ** 2
    variation: Array = np.sqrt(np.maximum(ratios - 1, 0))
    return variation
