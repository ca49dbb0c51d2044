"""The `video-poker` calculator."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from cardscore import Calculation, Card, View, hookimpl
from cardscore_plugins.poker import FLUSH, STRAIGHT, Pattern, Poker, PokerHand, PokerRules

Cards = tuple[Card, ...]


def _royal_ranks(cards: Cards, rules: PokerRules) -> Cards | None:
    return cards if {card.rank for card in cards} >= {10, 11, 12, 13, 1} else None


def _high_pair(cards: Cards, rules: PokerRules) -> list[Card] | None:
    sets = ([card for card in cards if card.rank == rank] for rank in (1, 13, 12, 11))
    return next((same for same in sets if len(same) >= 2), None)


def _no_wild(cards: Cards, rules: PokerRules) -> tuple[()] | None:
    return None if any(card.is_wild for card in cards) else ()


def _four_wilds(cards: Cards, rules: PokerRules) -> list[Card] | None:
    wilds = [card for card in cards if card.is_wild]
    return wilds if len(wilds) >= 4 else None


_ROYAL = (STRAIGHT, FLUSH, Pattern(_royal_ranks, "ranks"))
_PATTERNS = {hand.name: hand.patterns for hand in PokerRules().hands} | {
    "royal-flush": _ROYAL,
    "wild-royal-flush": _ROYAL,
    "four-deuces": (Pattern(_four_wilds, "suits"),),
    "jacks-or-better": (Pattern(_high_pair, "ranks"),),
    "nothing": (Pattern(lambda cards, rules: (), "ranks"),),
}
_PAYS = {
    "jacks-or-better": {
        "royal-flush": 800, "straight-flush": 50, "four-of-a-kind": 25, "full-house": 9, "flush": 6,
        "straight": 4, "three-of-a-kind": 3, "two-pair": 2, "jacks-or-better": 1, "nothing": 0,
    },
    "deuces-wild": {
        "royal-flush": 800, "four-deuces": 200, "wild-royal-flush": 25, "five-of-a-kind": 15,
        "straight-flush": 9, "four-of-a-kind": 5, "full-house": 3, "flush": 2, "straight": 2,
        "three-of-a-kind": 1, "nothing": 0,
    },
}  # fmt: skip
_POKER = Poker()


@dataclass(frozen=True)
class VideoPoker:
    """Video poker: five cards score their hand's pay, and nothing else."""

    game: Literal["jacks-or-better", "deuces-wild"] = "jacks-or-better"
    pays: Mapping[str, int] = field(default_factory=dict)

    @hookimpl
    def base_rules(self) -> PokerRules:
        patterns = dict(_PATTERNS)
        if self.game == "deuces-wild":
            patterns["royal-flush"] += (Pattern(_no_wild, "suits"),)
        hands = [PokerHand(name, pay, 1, patterns[name]) for name, pay in _PAYS[self.game].items()]
        rules = PokerRules(hands=hands, sizes=[5], card_value=lambda card: 0)
        # A table that has no pay for a wild royal flush would pay it as a natural one.
        rules = rules.replace(allows_wilds="wild-royal-flush" in _PAYS[self.game])
        for name, pay in self.pays.items():
            rules = rules.change_hand(name, points=pay)
        return rules

    @hookimpl
    def validate_rules(self, rules: PokerRules) -> str | None:
        if self.game == "jacks-or-better" and any(card.is_wild for card in rules.deck):
            return (
                "jacks-or-better has no pays for wild cards. For those, set game=deuces-wild "
                "(--calculator video-poker:game=deuces-wild)"
            )
        lacks_wilds = self.game == "deuces-wild" and not rules.allows_wilds
        return "its deuces are wild, but a classifier refuses wild cards" if lacks_wilds else None

    @hookimpl
    def preprocess_card(self, card: Card) -> Card | None:
        return card.replace(is_wild=True) if self.game == "deuces-wild" and card.rank == 2 else None

    @hookimpl
    def calculate(self, cards: Cards, rules: PokerRules) -> Calculation | None:
        return _POKER.calculate(cards, rules)

    @hookimpl
    def views(self, rules: PokerRules) -> list[View] | None:
        return _POKER.views(rules)
