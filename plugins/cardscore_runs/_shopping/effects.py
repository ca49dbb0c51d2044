"""What a rule does to the typical plays, in a form that can be added up.

A score is taken to be `(points + POINTS) × ((mult + EARLY) × EARLY_TIMES + LATE) × LATE_TIMES`, as
it is when the items are in their best order. Early is for cards, and late for the whole hand. An
effect has these five as rows, with logarithms for the multipliers, and a column for each play.
"""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardscore import Result
from cardscore.numbers import as_float

from .typical import CHOICES

Array: TypeAlias = NDArray[np.float64]

ActiveRows: TypeAlias = tuple[tuple[int, Array], ...]
"""The rows of an effect that do anything, each after its number. Multipliers are plain factors."""

POINTS, EARLY, LATE, EARLY_TIMES, LATE_TIMES = range(5)
_TINY = 1e-9
_EXPLOITING = 1.15
"""A player gets a build's gain to this power, by holding and keeping the cards that suit it."""
_CAUTION, _TRUST_IN_LUCK = 0.5, 0.5
"""A run must win every round, so what a build does seldom, or by chance, counts for less."""
_PREFERENCE_EXPONENT = 0.5
"""A player makes a play more often, by this power of the factor by which a build favours it."""


class Scores(NamedTuple):
    points: Array
    mult: Array

    def plus(self, high: "Scores", low: "Scores") -> "Scores":
        """With the difference between two others added."""
        return Scores(self.points + high.points - low.points, self.mult + high.mult - low.mult)

    def at(self, places: NDArray[np.intp]) -> "Scores":
        return Scores(self.points[places], self.mult[places])


def between(levels: Sequence[float], amount: float) -> tuple[int, float]:
    """The place of the level below an amount, and the share of the way to the next."""
    low = min(max(bisect_right(levels, amount) - 1, 0), len(levels) - 2)
    return low, min(max((amount - levels[low]) / (levels[low + 1] - levels[low]), 0), 1)


def mean_points_and_mult(worst: Result, best: Result) -> tuple[float, float]:
    """Between those of the worst and the best luck, so that their product is a cautious mean."""
    points, mult = as_float(worst.points), as_float(worst.mult)
    if worst.score == best.score:
        return points, mult
    mean, least, most = map(as_float, (worst.mean, worst.score, best.score))
    mean = least + _TRUST_IN_LUCK * (mean - least)
    share = (mean - least) / (most - least) if most != least else 0
    points += share * (as_float(best.points) - points)
    return points, mean / points if points else mult


def effect_between(
    without: Scores, raised: Scores, with_it: Scores, raised_with_it: Scores, is_late: bool
) -> Array:
    """`raised` scores have more points and mult to begin with, which shows what is multiplied."""
    effect = np.zeros((5, len(without.points)))
    on_points, on_mult = map(_line, without, raised, with_it, raised_with_it)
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


def terms_of(effects: Array) -> ActiveRows:
    """`effects` has one for each round."""
    by_row = effects.swapaxes(0, 1)
    used = np.flatnonzero(by_row.reshape(len(by_row), -1).any(axis=1)).tolist()
    return tuple(
        (row, _factors(by_row[row]) if row >= EARLY_TIMES else by_row[row].copy()) for row in used
    )


def _factors(logarithms: Array) -> Array:
    factors: Array = np.exp(np.minimum(logarithms, 100))
    return factors


class Sheet:
    """The parts of the typical plays' scores, as in this module's formula."""

    def __init__(self, base: Scores, effects: Array) -> None:
        points, early, late = (effects[..., row, :] for row in (POINTS, EARLY, LATE))
        times = (_factors(effects[..., row, :]) for row in (EARLY_TIMES, LATE_TIMES))
        self._rows = [base.points + points, base.mult + early, late, *times]
        self._early = self._rows[EARLY] * self._rows[EARLY_TIMES]
        self._mult = (self._early + late) * self._rows[LATE_TIMES]

    def scores(self, changes: Iterable[ActiveRows] = (), out: Array | None = None) -> Array:
        """Only those parts are worked out anew that the changes concern."""
        rows, changed = self._rows.copy(), set()
        for terms in changes:
            for row, values in terms:
                rows[row] = rows[row] * values if row >= EARLY_TIMES else rows[row] + values
                changed.add(row)
        early, mult = self._early, self._mult
        if EARLY in changed or EARLY_TIMES in changed:
            early = rows[EARLY] * rows[EARLY_TIMES]
        if changed - {POINTS}:
            mult = (early + rows[LATE]) * rows[LATE_TIMES]
        scores: Array = np.multiply(rows[POINTS], mult, out=out)
        return scores


def _dot(one: Array, other: Array) -> Array:
    """Along the last axis."""
    sums: Array = np.einsum("...p,...p->...", one, other)
    return sums


def _unevenness(scores: Array) -> Array:
    """Their deviation, as a share of their mean."""
    shares = scores / scores.sum(axis=-1, keepdims=True)
    deviation: Array = np.sqrt(np.maximum(scores.shape[-1] * _dot(shares, shares) - 1, 0))
    return deviation


class Yardstick:
    """Measures builds on the typical plays, whose scores without any item it holds."""

    def __init__(self, base: Scores) -> None:
        self._base = base
        usual = self._best(np.maximum(base.points * base.mult, 0))
        self._least = 0.02 * usual.mean() + _TINY
        self._usual = usual + self._least
        self._unevenness = _unevenness(self._usual)
        self._log_usual = math.log(self._usual.mean())

    def sheet(self, effects: Array) -> Sheet:
        """The last two axes are those of an effect."""
        return Sheet(self._base, effects)

    def scores(self, effects: Array) -> Array:
        return self.sheet(effects).scores()

    def log_gain(self, scores: Array) -> Array:
        """The logarithm of the factor by which these scores raise a round's total."""
        best = np.fmin(np.fmax(self._best(scores), 0), 1e200) + self._least
        weights = (best / self._usual) ** _PREFERENCE_EXPONENT
        gain = np.log(_dot(weights, best) / weights.sum(axis=-1)) - self._log_usual
        gain -= _CAUTION * (_unevenness(best) - self._unevenness)
        exploited: Array = np.where(gain > 0, _EXPLOITING * gain, gain)
        return exploited

    def log_mean(self, effects: Array) -> Array:
        """Of the typical plays' scores, without any allowance for how a player would respond."""
        best = np.clip(self._best(self.scores(effects)), 0, 1e200)
        mean: Array = np.log(best.mean(axis=-1) + _TINY)
        return mean

    def log_ratio(self, score: float, other: float) -> float:
        return round(math.log((max(score, 0) + self._least) / (max(other, 0) + self._least)), 6)

    def _best(self, scores: Array) -> Array:
        best: Array = scores.reshape(*scores.shape[:-1], CHOICES, -1).max(axis=-2)
        return best
