"""How often each hand occurs with each score, and how much work may go into counting."""

from collections import Counter
from typing import NamedTuple, TypeAlias

import numpy as np

from ..._tables.bulk import Array, Batch
from .._shared.budget import Budget
from .._shared.sampling import Batches

Counts: TypeAlias = Counter[tuple[str, float]]
"""A score is a float only where it is a mean over chance."""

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
        scores = batch.scores[rows]
        if weights is None and scores.dtype == object:  # Huge scores are slow to sort.
            counts.update((name, score) for score in scores.tolist())
        elif len(scores):
            distinct, repeats = _repeats(scores, None if weights is None else weights[rows])
            pairs = zip(distinct.tolist(), repeats.astype(np.int64).tolist(), strict=True)
            counts.update({(name, score): n for score, n in pairs if n})
    return counts


def _repeats(scores: Array, weights: Array | None) -> tuple[Array, Array]:
    """The distinct scores in order, and how often each occurs."""
    lowest = int(scores.min())
    if scores.dtype.kind == "i" and int(scores.max()) - lowest < len(scores):  # No need to sort.
        repeats = np.bincount(scores - lowest, weights)
        met = np.flatnonzero(repeats)
        return met + lowest, repeats[met]
    if weights is None:
        return np.unique(scores, return_counts=True)
    distinct, groups = np.unique(scores, return_inverse=True)
    return distinct, np.bincount(groups, weights)
