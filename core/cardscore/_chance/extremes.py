"""The worst and the best luck, where it takes trying the outcomes to tell which those are."""

import heapq
from collections.abc import Iterator
from itertools import islice

from .._base.numbers import Amount
from .._host.ruleset import Ruleset
from .._model.cards import Cards
from .._model.chances import Gamble, Outcome
from .._model.context import Context
from .._model.effects import Effect
from .._pipeline.ledger import Ledger, Source
from .._pipeline.move import Modify
from .._pipeline.score import Trace, new_ledger, trace_play
from .mean import moves_other_hooks

_MOST_TRIALS, _MOST_EFFECTS = 256, 50_000

Choices = tuple[int, ...]
"""An outcome for each chance in turn, by its place counted from the luck's own end."""


def trace_with_luck(
    ruleset: Ruleset,
    cards: Cards,
    context: Context,
    modify: Modify | None = None,
    *,
    explains: bool = False,
    tries_every_chance: bool = False,
) -> Trace:
    """Score a play under its luck. By default, only chances that move other hooks are tried out."""
    if context.luck == "roll":
        ledger = new_ledger(ruleset, cards, context, explains)
        return trace_play(ruleset, cards, context, ledger, modify)

    def distance(trace: Trace) -> Amount:
        """The lower this is, the nearer the score is to the end that the luck asks for."""
        score = trace.ledger.points * trace.ledger.mult
        return -score if context.luck == "best" else score

    # Variations on the most extreme trial come first, in case there are too many to try them all.
    pending: list[tuple[Amount, Choices]] = [(0, ())]
    traces: list[Trace] = []
    effects = 0
    while pending and len(traces) < _MOST_TRIALS and effects < _MOST_EFFECTS:
        _, choices = heapq.heappop(pending)
        trial = _Trial(ruleset, context, choices, explains, tries_every_chance)
        known = traces[0].calculation if traces and not explains else None
        traces.append(trace_play(ruleset, cards, context, trial, modify, known))
        effects += trial.effects
        for other in islice(trial.variations(), _MOST_TRIALS - len(traces)):
            heapq.heappush(pending, (distance(traces[-1]), other))
    return min(traces, key=distance) if len(traces) > 1 else traces[0]


class _Trial(Ledger):
    """Makes the given choices, and settles each later chance by the rank of its outcomes."""

    def __init__(
        self,
        ruleset: Ruleset,
        context: Context,
        choices: Choices,
        explains: bool,
        tries_every_chance: bool,
    ) -> None:
        super().__init__(ruleset.rules, context.facts, self._choose, explains)
        self.effects = 0
        self._choices, self._is_best = choices, context.luck == "best"
        self._tries_every_chance = tries_every_chance
        self._phase = ""
        self._outcome_counts: list[int] = []

    def apply(self, source: Source, effect: Effect, why: str = "") -> None:
        self.effects += 1
        self._phase = source.hook.name
        super().apply(source, effect, why)

    def _choose(self, gamble: Gamble) -> Outcome:
        outcomes = gamble.outcomes[::-1] if self._is_best else gamble.outcomes
        moves = any(moves_other_hooks(effect, self._phase) for effect in outcomes[0])
        if not (moves or self._tries_every_chance):
            return outcomes[0]
        turn = len(self._outcome_counts)
        self._outcome_counts.append(len(outcomes))
        return outcomes[self._choices[turn] if turn < len(self._choices) else 0]

    def variations(self) -> Iterator[Choices]:
        """The choices that differ from this trial's in one of the later chances."""
        for skipped, count in enumerate(self._outcome_counts[len(self._choices) :]):
            for choice in range(1, count):
                yield (*self._choices, *[0] * skipped, choice)
