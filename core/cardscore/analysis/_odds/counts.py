"""How often each hand occurs with each score, and how much work may go into counting."""

from collections import Counter
from typing import NamedTuple, TypeAlias

import numpy as np

from ..._tables.bulk import Array, Batch
from .._shared.budget import Budget
from .._shared.sampling import Batches

Counts: TypeAlias = Counter[tuple[str, int]]

BY_ARRAYS = Budget(most_enumerated=100_000_000, usual_samples=4_000_000, chunk=200_000)
ONE_BY_ONE = Budget(most_enumerated=3_000_000, usual_samples=400_000, chunk=10_000)


class Counted(NamedTuple):
    counts: Counts
    draws: int
    """With those that the rules refuse."""
    batches: Batches | None = None
    """Given if and only if it is an estimate."""
    notes: tuple[str, ...] = ()


def counts_of(batch: Batch, weights: Array | None = None) -> Counts:
    counts = Counts()
    for code, name in enumerate(batch.names):
        rows = batch.hands == code
        if weights is not None:
            scores, groups = np.unique(batch.scores[rows], return_inverse=True)
            repeats = np.bincount(groups, weights[rows], len(scores)).astype(np.int64)
        elif batch.scores.dtype == object:  # Huge scores are slow to sort.
            counts.update((name, score) for score in batch.scores[rows].tolist())
            continue
        else:
            scores, repeats = np.unique(batch.scores[rows], return_counts=True)
        pairs = zip(scores.tolist(), repeats.tolist(), strict=True)
        counts.update({(name, score): n for score, n in pairs if n})
    return counts
