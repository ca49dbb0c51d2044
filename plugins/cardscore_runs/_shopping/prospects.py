"""How a build would fare in the coming rounds, with the money that is left and still to come."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .appraisal import Appraisal
from .budgets import FutureOffers
from .effects import ActiveRows, Array, Sheet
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
    state: str | None = None
    """As JSON, where it is unusual for the age."""


class ShopPlan(NamedTuple):
    money: float
    """What is left."""
    bought: tuple[Owned, ...] = ()
    sold: Owned | None = None


class Coming(NamedTuple):
    """A round."""

    target: int
    bosses: tuple[Worth, ...]
    """The bosses that it may have."""


class _Build(NamedTuple):
    bought: tuple[Owned, ...] = ()
    sold: Owned | None = None
    money: tuple[int, ...] = ()
    """What is in hand in each round, if a rule scores by that."""


class _Kept(NamedTuple):
    """What is left of the build after a sale, or after none."""

    items: tuple[Owned, ...]
    worths: list[Worth]
    sheet: Sheet
    gains: Array


def prospects_of(
    appraisal: Appraisal,
    first: int,
    rounds: tuple[Coming, ...],
    owned: tuple[Owned, ...],
    free_slots: float,
) -> "Prospects":
    """`first` is the number of the first of the rounds."""
    key = first, rounds, owned, free_slots
    prospects = appraisal.last_prospects.get(key) or Prospects(appraisal, *key)
    appraisal.last_prospects = {key: prospects}
    return prospects


class Prospects:
    """A plan's worth is about the logarithm of its chance to win the run."""

    def __init__(
        self,
        appraisal: Appraisal,
        first: int,
        rounds: Sequence[Coming],
        owned: Sequence[Owned],
        free_slots: float,
    ) -> None:
        self._appraisal, self._bench = appraisal, appraisal.bench
        self._forecasts = forecasts = appraisal.forecasts(first)
        self._first, self._rounds, self._owned = first, rounds, owned
        self._free_slots, self._money = free_slots, appraisal.trials.money
        self._spreads = _SPREAD + _SPREAD_BY_ROUND * np.arange(len(rounds))
        self._entangled_bosses = tuple(
            (place, boss, 1 / len(bosses))
            for place, (_, bosses) in enumerate(rounds)
            for boss in bosses
            if boss.is_entangled
        )
        self._known_margins = np.empty((0, len(rounds)))
        self._rows: dict[_Build, int] = {}
        """The place of each build among the known margins."""

        effects, usual = forecasts.effects(None, 0, self._money).copy(), self._bench.typical.total
        scale = self._bench.own_course.numbers["target"] / (usual + 1)
        gains = np.array([-math.log(target) - math.log(scale) for target, _ in rounds])
        for place, (number, (_, bosses)) in enumerate(zip(forecasts.numbers, rounds, strict=True)):
            for boss in bosses:
                effects[place] += boss.effect(0, number, self._money) / len(bosses)
                gains[place] += boss.unseen_gain(0) / len(bosses)
        for item in owned:
            effects += self._effects_of(item)
            gains += self._gains_of(item)
        self._effects, self._gains = effects, gains
        self._kept: dict[Owned | None, _Kept] = {}

    def _effects_of(self, item: Owned) -> Array:
        worth, age, _, state = item
        effects = self._forecasts.effects(worth, age, self._money)
        if state is None:
            return effects
        active = np.array([worth.is_active(age + later) for later in range(len(effects))])
        correction: Array = worth.correction(age, self._first, state) * active[:, None, None]
        return effects + correction

    def _gains_of(self, item: Owned) -> Array:
        """What an item adds to the margins, beside its effects."""
        return self._forecasts.gains(item.worth, item.age, self._entangled_bosses)

    def worths(self, plans: Sequence[ShopPlan], future: FutureOffers | None) -> Array:
        """Each with whichever sum is best kept in hand afterwards."""
        builds, starts, spent, wealth, room = list[_Build](), [], [], [], []
        for plan in plans:
            starts.append(len(builds))
            items, free_slots = self._without(plan.sold).items + plan.bought, self._room(plan)
            money_scores = bool(self._scoring_by_money(items))
            earning = tuple([item[:2] for item in items if item.worth.incomes is not None])
            build = _Build(plan.bought, plan.sold)
            for budget in self._forecasts.budgets(plan.money, earning, money_scores):
                if money_scores:
                    build = _Build(plan.bought, plan.sold, tuple(map(round, budget.in_hand)))
                builds.append(build)
                spent.append(budget.spent)
                wealth.append(budget.spent[-1] + budget.in_hand[-1])
                room.append(free_slots)
        margins = self._margins(builds)
        if future:
            margins += future.gains_for(np.array(spent), np.array(room))
        worths = -np.logaddexp(0, -margins / self._spreads).sum(axis=1)
        worths += _POWER_FOR_ITS_OWN_SAKE * margins.mean(axis=1)
        worths += _MONEY_FOR_ITS_OWN_SAKE * np.array(wealth) / self._appraisal.trials.typical_price
        best: Array = np.maximum.reduceat(worths, starts)
        return best

    def _scoring_by_money(self, items: Sequence[Owned]) -> list[tuple[Worth | None, int]]:
        """Each rule with its age. None stands for the config's own."""
        found = [(item.worth, item.age) for item in items if item.worth.minds_money]
        return [*found, (None, 0)] if self._forecasts.own_rules_mind_money else list(found)

    def _margins(self, builds: Sequence[_Build]) -> Array:
        """For each build and round, the logarithm of its total over the target."""
        rows = [self._rows.setdefault(build, len(self._rows)) for build in builds]
        if new := list(self._rows)[len(self._known_margins) :]:
            scores = np.empty((len(new), len(self._rounds), len(self._bench.typical.plays)))
            with np.errstate(over="ignore", invalid="ignore"):
                gains = np.array(list(map(self._score_into, scores, new)))
                margins = self._bench.yardstick.log_gain(scores) + gains
            self._known_margins = np.concatenate([self._known_margins, margins])
        return self._known_margins.take(rows, axis=0)

    def _score_into(self, scores: Array, build: _Build) -> Array:
        """Fill in the typical plays' scores, and return what the build gains beside them."""
        forecasts, kept = self._forecasts, self._without(build.sold)
        changes, worths, gains = list[ActiveRows](), kept.worths.copy(), kept.gains
        for item in build.bought:
            changes.append(forecasts.terms(item.worth, item.age))
            worths.append(item.worth)
            gains = gains + self._gains_of(item)
        if build.money:
            rules = self._scoring_by_money(kept.items + build.bought)
            changes += [forecasts.terms_by_money(*rule, build.money) for rule in rules]
        kept.sheet.scores(changes, out=scores)
        synergy = self._appraisal.synergy(worths)
        return gains + synergy if synergy else gains

    def _without(self, sold: Owned | None) -> _Kept:
        if sold not in self._kept:
            effects, gains = self._effects, self._gains
            if sold:
                effects, gains = effects - self._effects_of(sold), gains - self._gains_of(sold)
            items = tuple(item for item in self._owned if item != sold)
            worths = [item.worth for item in items]
            self._kept[sold] = _Kept(items, worths, self._bench.yardstick.sheet(effects), gains)
        return self._kept[sold]

    def _room(self, plan: ShopPlan) -> float:
        room, ware = self._free_slots, self._appraisal.game.settings.ware
        for item in plan.bought:
            room += item.worth.slots - ware(item.worth.name).slot
        return room + (1 - plan.sold.worth.slots if plan.sold else 0)

    def future_offers(
        self, wares: Sequence[Worth], offers: int
    ) -> tuple[FutureOffers | None, Sequence[Worth]]:
        """What the worths may count on later shops to sell, and the wares of any promise."""
        if len(self._rounds) == 1 or not wares:
            return None, wares
        sales = [_Build(sold=item) for item in self._owned if item.place is not None]
        later = [_Build((Owned(worth, age=-1),)) for worth in wares]
        margins = self._margins([_Build(), *sales, *later])
        by_sales, by_wares = np.split(margins[1:] - margins[0], [len(sales)])
        gains, ware = np.maximum(by_wares, 0), self._appraisal.game.settings.ware
        terms = [(w.price, w.weight, w.slot) for w in (ware(worth.name) for worth in wares)]
        prices, weights, slots = np.array(terms, float).T
        missed = 1 - np.minimum(offers * weights / weights.sum(), 1)
        chances = 1 - missed ** np.arange(len(self._rounds))[:, None]
        for_money = gains[:, 1:].mean(axis=1) / (prices + self._appraisal.trials.typical_price)
        best = np.argsort(-for_money, kind="stable")[:_WISHES]
        displaced = -by_sales.max(axis=0) if sales else np.zeros(len(self._rounds))
        if self._free_slots > 0:  # By the time that the slots are full, the weakest is another.
            displaced = np.maximum(displaced, _DISPLACED_LATER * gains[best].mean(axis=0))
        future = FutureOffers(prices[best], chances[:, best], gains[best].T, slots[best], displaced)
        others = (w for w in wares if w.incomes is not None or w.slots or w.course.lifetime)
        return future, list(dict.fromkeys([*(wares[place] for place in best), *others]))
