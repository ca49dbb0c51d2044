"""All that a run is at one moment, apart from its game."""

from dataclasses import dataclass, field

from cardscore.rounds import Round

from ._records import Event, Held


@dataclass
class Shop:
    offers: list[str]
    rerolls: int = 0


@dataclass
class Standing:
    round: Round
    """The one that is being played, or else the last."""
    lineup: tuple[Held, ...]
    """The rules under which that round began."""
    held: tuple[Held, ...]
    """The items from left to right, and among them the upgrades."""
    boss: Held | None
    """In a shop, the coming one."""
    shop: Shop | None = None
    forgotten: list[str] = field(default_factory=list)
    """The ids whose state in the last round is no longer theirs."""
    log: list[Event] = field(default_factory=list)
