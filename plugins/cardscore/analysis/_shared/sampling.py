"""Seeded samples of cards, and how far their means can be trusted."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from cardscore_core import Amount
from cardscore_core.numbers import exact

from ..._base import limits
from ..._tables.bulk import Array
from ...numbers import check_whole

BLOCK = 100
"""Samples come in blocks with a seed each, so they don't depend on how the work is cut up."""
BATCHES = 50
"""Sample n belongs to batch n % BATCHES. Two answers are compared batch by batch."""
_LEAST_BATCHES = 10  # Fewer say too little about their spread.
_RARE_HITS: dict[float, float] = {1: 0.0513, 2: 0.355, 3: 0.818}
"""The least that are expected, by Poisson's law."""
_FLOAT_BITS = 200  # After the point. No mean or chance that matters has more.
Z = Fraction(196, 100)  # 95% of a normal distribution lies within so many deviations.


def in_blocks(bounds: Array, numbers: range, seed: int) -> Array:
    """For each of these sample numbers, a row with a random index below each bound."""
    skipped = numbers.start % BLOCK
    blocks = [
        np.random.default_rng([seed, start]).integers(bounds, size=(BLOCK, len(bounds)))
        for start in range(numbers.start - skipped, numbers.stop, BLOCK)
    ]
    return np.concatenate(blocks)[skipped : skipped + len(numbers)]


def sampled(unseen: int, count: int, numbers: range, seed: int) -> Array:
    """For each of these sample numbers, `count` indexes below `unseen`, in the order drawn."""
    draws = in_blocks(unseen - np.arange(count), numbers, seed)
    # Each number counts among the cards still left, so it steps over those drawn before it.
    for place in reversed(range(count - 1)):
        later = draws[:, place + 1 :]
        later += later >= draws[:, place : place + 1]
    return draws


def check_counts(**counts: int | None) -> None:
    """Check `samples` and arguments like it, where they are given."""
    for name, count in counts.items():
        if count is not None:
            check_whole(name, count, 1, limits.SAMPLES)


