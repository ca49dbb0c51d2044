"""Any run of effects, folded into a few numbers so that a table can hold it.

A fold `(points, times, plus, over, repeats, tallies)` adds `points`, and takes a multiplier m to
`(m * times + plus) / over`. Those three are ints, which are many times faster than Fractions.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from .._base.numbers import Amount
from .._host.hook import Arguments, Hook
from .._model.effects import Luck, Mult, Points, Repeat, Tally, Times

Fold: TypeAlias = tuple[Amount, int, int, int, int, tuple[str, ...]]
Plan: TypeAlias = tuple[Fold | Hook, ...]
"""A list of hooks, with the answers in place of those that could be asked in advance."""

NOTHING: Fold = (0, 1, 0, 1, 0, ())


def then(first: Fold, second: Fold) -> Fold:
    if first is NOTHING:
        return second
    points, times, plus, over, repeats, tallies = first
    points2, times2, plus2, over2, repeats2, tallies2 = second
    return (
        points + points2,
        times * times2,
        plus * times2 + plus2 * over,
        over * over2,
        repeats + repeats2,
        tallies + tallies2,
    )


def fold(total: Fold, effects: Iterable[Any], luck: Luck) -> Fold:
    """Follow a fold with more effects."""
    points, times, plus, over, repeats, tallies = total
    for effect in effects:
        kind = type(effect)
        if kind is Points:
            points += effect.amount
        elif kind is Mult:
            top, bottom = effect.amount.as_integer_ratio()
            times, plus, over = times * bottom, plus * bottom + top * over, over * bottom
        elif kind is Times:
            top, bottom = effect.amount.as_integer_ratio()
            times, plus, over = times * top, plus * top, over * bottom
        elif kind is Repeat:
            repeats += effect.amount
        elif kind is Tally:
            tallies += (effect.name,)
        elif outcomes := getattr(effect, "outcomes", None):
            so_far = points, times, plus, over, repeats, tallies
            outcome = outcomes[-1 if luck == "best" else 0]
            points, times, plus, over, repeats, tallies = fold(so_far, outcome, luck)
    return points, times, plus, over, repeats, tallies


def triggered(value: Amount, effects: Fold) -> Fold:
    """A card's value and its effects, once for each trigger."""
    points, times, plus, over, repeats, tallies = effects
    total = once = (points + value, times, plus, over, 0, tallies)
    while repeats:
        total, repeats = then(total, once), repeats - 1
    return total


def is_live(hook: Hook) -> bool:
    """Whether a hook sees so much that it must be asked on every play."""
    return "play" in hook.names or "tally" in hook.names


def plan(hooks: Sequence[Hook], arguments: Arguments, luck: Luck) -> Plan:
    steps: list[Fold | Hook] = []
    for hook in hooks:
        if is_live(hook):
            steps.append(hook)
        elif effects := hook.effects(arguments):
            if steps and not isinstance(last := steps[-1], Hook):
                steps[-1] = fold(last, effects, luck)
            else:
                steps.append(fold(NOTHING, effects, luck))
    return tuple(steps)


def follow(total: Fold, steps: Plan, arguments: Arguments, luck: Luck) -> Fold:
    """Follow a fold with a plan, asking the hooks that are left in it."""
    for step in steps:
        if not isinstance(step, Hook):
            total = then(total, step)
        elif effects := step.effects(arguments):
            total = fold(total, effects, luck)
    return total
