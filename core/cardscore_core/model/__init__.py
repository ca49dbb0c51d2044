"""The values that plugins take and return. `cardscore_core` exports those that a plugin names, and
this package the few more that a host needs."""

from .calculation import Tie
from .cards import Cards, CardsLike
from .chances import Gamble
from .changes import CHANGES, Lasting, Zone
from .data import ROUND_FACTS, Facts, json_copy

__all__ = [
    "CHANGES", "ROUND_FACTS", "Cards", "CardsLike", "Facts", "Gamble", "Lasting", "Tie", "Zone",
    "json_copy",
]  # fmt: skip
