"""What each rule of a game would do in each of the rounds from one on."""

import functools
from collections.abc import Callable, Sequence

import numpy as np

from .bench import Bench
from .budgets import Budget, budgets
from .effects import ActiveRows, Array, between, terms_of
from .worth import Worth


class Forecasts:
    """None stands for the config's own rules. An age below 0 is that of a later purchase."""

    def __init__(
        self, bench: Bench, first: int, count: int, together: Callable[[Worth, Worth], float]
    ) -> None:
        self._bench, self.numbers, self._together = bench, range(first, first + count), together
        self.effects = functools.lru_cache(512)(self._effects)
        self.terms = functools.lru_cache(256)(self._terms)
        self.terms_by_money = functools.lru_cache(256)(self._terms_by_money)
        self.gains = functools.lru_cache(4096)(self._gains)
        self.budgets = functools.lru_cache(512)(self._budgets)
        poor, rich = (self.effects(None, 0, money) for money in (0, bench.money_levels[-1]))
        self.own_rules_mind_money = not np.array_equal(poor, rich)

    def _effects(self, worth: Worth | None, age: int, money: int) -> Array:
        if worth is None:
            last = self._bench.trials.length
            return np.array([self._bench.own_effect(min(n, last), money) for n in self.numbers])
        return np.array(
            [
                worth.effect(worth.at_most(max(later, 0)), number, money) * worth.is_active(later)
                for later, number in enumerate(self.numbers, age)
            ]
        )

    def _terms(self, worth: Worth, age: int) -> ActiveRows:
        return terms_of(self.effects(worth, age, self._bench.trials.money))

    def _terms_by_money(self, worth: Worth | None, age: int, money: Sequence[int]) -> ActiveRows:
        return terms_of(self.by_money(worth, age, money))

    def _gains(self, worth: Worth, age: int, bosses: Sequence[tuple[int, Worth, float]]) -> Array:
        """What a rule adds to the logarithm of each total, beside its effects.

        Each boss comes with the place of its round, and its chance.
        """
        ages = range(age, age + len(self.numbers))
        gains = np.array([worth.unseen_gain(n) if worth.is_active(n) else 0.0 for n in ages])
        for place, boss, chance in bosses:
            gains[place] += chance * self._together(boss, worth)
        return gains

    def _budgets(
        self, money: float, earning: Sequence[tuple[Worth, int]], money_scores: bool
    ) -> list[Budget]:
        """With the incomes of these rules, each at its age."""
        own, incomes = np.array(self._bench.own_course.incomes), []
        for later in range(len(self.numbers) - 1):
            active = [worth.incomes for worth, age in earning if worth.is_active(age + later)]
            incomes.append(sum((more for more in active if more is not None), own).tolist())
        return budgets(self._bench.trials, money, incomes, money_scores)

    def by_money(self, worth: Worth | None, age: int, money: Sequence[int]) -> Array:
        """How the effects differ from the usual, with this much in hand in each round."""
        levels, rows = self._bench.money_levels, []
        for place, amount in enumerate(money):
            low, share = between(levels, amount)
            below, above = (self.effects(worth, age, levels[n])[place] for n in (low, low + 1))
            rows.append(below + share * (above - below))
        change: Array = np.array(rows) - self.effects(worth, age, self._bench.trials.money)
        return change
