"""Balatro's hands, levels, tags and facts."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from cardscore import Effect, Mult, Points
from cardscore_plugins.poker import Pattern, PokerHand, PokerRules

# Best first: points and mult at level 1, and what each further level adds to them.
_HANDS = {
    "flush-five": (160, 16, 50, 3),
    "flush-house": (140, 14, 40, 4),
    "five-of-a-kind": (120, 12, 35, 3),
    "straight-flush": (100, 8, 40, 4),
    "four-of-a-kind": (60, 7, 30, 3),
    "full-house": (40, 4, 25, 2),
    "flush": (35, 4, 15, 2),
    "straight": (30, 4, 30, 3),
    "three-of-a-kind": (30, 3, 20, 2),
    "two-pair": (20, 2, 20, 1),
    "pair": (10, 2, 15, 1),
    "high-card": (5, 1, 10, 1),
}
TAGS = {
    "enhancement": {"bonus", "mult", "wild", "glass", "steel", "stone", "gold", "lucky"},
    "edition": {"foil", "holographic", "polychrome"},
    "seal": {"red-seal", "gold-seal", "blue-seal", "purple-seal"},
}
_FACTS = {
    "hands_left": int,
    "discards_left": int,
    "money": int,
    "joker_slots": int,
    "played_this_round": bool,
}

# Always found, so it stops no hand; it only adds the stone cards to those that score.
_STONES = Pattern(lambda cards, rules: [card for card in cards if card.rank is None], "ranks")


@dataclass(frozen=True, kw_only=True, repr=False)
class BalatroRules(PokerRules):
    chance_factor: int = 1
    """Every probability is multiplied by this."""

    def __post_init__(self) -> None:
        super().__post_init__()
        hands = [
            hand
            if _STONES in hand.patterns
            else dataclasses.replace(hand, patterns=(*hand.patterns, _STONES))
            for hand in self.hands
        ]
        object.__setattr__(self, "hands", tuple(hands))

    def one_in(self, times: int) -> Fraction:
        """The probability of a chance that is stated as one in so many."""
        return Fraction(self.chance_factor, times)


def rules_at(levels: Mapping[str, int]) -> BalatroRules:
    patterns = {hand.name: hand.patterns for hand in PokerRules().hands}
    patterns["flush-five"] = patterns["five-of-a-kind"] + patterns["flush"]
    patterns["flush-house"] = patterns["full-house"] + patterns["flush"]
    hands = []
    for name, (points, mult, more_points, more_mult) in _HANDS.items():
        above = levels.get(name, 1) - 1
        hands.append(
            PokerHand(name, points + above * more_points, mult + above * more_mult, patterns[name])
        )
    tags = frozenset[str]().union(*TAGS.values())
    return BalatroRules(hands=hands, any_copies=True, tags=tags, facts=_FACTS)


def levels_up(hand: str, levels: int, note: str = "") -> list[Effect]:
    """What so many more levels add. A hand that another plugin added has no levels."""
    if hand not in _HANDS or not levels:
        return []
    _, _, points, mult = _HANDS[hand]
    return [Points(levels * points, note), Mult(levels * mult, note)]
