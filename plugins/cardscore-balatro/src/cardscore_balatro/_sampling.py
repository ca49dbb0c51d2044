"""What the parts of the advice that play many rounds share."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

from cardscore.rounds import PlayerView

Positions = tuple[int, ...]
Move = tuple[Literal["play", "discard"], Sequence[int]]

Z = 1.96  # 95% of a normal distribution lies within so many deviations.
_MOST_VIEWS = 20_000


class Remembering:
    """A player that thinks about each position once. Rounds from one position share many."""

    __name__ = "default"

    def __init__(self, player: Callable[[PlayerView], Move]) -> None:
        self._player = player
        self._moves: dict[object, Move] = {}

    def __call__(self, view: PlayerView) -> Move:
        key = _key(view)
        if key not in self._moves:
            if len(self._moves) >= _MOST_VIEWS:
                self._moves.clear()
            self._moves[key] = self._player(view)
        return self._moves[key]


def _key(view: PlayerView) -> object:
    return view.hand, view.unseen, view.total, repr(view.context())


def interval(hits: int, count: int) -> tuple[float, float]:
    """The 95% interval of a chance, by Wilson's method."""
    share, weight = hits / count, Z**2 / count
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = ((share + weight / 2 + side * margin) / (1 + weight) for side in (-1, 1))
    return max(low, 0) if hits else 0, min(high, 1) if hits < count else 1
