"""The shopper's model of a game: each rule by itself, and pairs. Each is measured on first use."""

import functools
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np

from cardscore import InputError

from .._config.game import Game
from .bench import Bench
from .effects import Array, effect_between, interpolate
from .money import Budget, FutureOffers, budgets, likeliest_offers
from .rule import RuleModel
from .trials import HORIZON

Aged: TypeAlias = tuple[RuleModel | None, int]
"""A rule and its age. None stands for the config's own rules."""

_AGE_TOGETHER, _PLAYS_TOGETHER = 2, 20
_MOST_WANTED = 10  # wares


def model_of(game: Game) -> "GameModel":
    """Variants of a game that have the same rules share it."""
    if "model" not in game.shared:
        game.shared["model"] = GameModel(game.original)
    model: GameModel = game.shared["model"]
    return model


def errors_met(game: Game) -> list[str]:
    """Those of the rules that have failed while they were measured."""
    return sorted(model_of(game).bench.errors.values()) if "model" in game.shared else []


class GameModel:
    """A forecast has a row for each round from the `first`. An age below 0 is a later purchase."""

    def __init__(self, game: Game) -> None:
        self.game, self.bench = game, Bench(game)
        self.trials = self.bench.trials
        self.rule = functools.cache(functools.partial(RuleModel, self.bench))
        self.interaction = functools.cache(self._interaction)
        self.effects = functools.lru_cache(2048)(self._effects)
        self.promising = functools.cache(self._promising)
        self.future_offers = functools.cache(self._future_offers)
        self.by_money = functools.lru_cache(1024)(self._by_money)
        self.budgets = functools.lru_cache(4096)(self._budgets)
        self.synergy = functools.lru_cache(4096)(self._synergy)
        self.other_gains = functools.lru_cache(4096)(self._other_gains)

    def rounds_from(self, first: int) -> range:
        return range(first, min(first + HORIZON, len(self.game.settings.targets) + 1))

    def _effects(self, rule: RuleModel | None, age: int, first: int, money: int) -> Array:
        """A forecast. None stands for the config's own rules, against what they are at first."""
        ages = enumerate(self.rounds_from(first), age)
        if rule is None:
            return np.array([self._own_effect(number, money) for _, number in ages])
        return np.array([rule.effect(max(n, 0), number, money) * (n >= 0) for n, number in ages])

    def _own_effect(self, number: int, money: int) -> Array:
        response, number = self.bench.own_response, min(number, self.trials.length)
        return effect_between(response(1, self.trials.money), response(number, money), False)

    def _other_gains(
        self,
        rule: RuleModel,
        age: int,
        first: int,
        bosses: Sequence[tuple[int, RuleModel, float]] = (),
    ) -> Array:
        """A forecast. Each boss comes with the place of its round, and its chance."""
        ages = range(age, age + len(self.rounds_from(first)))
        gains = np.array([rule.other_gain(n) if n >= 0 else 0.0 for n in ages])
        for place, boss, chance in bosses:
            gains[place] += chance * self.interaction(boss, rule)
        return gains

    def _gains_alone(self, first: int, age: int) -> dict[str, Array]:
        """For the likeliest wares, what each adds by itself to the logarithm of each total."""
        settings, money = self.game.settings, self.trials.money
        rules = list(map(self.rule, likeliest_offers(self.game, settings.stock, settings.offers)))
        own = self.effects(None, 0, first, money)
        effects = [own, *(own + self.effects(rule, age, first, money) for rule in rules)]
        without, *with_each = self.bench.baseline.log_gain(np.array(effects))
        return {
            rule.name: np.maximum(logs - without + self.other_gains(rule, age, first), 0)
            for rule, logs in zip(rules, with_each, strict=True)
        }

    def _best_for_their_price(self, gains: Mapping[str, Array]) -> list[str]:
        ware, usual = self.game.settings.ware, self.trials.typical_price
        return sorted(gains, key=lambda n: -gains[n].mean() / (ware(n).price + usual))[
            :_MOST_WANTED
        ]

    def _promising(self, first: int) -> list[str]:
        """The wares that are worth weighing for a reroll."""
        gains = self._gains_alone(first, 0)
        rules = map(self.rule, gains)
        others = (rule.name for rule in rules if rule.earns or rule.slots or rule.minds_its_place)
        return list(dict.fromkeys([*self._best_for_their_price(gains), *others]))

    def _future_offers(self, first: int) -> FutureOffers | None:
        """The best wares, if they were bought in the next shop."""
        game, rounds = self.game, len(self.rounds_from(first))
        if rounds == 1 or not (of_all := self._gains_alone(first, -1)):
            return None
        names = self._best_for_their_price(of_all)
        chances = likeliest_offers(game, game.settings.stock, game.settings.offers)
        missed, gains = (
            np.array([1 - chances[n] for n in names]),
            np.array([of_all[n] for n in names]),
        )
        return FutureOffers(
            prices=np.array([game.settings.ware(name).price for name in names], float),
            chances=1 - missed ** np.arange(rounds)[:, None],
            gains=gains.T,
            slots=np.array([game.role_of(name) == "item" for name in names], float),
            displaced=np.zeros(rounds),
        )

    def _budgets(
        self, money: float, rounds: int, earning: Sequence[Aged], money_scores: bool
    ) -> list[Budget]:
        own, incomes = self.bench.own_trajectory.incomes[-1], []
        for later in range(rounds - 1):
            more = (rule.income(age + later) for rule, age in earning if rule)
            incomes.append(sum(more, own).tolist())
        return budgets(self.trials, money, incomes, money_scores)

    def _by_money(
        self, rule: RuleModel | None, age: int, first: int, money: Sequence[int]
    ) -> Array:
        """How a forecast differs from the usual one, with this much in hand in each round."""
        levels, rows = self.trials.money_levels, []
        for place, amount in enumerate(money):
            low, share = interpolate(levels, amount)
            below, above = (
                self.effects(rule, age, first, levels[n])[place] for n in (low, low + 1)
            )
            rows.append(below + share * (above - below))
        change: Array = np.array(rows) - self.effects(rule, age, first, self.trials.money)
        return change

    @functools.cached_property
    def own_rules_read_money(self) -> bool:
        poor, rich = (
            self.effects(None, 0, 1, money) for money in (0, self.trials.money_levels[-1])
        )
        return not np.array_equal(poor, rich)

    def log_gain(self, names: Sequence[str]) -> float:
        """What these add to the logarithm of a total, on average over a run that holds them."""
        rules, money = tuple(map(self.rule, names)), self.trials.money
        own = self.effects(None, 0, 1, money)
        effects = sum((self.effects(rule, 0, 1, money) for rule in rules), own)
        with_them, without = self.bench.baseline.log_gain(np.array([effects, own])).mean(axis=1)
        others = sum(self.other_gains(rule, 0, 1).mean() for rule in rules)
        return float(with_them - without + others + self.synergy(rules))

    def _synergy(self, rules: Sequence[RuleModel]) -> float:
        """What these add to the logarithm of a total, beyond their effects."""
        gain, others = 0.0, list(rules)
        for rule in sorted((r for r in rules if r.interacts), key=lambda r: not r.minds_its_place):
            others.remove(rule)
            gains = [self.interaction(rule, other) for other in others]
            gain += max(gains, default=0) if rule.minds_its_place else sum(gains)  # One neighbour.
        return gain

    def _interaction(self, one: RuleModel, other: RuleModel) -> float:
        if not (one.interacts or other.interacts) or one.is_consumable or other.is_consumable:
            return 0
        if one.minds_its_place or other.minds_its_place:
            return max(self._beyond_effects(one, other), self._beyond_effects(other, one))
        return self._beyond_effects(*sorted((one, other), key=RuleModel.sort_key))

    def _beyond_effects(self, *rules: RuleModel) -> float:
        age, money = min(_AGE_TOGETHER, self.trials.length - 1), self.trials.money
        effects = [rule.effect(age, age + 1, money) for rule in rules]
        expected = self.bench.baseline.scores(sum(effects, self._own_effect(age + 1, money)))
        try:
            real = self.mean_score(rules, age, _PLAYS_TOGETHER)
        except InputError:  # They can't go together, so they will never be held together.
            return 0
        return self.bench.baseline.log_ratio(real, expected[:_PLAYS_TOGETHER].mean())

    def mean_score(self, rules: Sequence[RuleModel], age: int, count: int) -> float:
        """Of the first sample plays, by a real engine with these rules in this order."""
        bench, lineup = self.bench, self.game.lineup_of(rule.name for rule in rules)
        snapshots = [rule.snapshot(age, held.id) for rule, held in zip(rules, lineup, strict=True)]
        engine = bench.engine(*(held.entry for held in lineup))
        situation = bench.situation(age + 1, self.trials.money, *snapshots)
        found = bench.scores(engine, situation, bench.sample.plays[:count])
        return float((found.points * found.mult).mean())
