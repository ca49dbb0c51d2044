"""How far the shares and differences of some runs can be trusted."""

import math
import operator
from collections.abc import Sequence
from statistics import NormalDist, fmean, pvariance
from typing import NamedTuple

_Z = 1.96


def z_for(tests: int) -> float:
    """So many deviations that chance passes them once in twenty times, over all these tests."""
    return NormalDist().inv_cdf(1 - 0.025 / max(tests, 1))


def t_for(freedom: int) -> float:
    """About Student's t for a 95% interval."""
    return _Z + 2.4 / freedom + 3 / freedom**2


class Estimate(NamedTuple):
    mean: float
    margin: float
    """Half its 95% interval."""

    def interval(self, z: float = _Z) -> tuple[float, float]:
        return self.mean - self.margin * z / _Z, self.mean + self.margin * z / _Z


def paired_difference(*terms: tuple[int, Sequence[int]]) -> Estimate | None:
    """A signed sum of win rates, from runs that met the same luck. None if a term has no runs.

    Each term is a sign and the wins of its runs. The variance allows for a few runs unlike all
    those that were played, so it is never 0.
    """
    signs, wins = zip(*terms, strict=True)
    values = [sum(map(operator.mul, signs, sample)) for sample in zip(*wins, strict=False)]
    if not values:
        return None
    variance = pvariance(values) + _Z**2 / 2 / len(values)
    return Estimate(fmean(values), _Z * math.sqrt(variance / len(values)))


def percentile(values: Sequence[int], percent: int) -> int:
    """Of sorted values, the lowest that at least this percentage don't exceed."""
    return values[max(math.ceil(len(values) * percent / 100) - 1, 0)]
