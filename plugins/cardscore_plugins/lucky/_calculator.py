"""The `suit-rank` calculator."""

import functools
from dataclasses import dataclass

from cardscore import Calculation, Card, Engine, HandType, Rules, View, hookimpl

_SUITS = ("spades", "clubs", "hearts", "diamonds")


def _value(card: Card) -> int:
    # A card that counts as several suits has the best of them.
    return 13 * max(map(_SUITS.index, card.suits), default=0) + (card.rank or 0)


@dataclass(frozen=True)
class SuitRank:
    """Are you lucky? One card, worth 1 (ace of spades) to 52 (king of diamonds)."""

    @hookimpl
    def base_rules(self) -> Rules:
        return Rules(sizes=[1], hands=[HandType("card")], card_value=_value)

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        strange = [suit for suit in rules.suits if suit not in _SUITS]
        return f'the suit "{strange[0]}" has no place in its order' if strange else None

    @hookimpl
    def calculate(self, cards: tuple[Card, ...], rules: Rules) -> Calculation:
        return Calculation("card", dict(enumerate(map(rules.card_value, cards))))

    @hookimpl
    def views(self) -> list[View]:
        return [View(sees=lambda card: None, finds=lambda cards: {"card": cards})]


@functools.cache
def plain_engine() -> Engine:
    return Engine(calculator="suit-rank")
