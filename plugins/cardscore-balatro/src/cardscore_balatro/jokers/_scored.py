"""Jokers that act on each scoring card."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

from cardscore import Card, Effect, Effects, Mult, Play, Points, Rules, Times, hookimpl

from .._joker import Joker, Rarity, define, in_words

Test = Callable[[Card], bool]


class _OnScored(Joker):
    applies: ClassVar[Test]
    gives: ClassVar[tuple[Effect, ...]]

    @hookimpl
    def postprocess_card(self, card: Card) -> Effects:
        return self.gives if type(self).applies(card) else None


def _scored(name: str, rarity: Rarity, cards: str, applies: Test, *gives: Effect) -> None:
    description = f"{in_words(*gives)} for each scoring {cards}."
    define(_OnScored, name, rarity, description, applies=applies, gives=gives)


def _suit(suit: str) -> Test:
    return lambda card: suit in card.suits


def _ranks(*ranks: int) -> Test:
    return lambda card: card.rank in ranks


_scored("greedy-joker", "common", "diamond", _suit("diamonds"), Mult(3))
_scored("lusty-joker", "common", "heart", _suit("hearts"), Mult(3))
_scored("wrathful-joker", "common", "spade", _suit("spades"), Mult(3))
_scored("gluttonous-joker", "common", "club", _suit("clubs"), Mult(3))
_scored("arrowhead", "uncommon", "spade", _suit("spades"), Points(50))
_scored("onyx-agate", "uncommon", "club", _suit("clubs"), Mult(7))
_scored("fibonacci", "uncommon", "A, 2, 3, 5 or 8", _ranks(1, 2, 3, 5, 8), Mult(8))
_scored("even-steven", "common", "2, 4, 6, 8 or 10", _ranks(2, 4, 6, 8, 10), Mult(4))
_scored("odd-todd", "common", "A, 3, 5, 7 or 9", _ranks(1, 3, 5, 7, 9), Points(31))
_scored("scholar", "common", "ace", _ranks(1), Points(20), Mult(4))
_scored("walkie-talkie", "common", "4 or 10", _ranks(4, 10), Points(10), Mult(4))
_scored("triboulet", "legendary", "queen or king", _ranks(12, 13), Times(2))
_scored("scary-face", "common", "face card", lambda card: card.is_face, Points(30))
_scored("smiley-face", "common", "face card", lambda card: card.is_face, Mult(5))


class Photograph(Joker):
    """×2 mult on each trigger of the first scoring face card."""

    @hookimpl
    def postprocess_card(self, card: Card, index: int, play: Play) -> Effect | None:
        if card.is_face and index == next(i for i in play.scoring if play.cards[i].is_face):
            return Times(2)
        return None


@dataclass(frozen=True)
class AncientJoker(Joker):
    """×1.5 mult for each scoring card of the chosen suit."""

    rarity = "rare"
    suit: str = field(kw_only=True)

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        rules.suit(self.suit)
        return super().validate_rules(rules)

    @hookimpl
    def postprocess_card(self, card: Card, rules: Rules) -> Effect | None:
        return Times(1.5) if rules.suit(self.suit) in card.suits else None


@dataclass(frozen=True)
class TheIdol(Joker):
    """×2 mult for each scoring card of the chosen rank and suit."""

    rarity = "uncommon"
    rank: int | str = field(kw_only=True)
    suit: str = field(kw_only=True)

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        rules.rank(self.rank)
        rules.suit(self.suit)
        return super().validate_rules(rules)

    @hookimpl
    def postprocess_card(self, card: Card, rules: Rules) -> Effect | None:
        chosen = card.rank == rules.rank(self.rank) and rules.suit(self.suit) in card.suits
        return Times(2) if chosen else None
