"""The value of a plan: about the logarithm of its chance to win the coming rounds.

A round's margin is the logarithm of its expected total over its target.
"""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._shop.stall import Move
from .effects import Array
from .model import GameModel
from .money import Budget, FutureOffers, budgets
from .rule import RuleModel

_SPREAD = 0.3
"""How far luck moves a margin."""
_TIE_BY_MARGIN, _TIE_BY_MONEY = 2e-3, 1e-5
"""These decide where the chance is as good as 0 or 1."""


class Holding(NamedTuple):
    rule: RuleModel
    age: int = 0
    place: int | None = None
    """Its position among the items, where it is held and takes a slot."""
    state: str | None = None
    """As JSON, where it is unusual for the age."""


class Plan(NamedTuple):
    move: Move
    """The first of its moves."""
    money: float
    """What is left."""
    gained: tuple[Holding, ...] = ()
    sold: Holding | None = None
    deck_gain: float = 0
    """What a change of the deck adds to every margin."""


class ComingRound(NamedTuple):
    target: int
    bosses: tuple[RuleModel, ...]
    """Those that it may have."""


class _Build(NamedTuple):
    gained: tuple[Holding, ...] = ()
    sold: Holding | None = None
    money: tuple[int, ...] = ()
    """What is in hand in each round, if a rule scores by that."""


class Planner:
    def __init__(
        self,
        model: GameModel,
        first: int,
        rounds: Sequence[ComingRound],
        held: tuple[Holding, ...],
        free_slots: float,
    ) -> None:
        """`first` is the number of the first of the rounds."""
        self._model, self._first, self._rounds = model, first, rounds
        self._held, self._free_slots, self._money = held, free_slots, model.trials.money
        self._known: dict[_Build, Array] = {}
        self._budgets = functools.cache(self._find_budgets)
        self._bosses = tuple(
            (place, boss, 1 / len(bosses))
            for place, (_, bosses) in enumerate(rounds)
            for boss in bosses
        )
        self._interacting_bosses = tuple(each for each in self._bosses if each[1].interacts)
        effects = model.effects(None, 0, first, self._money).copy()
        gains = np.array([model.bench.log_usual_total - math.log(target) for target, _ in rounds])
        for place, boss, chance in self._bosses:
            effects[place] += chance * boss.effect(0, first + place, self._money)
            gains[place] += chance * boss.other_gain(0)
        self._effects = sum(map(self._effects_of, held), effects)
        self._gains = sum(map(self._gains_of, held), gains)

    def values(self, plans: Sequence[Plan]) -> Array:
        """Each with whichever sum is best kept in hand afterwards."""
        builds, starts, rows = list[_Build](), [], list[tuple[Plan, Budget]]()
        for plan in plans:
            starts.append(len(builds))
            held = self._after(plan.gained, plan.sold)
            money_scores = bool(self._scoring_by_money(held))
            earning = tuple(each[:2] for each in held if each.rule.earns)
            for budget in self._budgets(plan.money, earning, money_scores):
                in_hand = tuple(map(round, budget.in_hand)) if money_scores else ()
                builds.append(_Build(plan.gained, plan.sold, in_hand))
                rows.append((plan, budget))
        margins = self._margins(builds) + np.array([[plan.deck_gain] for plan, _ in rows])
        if future := self._future:
            spent = np.array([budget.spent for _, budget in rows])
            margins += future.gains_for(spent, np.array([self._room(plan) for plan, _ in rows]))
        wealth = np.array([budget.spent[-1] + budget.in_hand[-1] for _, budget in rows])
        values = -np.logaddexp(0, -margins / _SPREAD).sum(axis=1)
        values += _TIE_BY_MARGIN * margins.mean(axis=1)
        values += _TIE_BY_MONEY * wealth / self._model.trials.typical_price
        best: Array = np.maximum.reduceat(values, starts)
        return best

    @functools.cached_property
    def _future(self) -> FutureOffers | None:
        """What later shops may sell, with what this build would lose to make room for it."""
        future = self._model.future_offers(self._first)
        sales = [_Build(sold=each) for each in self._held if each.place is not None]
        if not (future and sales):
            return future
        margins = self._margins([_Build(), *sales])
        weakest = (margins[0] - margins[1:]).min(axis=0)
        return future._replace(displaced=np.maximum(weakest, 0))

    def _after(self, gained: tuple[Holding, ...], sold: Holding | None) -> tuple[Holding, ...]:
        return (tuple(h for h in self._held if h != sold) if sold else self._held) + gained

    def _room(self, plan: Plan) -> float:
        room, role_of = self._free_slots, self._model.game.role_of
        for each in plan.gained:
            room += each.rule.slots - (role_of(each.rule.name) == "item")
        return room + (1 - plan.sold.rule.slots if plan.sold else 0)

    def _find_budgets(
        self, money: float, earning: Sequence[tuple[RuleModel, int]], money_scores: bool
    ) -> list[Budget]:
        own, incomes = self._model.bench.own_trajectory.incomes[-1], []
        for later in range(len(self._rounds) - 1):
            incomes.append(sum((rule.income(age + later) for rule, age in earning), own).tolist())
        return budgets(self._model.trials, money, incomes, money_scores)

    def _scoring_by_money(self, held: Sequence[Holding]) -> list[tuple[RuleModel | None, int]]:
        """Each rule with its age. None stands for the config's own."""
        own = [(None, 0)] if self._model.own_rules_read_money else []
        return [*((each.rule, each.age) for each in held if each.rule.reads_money), *own]

    def _margins(self, builds: Sequence[_Build]) -> Array:
        """For each build and round."""
        if new := [build for build in dict.fromkeys(builds) if build not in self._known]:
            effects, gains = zip(*map(self._forecast, new), strict=True)
            margins = self._model.bench.baseline.log_gain(np.array(effects)) + gains
            self._known.update(zip(new, margins, strict=True))
        return np.array([self._known[build] for build in builds])

    def _forecast(self, build: _Build) -> tuple[Array, Array]:
        """Its effects in each round, and what it gains beside them."""
        effects, gains, held = self._effects, self._gains, self._after(build.gained, build.sold)
        if build.sold:
            effects, gains = (
                effects - self._effects_of(build.sold),
                gains - self._gains_of(build.sold),
            )
        for each in build.gained:
            effects, gains = effects + self._effects_of(each), gains + self._gains_of(each)
        for rule, age in self._scoring_by_money(held) if build.money else ():
            effects = effects + self._model.by_money(rule, age, self._first, build.money)
        return effects, gains + self._model.synergy([each.rule for each in held])

    def _effects_of(self, holding: Holding) -> Array:
        """An unusual state shifts the whole forecast."""
        rule, age, _, state = holding
        effects = self._model.effects(rule, age, self._first, self._money)
        if state is None:
            return effects
        shift = rule.effect(age, self._first, self._money, state) - effects[0]
        lasts = np.array([later == 0 or rule.lasts(age + later) for later in range(len(effects))])
        shifted: Array = effects + shift * lasts[:, None, None]
        return shifted

    def _gains_of(self, holding: Holding) -> Array:
        return self._model.other_gains(
            holding.rule, holding.age, self._first, self._interacting_bosses
        )
