"""Each item's worth: the factor by which all targets could rise, if it were held throughout.

Runs get a few items as gifts, and targets that are raised by those items' worths so far. A
regression then finds the worths at which runs with any gifts do as well as runs with none.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._config.game import Game
from .playing import Outcome, Variation
from .statistics import Estimate, t_for

Array = NDArray[np.float64]

_SOFTNESS = 0.15
"""A round counts as won by the logistic function of its margin over this, to lower the noise."""
_LEAST_SLOPE, _STEPS = 0.45, 60
"""Far from the answer the slope is nearly 0, and a step by it would overshoot."""
_SHARED = 0.9
"""The ridge draws each worth towards this share of the mean of all."""
_USUAL_SUCCESS = 0.3, 0.75
"""A game that is harder or easier than this tells little, so all its targets are moved."""
_WIDENING = 1.2
"""Least squares alone gives intervals that cover too seldom, as the bots adapt to their targets."""
_LEAST_MARGIN_IN_GROUPS = 0.09
"""The gifts of one run distort each other a little, and more runs don't cure that."""
_TELLING_SLOPE, _WIDEST_MARGIN = 0.01, math.log(2)
_MOST_GIFTS, _SAMPLES_PER_SEED = 3, 10
_MOST_STAGES, _LARGEST_LOG = 10, 30


class _Run(NamedTuple):
    seed: int
    gifts: tuple[str, ...]
    margins: list[float]
    """For each round, the logarithm of what all its plays would total over the config's target."""


