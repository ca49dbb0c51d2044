"""A hand, and the patterns of which it is made."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

from cardscore_core import Card, HandType, Rules
from cardscore_core.numbers import readable

Cards: TypeAlias = tuple[Card, ...]
Reads: TypeAlias = Literal["ranks", "suits"] | None


@dataclass(frozen=True, eq=False)
class Pattern:
    """Something that a play may hold."""

    find: Callable[[Cards, Any], Sequence[Card] | None]
    """The cards that make it, those that weigh most in a showdown first; or None."""
    reads: Reads = None
    """A promise that `find` looks at nothing else, not even the order. Wildness is of the suits."""
    ties: Callable[[Sequence[Card], Any], list[int]] | None = None
    """How two plays with this pattern compare. By default, by the found cards' ranks."""
    plain_rules: bool = field(default=False, kw_only=True)
    """A promise to read only the rules of straights, flushes and the order of ranks and suits."""
    definition: Any = field(default=None, kw_only=True)
    """The `Definition` behind it, if a config wrote it."""


@dataclass(frozen=True)
class PokerHand(HandType):
    """A play is this hand if it holds all the patterns, and the cards of all of them score."""

    patterns: tuple[Pattern, ...] = ()
    written: Mapping[str, Any] | None = field(default=None, kw_only=True, hash=False)
    """The keys that a config has given for it, if any."""
    definition: Any = field(default=None, kw_only=True)
    """Its own `Definition`, whose formulas for amounts go on top of `points` and `mult`."""

    @property
    def adds(self) -> bool:
        """Whether it is off the ladder, and its points come on top of another hand's."""
        return bool(self.definition and self.definition.adds)

    def __str__(self) -> str:
        amounts = {"points": readable(self.points), "mult": readable(self.mult)}
        for key, value in (self.written or {}).items():
            if key in amounts and isinstance(value, str):
                amounts[key] = f"({value})"
        return f"{self.name} is {amounts['points']} × {amounts['mult']}"


@dataclass(frozen=True, kw_only=True, repr=False)
class RankedRules(Rules):
    """The rules that say which cards are higher."""

    rank_order: Sequence[int] = (*range(2, 14), 1)
    """The ranks from low to high, for high cards, kickers and ties. Others go by their number."""
    suit_order: Sequence[str] = ()
    """The suits from low to high, if they break ties."""

    def height(self, card: Card) -> int:
        """A card's rank in a showdown."""
        return self._heights.get(card.rank) or card.rank or 0

    def height_of_rank(self, rank: int) -> int:
        return self._heights.get(rank) or rank

    def highest_first(self, cards: Iterable[Card]) -> list[Card]:
        return sorted(cards, key=self.height, reverse=True)

    @cached_property
    def _heights(self) -> dict[int | None, int]:
        return {rank: height for height, rank in enumerate(self.rank_order, 2)}

    @cached_property
    def _cache(self) -> dict[object, Any]:
        """What has been worked out from these rules."""
        return {}


def sets_first(cards: Iterable[Card], rules: RankedRules) -> list[Card]:
    """In the order of a showdown: the largest set of a rank first, and then the highest."""
    found = list(cards)
    ranks = [card.rank for card in found]
    return sorted(found, key=lambda c: (ranks.count(c.rank), rules.height(c)), reverse=True)


ANYTHING = Pattern(lambda cards, rules: (), "ranks", plain_rules=True)
NOTHING = PokerHand("nothing", patterns=(ANYTHING,))
"""The hand of a play that makes no other."""
