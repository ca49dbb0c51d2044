"""Seeded samples of cards, and how far their means can be trusted."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from ..._base import limits
from ..._base.numbers import Amount, check_whole
from ..._tables.bulk import Array

BLOCK = 100
"""Samples come in blocks with a seed each, so they don't depend on how the work is cut up."""
BATCHES = 50
"""Sample n belongs to batch n % BATCHES. Two answers are compared batch by batch."""
_LEAST_BATCHES = 10  # Fewer say too little about their spread.
Z = Fraction(196, 100)  # 95% of a normal distribution lies within so many deviations.


def sampled(unseen: int, count: int, numbers: range, seed: int) -> Array:
    """For each of these sample numbers, `count` indexes below `unseen`, in the order drawn."""
    left, skipped = unseen - np.arange(count), numbers.start % BLOCK
    blocks = [
        np.random.default_rng([seed, start]).integers(left, size=(BLOCK, count))
        for start in range(numbers.start - skipped, numbers.stop, BLOCK)
    ]
    draws = np.concatenate(blocks)[skipped : skipped + len(numbers)]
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


def margin_of(count: int, total: Amount, squares: Amount) -> Fraction:
    """Half the 95% interval of a mean, from the sum of the samples and of their squares."""
    variance = Fraction(squares, count) - Fraction(total, count) ** 2
    return Z * root(variance / max(count - 1, 1))


def mean_and_margin(counts: Mapping[Any, int]) -> tuple[Fraction, Fraction]:
    """From how often each value was sampled."""
    samples, total = sum(counts.values()), sum(value * n for value, n in counts.items())
    squares = sum(value * value * n for value, n in counts.items())
    return Fraction(total, samples), margin_of(samples, total, squares)


def wilson(hits: int, count: int) -> tuple[float, float]:
    """The 95% interval of a probability."""
    share, weight = hits / count, float(Z**2) / count
    centre, margin = share + weight / 2, math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = (centre - margin) / (1 + weight), (centre + margin) / (1 + weight)
    return (max(low, 0) if hits else 0), (min(high, 1) if hits < count else 1)


def exact_sum(values: Array) -> int:
    if values.dtype != object and int(np.abs(values).max(initial=0)) * len(values) < 2**63:
        return int(values.sum())
    return int(sum(values.tolist()))


def exact_squares(values: Array) -> int:
    if values.dtype != object and np.abs(values).max(initial=0) < 2**31:
        return exact_sum(values.astype(np.int64) ** 2)
    return int(sum(value * value for value in values.tolist()))


@dataclass
class Batches:
    """The sum and the count of each batch of samples."""

    sums: list[int] = field(default_factory=lambda: [0] * BATCHES)
    counts: list[int] = field(default_factory=lambda: [0] * BATCHES)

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

    An exact mean has no batches. None if there are too few samples to tell.
    """
    sampled = [(sign, batches) for sign, batches in terms if batches]
    if not sampled:
        return Fraction(0)
    shared = [n for n in range(BATCHES) if all(batches.counts[n] for _, batches in sampled)]
    if len(shared) < _LEAST_BATCHES:
        return None
    values = [sum(sign * Fraction(b.sums[n], b.counts[n]) for sign, b in sampled) for n in shared]
    widening = 1 + Fraction(3, 2 * len(shared))  # About Student's t over the normal's 1.96.
    return widening * margin_of(len(shared), sum(values), sum(v * v for v in values))
