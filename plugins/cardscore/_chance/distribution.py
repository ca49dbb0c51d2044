"""The distribution of one play's score over chance."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from cardscore_core import Amount, Effect
from cardscore_core.model import Cards, Gamble
from cardscore_core.numbers import exact

from .._moves.context import Context
from .._moves.trace import Modify
from .._ruleset.ruleset import ConfiguredRuleset
from .paths import MOST_PATHS, Path, Paths, Running, applied

States: TypeAlias = dict[Running, Amount]
"""The probability of each pair of points and multiplier."""


class Distribution(NamedTuple):
    scores: dict[int, Amount]
    """The probability of each score, lowest score first. They add up to 1."""
    is_exact: bool

    def at_least(self, target: Amount) -> Amount:
        return exact(sum(odds for score, odds in self.scores.items() if score >= target))

    def at_most(self, target: Amount) -> Amount:
        return exact(sum(odds for score, odds in self.scores.items() if score <= target))


def distribution_of(
    ruleset: ConfiguredRuleset, cards: Cards, context: Context, modify: Modify | None = None
) -> Distribution:
    """How likely each score of a valid play is. Only a rough luck makes a difference to it.

    It is exact for up to 256 ways in which the chances that hooks read can fall, and up to
    4,096 pairs of points and multiplier (fewer in a play of hundreds of effects). Past either
    bound a seeded sample of that size stands in: every score is one that can happen, and each
    probability is an unbiased estimate.
    """
    paths, rng = Paths(ruleset, cards, context, modify), random.Random(0)

    def roll(gamble: Gamble) -> int:
        return _picked(gamble.odds, [Fraction(rng.random())])[0]

    every = paths.every(MOST_PATHS)
    weighted: Iterable[tuple[Path, Amount]]
    if every is None:
        weighted = ((paths.follow((), roll), Fraction(1, MOST_PATHS)) for _ in range(MOST_PATHS))
    else:
        weighted = ((path, path.odds) for path in every)
    scores: dict[int, Amount] = defaultdict(int)
    is_exact = every is not None
    for path, weight in weighted:
        if path.is_void:
            scores[0] += weight
            continue
        states, is_whole = _states_at_end(path, rng)
        is_exact &= is_whole
        for (points, mult), odds in states.items():
            scores[math.floor(points * mult)] += weight * odds
    return Distribution({score: exact(scores[score]) for score in sorted(scores)}, is_exact)


def _states_at_end(path: Path, rng: random.Random) -> tuple[States, bool]:
    """The states after all of a path's effects, and whether none had to be left out."""
    states: States = {path.start: 1}
    is_whole = True
    for effect in path.effects:
        states = _after(states, effect)
        if len(states) > path.most_states:
            states, is_whole = _thinned(states, path.most_states, rng), False
    return states, is_whole


def _after(states: States, effect: Effect) -> States:
    found: States = {}
    if not isinstance(effect, Gamble):
        for running, odds in states.items():
            _add(found, applied(running, effect), odds)
        return found
    if not effect.moves_the_score:
        return states
    for outcome, chance in zip(effect.outcomes, effect.odds, strict=True):
        branch = states
        for part in outcome:
            branch = _after(branch, part)
        for running, odds in branch.items():
            _add(found, running, odds * chance)
    return found


def _add(states: States, running: Running, odds: Amount) -> None:
    states[running] = states[running] + odds if running in states else odds


def _thinned(states: States, count: int, rng: random.Random) -> States:
    """At most `count` of the states, by systematic resampling in the order of their scores."""
    ordered = sorted(states, key=math.prod)
    offset = Fraction(rng.random())
    marks = [(offset + number) / count for number in range(count)]
    found: States = {}
    for index in _picked(map(states.__getitem__, ordered), marks):
        _add(found, ordered[index], Fraction(1, count))
    return found


def _picked(odds: Iterable[Amount], marks: list[Fraction]) -> list[int]:
    """With the odds laid end to end from 0 to 1, the index under each of the ascending marks."""
    picked: list[int] = []
    end: Amount = 0
    for index, share in enumerate(odds):
        end += share
        while len(picked) < len(marks) and marks[len(picked)] < end:
            picked.append(index)
    return picked
