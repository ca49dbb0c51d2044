"""Balatro's hands, levels, tags and facts."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import dropwhile
from typing import Any, Self

from cardscore import Card, CardError, ConfigError, Effect, FactError, Mult, Points, Rules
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
HAND_NAMES = tuple(_HANDS)
STANDARD_DECK = tuple(Rules().deck)
TAGS = {
    "enhancement": {"bonus", "mult", "wild", "glass", "steel", "stone", "gold", "lucky"},
    "edition": {"foil", "holographic", "polychrome"},
    "seal": {"red-seal", "gold-seal", "blue-seal", "purple-seal"},
}
FACE_DOWN = "face-down"
"""The tag of a card that the player can't see. It changes no score."""
_FACTS = {
    "hands_left": int,
    "discards_left": int,
    "money": int,
    "joker_slots": int,
    "played_this_round": bool,
    "hands_played": int,
    "round_hands": list,
    # A round gives these three, since they are declared.
    "deck_size": int,
    "deck_tags": dict,
    "pile_size": int,
}

# Always found, so it stops no hand; it only adds the stone cards to those that score.
_STONES = Pattern(
    lambda cards, rules: [card for card in cards if card.rank is None], "ranks", plain_rules=True
)


@dataclass(frozen=True, kw_only=True, repr=False)
class BalatroRules(PokerRules):
    chance_factor: int = 1
    """Every probability is multiplied by this."""
    levels: Mapping[str, int] = field(default_factory=dict)
    """The levels that the hands' points and mult stand at."""
    starting_size: int = len(STANDARD_DECK)
    debuffed: frozenset[str] = frozenset()
    """The cards that bosses debuff: any of the suits, "faces" and "all"."""
    heeds_debuffed_tag: bool = True
    all_are_faces: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        hands = [
            hand
            if _STONES in hand.patterns
            else dataclasses.replace(hand, patterns=(*hand.patterns, _STONES))
            for hand in self.hands
        ]
        object.__setattr__(self, "hands", tuple(hands))

    def parse(self, cards: str | Card | Iterable[str | Card]) -> tuple[Card, ...]:
        """A run can gain any standard card, whatever the deck has now."""
        cards = (
            cards
            if isinstance(cards, str | Card | Mapping) or not isinstance(cards, Iterable)
            else list(cards)
        )
        try:
            return super().parse(cards)
        except CardError:
            if not self.any_copies or self.is_standard:
                raise
        return self._with_every_card.parse(cards)

    @cached_property
    def _with_every_card(self) -> Rules:
        deck = list(dict.fromkeys([*STANDARD_DECK, *self.deck]))
        return Rules(deck=deck, notation=self.notation, tags=self.tags, allows_wilds=True)

    @cached_property
    def is_standard(self) -> bool:
        """Whether the deck is the plain one, which says nothing of what a run has made of it."""
        return tuple(self.deck) == STANDARD_DECK

    def deck_size(self, facts: Mapping[str, Any]) -> int:
        return int(facts.get("deck_size", len(self.deck)))

    def tagged(self, facts: Mapping[str, Any], *tags: str) -> int:
        """How many of the deck's cards have one of these tags."""
        counts = facts.get("deck_tags", self._tag_counts)
        if not all(type(counts.get(tag, 0)) is int for tag in tags):
            raise FactError('the fact "deck_tags" to have a whole number for each tag')
        return sum(max(counts.get(tag, 0), 0) for tag in tags)

    @cached_property
    def _tag_counts(self) -> Mapping[str, int]:
        return Counter(tag for card in self.deck for tag in card.tags)

    def level(self, hand: str, gained: Mapping[str, int] | None = None) -> int:
        """A hand's level, with those that the calculator's state has gained or lost."""
        return max(self.levels.get(hand, 1) + (gained or {}).get(hand, 0), 1)

    def built_in_level(self, hand: str) -> int:
        """The level that a hand's base is at. What a config gives a hand is for level 1."""
        return 1 if self._is_written(hand) else self.level(hand)

    def levels_up(self, hand: str, levels: int, note: str = "") -> list[Effect]:
        """What so many more levels add.

        A config's new hand gains what the next of Balatro's own below it gains. One that adds, or
        that a plugin in Python added, has no levels.
        """
        if levels and hand not in _HANDS and self._is_written(hand):
            from_here = list(dropwhile(lambda each: each.name != hand, self.hands))
            if not from_here[0].adds:
                hand = next((h.name for h in from_here if h.name in _HANDS), HAND_NAMES[-1])
        if hand not in _HANDS or not levels:
            return []
        _, _, points, mult = _HANDS[hand]
        return [Points(levels * points, note), Mult(levels * mult, note)]

    def with_hands(self, table: Mapping[str, Any], key: str = "hands") -> Self:
        rules = self
        for hand in self.hands:
            if hand.name in table.keys() & _HANDS.keys() and hand.written is None:
                _, _, points, mult = _HANDS[hand.name]
                above = self.level(hand.name) - 1
                rules = rules.change_hand(
                    hand.name, points=hand.points - above * points, mult=hand.mult - above * mult
                )
        return super(BalatroRules, rules).with_hands(table, key)

    def check_levels(self) -> None:
        for name in self.levels.keys() - _HANDS.keys():
            if self.hand(name) in self.hands and not self._is_written(name):
                raise ConfigError(f'the hand "{name}" has no levels, as a plugin added it')

    def _is_written(self, name: str) -> bool:
        return any(hand.name == name and hand.written is not None for hand in self.hands)

    def is_among(self, card: Card, victims: str) -> bool:
        """Whether a boss that debuffs a suit, "faces" or "all" debuffs this card."""
        if victims in ("all", "faces"):
            return victims == "all" or card.is_face or self.all_are_faces
        if "stone" in card.tags:
            return False
        suits = {victims}.union(*(group for group in self.suit_groups if victims in group))
        return "wild" in card.tags or card.is_wild or not suits.isdisjoint(card.suits)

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
    tags = frozenset({"debuffed", FACE_DOWN}).union(*TAGS.values())
    return BalatroRules(hands=hands, any_copies=True, tags=tags, facts=_FACTS, levels=dict(levels))
