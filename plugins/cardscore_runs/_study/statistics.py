"""How far the shares and differences of some runs can be trusted."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

_Z = 1.96


def z_for(tests: int) -> float:
    """So many deviations that chance passes them once in twenty times, over all these tests."""
    return NormalDist().inv_cdf(1 - 0.025 / max(tests, 1))


class Difference(NamedTuple):
    """A signed sum of win rates, from runs that met the same luck."""

    mean: float
    variance: float
    samples: int

    @classmethod
    def of(cls, *terms: tuple[int, Sequence[int]]) -> "Difference | None":
        """Each term is a sign and the wins of its runs. None if one of them has no runs."""
        signs, wins = zip(*terms, strict=True)
        values = [
            sum(sign * won for sign, won in zip(signs, sample, strict=True))
            for sample in zip(*wins, strict=False)
        ]
        if not values:
            return None
        mean = sum(values) / len(values)
        return cls(mean, sum((value - mean) ** 2 for value in values) / len(values), len(values))

    def margin(self, z: float = _Z) -> float:
        """Half the interval, allowing for a few runs unlike all those that were played."""
        return z * math.sqrt((self.variance + z * z / 2 / self.samples) / self.samples)


def percentile(values: Sequence[int], percent: int) -> int:
    """Of sorted values, the lowest that at least this percentage don't exceed."""
    return values[max(math.ceil(len(values) * percent / 100) - 1, 0)]