def root(number: Amount) -> Fraction:
    """A square root to 15 decimal places, of a number of any size."""
    return Fraction(math.isqrt(number.numerator * 10**30 // number.denominator), 10**15)


def margin_of(
    count: int, total: Amount, squares: Amount, possible: Iterable[Amount] = ()
) -> Fraction:
    """Half the 95% interval of a mean, from the sum of the samples and of their squares.

    It allows for the `possible` values, however seldom the samples met them.
    """
    mean = Fraction(total, count)
    variance = Fraction(squares, count) - mean**2
    reach = max((abs(value - mean) for value in possible), default=0)
    return _widened(Z * root(variance / max(count - 1, 1)), reach, count)


def _widened(margin: Fraction, reach: Amount, count: int) -> Fraction:
    """Allow for rare values up to `reach` from the mean, as Wilson's interval does for 0 and 1.

    A margin of 0 becomes what four more such samples would add. A wide one hardly changes.
    """
    allowance = Z**2 * reach / (2 * count)
    return allowance + root(allowance**2 + margin**2) if reach else margin


def mean_and_margin(
    counts: Mapping[Any, int], possible: Iterable[Amount] = ()
) -> tuple[Fraction, Fraction]:
    """From how often each value was sampled, and other values that might have been."""
    samples, total = sum(counts.values()), sum(value * n for value, n in counts.items())
    squares = sum(value * value * n for value, n in counts.items())
    extremes = min(counts), max(counts), *possible
    return Fraction(total, samples), margin_of(samples, total, squares, extremes)


def wilson(hits: float, count: int, z: float = float(Z)) -> tuple[float, float]:
    """Wilson's interval of a probability: at 95%, or else `z` standard deviations either way."""
    if not count:
        return 0, 1
    share, weight = hits / count, z * z / count
    centre, margin = share + weight / 2, math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = (centre - margin) / (1 + weight), (centre + margin) / (1 + weight)
    if hits in _RARE_HITS:  # Wilson's bound is too near for so few.
        low = min(low, _RARE_HITS[hits] / count)
    if count - hits in _RARE_HITS:
        high = max(high, 1 - _RARE_HITS[count - hits] / count)
    return (max(low, 0) if hits else 0), (min(high, 1) if hits < count else 1)


def exact_sum(values: Array) -> Amount:
    if values.dtype.kind == "i" and int(np.abs(values).max(initial=0)) * len(values) < 2**63:
        return int(values.sum())
    return _sum_of_powers(values, 1)


def exact_squares(values: Array) -> Amount:
    if values.dtype.kind == "i" and np.abs(values).max(initial=0) < 2**31:
        return exact_sum(values.astype(np.int64) ** 2)
    return _sum_of_powers(values, 2)


def _sum_of_powers(values: Array, power: int) -> Amount:
    """Floats are added without rounding, so that equal means stay equal however many there are."""
    if values.dtype.kind != "f":
        numbers = [Fraction(value) if type(value) is float else value for value in values.tolist()]
        return exact(sum(number**power for number in numbers))
    distinct, counts = np.unique(values, return_counts=True)
    scaled = map(int, np.ldexp(distinct, _FLOAT_BITS).tolist())
    total = sum(whole**power * count for whole, count in zip(scaled, counts.tolist(), strict=True))
    return exact(Fraction(total, 1 << _FLOAT_BITS * power))


@dataclass
class Batches:
    """The sum and the count of each batch of samples."""

    sums: list[Amount] = field(default_factory=lambda: [0] * BATCHES)
    counts: list[int] = field(default_factory=lambda: [0] * BATCHES)
    rare: Mapping[Any, int] = field(default_factory=dict)
    """The values of some plays that the samples may have missed."""

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self.sums), sum(self.counts))

    def add(self, first: int, values: Array, counted: Array | None = None) -> None:
        """Add samples, numbered from `first` on."""
        for offset in range(min(BATCHES, len(values))):
            part = values[offset::BATCHES]
            if counted is not None:
                part = part[counted[offset::BATCHES]]
            self.sums[(first + offset) % BATCHES] += exact_sum(part)
            self.counts[(first + offset) % BATCHES] += len(part)

    def update(self, other: "Batches") -> None:
        self.sums = [a + b for a, b in zip(self.sums, other.sums, strict=True)]
        self.counts = [a + b for a, b in zip(self.counts, other.counts, strict=True)]


def joint_margin(terms: Sequence[tuple[int, Batches | None]]) -> Fraction | None:
    """Half the 95% interval of a signed sum of means that met the same samples.

    An exact mean has no batches. None if too few samples differ to tell.
    """
    sampled = [(sign, batches) for sign, batches in terms if batches]
    if not sampled:
        return Fraction(0)
    shared = [n for n in range(BATCHES) if all(batches.counts[n] for _, batches in sampled)]
    values = [sum(sign * Fraction(b.sums[n], b.counts[n]) for sign, b in sampled) for n in shared]
    if sum(value != 0 for value in values) < _LEAST_BATCHES:
        return None
    widening = 1 + Fraction(3, 2 * len(shared))  # About Student's t over the normal's 1.96.
    margin = widening * margin_of(len(shared), sum(values), sum(v * v for v in values))
    count = min(sum(batches.counts) for _, batches in sampled)
    margin = _widened(margin, _joint_reach(sampled), count)
    if len(sampled) < len(terms):
        return margin
    # Even if every sample differed alike, a few that weren't drawn might not differ at all.
    difference = Fraction(sum(values), len(values))
    return max(margin, Z**2 * abs(difference) / count)


def _joint_reach(sampled: Sequence[tuple[int, Batches]]) -> Fraction:
    """How far one rare play can lie from the signed sum of the means."""
    distances = defaultdict[Any, Fraction](Fraction)
    for sign, batches in sampled:
        mean = batches.mean
        for play, value in batches.rare.items():
            distances[play] += sign * (value - mean)
    return max(map(abs, distances.values()), default=Fraction(0))
