"""The rules of a showdown: how a play is made, and what there is to win."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from typing import Any

from ..numbers import Amount, exact
from .cards import Card


@dataclass(frozen=True)
class BoardUse:
    """A play is made of exactly `own` of a player's cards and `board` of the board's."""

    own: int
    board: int
    hand_sizes: Collection[int]
    """How many cards a player may have."""
    board_sizes: Collection[int]
    """How many cards the board may have."""

    def __post_init__(self) -> None:
        for name, used in (("hand_sizes", self.own), ("board_sizes", self.board)):
            sizes = tuple(sorted(getattr(self, name)))
            if type(used) is not int or not sizes or not 0 <= used <= sizes[0]:
                raise ValueError(f"each of {name} must be at least the {used!r} cards used")
            object.__setattr__(self, name, sizes)

    def __str__(self) -> str:
        return f"{self.own} own cards and {self.board} of the board"


@dataclass(frozen=True)
class Pot:
    """A part of what a showdown pays. One for which nobody qualifies goes to the others."""

    name: str
    share: Amount = 1
    """Its weight among the pots."""
    strength: Callable[[tuple[Card, ...]], Any] | None = None
    """Orders plays, highest first, or gives None for one that doesn't qualify.

    Without it, the pot goes by the showdown's own way: by score or by rank.
    """
    summary: Callable[[tuple[Card, ...]], str] | None = None
    """A winning play's strength in words."""
    sees: Callable[[Card], Hashable] | None = None
    """A promise that `strength` looks at just this of each card, in any order."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "share", exact(self.share))
        if self.share <= 0:
            raise ValueError(f"a pot's share must be above 0, not {self.share}")

    def __str__(self) -> str:
        return self.name
