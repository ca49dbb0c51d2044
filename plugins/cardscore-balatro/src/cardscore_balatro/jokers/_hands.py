"""Jokers that act once, on what was played."""

from dataclasses import dataclass
from itertools import permutations
from typing import Any, ClassVar

from cardscore import (
    Card,
    Chance,
    Effect,
    Mult,
    Play,
    Points,
    Remember,
    Retire,
    Rules,
    Times,
    hookimpl,
)

from .._joker import Facts, Joker, Rarity, define, in_words
from .._rules import TAGS, BalatroRules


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


class _Banana(Joker):
    _can_go, _needs_own_id = True, False
    gives: ClassVar[Effect]
    one_in: ClassVar[int]

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effect | None:
        return None if self._is_gone(state) else self.gives

    @hookimpl
    def on_round_end(self, rules: BalatroRules, state: Any) -> Effect | None:
        if self._is_copy:
            return None
        goes = Remember({"gone": True}), None if self._is_gone(state) else Retire()
        return Chance(rules.one_in(self.one_in), goes)

    def _is_gone(self, state: Any) -> bool:
        return state is not None and bool(state["gone"])


class GrosMichel(_Banana):
    """+15 mult. It is gone after one round in six."""

    gives, one_in = Mult(15), 6


class Cavendish(_Banana):
    """×3 mult. It is gone after one round in a thousand."""

    gives, one_in = Times(3), 1000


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

    rarity, ignores_idle_order = "uncommon", True

    @hookimpl
    def postprocess_hand(self, play: Play) -> Effect | None:
        for a, b, c, d in permutations(list(map(_supplied, play.scoring_cards)), 4):
            if "clubs" in a and "diamonds" in b and "hearts" in c and "spades" in d:
                return Times(3)
        return None


def _supplied(card: Card) -> frozenset[str]:
    return frozenset() if card.is_disabled and "wild" in card.tags else card.suits


class SeeingDouble(Joker):
    """×2 mult for a scoring club and a card of another suit. With merged suits, one may be both."""

    rarity, ignores_idle_order = "uncommon", True

    @hookimpl
    def postprocess_hand(self, play: Play, rules: Rules) -> Effect | None:
        cards = [card for card in play.scoring_cards if not card.is_disabled]
        if any("clubs" in group for group in rules.suit_groups):
            # A wild card supplies one suit only, even then.
            plain = [card for card in cards if not (card.is_wild or "wild" in card.tags)]
            if any("clubs" in card.suits for card in plain):
                return Times(2)
        pairs = permutations([card.suits for card in cards], 2)
        found = any("clubs" in one and other - {"clubs"} for one, other in pairs)
        return Times(2) if found else None


@dataclass(frozen=True)
class DriversLicense(Joker):
    """×3 mult if active, which by default it is while the deck has 16 enhanced cards or more."""

    rarity = "rare"
    active: bool | None = None

    @hookimpl
    def postprocess_hand(self, facts: Facts, rules: BalatroRules) -> Effect | None:
        is_active = self.active
        if is_active is None:
            is_active = rules.tagged(facts, *TAGS["enhancement"]) >= 16
        return Times(3) if is_active else None
