"""What a player can know of a round."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardscore_core.model import Cards

from .._engine.engine import Engine


@dataclass(frozen=True)
class PlayerView:
    """A position, without the pile's order or the seed."""

    engine: Engine
    """In a round's view it accepts the round's own cards, even those that the rules' deck lacks."""
    hand: Cards
    unseen: Cards
    """The cards that may be drawn next, in an order that tells nothing. Of dice, the faces."""
    total: int = 0
    facts: Mapping[str, Any] = field(default_factory=dict)
    """With the round's own numbers, such as `target`, `hands_left` and `discards_left`."""
    history: Mapping[str, int] = field(default_factory=dict)
    state: Mapping[str, Any] = field(default_factory=dict)
    payout: Callable[[Mapping[str, Any]], float] | None = field(default=None, compare=False)
    """Where a game pays for a won round beside the rules: how much, for the facts at its end."""
    is_last_round: bool = False
    """Whether it is known that no round follows, so that only winning this one counts."""
    shared: Cards = ()
    """The cards that will join the next play on the right, each with the tag "shared"."""

    @property
    def target(self) -> int | None:
        target: int | None = self.facts.get("target")
        return target

    @property
    def hands_left(self) -> int:
        """The plays left, the next one included."""
        return int(self.facts.get("hands_left", 1))

    @property
    def discards_left(self) -> int | None:
        """None where there is no limit."""
        left: int | None = self.facts.get("discards_left")
        return left

    def context(self) -> dict[str, Any]:
        """`facts`, `history` and `state`, as keyword arguments for scoring the next play."""
        return {"facts": self.facts, "history": self.history, "state": self.state}
