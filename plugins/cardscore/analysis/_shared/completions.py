"""The best value over every way to add unknown cards to known ones, without listing the ways."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import comb

import numpy as np

from ..._tables.bulk import Array, sets

KnownParts = Callable[[int], Iterable[Sequence[int]]]
"""For k unknown cards, the sets of known ones that make a play with them."""

_MOST_WAYS, _MOST_IN_MEMORY = 140_000_000, 25_000_000


def is_feasible(unseen: int, unknown: int) -> bool:
    largest = max(comb(unseen, drawn) for drawn in range(max(unknown, 1)))
    return comb(unseen, unknown) <= _MOST_WAYS and largest <= _MOST_IN_MEMORY


def best_completions(
    values: Array, size: int, known_parts: KnownParts, unseen: Sequence[int], unknown: int
) -> Iterator[Array]:
    """For each set of `unknown` unseen cards, the highest value of any play; in several arrays.

    `values` has a place for each set of `size` cards, and 0 is below them all. Cards are added
    one at a time: a set's best play uses all of it, or is the best of a set with one card fewer.
    """
    best: Array | None = None
    for drawn in range(unknown + 1):
        if best is not None:
            if drawn == unknown > size:  # These may be too many for one array.
                yield from sets.lifted_blocks(best, len(unseen), drawn - 1, np.maximum)
                return
            best = sets.lifted(best, len(unseen), drawn - 1, np.maximum)
        for known in known_parts(drawn) if drawn <= size else ():
            found = values.take(sets.places_with(known, unseen, drawn))
            best = found if best is None else np.maximum(best, found, out=best)
    yield np.zeros(comb(len(unseen), unknown), values.dtype) if best is None else best
