"""The value of a plan: about the logarithm of its chance to win the coming rounds.

A round's margin is the logarithm of its expected total over its target.
"""

import functools
import math
import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._shop.stall import Move
from .effects import Array
from .model import Aged, GameModel
from .money import Budget, FutureOffers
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


class _Forecast(NamedTuple):
    """What some holdings do in the coming rounds, with the usual sum in hand."""

    effects: Array
    gains: Array
    """Beside the effects."""
    rules: tuple[RuleModel, ...]
    earning: tuple[Aged, ...]
    scoring_by_money: tuple[Aged, ...]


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
        self._forecast = functools.cache(self._forecast_after)
        self._alone = functools.cache(self._forecast_alone)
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
        own = ((None, 0),) if model.own_rules_read_money else ()
        self._own = _Forecast(effects, gains, (), (), own)

    def values(self, plans: Sequence[Plan]) -> Array:
        """Each with whichever sum is best kept in hand afterwards."""
        builds, starts, rows = list[_Build](), [], list[tuple[Plan, Budget]]()
        for plan in plans:
            starts.append(len(builds))
            forecast = self._forecast(plan.gained, plan.sold)
            money_scores = bool(forecast.scoring_by_money)
            rounds = len(self._rounds)
            for budget in self._model.budgets(plan.money, rounds, forecast.earning, money_scores):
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

    def _room(self, plan: Plan) -> float:
        room, role_of = self._free_slots, self._model.game.role_of
        for each in plan.gained:
            room += each.rule.slots - (role_of(each.rule.name) == "item")
        return room + (1 - plan.sold.rule.slots if plan.sold else 0)

    def _margins(self, builds: Sequence[_Build]) -> Array:
        """For each build and round."""
        if new := [build for build in dict.fromkeys(builds) if build not in self._known]:
            effects, gains = zip(*map(self._with_money, new), strict=True)
            margins = self._model.bench.baseline.log_gain(np.array(effects)) + gains
            self._known.update(zip(new, margins, strict=True))
        return np.array([self._known[build] for build in builds])

    def _with_money(self, build: _Build) -> tuple[Array, Array]:
        """Its effects in each round, and what it gains beside them."""
        effects, gains, rules, _, scoring_by_money = self._forecast(build.gained, build.sold)
        for rule, age in scoring_by_money if build.money else ():
            effects = effects + self._model.by_money(rule, age, self._first, build.money)
        return effects, gains + self._model.synergy(rules)

    def _forecast_after(self, gained: tuple[Holding, ...], sold: Holding | None) -> _Forecast:
        if gained:
            return _together(self._forecast(gained[:-1], sold), self._alone(gained[-1]))
        kept = (self._alone(each) for each in self._held if each != sold)
        return functools.reduce(_together, kept, self._own)

    def _forecast_alone(self, holding: Holding) -> _Forecast:
        rule, age, _, state = holding
        effects = self._model.effects(rule, age, self._first, self._money)
        if state is not None:  # An unusual state shifts the whole forecast.
            shift = rule.effect(age, self._first, self._money, state) - effects[0]
            lasts = [later == 0 or rule.lasts(age + later) for later in range(len(effects))]
            effects = effects + shift * np.array(lasts)[:, None, None]
        gains = self._model.other_gains(rule, age, self._first, self._interacting_bosses)
        aged = ((rule, age),)
        return _Forecast(effects, gains, (rule,), aged * rule.earns, aged * rule.reads_money)


def _together(one: _Forecast, other: _Forecast) -> _Forecast:
    return _Forecast._make(map(operator.add, one, other))
