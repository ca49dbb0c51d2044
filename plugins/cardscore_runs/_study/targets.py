"""From what bots could score in each round to a smooth curve of targets. All are logarithms."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_LEAST_RISE = math.log(1.04)
_SMOOTHING = 40
"""The weight of a bend in the curve, against one run's evidence."""


def curve_for(reaches: Array, win_rate: float, goals: Mapping[int, float]) -> Array:
    """`reaches` has, for each run and round, the highest target that it might have met.

    A later round takes more of the losses, unless `goals` has a share for its place to let through.
    """
    runs, rounds = reaches.shape
    weights = 1 + 2 * np.arange(rounds) / rounds
    weights[list(goals)] = 0
    rest = min(win_rate / math.prod(goals.values()), 0.99) if all(goals.values()) else 0.99
    blur, alive, curve = max(0.3 / math.sqrt(runs), 0.025), np.ones(runs), []
    for place, column in enumerate(reaches.T):
        share = goals[place] if place in goals else rest ** (weights[place] / weights.sum())
        low, high = column.min() - 8 * blur, column.max() + 8 * blur
        for _ in range(24):
            middle = (low + high) / 2
            passing = alive * (1 + np.tanh((column - middle) / (2 * blur))) / 2
            low, high = (middle, high) if passing.sum() > share * alive.sum() else (low, middle)
        alive = passing + 1e-9
        curve.append(middle)
    return np.array(curve)


def smoothed(curve: Array, runs: int, fixed: Sequence[int]) -> Array:
    """A Whittaker smoother, which trusts few runs less. The `fixed` places stay, and it rises."""
    bends, weights = np.diff(np.eye(len(curve)), 2, axis=0), np.full(len(curve), float(runs))
    weights[list(fixed)] = 1e6
    system = np.diag(weights) + _SMOOTHING * np.einsum("bi,bj->ij", bends, bends)
    smooth: Array = np.linalg.solve(system, weights * curve)
    for place in reversed(range(len(smooth) - 1)):
        smooth[place] = min(smooth[place], smooth[place + 1] - _LEAST_RISE)
    return smooth


def round_targets(curve: Array) -> tuple[int, ...]:
    """Rising whole numbers with two digits, or below 3 with a 5 as the third."""
    targets = [0]
    for log in curve.tolist():
        power = max(int(log / math.log(10)) - 12, 0)
        exact = max(round(math.exp(log - power * math.log(10))), 1) * 10**power
        step = _step(exact)
        targets.append(max((exact + step // 2) // step * step, targets[-1] + _step(targets[-1])))
    return tuple(targets[1:])


def _step(target: int) -> int:
    power = int(math.log10(max(target, 1))) - 1
    return 1 if power < 1 else int(10**power // (2 if target < 30 * 10**power else 1))
