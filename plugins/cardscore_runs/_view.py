"""What a shopper can know, and what it may answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from cardscore import Card, Engine

from ._game import Game
from ._records import Event, Held, Item

ShopMove: TypeAlias = (
    tuple[Literal["buy", "sell"], int]
    | tuple[Literal["move"], int, int]
    | tuple[Literal["reroll", "leave"]]
)
Shopper: TypeAlias = Callable[["ShopView"], ShopMove]


@dataclass(frozen=True)
class ShopView:
    """A shop, without the seed, and so without any deal, offer or roll to come."""

    money: int | float
    slots: int
    reroll_price: int
    offers: tuple[Item, ...]
    items: tuple[Item, ...]
    upgrades: tuple[Item, ...]
    boss: Item | None
    """The coming one."""
    round_number: int
    """That of the coming round."""
    targets: tuple[int, ...]
    """The targets of all rounds, from the first."""
    deck: tuple[Card, ...]
    facts: Mapping[str, Any]
    history: Mapping[str, int]
    state: Mapping[str, Any]
    log: tuple[Event, ...]
    _game: Game = field(repr=False, compare=False)
    _lineup: tuple[Held, ...] = field(repr=False)

    @property
    def engine(self) -> Engine:
        """That of the coming round, as things stand."""
        return self._game.engine_with(self._lineup)


def game_in(view: ShopView) -> Game:
    return view._game  # noqa: SLF001
