"""The worst and the best luck: the outcomes that give a play its lowest or its highest score."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from cardscore_core import Amount, Effect
from cardscore_core.model import Cards, Gamble
from cardscore_core.pipeline import Ledger, Source

from .._moves.context import Context, Outcome
from .._moves.trace import Modify, Trace, new_ledger, trace_play
from .._ruleset.ruleset import ConfiguredRuleset
from .paths import MOST_PATHS, Path, Paths, Running, applied

_MOST_EFFECTS = 50_000  # In all the paths that one search follows.

Trail: TypeAlias = "tuple[Trail, int] | None"
"""The outcomes chosen so far, as a linked list from the last to the first."""
States: TypeAlias = dict[Running, Trail]


class _Ending(NamedTuple):
    """The most extreme end of one path."""

    distance: Amount
    """The lower this is, the nearer the score is to the end that the luck asks for."""
    path: Path
    trail: Trail


def trace_with_luck(
    ruleset: ConfiguredRuleset,
    cards: Cards,
    context: Context,
    modify: Modify | None = None,
    *,
    explains: bool = False,
) -> Trace:
    """Score a play under its luck. Each chance goes by rank, unless other outcomes go further."""
    ledger = new_ledger(ruleset, cards, context, explains)
    by_rank = trace_play(ruleset, cards, context, ledger, modify)
    if context.luck not in ("worst", "best") or not ledger.met_chance:
        return by_rank
    paths = Paths(ruleset, cards, context, modify, by_rank.calculation)
    sign = -1 if context.luck == "best" else 1
    ending = _most_extreme(paths, sign)
    if ending.distance >= sign * ledger.points * ledger.mult:
        return by_rank
    return trace_play(ruleset, cards, context, _Replay(paths, ending, explains), modify)


def _most_extreme(paths: Paths, sign: int) -> _Ending:
    """Of every path. If there are too many, it changes one choice at a time while that helps."""

    def nearest(found: Iterable[Path]) -> _Ending:
        return min((_ending(path, sign) for path in found), key=lambda ending: ending.distance)

    first = paths.follow()
    if not first.forks:
        return _ending(first, sign)
    most = min(MOST_PATHS, _MOST_EFFECTS // (len(first.effects) + len(first.forks)))
    if every := paths.every(most):
        return nearest(every)
    best = nearest([first, paths.follow((), lambda gamble: len(gamble.outcomes) - 1)])
    while most > 0:
        start = best
        for turn, choice in start.path.turnings():
            choices = best.path.choices
            other = _ending(paths.follow((*choices[:turn], choice, *choices[turn + 1 :])), sign)
            if other.distance < best.distance:
                best = other
            if (most := most - 1) == 0:
                break
        if best is start:
            break
    return best


def _ending(path: Path, sign: int) -> _Ending:
    states: States = {path.start: None}
    for effect in path.effects:
        states = _after(states, effect, sign)
        if len(states) > path.most_states:
            ordered = sorted(states, key=lambda running: (math.prod(running), running))
            half = path.most_states // 2
            states = {running: states[running] for running in ordered[:half] + ordered[-half:]}
    end = min(states, key=lambda running: sign * math.prod(running))
    return _Ending(0 if path.is_void else sign * math.prod(end), path, states[end])


def _after(states: States, effect: Effect, sign: int) -> States:
    """Of two ways to one state, the one that is nearer by rank to the luck's own end stays."""
    found: States = {}
    if not isinstance(effect, Gamble):
        for running, trail in states.items():
            found.setdefault(applied(running, effect), trail)
        return found
    for choice in range(len(effect.outcomes))[::sign]:
        branch = states
        if len(effect.outcomes) > 1:
            branch = {running: (trail, choice) for running, trail in states.items()}
        for part in effect.outcomes[choice]:
            branch = _after(branch, part, sign)
        for running, trail in branch.items():
            found.setdefault(running, trail)
    return _outermost(_outermost(found, 0), 1)


def _outermost(states: States, fixed: int) -> States:
    """With the points or the multiplier fixed, a score is linear in the other, so two ends do."""
    ends: dict[Amount, tuple[Running, Running]] = {}
    for running in states:
        low, high = ends.get(running[fixed], (running, running))
        ends[running[fixed]] = min(low, running), max(high, running)
    return {running: trail for running, trail in states.items() if running in ends[running[fixed]]}


class _Replay(Ledger):
    """Settles each chance as it fell on the way to an ending."""

    def __init__(self, paths: Paths, ending: _Ending, explains: bool) -> None:
        super().__init__(paths.ruleset.rules, paths.context.facts, self._choose, explains)
        self._is_read, self._phase = paths.is_read, ""
        self._of_forks, self._of_others = iter(ending.path.choices), _in_order(ending.trail)

    def apply(self, source: Source, effect: Effect, why: str = "") -> None:
        self._phase = source.hook.name
        super().apply(source, effect, why)

    def _choose(self, gamble: Gamble) -> Outcome:
        if len(gamble.outcomes) == 1:
            return gamble.outcomes[0]
        choices = self._of_forks if self._is_read(gamble, self._phase) else self._of_others
        return gamble.outcomes[next(choices)]


def _in_order(trail: Trail) -> Iterator[int]:
    choices = []
    while trail:
        trail, choice = trail
        choices.append(choice)
    return reversed(choices)
