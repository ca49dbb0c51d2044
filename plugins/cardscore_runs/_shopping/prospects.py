"""How a build would fare in the coming rounds, with the money that is left and still to come."""

import functools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .appraisal import Appraisal
from .budgets import Budget, Wishes, budgets
from .effects import Array
from .forecasts import Forecasts
from .worth import Worth

_SPREAD, _SPREAD_BY_ROUND = 0.2, 0.05
"""How far luck moves the logarithm of a round's total, and how much more in each later round."""
_WISHES = 15
_DISPLACED_LATER = 0.6  # of a wished-for item's gain
_POWER_FOR_ITS_OWN_SAKE, _MONEY_FOR_ITS_OWN_SAKE = 2e-3, 1e-5


class Owned(NamedTuple):
    worth: Worth
    age: int = 0
    """The rounds for which it has been held."""
    place: int | None = None
    """Its position among the items, where it is held and takes a slot."""


class Plan(NamedTuple):
    money: float
    """What is left."""
    bought: tuple[Owned, ...] = ()
    sold: Owned | None = None


class Coming(NamedTuple):
    """A round."""

    target: int
    bosses: Sequence[Worth]
    """Those that it may have."""


class _Build(NamedTuple):
    items: list[Owned]
    effects: Array
    gains: Array
    """What it adds to the logarithm of each round's total, beside its effects."""


