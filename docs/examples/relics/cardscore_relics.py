"""Ten relics and a boss. Between them they use every hook and effect of a round."""

from collections.abc import Iterator, Mapping
from typing import Any

from cardscore import (
    AddCard,
    Adjust,
    Amount,
    Card,
    Chance,
    ChangeCard,
    DiscardCard,
    Effect,
    Effects,
    Mult,
    Points,
    Remember,
    RemoveCard,
    Times,
    Void,
    hookimpl,
)

Cards = tuple[Card, ...]
Facts = Mapping[str, Any]


class Toll:
    """Each scoring diamond pays $1."""

    @hookimpl
    def postprocess_card(self, card: Card) -> Effects:
        return Adjust("money", 1) if "diamonds" in card.suits else None


class GildedScale:
    """+2 points for each dollar, those earned in this play included."""

    @hookimpl
    def postprocess_hand(self, facts_now: Facts) -> Effects:
        return Points(2 * facts_now.get("money", 0))


class Chisel:
    """Each scoring seven gains 5 points for good."""

    @hookimpl
    def postprocess_card(self, card: Card) -> Effects:
        return ChangeCard(extra=5) if card.rank == 7 else None


class Dynamite:
    """Each scoring ace doubles the multiplier, and one time in four it is destroyed."""

    @hookimpl
    def postprocess_card(self, card: Card) -> Effects:
        return [Times(2), Chance(0.25, RemoveCard())] if card.rank == 1 else None


class Mirror:
    """A card that is played alone is copied into the hand."""

    @hookimpl
    def postprocess_start(self, size: int) -> Effects:
        return AddCard(to="hand", index=0) if size == 1 else None


class Sieve:
    """Each play discards the held twos, at no cost."""

    @hookimpl
    def postprocess_held(self, card: Card) -> Effects:
        return DiscardCard() if card.rank == 2 else None


class Compost:
    """+1 point for each card ever discarded, and +2 for one that a rule discarded."""

    @hookimpl
    def on_discard(self, cards: Cards, forced: bool, state: int | None) -> Effects:
        return Remember((state or 0) + len(cards) * (2 if forced else 1))

    @hookimpl
    def postprocess_hand(self, state: int | None) -> Effects:
        return Points(state) if state else None


class Bodyguard:
    """+1 mult for a play that has come to less than 50 so far."""

    @hookimpl
    def postprocess_hand(self, points: Amount, mult: Amount) -> Effects:
        return Mult(1) if points * mult < 50 else None


class SparePocket:
    """One more discard in each round, and one more card in hand if the deck has grown past 52."""

    @hookimpl
    def on_round_start(self, deck: Cards) -> Iterator[Effect]:
        yield Adjust("discards_left", 1)
        if len(deck) > 52:
            yield Adjust("hand_size", 1)

    @hookimpl
    def caveats(self, in_round: bool) -> str | None:
        return None if in_round else "it acts only in a round"


class PiggyBank:
    """A won round pays $1 for each face card left in the hand."""

    @hookimpl
    def on_round_end(self, held: Cards, won: bool) -> Effects:
        return [Adjust("money", 1) for card in held if won and card.is_face]


class Warden:
    """Boss: hearts are disabled, and a play of fewer than three cards scores nothing."""

    @hookimpl
    def preprocess_card(self, card: Card) -> Card | None:
        return card.replace(is_disabled=True) if "hearts" in card.suits else None

    @hookimpl
    def postprocess_start(self, size: int) -> Effects:
        return Void("the Warden wants three cards") if size < 3 else None
