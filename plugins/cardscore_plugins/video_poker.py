"""The `video-poker` calculator."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from cardscore_core import Calculation, Card, View, hookimpl
from cardscore_plugins.poker import FLUSH, STRAIGHT, Pattern, Poker, PokerHand, PokerRules

Cards = tuple[Card, ...]


def _royal_ranks(cards: Cards, rules: PokerRules) -> Cards | None:
    return cards if {card.rank for card in cards} >= {10, 11, 12, 13, 1} else None


def _pair_of(*ranks: int) -> Pattern:
    def find(cards: Cards, rules: PokerRules) -> list[Card] | None:
        sets = ([card for card in cards if card.rank == rank] for rank in ranks)
        return next((same for same in sets if len(same) >= 2), None)

    return Pattern(find, "ranks")


def _four_of(ranks: Collection[int], kickers: Collection[int] = ()) -> Pattern:
    """With `kickers`, the fifth card must have one of those ranks."""

    def find(cards: Cards, rules: PokerRules) -> list[Card] | None:
        for rank in ranks:
            same = [card for card in cards if card.rank == rank]
            others = [card for card in cards if card.rank != rank and card.rank in kickers]
            if len(same) >= 4 and (others or not kickers):
                return same + others
        return None

    return Pattern(find, "ranks")


def _no_wild(cards: Cards, rules: PokerRules) -> tuple[()] | None:
    return None if any(card.is_wild for card in cards) else ()


def _four_wilds(cards: Cards, rules: PokerRules) -> list[Card] | None:
    wilds = [card for card in cards if card.is_wild]
    return wilds if len(wilds) >= 4 else None


_LOW = (2, 3, 4)
_ROYAL = (STRAIGHT, FLUSH, Pattern(_royal_ranks, "ranks"))
_PATTERNS = {hand.name: hand.patterns for hand in PokerRules().hands} | {
    "royal-flush": _ROYAL,
    "wild-royal-flush": _ROYAL,
    "four-deuces": (Pattern(_four_wilds, "suits"),),
    "four-aces-kicker": (_four_of([1], kickers=_LOW),),
    "four-low-kicker": (_four_of(_LOW, kickers=(1, *_LOW)),),
    "four-aces": (_four_of([1]),),
    "four-low": (_four_of(_LOW),),
    "kings-or-better": (_pair_of(1, 13),),
    "jacks-or-better": (_pair_of(1, 13, 12, 11),),
    "tens-or-better": (_pair_of(1, 13, 12, 11, 10),),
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
    "bonus": {
        "royal-flush": 800, "four-aces": 80, "straight-flush": 50, "four-low": 40,
        "four-of-a-kind": 25, "full-house": 8, "flush": 5, "straight": 4, "three-of-a-kind": 3,
        "two-pair": 2, "jacks-or-better": 1, "nothing": 0,
    },
    "double-bonus": {
        "royal-flush": 800, "four-aces": 160, "straight-flush": 50, "four-low": 80,
        "four-of-a-kind": 50, "full-house": 10, "flush": 7, "straight": 5, "three-of-a-kind": 3,
        "two-pair": 1, "jacks-or-better": 1, "nothing": 0,
    },
    "double-double-bonus": {
        "royal-flush": 800, "four-aces-kicker": 400, "four-low-kicker": 160, "four-aces": 160,
        "straight-flush": 50, "four-low": 80, "four-of-a-kind": 50, "full-house": 9, "flush": 6,
        "straight": 4, "three-of-a-kind": 3, "two-pair": 1, "jacks-or-better": 1, "nothing": 0,
    },
    "joker-poker": {
        "royal-flush": 800, "five-of-a-kind": 200, "wild-royal-flush": 100, "straight-flush": 50,
        "four-of-a-kind": 20, "full-house": 7, "flush": 5, "straight": 3, "three-of-a-kind": 2,
        "two-pair": 1, "kings-or-better": 1, "nothing": 0,
    },
}  # fmt: skip
_WILD_GAMES = ("deuces-wild", "joker-poker")
_POKER = Poker()


@dataclass(frozen=True)
class VideoPoker:
    """Video poker: five cards score their hand's pay, and nothing else."""

    game: Literal[
        "jacks-or-better", "deuces-wild", "bonus", "double-bonus", "double-double-bonus",
        "joker-poker",
    ] = "jacks-or-better"  # fmt: skip
    pays: Mapping[str, int] = field(default_factory=dict)
    table: Mapping[str, int] = field(default_factory=dict, kw_only=True)

    def __post_init__(self) -> None:
        if unknown := [name for name in self.table if name not in _PATTERNS]:
            raise ValueError(
                f'table has no hand "{unknown[0]}". Choose from: {", ".join(_PATTERNS)}'
            )

    @hookimpl
    def base_rules(self) -> PokerRules:
        patterns, pays = dict(_PATTERNS), dict(self.table or _PAYS[self.game])
        pays.setdefault("nothing", 0)
        if self.game in _WILD_GAMES:
            patterns["royal-flush"] += (Pattern(_no_wild, "suits"),)
        hands = [PokerHand(name, pay, 1, patterns[name]) for name, pay in pays.items()]
        rules = PokerRules(hands=hands, sizes=[5], card_value=lambda card: 0)
        # A game without wild cards would pay a wild royal flush as a natural one.
        rules = rules.replace(allows_wilds=self.game in _WILD_GAMES)
        if self.game == "joker-poker":
            rules = rules.replace(deck=[*rules.deck, Card(None, (), is_wild=True)])
        for name, pay in self.pays.items():
            rules = rules.change_hand(name, points=pay)
        return rules

    @hookimpl
    def validate_rules(self, rules: PokerRules) -> str | None:
        if self.game not in _WILD_GAMES and any(card.is_wild for card in rules.deck):
            return (
                f"{self.game} has no pays for wild cards. For those, set game=deuces-wild or "
                "joker-poker"
            )
        if self.game in _WILD_GAMES and not rules.allows_wilds:
            wilds = "deuces are" if self.game == "deuces-wild" else "joker is"
            return f"its {wilds} wild, but a classifier refuses wild cards"
        return None

    @hookimpl
    def preprocess_card(self, card: Card) -> Card | None:
        return card.replace(is_wild=True) if self.game == "deuces-wild" and card.rank == 2 else None

    @hookimpl
    def calculate(self, cards: Cards, rules: PokerRules) -> Calculation | None:
        return _POKER.calculate(cards, rules)

    @hookimpl
    def views(self, rules: PokerRules) -> list[View] | None:
        return _POKER.views(rules)
