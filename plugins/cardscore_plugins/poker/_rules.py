"""Poker's rules: its ladder of hands, and the fields of straights and flushes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from cardscore_core import Amount, Card, ConfigError

from ..hands._patterns import Pattern, PokerHand
from ..hands._rules import LadderRules
from ._patterns import FLUSH, HIGH_CARD, STRAIGHT, PatternRules, of_a_kind
from ._ranges import Ranges

_HANDS = (
    PokerHand("five-of-a-kind", 1440, patterns=(of_a_kind(5),)),
    PokerHand("straight-flush", 800, patterns=(STRAIGHT, FLUSH)),
    PokerHand("four-of-a-kind", 420, patterns=(of_a_kind(4),)),
    PokerHand("full-house", 160, patterns=(of_a_kind(3, 2),)),
    PokerHand("flush", 140, patterns=(FLUSH,)),
    PokerHand("straight", 120, patterns=(STRAIGHT,)),
    PokerHand("three-of-a-kind", 90, patterns=(of_a_kind(3),)),
    PokerHand("two-pair", 40, patterns=(of_a_kind(2, 2),)),
    PokerHand("pair", 20, patterns=(of_a_kind(2),)),
    PokerHand("high-card", 5, patterns=(HIGH_CARD,)),
)


_ASKED = ("height", "height_of_rank", "highest_first", "patterns_reading")
"""The methods that patterns call, which a subclass of the rules may have changed."""


def _card_value(card: Card) -> int:
    return 11 if card.rank == 1 else min(card.rank or 0, 10)


@dataclass(frozen=True, kw_only=True, repr=False)
class PokerRules(LadderRules, PatternRules):
    hands: Sequence[PokerHand] = _HANDS
    card_value: Callable[[Card], Amount] = _card_value
    allows_wilds: bool = True

    @property
    def ranges(self) -> Ranges:
        """What `equity` reads a range with."""
        return Ranges(self)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "straight_order", tuple(self.straight_order))
        for name, least in (("straight_length", 1), ("flush_length", 1), ("straight_gap", 0)):
            if type(value := getattr(self, name)) is not int or value < least:
                raise ConfigError(f"{name} must be a whole number from {least} up, not {value!r}")

    def with_ranks(self, ranks: Sequence[int]) -> Self:
        """Among playing cards the ace stays high, whichever ranks the deck has."""
        return self if self.suits and max(ranks) <= 13 else super().with_ranks(ranks)

    def _takes_every_card(self, pattern: Pattern) -> bool:
        if pattern is FLUSH:
            return self.flush_length >= max(self.sizes)
        return super()._takes_every_card(pattern)

    @cached_property
    def _for_finding(self) -> "PokerRules":
        """Just the rules that finding a hand reads.

        The engine shares its work between views that are alike. So a ruleset with other points,
        tags or facts needn't find every hand again.
        """
        ranks = sorted({card.rank for card in self.deck if card.rank is not None})
        are_plain = all(pattern.plain_rules for hand in self.hands for pattern in hand.patterns)
        is_standard = all(getattr(type(self), name) is getattr(PokerRules, name) for name in _ASKED)
        if not (ranks and are_plain and is_standard):
            return self
        return PokerRules(
            deck=[Card(rank, ()) for rank in ranks],
            notation=self.notation,
            lowest_wins=self.lowest_wins,
            hands=[PokerHand(hand.name, patterns=hand.patterns) for hand in self.hands],
            straight_length=self.straight_length,
            straight_gap=self.straight_gap,
            straight_order=self.straight_order,
            flush_length=self.flush_length,
            rank_order=self.rank_order,
            suit_order=self.suit_order,
        )
