"""The best value over every way to add unknown cards to known ones, without listing the ways."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import comb

import numpy as np

from ..._tables.bulk import Array, sets

Partners = Callable[[int], Iterable[Sequence[int]]]
"""For k unknown cards, the sets of known ones that make a play with them."""

MOST_WAYS, _LARGEST_LEVEL = 140_000_000, 25_000_000


def is_feasible(pool: int, unknown: int) -> bool:
    largest = max(comb(pool, level) for level in range(max(unknown, 1)))
    return comb(pool, unknown) <= MOST_WAYS and largest <= _LARGEST_LEVEL


def best_blocks(
    values: Array, size: int, partners: Partners, pool: Sequence[int], unknown: int
) -> Iterator[Array]:
    """For each set of so many cards of the pool, in order, the highest value of any play.

    `values` has a place for each set of `size` cards, and 0 is below them all.
    """
    best: Array | None = None
    for level in range(unknown + 1):
        if best is not None:
            if level == unknown > size:  # The last level may be too large to hold.
                yield from sets.lifted_blocks(best, len(pool), level - 1, np.maximum)
                return
            best = sets.lifted(best, len(pool), level - 1, np.maximum)
        for known in partners(level) if level <= size else ():
            found = values.take(sets.places_with(known, pool, level))
            best = found if best is None else np.maximum(best, found, out=best)
    yield np.zeros(comb(len(pool), unknown), values.dtype) if best is None else best
