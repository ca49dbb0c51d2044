"""What a run tells its caller: its items, and what has happened."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from cardscore import Card

Role: TypeAlias = Literal["item", "upgrade", "consumable", "boss"]


class Held(NamedTuple):
    """A rule in a run's engine. Each copy has an id, and so a state, of its own."""

    name: str
    id: str
    role: Role = "item"

    @property
    def entry(self) -> dict[str, str]:
        """As an engine lists it."""
        return {"name": self.name, "id": self.id, "as": self.role}


@dataclass(frozen=True)
class Item:
    """An offer, a choice in a pack, something that is held, or a boss."""

    name: str
    price: int
    text: str
    """What it does now."""
    id: str | None = None
    """That of a held one, which labels its steps."""
    slot: bool = True
    """Whether it takes a slot."""
    sells_for: int | None = None
    """None if it can't be sold, as while `shop.sell` divides by zero."""
    kind: Role | Literal["pack", "card"] = "item"
    title: str = ""
    """For the players' eyes. Without one in the config, it is the name."""
    icon: str = ""
    rarity: str | None = None
    choose: tuple[int, int] = (0, 0)
    """The fewest and the most cards of the hand that a consumable takes."""
    card: Card | None = None
    """For a card in a pack."""


@dataclass(frozen=True)
class Event:
    """One line of a run's log. The `money` of all of them adds up to the run's."""

    kind: Literal[
        "start", "round", "play", "discard", "income", "won", "lost", "payout", "retire", "buy",
        "sell", "reroll", "use", "gain", "pick", "remove",
    ]  # fmt: skip
    round: int
    name: str = ""
    """The boss of a round, the hand of a play, or the item or rule concerned."""
    money: int | float = 0
    score: int = 0
    """A play's score; a round's target as it starts, and its total as it ends."""
    cards: str = ""
