"""What the parts of the advice that play many rounds share."""

from collections.abc import Callable, Sequence
from typing import Literal

from cardscore.rounds import PlayerView

from ._hidden import Deals

Positions = tuple[int, ...]
Move = tuple[Literal["play", "discard"], Sequence[int]]

_MOST_VIEWS = 20_000


class Remembering:
    """A player that sees nothing face down, and thinks about each position once.

    Rounds from one position share many.
    """

    __name__ = "default"

    def __init__(self, player: Callable[[PlayerView], Move], deals: Deals) -> None:
        self._player, self._deals = player, deals
        self._moves: dict[object, Move] = {}

    def __call__(self, view: PlayerView) -> Move:
        view = self._deals.as_seen(view)
        key = _key(view)
        if key not in self._moves:
            if len(self._moves) >= _MOST_VIEWS:
                self._moves.clear()
            self._moves[key] = self._player(view)
        return self._moves[key]


def _key(view: PlayerView) -> object:
    return view.hand, view.unseen, view.total, repr(view.context())
