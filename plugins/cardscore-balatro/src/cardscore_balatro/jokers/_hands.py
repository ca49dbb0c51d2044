"""Jokers that act once, on what was played."""

from dataclasses import dataclass
from itertools import permutations
from typing import ClassVar

from cardscore import Effect, Mult, Play, Points, Times, hookimpl

from .._joker import Joker, Rarity, define, in_words


class _OnHand(Joker):
    needs: ClassVar[str | None]
    gives: ClassVar[Effect]

    @hookimpl
    def postprocess_hand(self, contains: frozenset[str]) -> Effect | None:
        return self.gives if self.needs is None or self.needs in contains else None


def _hand(name: str, rarity: Rarity, gives: Effect, needs: str | None = None) -> None:
    condition = f" if the play contains {needs}" if needs else ""
    define(_OnHand, name, rarity, f"{in_words(gives)}{condition}.", needs=needs, gives=gives)


_hand("joker", "common", Mult(4))
_hand("gros-michel", "common", Mult(15))
_hand("cavendish", "common", Times(3))
_hand("stuntman", "rare", Points(250))
_hand("jolly-joker", "common", Mult(8), "pair")
_hand("zany-joker", "common", Mult(12), "three-of-a-kind")
_hand("mad-joker", "common", Mult(10), "two-pair")
_hand("crazy-joker", "common", Mult(12), "straight")
_hand("droll-joker", "common", Mult(10), "flush")
_hand("sly-joker", "common", Points(50), "pair")
_hand("wily-joker", "common", Points(100), "three-of-a-kind")
_hand("clever-joker", "common", Points(80), "two-pair")
_hand("devious-joker", "common", Points(100), "straight")
_hand("crafty-joker", "common", Points(80), "flush")
_hand("the-duo", "rare", Times(2), "pair")
_hand("the-trio", "rare", Times(3), "three-of-a-kind")
_hand("the-family", "rare", Times(4), "four-of-a-kind")
_hand("the-order", "rare", Times(3), "straight")
_hand("the-tribe", "rare", Times(2), "flush")


class HalfJoker(Joker):
    """+20 mult if three cards or fewer are played."""

    @hookimpl
    def postprocess_hand(self, size: int) -> Effect | None:
        return Mult(20) if size <= 3 else None


class Supernova(Joker):
    """+1 mult for each time this hand has been played, this play included."""

    @hookimpl
    def postprocess_hand(self, times_played: int) -> Effect:
        return Mult(times_played)


class FlowerPot(Joker):
    """×3 mult if four different scoring cards supply the four suits."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_hand(self, play: Play) -> Effect | None:
        for a, b, c, d in permutations([card.suits for card in play.scoring_cards], 4):
            if "clubs" in a and "diamonds" in b and "hearts" in c and "spades" in d:
                return Times(3)
        return None


class SeeingDouble(Joker):
    """×2 mult if one scoring card is a club, and another is of some other suit."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_hand(self, play: Play) -> Effect | None:
        pairs = permutations(play.scoring_cards, 2)
        found = any("clubs" in one.suits and other.suits - {"clubs"} for one, other in pairs)
        return Times(2) if found else None


@dataclass(frozen=True)
class DriversLicense(Joker):
    """×3 mult if active, which it is while the deck has 16 enhanced cards or more."""

    rarity = "rare"
    active: bool = False

    @hookimpl
    def postprocess_hand(self) -> Effect | None:
        return Times(3) if self.active else None
