"""Jokers that look at the held cards."""

from cardscore import Card, Effect, Mult, Play, Rules, Times, hookimpl

from .._joker import Joker


class Baron(Joker):
    """×1.5 mult for each held king."""

    rarity = "rare"

    @hookimpl
    def postprocess_held(self, card: Card) -> Effect | None:
        return Times(1.5) if card.rank == 13 else None


class ShootTheMoon(Joker):
    """+13 mult for each held queen."""

    @hookimpl
    def postprocess_held(self, card: Card) -> Effect | None:
        return Mult(13) if card.rank == 12 else None


class RaisedFist(Joker):
    """Twice the value of the lowest held card, as mult. Of equal ranks the rightmost counts."""

    ignores_idle_order = True

    @hookimpl
    def postprocess_held(self, card: Card, index: int, play: Play, rules: Rules) -> Effect | None:
        places = [(14 if c.rank == 1 else c.rank, -i) for i, c in enumerate(play.held) if c.rank]
        return Mult(2 * rules.card_value(card)) if places and -min(places)[1] == index else None


class Blackboard(Joker):
    """×3 mult if every held card is a spade or a club, or none is held."""

    rarity, ignores_idle_order = "uncommon", True

    @hookimpl
    def postprocess_hand(self, play: Play) -> Effect | None:
        return Times(3) if all(card.suits & {"spades", "clubs"} for card in play.held) else None
