"""One rule, measured by itself. Its age is the number of rounds for which it has been held."""

import functools
import json
import math
from collections import Counter
from functools import cached_property
from statistics import fmean, stdev
from typing import Any

import numpy as np

from cardscore import catalogue

from .._config.records import Held
from .._playing.uses import ELASTICITY, best_use
from .._round.view import player_view_of
from .bench import Bench
from .effects import EARLY, EARLY_TIMES, POINTS, Array, Scores, effect_between
from .trials import Snapshot, Trajectory

_PROBE = {
    "name": "custom", "id": "(probe)", "points": 1009,
    "also": [{"per": "card", "points": 101}, {"on": "held", "points": 11}],
}  # fmt: skip
"""Gives points at each step. A rule beside which they come to another sum acts on other rules."""
_SELDOM = 0.2  # of the sample plays
_DEALS_FOR_A_USE = 4


class RuleModel:
    def __init__(self, bench: Bench, name: str) -> None:
        self._bench, self.name, self._money = bench, name, bench.trials.money
        self._lineup = bench.game.lineup_of([name])
        self.is_consumable = bench.game.role_of(name) == "consumable"
        self._groups = self._groups_of(self._lineup)
        self._trajectory = self._follow()
        # A consumable is taken to be used at once.
        self._snapshots = self._trajectory.snapshots[self.is_consumable :] or [self._first]
        self._first_equal = [self._snapshots.index(each) for each in self._snapshots]
        self._measured = functools.lru_cache(256)(self._measure)

    @property
    def _first(self) -> Snapshot:
        return self._bench.trials.first_snapshot(self._lineup)

    def _groups_of(self, lineup: tuple[Held, ...]) -> set[str]:
        ids, active = {held.id for held in lineup}, catalogue.active(self._bench.engine_of(lineup))
        return {group for about in active if about.id in ids for group in about.groups}

    def _follow(self) -> Trajectory:
        """Only a rule that may leave something behind needs a run of its own."""
        bench, id = self._bench, self._lineup[0].id
        if {"round", "run"} & self._groups or any(
            id in result.state or any(change.plugin == id for change in result.changes)
            for result in bench.lucky_results(self._lineup)
        ):
            return bench.trials.trajectory(self._lineup, bench.trial_target)
        return bench.own_trajectory._replace(snapshots=[self._first])

    def snapshot(self, age: int, id: str | None = None) -> Snapshot:
        """Without the state of the config's own rules. `id` is another for the rule itself."""
        found = self._snapshots[min(age, len(self._snapshots) - 1)]
        new_ids = {held.id: held.id for held in found.lineup}
        new_ids |= {self._lineup[0].id: id} if id else {}
        return found._replace(state={new_ids[k]: v for k, v in found.state.items() if k in new_ids})

    def lasts(self, age: int) -> bool:
        """Whether it is still there."""
        return self._lineup[0] in self._snapshots[min(age, len(self._snapshots) - 1)].lineup

    def state_if_unusual(self, age: int, state: Any) -> str | None:
        """A held copy's state as JSON, if the trial had another at this age."""
        return (
            None if state == self.snapshot(age).state.get(self._lineup[0].id) else json.dumps(state)
        )

    def effect(self, age: int, number: int, money: int, state: str | None = None) -> Array:
        """In the round of this number. `state` goes over the trial's."""
        age = self._first_equal[min(age, len(self._snapshots) - 1)]
        number = min(number, self._bench.trials.length) if self._depends_on[0] else 1
        return self._measured(age, number, money if self.reads_money else self._money, state)

    def _measure(self, age: int, number: int, money: int, state: str | None) -> Array:
        bench, snapshot = self._bench, self.snapshot(age)
        if state is not None:
            snapshot = snapshot._replace(
                lineup=self._lineup, state={self._lineup[0].id: json.loads(state)}
            )
        groups = (
            self._groups if snapshot.lineup == self._lineup else self._groups_of(snapshot.lineup)
        )
        without, with_it = (
            bench.own_response(number, money),
            bench.response(number, money, snapshot),
        )
        return effect_between(without, with_it, is_late="hand score" in groups)

    @cached_property
    def _depends_on(self) -> tuple[bool, bool]:
        """Whether it scores otherwise in a later round, and with other money."""
        bench, trials = self._bench, self._bench.trials
        last = [each for each in map(self.snapshot, range(len(self._snapshots))) if each.lineup]

        def scores(number: int, money: int) -> Scores:
            situation = bench.situation(number, money, *last[-1:])
            engine = bench.engine_of(last[-1].lineup if last else ())
            return bench.scores(engine, situation, bench.few_plays)

        usual = scores(1, self._money)
        others = (trials.length, self._money), (1, trials.money_levels[-1]), (1, 0)
        by_round, *by_money = (not np.array_equal(usual, scores(*other)) for other in others)
        return by_round, any(by_money)

    @cached_property
    def reads_money(self) -> bool:
        return self._depends_on[1]

    def income(self, age: int) -> Array:
        """What it adds to a round's income, at each of `Trials.money_levels`."""
        mine, own = self._trajectory.incomes, self._bench.own_trajectory.incomes
        more: Array = (mine[min(age, len(mine) - 1)] - own[min(age, len(own) - 1)]).round(6)
        return more

    @cached_property
    def earns(self) -> bool:
        return any(self.income(age).any() for age in range(len(self._trajectory.incomes)))

    @cached_property
    def slots(self) -> float:
        """The slots that it brings."""
        return float(
            self._trajectory.numbers["slots"] - self._bench.own_trajectory.numbers["slots"]
        )

    @cached_property
    def leaves_something(self) -> bool:
        """Whether its use brings money, a rule, a card or a fact that lasts."""
        return self.earns or self.snapshot(0) != self._bench.trials.first_snapshot(())

    def other_gain(self, age: int) -> float:
        """What it adds to the logarithm of a round's total, which the sample plays can't show."""
        first, last = self._other_gains
        if self.is_consumable:
            return last + (0 if age else self._gain_when_used)
        return self.lasts(age) * (first + (last - first) * min(age / max(self._last_age, 1), 1))

    @cached_property
    def _last_age(self) -> int:
        return max(len(self._snapshots) - 2, 0)

    @cached_property
    def _other_gains(self) -> tuple[float, float]:
        """When it is new, and at the end of its trial."""
        mine, own = self._trajectory.numbers, self._bench.own_trajectory.numbers
        by_target = math.log(own["target"] / max(mine["target"], 1))
        if self._changes_hands:
            first = self._gain_in_real_rounds(0)
        else:
            first = sum(
                power * math.log(max(mine[name] + offset, 0.01) / max(own[name] + offset, 0.01))
                for name, (power, offset) in ELASTICITY.items()
            )
            if self._acts_seldom:  # A player who holds it will go for what it wants.
                first = max(first, self._gain_in_real_rounds(0))
        is_reshaped = _shape(self.snapshot(self._last_age)) != _shape(self._first)
        last = self._gain_in_real_rounds(self._last_age) if is_reshaped else first
        return first + by_target, last + by_target

    @cached_property
    def _gain_when_used(self) -> float:
        trials, target = self._bench.trials, self._bench.trial_target
        runs = (trials.begin(self._lineup, target, seed) for seed in range(_DEALS_FOR_A_USE))
        uses = (best_use(player_view_of(now)) for now in runs)
        return fmean(use.this_round if use else 0 for use in uses)

    @cached_property
    def _changes_rules(self) -> bool:
        return self._bench.game.may_change_rules(self._lineup)

    @property
    def _changes_hands(self) -> bool:
        def hands(lineup: tuple[Held, ...]) -> list[str]:
            return [result.hand for result in self._bench.lucky_results(lineup)]

        return self._changes_rules or ("card" in self._groups and hands(self._lineup) != hands(()))

    @property
    def _is_static(self) -> bool:
        return not (any(self._first_equal) or self.is_consumable)

    @property
    def _acts_seldom(self) -> bool:
        made = self.effect(0, 1, self._money)[:, : len(self._bench.sample.facts)]
        may_count = self.name in self._bench.game.settings.wares and "round" not in self._groups
        return may_count and self._is_static and bool(made.any(axis=0).mean() < _SELDOM)

    def _gain_in_real_rounds(self, age: int) -> float:
        """Beyond what its effect predicts, and shrunk towards 0 by one standard error."""
        bench = self._bench
        totals = bench.trials.totals(self.snapshot(age))
        gains = list(map(bench.baseline.log_ratio, totals, bench.sample.totals))
        beyond = fmean(gains) - float(bench.baseline.log_gain(self.effect(age, 1, self._money)))
        return math.copysign(max(abs(beyond) - stdev(gains) / math.sqrt(len(gains)), 0), beyond)

    def sort_key(self) -> tuple[float, str]:
        """Rules that add sort before those that multiply."""
        return self.multiplying, self.name

    @cached_property
    def multiplying(self) -> float:
        """From 0 for a rule that only adds to 1 for one that only multiplies."""
        effect = np.abs(self.effect(min(1, self._last_age), 2, self._money)).mean(axis=1)
        points, mult = (max(a.mean(), 1) for a in self._bench.own_response(1, self._money).plain)
        adding = effect[POINTS] / points + effect[EARLY:EARLY_TIMES].sum() / mult
        multiplying = effect[EARLY_TIMES:].sum()
        return round(float(multiplying / (adding + multiplying)), 3) if multiplying else 0

    @cached_property
    def _probed(self) -> tuple[Array, Array]:
        """The points that the probe adds before this rule, and after it."""
        bench, entry = self._bench, self._lineup[0].entry
        alone = bench.few_points(bench.engine_of(self._lineup))
        before, after = bench.engine(_PROBE, entry), bench.engine(entry, _PROBE)
        return bench.few_points(before) - alone, bench.few_points(after) - alone

    @cached_property
    def minds_its_place(self) -> bool:
        """Whether it may act on its neighbours, as one that does nothing by itself may."""
        has_same_numbers = self._trajectory.numbers == self._bench.own_trajectory.numbers
        is_active = self.earns or self._changes_rules or self.reads_money or not has_same_numbers
        is_idle = self._is_static and not (is_active or self.effect(0, 1, self._money).any())
        return is_idle or not (self.is_consumable or np.allclose(*self._probed))

    @cached_property
    def interacts(self) -> bool:
        """Whether it changes what other rules do: by the cards, the facts, or acting on them."""
        if self.is_consumable:
            return False
        bench, first, last = self._bench, self._snapshots[0], self._snapshots[-1]
        if (first.deck, first.facts) != (last.deck, last.facts) or "card" in self._groups:
            return True
        usual = bench.few_points(bench.engine(_PROBE)) - bench.few_points(bench.engine_of(()))
        is_plain = all(np.allclose(points, usual) for points in self._probed)
        return self._changes_rules or self.minds_its_place or not is_plain


def _shape(snapshot: Snapshot) -> Counter[object]:
    return Counter((card.rank, card.suits) for card in snapshot.deck)
