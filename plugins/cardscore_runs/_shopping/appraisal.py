"""What the rules of a game are worth, by themselves and together. Each is tried when first met."""

import functools
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from cardscore import InputError

from .._config.game import Game
from .bench import Bench
from .course import LONGEST
from .forecasts import Forecasts
from .worth import Worth

_AGE_TOGETHER = 2
_PLAYS_TOGETHER = 20


def appraisal_of(game: Game) -> "Appraisal":
    """Variants of a game that have the same rules share it."""
    if "appraisal" not in game.shared:
        game.shared["appraisal"] = Appraisal(game)
    appraisal: Appraisal = game.shared["appraisal"]
    return appraisal


def is_appraised(game: Game) -> bool:
    return "appraisal" in game.shared


class Appraisal:
    def __init__(self, game: Game) -> None:
        self.game, self.bench = game, Bench(game)
        self.trials = self.bench.trials
        self.of = functools.cache(functools.partial(Worth, self.bench))
        self.together = functools.cache(self._together)
        self.forecasts = functools.cache(self._forecasts)
        self._gain_alone = functools.cache(lambda name: self.gain_of([name]))
        self.last_prospects: dict[Hashable, Any] = {}
        """A cache for the latest visit, keyed by its inputs. A reroll leaves it valid."""
        self.orders: dict[tuple[str, ...], tuple[str, ...]] = {}

    def _forecasts(self, first: int) -> Forecasts:
        """For the rounds from this one on."""
        count = min(len(self.game.settings.targets) - first + 1, LONGEST)
        return Forecasts(self.bench, first, count, self.together)

    def gain_of(self, names: Sequence[str]) -> float:
        """What these add to the logarithm of a total, on average over a run that holds them.

        Their income is kept, for those that score by money.
        """
        worths, forecasts, trials = list(map(self.of, names)), self.forecasts(1), self.trials
        usual = trials.money_levels.index(trials.money)
        income = sum(worth.incomes[usual] for worth in worths if worth.incomes is not None)
        money = tuple(round(trials.money + income * n) for n in range(len(forecasts.numbers)))
        own = effects = forecasts.effects(None, 0, trials.money)
        gain = self.synergy(worths)
        for worth in worths:
            effects = effects + forecasts.effects(worth, 0, trials.money)
            if worth.minds_money:
                effects = effects + forecasts.by_money(worth, 0, money)
            gain += forecasts.gains(worth, 0, ()).mean()
        with_them, without = self.bench.yardstick.log_mean(np.array([effects, own])).mean(axis=1)
        return float(gain + with_them - without)

    def gain_together(self, one: str, other: str) -> float:
        """Beyond the product of their factors."""
        return self.gain_of([one, other]) - self._gain_alone(one) - self._gain_alone(other)

    def promise_of(self, one: str, other: str) -> float:
        """Ranks pairs by how they work together, and then by how strong the weaker one is."""
        return self.gain_together(one, other) + 0.2 * min(map(self._gain_alone, (one, other)))

    def synergy(self, worths: Sequence[Worth]) -> float:
        """What these add to the logarithm of a build's power, beyond their effects."""
        entangled = [worth for worth in worths if worth.is_entangled]
        if not entangled:
            return 0
        gain, others = 0.0, list(worths)
        for worth in sorted(entangled, key=lambda worth: not worth.minds_place):
            others.remove(worth)
            gains = [self.together(worth, other) for other in others]
            gain += max(gains, default=0) if worth.minds_place else sum(gains)  # One neighbour.
        return gain

    def _together(self, one: Worth, other: Worth) -> float:
        if not (one.is_entangled or other.is_entangled):
            return 0
        if one.minds_place or other.minds_place:
            return max(self._beyond_effects(one, other), self._beyond_effects(other, one))
        return self._beyond_effects(*sorted((one, other), key=Worth.place))

    def _beyond_effects(self, *worths: Worth) -> float:
        age, money = min(_AGE_TOGETHER, self.trials.length - 1), self.trials.money
        effects = [worth.effect(worth.at_most(age), age + 1, money) for worth in worths]
        expected = self.bench.yardstick.scores(sum(effects, self.bench.own_effect(age + 1, money)))
        try:
            real = self.mean_score(worths, age, _PLAYS_TOGETHER)
        except InputError:  # They can't go together, so they will never be held together.
            return 0
        return self.bench.yardstick.log_ratio(real, expected[:_PLAYS_TOGETHER].mean())

    def mean_score(self, worths: Sequence[Worth], age: int, count: int) -> float:
        """Of the first typical plays, by a real engine with these rules in this order."""
        bench, lineup = self.bench, self.game.lineup_of(worth.name for worth in worths)
        stages = [w.stage(w.at_most(age), held.id) for w, held in zip(worths, lineup, strict=True)]
        engine = bench.engine(*(held.entry for held in lineup))
        situation = bench.situation(age + 1, self.trials.money, *stages)
        found = bench.scores(engine, situation, bench.typical.plays[:count])
        return float((found.points * found.mult).mean())
