"""Jokers that act on each scoring card."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from cardscore import Adjust, Card, Effect, Effects, Mult, Play, Points, Rules, Times, hookimpl

from .._joker import Joker, Rarity, define, in_words
from ._counted import new_target, target_in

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
_scored("rough-gem", "uncommon", "diamond", _suit("diamonds"), Adjust("money", 1))
_scored(
    "golden-ticket", "common", "gold card", lambda card: "gold" in card.tags, Adjust("money", 4)
)


class Photograph(Joker):
    """×2 mult on each trigger of the first scoring face card."""

    ignores_idle_order = True

    @hookimpl
    def postprocess_card(self, card: Card, index: int, play: Play) -> Effect | None:
        if not card.is_face:
            return None
        faces = (i for i in play.scoring if play.cards[i].is_face and not play.cards[i].is_disabled)
        return Times(2) if index == next(faces) else None


@dataclass(frozen=True)
class AncientJoker(Joker):
    """×1.5 mult for each scoring card of its suit, which changes each round."""

    rarity, _needs_own_id = "rare", False
    suit: str = field(kw_only=True)

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        rules.suit(self.suit)
        return super().validate_rules(rules)

    @hookimpl
    def postprocess_card(self, card: Card, rules: Rules, state: Any) -> Effect | None:
        return Times(1.5) if rules.suit(target_in(state, self.suit)) in card.suits else None

    @hookimpl
    def on_round_end(self, rules: Rules, state: Any) -> Effect | None:
        now = rules.suit(target_in(state, self.suit))
        return new_target([suit for suit in rules.notation.suits if suit != now], self.suit)

    def _now(self, rules: Rules, state: Any) -> list[str]:
        return [rules.suit(target_in(state, self.suit))]


@dataclass(frozen=True)
class TheIdol(Joker):
    """×2 mult for each scoring card of its rank and suit, which change each round."""

    rarity, _needs_own_id = "uncommon", False
    rank: int | str = field(kw_only=True)
    suit: str = field(kw_only=True)

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        rules.rank(self.rank)
        rules.suit(self.suit)
        return super().validate_rules(rules)

    @hookimpl
    def postprocess_card(self, card: Card, rules: Rules, state: Any) -> Effect | None:
        rank, suit = target_in(state, [self.rank, self.suit])
        return (
            Times(2) if card.rank == rules.rank(rank) and rules.suit(suit) in card.suits else None
        )

    @hookimpl
    def on_round_end(self, deck: tuple[Card, ...]) -> Effect | None:
        cards = [[card.rank, suit] for card in deck if card.rank for suit in sorted(card.suits)]
        return new_target(cards, [self.rank, self.suit])

    def _now(self, rules: Rules, state: Any) -> list[str]:
        rank, suit = target_in(state, [self.rank, self.suit])
        return [rules.notation.format(Card(rules.rank(rank), rules.suit(suit)))]
