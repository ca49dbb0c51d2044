"""One reroll as a whole: how often each final roll comes, if each first roll is held best."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement

import numpy as np

from ..._tables.bulk import Array

Roll = tuple[int, ...]
"""Faces, ascending."""


def reroll_weights(rolls: Array, orders: Array, values: Array, faces: int) -> Array:
    """For each distinct roll, with its number of orders and its value, a whole number.

    Of holds with the same mean, the one that keeps more dice counts.
    """
    finals: list[Roll] = list(map(tuple, rolls.tolist()))
    size = len(finals[0])
    means = dict(zip(finals, map(Fraction, values.tolist()), strict=True))
    for kept in reversed(range(size)):
        for hold in combinations_with_replacement(range(faces), kept):
            means[hold] = Fraction(sum(means[more] for more in _with_a_die(hold, faces)), faces)

    weights = Counter[Roll]()
    for roll, count in zip(finals, orders.tolist(), strict=True):
        holds = (hold for kept in range(size, -1, -1) for hold in combinations(roll, kept))
        weights[max(dict.fromkeys(holds), key=means.__getitem__)] += count * faces**size
    for kept in range(size):
        for hold in [hold for hold in weights if len(hold) == kept]:
            for more in _with_a_die(hold, faces):
                weights[more] += weights[hold] // faces
    return np.array([weights[roll] for roll in finals], np.int64)


def _with_a_die(hold: Roll, faces: int) -> list[Roll]:
    return [tuple(sorted((*hold, face))) for face in range(faces)]
