"""The mean of a score over chance."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NamedTuple

from cardscore_core import (
    Adjust,
    Amount,
    Calculation,
    ChangeCard,
    DiscardCard,
    Effect,
    Mult,
    Points,
    Remember,
    Retire,
    Tally,
    Times,
    Void,
)
from cardscore_core.host import Hook
from cardscore_core.model import Cards, Facts, Gamble, Lasting
from cardscore_core.numbers import exact
from cardscore_core.pipeline import Ledger, Source

from .._base.watched import Watched
from .._moves.context import Context, Outcome
from .._moves.luck import Decide, rolling
from .._moves.trace import Modify, trace_play
from .._ruleset.ruleset import ConfiguredRuleset

_MOST_PATHS, _SAMPLES = 64, 128


class Mean(NamedTuple):
    hand: str
    value: Amount
    is_exact: bool
    is_chancy: bool
    """Whether chance has a say in the score."""
    scoring: tuple[int, ...]


def mean_of(
    ruleset: ConfiguredRuleset,
    cards: Cards,
    context: Context,
    modify: Modify | None = None,
    known: Calculation | None = None,
) -> Mean:
    recorder = _Recorder(ruleset, context)
    calculation, scoring, _ = trace_play(ruleset, cards, context, recorder, modify, known)
    is_void = any(isinstance(change.effect, Void) for change in recorder.changes)
    is_exact = not recorder.reads_chance()
    if is_exact and is_void:
        return Mean(calculation.hand, 0, True, False, scoring)
    if is_exact or (context.luck == "rough mean" and not is_void):
        is_chancy = recorder.feeds_score or not is_exact
        mean = recorder.points * recorder.mult
        if recorder.feeds_score:
            start = _Moments(calculation.points, 1, calculation.points, 1)
            mean = start.after(recorder.effects).score
        return Mean(calculation.hand, exact(mean), is_exact, is_chancy, scoring)

    def score(decide: Decide) -> Amount:
        ledger = Ledger(ruleset.rules, context.facts, decide, explains=False)
        trace_play(ruleset, cards, context, ledger, modify, calculation)
        return ledger.points * ledger.mult

    paths = math.prod(len(e.outcomes) for e in recorder.effects if isinstance(e, Gamble))
    value = _over_all_paths(score) if paths <= _MOST_PATHS else None
    if value is None:
        value = Fraction(sum(score(rolling(f"mean|{n}")) for n in range(_SAMPLES)), _SAMPLES)
    return Mean(calculation.hand, exact(value), False, True, scoring)


def reads_chance(
    ruleset: ConfiguredRuleset,
    cards: Cards,
    context: Context,
    modify: Modify | None = None,
    known: Calculation | None = None,
) -> bool:
    """Whether, in this play, any hook reads what a chance feeds."""
    recorder = _Recorder(ruleset, context)
    trace_play(ruleset, cards, context, recorder, modify, known)
    return recorder.reads_chance()


def moves_other_hooks(effect: Effect, phase: str) -> bool:
    """Whether an effect changes what later hooks are asked about, or what they see of the cards."""
    if isinstance(effect, DiscardCard):
        return True
    if isinstance(effect, Lasting | Remember) and not isinstance(effect, Adjust | Retire):
        return phase in ("postprocess_start", "on_discard")
    return False


def adds_extra(effect: Effect, phase: str) -> bool:
    return phase == "postprocess_card" and isinstance(effect, ChangeCard) and bool(effect.extra)


class _Moments(NamedTuple):
    """Means that each effect changes linearly, so that no outcomes need to be combined."""

    points: Amount
    mult: Amount
    score: Amount
    weight: Amount

    def after(self, effects: Iterable[Effect]) -> "_Moments":
        points, mult, score, weight = self
        for effect in effects:
            if isinstance(effect, Points):
                points, score = points + effect.amount * weight, score + effect.amount * mult
            elif isinstance(effect, Mult):
                mult, score = mult + effect.amount * weight, score + effect.amount * points
            elif isinstance(effect, Times):
                mult, score = mult * effect.amount, score * effect.amount
            elif isinstance(effect, Gamble) and effect.moves_the_score:
                branches = [
                    _Moments(points * odds, mult * odds, score * odds, weight * odds).after(outcome)
                    for outcome, odds in zip(effect.outcomes, effect.odds, strict=True)
                ]
                points, mult, score, weight = map(sum, zip(*branches, strict=True))
        return _Moments(points, mult, score, weight)


class _Recorder(Ledger):
    """Keeps the effects with their chances unsettled, and notes who reads what those feed."""

    def __init__(self, ruleset: ConfiguredRuleset, context: Context) -> None:
        super().__init__(ruleset.rules, context.facts, lambda g: g.outcomes[0], explains=False)
        self.effects: list[Effect] = []
        self._settling = self.feeds_score = self._is_read = False
        self._fed_facts: set[str] = set()
        self._fed_tallies: set[str] = set()
        self._readings: list[tuple[Watched, set[str]]] = []

    def reads_chance(self) -> bool:
        return self._is_read or any(
            fed and (watched.read_all or watched.read & fed) for watched, fed in self._readings
        )

    def apply(self, source: Source, effect: Effect, why: str = "") -> None:
        if self._settling:
            super().apply(source, effect, why)
            return
        self.effects.append(effect)
        if isinstance(effect, Gamble) and _is_uncertain(effect):
            for possible in effect.possible:
                self._note(possible, source.hook.name)
        self._settling = True
        super().apply(source, effect, why)
        self._settling = False

    def _note(self, effect: Effect, phase: str) -> None:
        if isinstance(effect, Points | Mult | Times):
            self.feeds_score = True
        elif isinstance(effect, Adjust):
            self._fed_facts.add(effect.fact)
        elif isinstance(effect, Tally):
            self._fed_tallies.add(effect.name)
        elif moves_other_hooks(effect, phase) or adds_extra(effect, phase):
            self._is_read = True

    def running(self, hook: Hook) -> dict[str, Any]:
        if self.feeds_score and {"points", "mult"} & set(hook.names):
            self._is_read = True
        if "facts_now" not in hook.names:
            return super().running(hook)
        facts_now = self._watched(Facts(self.facts_now), self._fed_facts)
        return super().running(hook) | {"facts_now": facts_now}

    def counts(self) -> Any:
        return self._watched(Counter(self.tally), self._fed_tallies)

    def _watched(self, data: dict[str, Any], fed: set[str]) -> Any:
        watched = Watched(data)
        self._readings.append((watched, set(fed)))
        return MappingProxyType(watched)


def _is_uncertain(gamble: Gamble) -> bool:
    inner = [effect for effect in gamble.outcomes[0] if isinstance(effect, Gamble)]
    return len(gamble.outcomes) > 1 or any(map(_is_uncertain, inner))


def _over_all_paths(score: Callable[[Decide], Amount]) -> Amount | None:
    """The mean over every way in which the chances can fall; None if there are too many."""
    mean: Amount = 0
    pending: list[tuple[int, ...]] = [()]
    for _ in range(2 * _MOST_PATHS):
        path = _Path(pending.pop())
        mean += score(path.decide) * path.odds
        pending += path.branches
        if not pending:
            return mean
    return None


class _Path:
    """Takes the given outcomes and then the first of each chance, and lists the paths not taken."""

    def __init__(self, start: tuple[int, ...]) -> None:
        self._start = start
        self._taken: list[int] = []
        self.odds: Amount = 1
        self.branches: list[tuple[int, ...]] = []

    def decide(self, gamble: Gamble) -> Outcome:
        choice = 0
        if len(self._taken) < len(self._start):
            choice = self._start[len(self._taken)]
        else:
            self.branches += [(*self._taken, other) for other in range(1, len(gamble.outcomes))]
        self._taken.append(choice)
        self.odds *= gamble.odds[choice]
        return gamble.outcomes[choice]
