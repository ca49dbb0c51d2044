"""The decks that change a round or a score, and the voucher Observatory."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

from cardscore import Adjust, Amount, Card, Effect, Effects, Mult, Points, Rules, Times, hookimpl

from ._piece import Piece, Turn, define
from ._rules import STANDARD_DECK, BalatroRules

_MOST_PLANETS = 10_000


class _Sizes(Piece):
    _turn = Turn.DECK
    gives: ClassVar[Effect]

    @hookimpl
    def on_round_start(self) -> Effect:
        return self.gives


_SLOTS = "Count its joker slot in the fact joker_slots."
define(_Sizes, "red-deck", "Deck: one more discard.", gives=Adjust("discards_left", 1))
define(_Sizes, "blue-deck", "Deck: one more play.", gives=Adjust("hands_left", 1))
define(_Sizes, "black-deck", f"Deck: one play less. {_SLOTS}", gives=Adjust("hands_left", -1))
define(
    _Sizes,
    "painted-deck",
    f"Deck: two more cards in the hand. {_SLOTS}",
    gives=Adjust("hand_size", 2),
)


class _Cards(Piece):
    """A [deck] in the config is the deck as it has become, and wins over the one it began as."""

    _turn = Turn.DECK
    cards: ClassVar[Callable[[], Sequence[Card]]]

    @hookimpl
    def preprocess_rules(self, rules: BalatroRules) -> BalatroRules:
        return _beginning_with(type(self).cards(), rules)


def _beginning_with(cards: Sequence[Card], rules: BalatroRules) -> BalatroRules:
    return rules.replace(deck=cards if rules.is_standard else rules.deck, starting_size=len(cards))


define(
    _Cards,
    "abandoned-deck",
    "Deck: 40 cards, without jacks, queens and kings.",
    cards=lambda: [card for card in STANDARD_DECK if not card.is_face],
)
define(
    _Cards,
    "checkered-deck",
    "Deck: two of each spade and each heart, and no other cards.",
    cards=lambda: 2 * [card for card in STANDARD_DECK if card.suits & {"hearts", "spades"}],
)


@dataclass(frozen=True)
class ErraticDeck(Piece):
    """Deck: 52 cards, each of a random rank and suit. The seed chooses them."""

    _turn = Turn.DECK
    seed: int = 0

    @hookimpl
    def preprocess_rules(self, rules: BalatroRules) -> BalatroRules:
        cards = random.Random(self.seed).choices(STANDARD_DECK, k=len(STANDARD_DECK))
        return _beginning_with(sorted(cards, key=STANDARD_DECK.index), rules)


class PlasmaDeck(Piece):
    """Deck: points and mult both become their mean, rounded down. Give the doubled target."""

    _turn = Turn.LAST
    _round_caveat = "the target is taken as given, so give the doubled one that the game shows"

    @hookimpl
    def postprocess_hand(self, points: Amount, mult: Amount) -> Effects:
        half = (points + mult) // 2
        return Points(half - points, "balanced"), Mult(half - mult, "balanced")


@dataclass(frozen=True)
class Observatory(Piece):
    """Voucher: ×1.5 mult for each planet in the consumable slots that is of the played hand."""

    category = "vouchers"
    _turn = Turn.AFTER_JOKERS
    planets: Mapping[str, int] = field(default_factory=dict)

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        for hand, number in self.planets.items():
            rules.hand(hand)
            if not 0 <= number <= _MOST_PLANETS:
                return f"the planets of {hand} are from 0 to {_MOST_PLANETS:,}, not {number}"
        return super().validate_rules(rules)

    @hookimpl
    def postprocess_hand(self, hand: str) -> Effect | None:
        number = self.planets.get(hand, 0)
        return Times(Fraction(3, 2) ** number) if number else None
