"""One rule, tried by itself."""

import functools
import json
import math
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from cardscore import Engine, catalogue

from .bench import RAISE, WITNESS, Bench
from .course import Course, Stage
from .effects import EARLY, EARLY_TIMES, POINTS, Array, Scores, effect_between

_GAIN_BY = {"hand_size": 0.9, "discards_left": 0.3}
"""A round's total goes with about these powers of its hand's size and its discards, plus one."""
_SELDOM = 0.2  # of the typical plays
_MEASURED_AGES = (0, 1, 2, 4, 7)


class Worth:
    def __init__(self, bench: Bench, name: str) -> None:
        self._bench, self.name, self._money = bench, name, bench.trials.money
        self._held = bench.game.new(name, ())
        self._entry = entry = self._held.entry
        self._strict = bench.game.base.replace(add=[entry])
        self._engine = bench.lenient(self._strict)
        self._groups = next(a.groups for a in catalogue.active(self._strict) if a.id == entry["id"])
        self.course = self._course()
        self._stages = [self.stage(age) for age in range(len(self.course.stages))]
        self._first_alike = [self._stages.index(stage) for stage in self._stages]
        self._measured = functools.lru_cache(256)(self._measure)

    def _course(self) -> Course:
        bench, id = self._bench, self._held.id
        if "round" in self._groups or bench.leaves_a_mark(self._engine, id):
            return bench.trials.course(self._strict, bench.trial_target, id)
        return bench.own_course._replace(stages=[bench.trials.first_stage(self._strict)])

    def is_active(self, age: int) -> bool:
        return 0 <= age < (self.course.lifetime or math.inf)

    def at_most(self, age: int) -> int:
        """This age, or the last at which it is active."""
        return min(age, (self.course.lifetime or age + 1) - 1)

    def stage(self, age: int, id: str | None = None) -> Stage:
        """With its own state alone, under this id."""
        stage, own = self.course.at(age), self._held.id
        return stage._replace(state={id or own: stage.state[own]} if own in stage.state else {})

    def effect(self, age: int, number: int, money: int) -> Array:
        """In the round of this number, when it has been held for `age` rounds before."""
        age = self._first_alike[min(age, len(self._stages) - 1)]
        number = min(number, self._bench.trials.length) if self._minds_round else 1
        money = money if self.minds_money else self._money
        last = self.at_most(len(self._stages) - 1)
        if age >= last or age in _MEASURED_AGES:
            return self._measured(age, number, money, None)
        before = max(known for known in _MEASURED_AGES if known < age)
        after = min(known for known in (*_MEASURED_AGES, last) if known > age)
        low, high = (self._measured(known, number, money, None) for known in (before, after))
        return low + (high - low) * ((age - before) / (after - before))

    def unusual(self, age: int, state: Any) -> str | None:
        """A held one's state as JSON, if it is other than that which its course had at this age."""
        usual = self._stages[min(age, len(self._stages) - 1)].state.get(self._held.id)
        return None if state == usual else json.dumps(state)

    def correction(self, age: int, number: int, state: str) -> Array:
        """What an unusual state adds to the effect."""
        age = self._first_alike[min(age, len(self._stages) - 1)]
        usual = self.effect(age, number, self._money)
        number = min(number, self._bench.trials.length) if self._minds_round else 1
        stage, first = self._stages[age], self._stages[0]
        differs_only_in_state = stage._replace(state=first.state) == first
        if differs_only_in_state:  # The state is replaced anyway, so share the cached measurement.
            age = 0
        return self._measured(age, number, self._money, state) - usual

    def _measure(self, age: int, number: int, money: int, state: str | None) -> Array:
        bench, stage = self._bench, self._stages[age]
        if state is not None:
            stage = stage._replace(state={self._held.id: json.loads(state)})
        situation, (without, raised) = (
            bench.situation(number, money, stage),
            bench.own(number, money),
        )
        with_it = bench.scores(self._engine, situation)
        raised_with_it = with_it.plus(raised, without)  # As it is if the rule only adds.
        changed = np.flatnonzero(
            (with_it.points != without.points) | (with_it.mult != without.mult)
        )
        for places in changed[:: max(len(changed) // 6, 1)], changed:
            plays = [bench.typical.plays[place] for place in places]
            found = bench.scores(self._raised_engine, situation, plays) if plays else None
            if found is None or np.allclose(found, raised_with_it.at(places)):
                break
            raised_with_it.points[places], raised_with_it.mult[places] = found
        is_late = "hand score" in self._groups
        return effect_between(without, raised, with_it, raised_with_it, is_late)

    @cached_property
    def _raised_engine(self) -> Engine:
        return self._bench.engine(RAISE, self._entry)

    def _few_scores(self, number: int, money: int) -> Scores:
        bench = self._bench
        situation = bench.situation(number, money, self._stages[-1])
        return bench.scores(self._engine, situation, bench.few_plays)

    @cached_property
    def _minds(self) -> tuple[bool, bool]:
        """Whether it does otherwise in a later round, and with other money."""
        usual, trials = self._few_scores(1, self._money), self._bench.trials
        later, richer = (trials.length, self._money), (1, self._bench.money_levels[-1])
        by_round, *by_money = (
            not np.array_equal(usual, self._few_scores(*when)) for when in (later, richer, (1, 0))
        )
        return by_round, any(by_money)

    @property
    def _minds_round(self) -> bool:
        return self._minds[0]

    @cached_property
    def minds_money(self) -> bool:
        return self._minds[1]

    def place(self) -> tuple[float, str]:
        """A key that sorts rules which add before those which multiply."""
        return self.multiplying, self.name

    @cached_property
    def multiplying(self) -> float:
        """From 0 for a rule that only adds to 1 for one that only multiplies."""
        effect = np.abs(self.effect(self.at_most(1), 2, self._money)).mean(axis=1)
        points, mult = (max(each.mean(), 1) for each in self._bench.own(1, self._money)[0])
        adding = effect[POINTS] / points + effect[EARLY:EARLY_TIMES].sum() / mult
        multiplying = effect[EARLY_TIMES:].sum()
        return round(float(multiplying / (adding + multiplying)), 3) if multiplying else 0

    @cached_property
    def incomes(self) -> Array | None:
        """What it adds to a round's income, at each of `Trials.money_levels`."""
        more: Array = np.subtract(self.course.incomes, self._bench.own_course.incomes).round(6)
        return more if more.any() else None

    @cached_property
    def slots(self) -> float:
        return self.course.numbers["slots"] - self._bench.own_course.numbers["slots"]

    def unseen_gain(self, age: int) -> float:
        """What it adds to the logarithm of a round's total, which the typical plays can't show."""
        first, last = self._unseen_gains
        return first + (last - first) * min(age / max(len(self._stages) - 2, 1), 1)

    @cached_property
    def _changes_rules(self) -> bool:
        return self._strict.rules is not self._bench.game.base.rules

    @cached_property
    def _unseen_gains(self) -> tuple[float, float]:
        """When it is new, and at the end of its course."""
        bench, last = self._bench, max(len(self._stages) - 2, 0)
        mine, own = self.course.numbers, bench.own_course.numbers
        by_target = math.log(own["target"] / mine["target"])
        changes_cards = "card" in self._groups and bench.hands(self._engine) != bench.own_hands
        if changes_cards or self._changes_rules:
            first = self._beyond_effect(0)
        else:
            first = math.log(max(mine["hands_left"], 0.01) / max(own["hands_left"], 0.01))
            for name, power in _GAIN_BY.items():
                first += power * math.log(max(mine[name] + 1, 0.5) / max(own[name] + 1, 0.5))
            if self._acts_seldom:  # A player who holds it will go for what it wants.
                first = max(first, self._beyond_effect(0))
        reshapes = _shape(self._stages[last]) != _shape(self._stages[0])
        return first + by_target, (self._beyond_effect(last) if reshapes else first) + by_target

    @property
    def _acts_seldom(self) -> bool:
        is_static = set(self._first_alike) == {0} and "round" not in self._groups
        made = self.effect(0, 1, self._money)[:, : len(self._bench.typical.facts)]
        is_for_sale = self.name in self._bench.game.settings.wares
        return is_static and is_for_sale and bool(made.any(axis=0).mean() < _SELDOM)

    def _beyond_effect(self, age: int) -> float:
        """By real rounds, with the rule and without it."""
        bench, total = self._bench, self._bench.trials.usual_total(self._strict, self._stages[age])
        scores = bench.yardstick.scores(self.effect(age, 1, self._money))
        expected = float(bench.yardstick.log_gain(scores))
        return bench.yardstick.log_ratio(total, bench.typical.total) - expected

    @cached_property
    def _witnessed(self) -> tuple[Array, Array]:
        """The points that the witness adds before this rule, and after it."""
        bench, entry = self._bench, self._entry
        alone = bench.few_points(self._engine)
        before = bench.few_points(bench.engine(WITNESS, entry)) - alone
        return before, bench.few_points(bench.engine(entry, WITNESS)) - alone

    @cached_property
    def minds_place(self) -> bool:
        """Whether it may act on its neighbours, as one that does nothing by itself may."""
        course, own = self.course, self._bench.own_course
        is_idle = course.numbers == own.numbers and self.incomes is None and not self._changes_rules
        is_idle = is_idle and set(self._first_alike) == {0} and not self.minds_money
        if is_idle and not self.effect(0, 1, self._money).any():
            return True
        return not np.allclose(*self._witnessed)

    @cached_property
    def is_entangled(self) -> bool:
        """Whether it changes what other rules do: by the cards, the facts, or acting on them."""
        if self._stages[0][1:] != self._stages[-1][1:] or "card" in self._groups:
            return True
        is_plain = all(np.allclose(points, self._bench.witnessed) for points in self._witnessed)
        return self._changes_rules or self.minds_place or not is_plain


def _shape(stage: Stage) -> Mapping[Any, int]:
    return Counter((card.rank, card.suits) for card in stage.deck)