class Prospects:
    """A plan's worth is about the logarithm of its chance to win the run."""

    def __init__(
        self,
        appraisal: Appraisal,
        forecasts: Forecasts,
        rounds: Sequence[Coming],
        owned: Sequence[Owned],
        corrections: Mapping[Owned, Array],
        free_slots: float,
    ) -> None:
        self._appraisal, self._bench, self._forecasts = appraisal, appraisal.bench, forecasts
        self._rounds, self._owned, self._corrections = rounds, owned, corrections
        self._free_slots, self._money = free_slots, appraisal.trials.money
        self._spreads = _SPREAD + _SPREAD_BY_ROUND * np.arange(len(rounds))
        self._entangled_bosses = [
            (place, boss, 1 / len(bosses))
            for place, (_, bosses) in enumerate(rounds)
            for boss in bosses
            if boss.is_entangled
        ]
        self._part = functools.cache(self._part_of)
        self._budgets = functools.cache(self._budgets_of)
        self._wishes: Wishes | None = None

        effects, usual = forecasts.effects(None, 0, self._money).copy(), self._bench.typical.total
        scale = self._bench.own_course.numbers["target"] / (usual + 1)
        gains = np.array([-math.log(target) - math.log(scale) for target, _ in rounds])
        for place, (number, (_, bosses)) in enumerate(zip(forecasts.numbers, rounds, strict=True)):
            for boss in bosses:
                effects[place] += boss.effect(0, number, self._money) / len(bosses)
                gains[place] += boss.unseen_gain(0) / len(bosses)
        for item in owned:
            effects, gains = effects + self._part(item)[0], gains + self._part(item)[1]
        self._as_it_is = effects, gains

    def _part_of(self, item: Owned) -> tuple[Array, Array]:
        """An item's share of a build's effects and gains."""
        worth, age, _ = item
        effects = self._forecasts.effects(worth, age, self._money)
        gains = self._forecasts.unseen_gains(worth, age).copy()
        if item in self._corrections:
            active = np.array([worth.is_active(age + later) for later in range(len(gains))])
            effects = effects + self._corrections[item] * active[:, None, None]
        for place, boss, chance in self._entangled_bosses:
            gains[place] += chance * self._appraisal.together(boss, worth)
        return effects, gains

    def _build(self, plan: Plan) -> _Build:
        effects, gains = self._as_it_is
        for item in plan.bought:
            more = self._part(item)
            effects, gains = effects + more[0], gains + more[1]
        if plan.sold:
            less = self._part(plan.sold)
            effects, gains = effects - less[0], gains - less[1]
        items = [*(item for item in self._owned if item is not plan.sold), *plan.bought]
        return _Build(items, effects, gains + self._appraisal.synergy([i.worth for i in items]))

    def worths(self, plans: Sequence[Plan]) -> Array:
        """Each with whichever sum is best kept in hand afterwards."""
        builds, rows, starts = list[_Build](), list[int](), []
        spent, wealth, room = [], [], []
        for plan in plans:
            starts.append(len(rows))
            build = self._build(plan)
            scoring = [(item.worth, item.age) for item in build.items if item.worth.minds_money]
            by_money = scoring + [(None, 0)] * self._forecasts.own_rules_mind_money
            earning = tuple(item for item in build.items if item.worth.incomes is not None)
            for place, budget in enumerate(self._budgets(plan.money, earning, bool(by_money))):
                if by_money or not place:
                    builds.append(self._with_money(build, by_money, budget) if by_money else build)
                rows.append(len(builds) - 1)
                spent.append(budget.spent)
                wealth.append(budget.spent[-1] + budget.in_hand[-1])
                room.append(self._room(plan))
        margins = self._margins(builds)[rows]
        if self._wishes:
            margins += self._wishes.gains_for(np.array(spent), np.array(room))
        worths = -np.logaddexp(0, -margins / self._spreads).sum(axis=1)
        worths += _POWER_FOR_ITS_OWN_SAKE * margins.mean(axis=1)
        worths += _MONEY_FOR_ITS_OWN_SAKE * np.array(wealth) / self._appraisal.trials.typical_price
        best: Array = np.maximum.reduceat(worths, starts)
        return best

    def _margins(self, builds: Sequence[_Build]) -> Array:
        """For each build and round, the logarithm of its total over the target."""
        _, effects, gains = zip(*builds, strict=True)
        margins: Array = self._bench.yardstick.log_gain(np.array(effects)) + np.array(gains)
        return margins

    def _room(self, plan: Plan) -> float:
        room, ware = self._free_slots, self._appraisal.game.settings.ware
        for item in plan.bought:
            room += item.worth.slots - ware(item.worth.name).slot
        return room + (1 - plan.sold.worth.slots if plan.sold else 0)

    def _with_money(
        self, build: _Build, rules: Sequence[tuple[Worth | None, int]], budget: Budget
    ) -> _Build:
        effects, money = build.effects, tuple(map(round, budget.in_hand))
        for worth, age in rules:
            effects = effects + self._forecasts.by_money(worth, age, money)
        return build._replace(effects=effects)

    def _budgets_of(self, money: float, earning: Sequence[Owned], scores: bool) -> list[Budget]:
        own, incomes = np.array(self._bench.own_course.incomes), []
        for later in range(len(self._rounds) - 1):
            active = [worth for worth, age, _ in earning if worth.is_active(age + later)]
            incomes.append(sum((w.incomes for w in active if w.incomes is not None), own).tolist())
        return budgets(self._appraisal.trials, money, incomes, scores)

    def wish_for(self, wares: Sequence[Worth], offers: int) -> Sequence[Worth]:
        """Let the worths count on what later shops may sell. Returns the wares of any promise."""
        if len(self._rounds) == 1 or not wares:
            return wares
        sales = [Plan(0, sold=item) for item in self._owned if item.place is not None]
        plans = [Plan(0), *sales, *(Plan(0, (Owned(worth, age=-1),)) for worth in wares)]
        margins = self._margins(list(map(self._build, plans)))
        by_sales, by_wares = np.split(margins[1:] - margins[0], [len(sales)])
        gains, ware = np.maximum(by_wares, 0), self._appraisal.game.settings.ware
        prices, weights, _, slots = np.array([ware(worth.name) for worth in wares], float).T
        missed = 1 - np.minimum(offers * weights / weights.sum(), 1)
        chances = 1 - missed ** np.arange(len(self._rounds))[:, None]
        for_money = gains[:, 1:].mean(axis=1) / (prices + self._appraisal.trials.typical_price)
        best = np.argsort(-for_money, kind="stable")[:_WISHES]
        displaced = -by_sales.max(axis=0) if sales else np.zeros(len(self._rounds))
        if self._free_slots > 0:  # By the time that the slots are full, the weakest is another.
            displaced = np.maximum(displaced, _DISPLACED_LATER * gains[best].mean(axis=0))
        self._wishes = Wishes(prices[best], chances[:, best], gains[best].T, slots[best], displaced)
        others = (w for w in wares if w.incomes is not None or w.slots or w.course.lifetime)
        return list(dict.fromkeys([*(wares[place] for place in best), *others]))
