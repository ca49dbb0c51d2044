"""The paths of a play: the ways in which those chances can fall whose outcome some hook reads.

On one path every hook's answer is fixed. The other chances then only add and multiply, so they
can be combined without asking a hook again.
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from cardscore_core import Adjust, Amount, Calculation, Effect, Mult, Points, Tally, Times, Void
from cardscore_core.model import Cards, Gamble
from cardscore_core.pipeline import Ledger, Source

from .._moves.context import ROUGH, Context, Outcome
from .._moves.trace import Modify, trace_play
from .._ruleset.ruleset import ConfiguredRuleset
from .mean import adds_extra, moves_other_hooks, reads_chance

MOST_PATHS = 256
_MOST_STATES, _LEAST_STATES, _MOST_STEPS = 4096, 64, 200_000

Choices: TypeAlias = tuple[int, ...]
"""The index of an outcome, for each chance in turn."""
Running: TypeAlias = tuple[Amount, Amount]
"""The points and the multiplier so far."""
Choose: TypeAlias = Callable[[Gamble], int]


def first_outcome(gamble: Gamble) -> int:
    return 0


def applied(running: Running, effect: Effect) -> Running:
    """The points and the multiplier after an effect that is certain."""
    points, mult = running
    if isinstance(effect, Points):
        return points + effect.amount, mult
    if isinstance(effect, Mult):
        return points, mult + effect.amount
    if isinstance(effect, Times):
        return points, mult * effect.amount
    return running


class Path(Ledger):
    """Settles the chances that are read: by the given choices, and after those by `choose`."""

    def __init__(self, paths: "Paths", given: Choices, choose: Choose) -> None:
        super().__init__(paths.ruleset.rules, paths.context.facts, self._take, explains=False)
        self._is_read, self._given, self._choose = paths.is_read, given, choose
        self.effects: list[Effect] = []
        """In order. A chance among them is unsettled, and a settled one gives its outcome."""
        self.choices: list[int] = []
        self.forks: list[Gamble] = []
        """The chances that it has settled."""
        self.odds: Amount = 1
        self.start: Running = 0, 1

    @property
    def is_void(self) -> bool:
        return any(isinstance(effect, Void) for effect in self.effects)

    @property
    def most_states(self) -> int:
        """How many pairs of points and multiplier a walk through its effects may keep."""
        return min(max(_MOST_STEPS // max(len(self.effects), 1), _LEAST_STATES), _MOST_STATES)

    def apply(self, source: Source, effect: Effect, why: str = "") -> None:
        if not isinstance(effect, Gamble):
            self.effects.append(effect)
            super().apply(source, effect, why)
        elif len(effect.outcomes) == 1:  # It is certain, so later hooks must see it.
            for part in effect.outcomes[0]:
                self.apply(source, part, why)
        elif self._is_read(effect, source.hook.name):
            super().apply(source, effect, why)
        else:
            self.effects.append(effect)

    def _take(self, gamble: Gamble) -> Outcome:
        turn = len(self.choices)
        choice = self._given[turn] if turn < len(self._given) else self._choose(gamble)
        choice = min(choice, len(gamble.outcomes) - 1)  # It may have been given for another path.
        self.choices.append(choice)
        self.forks.append(gamble)
        self.odds *= gamble.odds[choice]
        return gamble.outcomes[choice]

    def turnings(self, first: int = 0) -> Iterator[tuple[int, int]]:
        """Each (turn, choice) that this path did not take, from the `first` turn on."""
        for turn in range(first, len(self.forks)):
            for choice in range(len(self.forks[turn].outcomes)):
                if choice != self.choices[turn]:
                    yield turn, choice


class Paths:
    """The paths of one valid play."""

    def __init__(
        self,
        ruleset: ConfiguredRuleset,
        cards: Cards,
        context: Context,
        modify: Modify | None = None,
        known: Calculation | None = None,
    ) -> None:
        self.ruleset, self.context = ruleset, context
        self._cards, self._modify, self.calculation = cards, modify, known
        self._names = {
            name for hooks in ruleset.hooks.values() for hook in hooks for name in hook.names
        }
        self._is_any_read = False if context.luck in ROUGH else None

    def is_read(self, gamble: Gamble, phase: str) -> bool:
        """Whether the outcome of a chance may change what a hook answers."""
        possible = gamble.possible
        if any(moves_other_hooks(e, phase) or adds_extra(e, phase) for e in possible):
            return True
        if not any(map(self._may_be_seen, possible)):
            return False
        if self._is_any_read is None:
            play = self.ruleset, self._cards, self.context, self._modify, self.calculation
            self._is_any_read = reads_chance(*play)
        return self._is_any_read

    def _may_be_seen(self, effect: Effect) -> bool:
        if isinstance(effect, Points | Mult | Times):
            return "points" in self._names or "mult" in self._names
        if isinstance(effect, Tally):
            return "tally" in self._names
        return isinstance(effect, Adjust) and "facts_now" in self._names

    def follow(self, given: Choices = (), choose: Choose = first_outcome) -> Path:
        path = Path(self, given, choose)
        play = self.ruleset, self._cards, self.context, path, self._modify, self.calculation
        self.calculation = trace_play(*play).calculation
        path.start = self.calculation.points, 1
        return path

    def every(self, most: int) -> list[Path] | None:
        """Every path, or None if there are more than `most`."""
        found: list[Path] = []
        pending: list[Choices] = [()]
        while pending:
            given = pending.pop()
            path = self.follow(given)
            found.append(path)
            if _too_many(path, most):
                return None
            pending += [(*path.choices[:turn], other) for turn, other in path.turnings(len(given))]
            if len(found) + len(pending) > most:
                return None
        return found


def _too_many(path: Path, most: int) -> bool:
    """Whether there are more than `most` paths, if they all fork as this one does."""
    count = 1
    for fork in path.forks:
        count *= len(fork.outcomes)
        if count > most:
            return True
    return False
