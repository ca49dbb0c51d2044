"""How often each hand occurs with each score."""

from collections import Counter
from typing import NamedTuple, TypeAlias

import numpy as np

from ..._tables.bulk import REFUSED, Array, Batch
from .._shared.sampling import Batches

Counts: TypeAlias = Counter[tuple[str, int]]


class Counted(NamedTuple):
    counts: Counts
    draws: int
    """With those that the rules refuse."""
    batches: Batches | None = None
    """Given if and only if it is an estimate."""
    notes: tuple[str, ...] = ()


def counts_of(batch: Batch, weights: Array | None = None) -> Counts:
    counts = Counts()
    if weights is not None:
        rows = zip(batch.hands.tolist(), batch.scores.tolist(), weights.tolist(), strict=True)
        for hand, score, weight in rows:
            if weight and hand != REFUSED:
                counts[batch.names[hand], score] += weight
        return counts
    for code, name in enumerate(batch.names):
        found = batch.scores[batch.hands == code]
        if found.dtype == object:
            counts.update((name, score) for score in found.tolist())
        else:
            values, repeats = (part.tolist() for part in np.unique(found, return_counts=True))
            counts.update({(name, score): n for score, n in zip(values, repeats, strict=True)})
    return counts