class Worths:
    """Everything here is a logarithm."""

    def __init__(
        self, game: Game, names: Sequence[str], seeds: int, seed: int, group_size: int
    ) -> None:
        self._game, self._names, self._seed = game, list(names), seed
        self._seeds, self._group_size = seeds if names else 0, group_size
        self._runs: list[_Run] = []
        self._meetings = Counter[tuple[str, str]]()
        """How often two items have been in one group."""
        self._worths, self._level = np.zeros(len(names)), 0.0

    @classmethod
    def for_a_report(cls, game: Game, names: Sequence[str], samples: int, seed: int) -> "Worths":
        """It plays about as many runs as the report's samples, or more in a game of many items."""
        group_size = min(len(names) // 6 + 1, _MOST_GIFTS)
        seeds = samples // min(math.ceil(len(names) / group_size) + 1, _SAMPLES_PER_SEED)
        return cls(game, names, max(seeds, 2), seed, group_size)

    @property
    def planned_runs(self) -> int:
        return self._seeds * (math.ceil(len(self._names) / self._group_size) + 1)

    def stages(self) -> Iterator[list[tuple[int, Variation]]]:
        """Runs, by the numbers of their seeds. Add each stage's outcomes before the next."""
        step = max(math.ceil(self._seeds / _MOST_STAGES), 1)
        for first in range(0, self._seeds, step):
            if self._runs:
                self._worths, self._level, _ = self._fit(shrinkage=1)
            numbers = range(first, min(first + step, self._seeds))
            yield [(n, self._variation(gifts)) for n in numbers for gifts in self._groups(n)]

    def add(self, number: int, variation: Variation, outcome: Outcome) -> None:
        own, margins = self._game.settings.targets, [-math.inf] * len(variation.targets)
        for place, result in enumerate(outcome.rounds):
            moved = math.log(variation.targets[place]) - math.log(own[place])
            margins[place] = result.margin + moved
        self._runs.append(_Run(number, variation.gifts, margins))

    def estimates(self) -> dict[str, Estimate]:
        """Those that the runs so far can tell."""
        freedom = len(self._runs) - len({run.seed for run in self._runs}) - len(self._names)
        if freedom < 3:
            return {}
        worths, _, success = self._fit(shrinkage=1e-6)
        gifts, centred = self._gifts(), self._centred(self._gifts())
        residuals = self._centred(success.mean(axis=1))
        variances = np.diag(np.linalg.inv(_gram(centred) + 1e-9 * np.eye(len(worths))))
        errors = np.sqrt(variances * (residuals**2).sum() / freedom) * _WIDENING * t_for(freedom)
        least = _LEAST_MARGIN_IN_GROUPS if self._group_size > 1 else 0
        found = zip(self._names, worths, errors, _slopes(success, gifts), strict=True)
        return {
            name: Estimate(float(worth), max(float(error / slope), least))
            for name, worth, error, slope in found
            if slope > _TELLING_SLOPE and error / slope < _WIDEST_MARGIN
        }

    def _groups(self, number: int) -> Iterator[tuple[str, ...]]:
        """No gift, and then every item once, in groups whose members go together.

        Items that have seldom met are grouped, which tells them apart sooner than chance would.
        """
        names, start, meetings = self._names[:], self._game.settings.start, self._meetings
        random.Random(f"{self._seed}|{number}").shuffle(names)
        yield ()
        while names:
            group: tuple[str, ...] = ()
            while names and len(group) < self._group_size:
                stranger = min(names, key=lambda name: sum(meetings[name, g] for g in group))
                names.remove(stranger)
                group += (stranger,)
            meetings.update(permutations(group, 2))
            fits = self._game.go_together(self._game.lineup_of([*start, *group]))
            yield from [group] if fits else [(name,) for name in group]

    def _variation(self, gifts: tuple[str, ...]) -> Variation:
        worths = (self._worths[self._names.index(name)] for name in gifts)
        factor, scale = math.exp(round(self._level + sum(worths), 2)), 10**15
        targets = (t * round(factor * scale) // scale for t in self._game.settings.targets)
        return Variation(tuple(max(target, 1) for target in targets), gifts, survives_losses=True)

    def _gifts(self) -> Array:
        """A row for each run, and a column for each item."""
        return np.array([[name in run.gifts for name in self._names] for run in self._runs], float)

    def _centred(self, values: Array) -> Array:
        """Less the mean of the runs with the same seed, whose luck they share."""
        _, seeds = np.unique([run.seed for run in self._runs], return_inverse=True)
        means = np.array([values[seeds == seed].mean(axis=0) for seed in range(seeds.max() + 1)])
        centred: Array = values - means[seeds]
        return centred

    def _fit(self, shrinkage: float) -> tuple[Array, float, Array]:
        """By damped Gauss-Newton steps, with a ridge that draws the items towards each other.

        Returns the worths, the level of the targets, and each run's success in each round.
        """
        gifts, margins = self._gifts(), np.array([run.margins for run in self._runs])
        centred, worths, level = self._centred(gifts), self._worths.copy(), self._level
        ridge = shrinkage * (np.eye(len(worths)) - _SHARED / len(worths))
        inverse = np.linalg.inv(_gram(centred) + ridge)
        for _ in range(_STEPS):
            raised = np.einsum("ri,i->r", gifts, worths)[:, None] + level
            success = (1 + np.tanh((margins - raised) / (2 * _SOFTNESS))) / 2
            slope = max((success * (1 - success)).mean() / _SOFTNESS, _LEAST_SLOPE)
            pull = np.einsum("ri,r->i", centred, success.mean(axis=1)) / slope
            step = np.einsum("ij,j->i", inverse, pull - np.einsum("ij,j->i", ridge, worths))
            worths = np.clip(worths + step / 2, -_LARGEST_LOG, _LARGEST_LOG)
            level = _nearer_level(level, success.mean(), slope)
        return worths, level, success


def _slopes(success: Array, gifts: Array) -> Array:
    """How fast success grows with each worth: as in all runs, unless the item's own tell less."""
    by_run = (success * (1 - success)).mean(axis=1) / _SOFTNESS
    by_item = np.einsum("r,ri->i", by_run, gifts) / np.maximum(gifts.sum(axis=0), 1)
    slopes: Array = np.minimum(by_run.mean(), 2 * by_item)
    return slopes


def _nearer_level(level: float, success: float, slope: float) -> float:
    """Towards the level nearest to 0 at which the mean success is a usual one."""
    to_hardest, to_easiest = (level + (success - usual) / slope / 2 for usual in _USUAL_SUCCESS)
    return float(np.clip(min(max(0, to_easiest), to_hardest), -_LARGEST_LOG, _LARGEST_LOG))


def _gram(columns: Array) -> Array:
    products: Array = np.einsum("ri,rj->ij", columns, columns)
    return products
