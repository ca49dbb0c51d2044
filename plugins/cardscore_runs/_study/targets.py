"""From what bots could score in each round to targets that let a given share of them through."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from .playing import Outcome, RoundPlayed

_BLUR = 0.025  # of the logarithm of a total, so that few runs give a smooth curve
_LEAST_RISE, _UNSEEN_RISE = 1.04, 1.3
_NEAR_ENOUGH = 0.025  # in win rate; else the targets get a third digit
_FEWEST = 3  # runs in a round


def reach_of(played: RoundPlayed, target: int) -> float:
    """The logarithm of the highest target that this round might have met, roughly."""
    reach = played.total
    if played.won and played.plays_left and played.plays:
        at_that_rate = played.total * (played.plays + played.plays_left) // played.plays
        reach = max(at_that_rate, played.total + played.best_play * played.plays_left // 2)
    return math.log(max(reach, 0) * 2 + 1) - math.log(2 * played.target) + math.log(target)


class Reaches:
    """For each round, those of the runs that came to it."""

    def __init__(self, rounds: int) -> None:
        self._found: list[list[float]] = [[] for _ in range(rounds)]

    def add(self, outcomes: Iterable[Outcome], targets: Sequence[int]) -> None:
        for outcome in outcomes:
            for found, played, target in zip(self._found, outcome.rounds, targets, strict=False):
                found.append(reach_of(played, target))

    @property
    def cover_the_run(self) -> bool:
        return len(self._found[-1]) >= _FEWEST

    def targets_for(self, win_rate: float, goals: Mapping[int, tuple[float, float]]) -> list[int]:
        """Round and rising ones. A later round takes more of the losses, unless it has a goal."""
        reaches = [np.array(found) for found in self._found if len(found) >= _FEWEST]
        reaches = reaches or [np.array(self._found[0])]
        count = len(self._found)
        weights = 1 + 2 * np.arange(count) / count
        fixed = {number - 1: sum(goal) / 2 for number, goal in goals.items()}

        def smooth_targets(severity: float) -> list[float]:
            shares = (win_rate ** (severity * weights / weights.sum())).tolist()
            logs = [_letting_through(r, fixed.get(n, shares[n])) for n, r in enumerate(reaches)]
            for place in reversed(range(len(logs) - 1)):
                logs[place] = min(logs[place], logs[place + 1] - math.log(_LEAST_RISE))
            return logs

        def through(logs: Sequence[float]) -> float:
            return math.prod(map(_share_through, reaches, logs))

        wanted = win_rate ** (weights[: len(reaches)].sum() / weights.sum())
        low, high = 0.0, 2.0 * count
        for _ in range(16):
            middle = (low + high) / 2
            low, high = (
                (middle, high) if through(smooth_targets(middle)) > wanted else (low, middle)
            )
        logs = smooth_targets(low)

        def miss(targets: Sequence[int]) -> float:
            return float(abs(through(list(map(math.log, targets))) - wanted))

        for digits in 2, 3:
            targets = _rising([_rounded(log, digits) for log in logs], digits)
            for place in reversed(range(len(targets))):
                targets = min([targets, *_nudged(targets, place, digits)], key=miss)
            if miss(targets) < _NEAR_ENOUGH:
                break
        while len(targets) < count:
            targets.append(_rounded(math.log(targets[-1]) + math.log(_UNSEEN_RISE), 2))
        return _rising(targets, digits)


def _share_through(reaches: np.ndarray, log_target: float) -> float:
    return float((1 + np.tanh((reaches - log_target) / (2 * _BLUR))).mean() / 2)


def _letting_through(reaches: np.ndarray, share: float) -> float:
    low, high = float(reaches.min()) - 8 * _BLUR, float(reaches.max()) + 8 * _BLUR
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if _share_through(reaches, middle) > share else (low, middle)
    return low


def _step(target: int, digits: int) -> int:
    """Between round numbers of about this size. A third digit is 0 or 5."""
    power = int(math.log10(target)) + 1 - digits
    return 1 if power < 0 else int(10**power * (5 if digits == 3 else 1))


def _rounded(log: float, digits: int) -> int:
    power = max(int(log / math.log(10)) - 12, 0)
    target = max(round(math.exp(log - power * math.log(10))), 1) * int(10**power)
    step = _step(target, digits)
    return (target + step // 2) // step * step


def _rising(targets: list[int], digits: int) -> list[int]:
    for place in range(1, len(targets)):
        targets[place] = max(targets[place], targets[place - 1] + _step(targets[place - 1], digits))
    return targets


def _nudged(targets: list[int], place: int, digits: int) -> Iterable[list[int]]:
    """With one target a step higher or lower, as far as they still rise."""
    for sign in -1, 1:
        other = targets[:]
        other[place] += sign * _step(max(targets[place] + min(sign, 0), 1), digits)
        if other[0] > 0 and other == sorted(set(other)):
            yield other
