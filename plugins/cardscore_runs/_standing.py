"""All that a run is at one moment, apart from its game."""

from dataclasses import dataclass

from cardscore.rounds import Round

from ._records import Event, Held


@dataclass(frozen=True)
class Shop:
    offers: tuple[str, ...]
    rerolls: int = 0


@dataclass
class Standing:
    """A move works on a shallow copy, so every field but the round is immutable."""

    round: Round
    """The one that is being played, or else the last."""
    lineup: tuple[Held, ...]
    """The rules under which that round began."""
    held: tuple[Held, ...]
    """The items from left to right, and among them the upgrades."""
    boss: Held | None
    """In a shop, the coming one."""
    shop: Shop | None = None
    forgotten: tuple[str, ...] = ()
    """The ids whose state in the last round is no longer theirs."""
    log: tuple[Event, ...] = ()

    @property
    def is_payout_due(self) -> bool:
        """Whether the round is won but unpaid, as older releases saved it if the payout failed."""
        paid_rounds = {event.round for event in self.log if event.kind == "payout"}
        return self.round.won and self.round.number not in paid_rounds
