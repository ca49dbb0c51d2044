"""Settling chance: always badly, always well, or by a seeded roll."""

from collections.abc import Callable
from typing import Any, TypeAlias

from cardscore_core import Notation
from cardscore_core.model import Cards, Gamble

from .context import Context, Outcome

Decide: TypeAlias = Callable[[Gamble], Outcome]


def decider(notation: Notation, cards: Cards, context: Context) -> Decide:
    if context.luck in ("best", "rough best"):
        return lambda gamble: gamble.outcomes[-1]
    if context.luck != "roll":
        return lambda gamble: gamble.outcomes[0]
    # The play is part of the seed, so one seed serves a whole file or session.
    show, earlier = notation.format_all, sum(context.history.values())
    return rolling(f"{context.seed}|{show(cards)}|{show(context.held)}|{earlier:d}")


def rolling(seed: str) -> Decide:
    """A chance that holds a change has a stream of its own, so adding one moves no other roll."""
    streams: dict[bool, Any] = {}

    def roll(gamble: Gamble) -> Outcome:
        import random

        second = gamble.holds_change
        if second not in streams:
            streams[second] = random.Random(f"{seed}|changes" if second else seed)
        weights = list(map(float, gamble.odds))
        outcome: Outcome = streams[second].choices(gamble.outcomes, weights)[0]
        return outcome

    return roll
