"""Seeded samples of cards, and how far their means can be trusted."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from ..._base.numbers import Amount
from ..._tables.bulk import Array

BLOCK = 100
"""Samples come in blocks with a seed each, so they don't depend on how the work is cut up."""
BATCHES = 50
"""Sample n belongs to batch n % BATCHES. Two answers are compared batch by batch."""
Z = Fraction(196, 100)  # 95% of a normal distribution lies within so many deviations.


def sampled(pool: int, count: int, numbers: range, seed: int) -> Array:
    """These of an endless series of fair draws, each in the order drawn."""
    left, skipped = pool - np.arange(count), numbers.start % BLOCK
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


def one_digit(number: float) -> int:
    """To one significant digit, and at least 1."""
    return max(int(float(f"{number:.0e}")), 1)


def root(number: Amount) -> Fraction:
    """A square root to 15 decimal places, of a number of any size."""
    return Fraction(math.isqrt(number.numerator * 10**30 // number.denominator), 10**15)


def margin_of(count: int, total: Amount, squares: Amount) -> Fraction:
    """Half the 95% interval of a mean, from the sum of the samples and of their squares."""
    variance = Fraction(squares, count) - Fraction(total, count) ** 2
    return Z * root(variance / max(count - 1, 1))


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


class Batches:
    """The sum and the count of each batch of samples."""

    def __init__(self) -> None:
        self.sums, self.counts = [0] * BATCHES, [0] * BATCHES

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

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Batches) and vars(self) == vars(other)

    __hash__ = None  # type: ignore[assignment]


def joint_margin(terms: Sequence[tuple[int, Batches | None]]) -> Fraction | None:
    """Half the 95% interval of a signed sum of means that met the same samples.

    An exact mean has no batches. None if there are too few samples to tell.
    """
    sampled = [(sign, batches) for sign, batches in terms if batches]
    if not sampled:
        return Fraction(0)
    shared = [n for n in range(BATCHES) if all(batches.counts[n] for _, batches in sampled)]
    if len(shared) < 10:
        return None
    values = [sum(sign * Fraction(b.sums[n], b.counts[n]) for sign, b in sampled) for n in shared]
    widening = 1 + Fraction(3, 2 * len(shared))  # About Student's t over the normal's 1.96.
    return widening * margin_of(len(shared), sum(values), sum(v * v for v in values))
