"""The poker calculator."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter

from cardscore import Calculation, Card, View, hookimpl

from ._patterns import Cards, Pattern, height, highest_first
from ._rules import PokerHand, PokerRules

_LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}


@dataclass(frozen=True)
class Poker:
    """Poker: the hand's base points, plus the value of each scoring card."""

    points: Mapping[str, int] = field(default_factory=dict)

    @hookimpl
    def base_rules(self) -> PokerRules:
        rules = PokerRules()
        for name, points in self.points.items():
            rules = rules.change_hand(name, points=points)
        return rules

    @hookimpl
    def calculate(self, cards: Cards, rules: PokerRules) -> Calculation | None:
        found = _find([(hand.name, hand.patterns) for hand in rules.hands], rules, cards)
        hand = next((hand for hand in rules.hands if hand.name in found), None)
        if hand is None:
            return None
        scoring = _indexes(cards, found[hand.name])
        ties, summary = _ties(hand, cards, rules)
        return Calculation(
            hand.name,
            {index: rules.card_value(cards[index]) for index in scoring},
            hand.points,
            hand.mult,
            strength=(len(rules.hands) - rules.hands.index(hand), *ties),
            summary=summary,
            contains=frozenset(found),
        )

    @hookimpl
    def views(self, rules: PokerRules) -> list[View] | None:
        """Each pattern reads only ranks or only suits, so the two can be tabulated apart."""
        if any(pattern.reads is None for hand in rules.hands for pattern in hand.patterns):
            return None
        views = []
        for reads, attribute in (("ranks", "rank"), ("suits", "suits")):
            hands = [(h.name, [p for p in h.patterns if p.reads == reads]) for h in rules.hands]
            views.append(View(attrgetter(attribute), partial(_find, hands, rules)))
        return views


def _find(
    hands: Sequence[tuple[str, Sequence[Pattern]]], rules: PokerRules, cards: Cards
) -> dict[str, Sequence[Card]]:
    """The hands whose patterns are all in the play, each with the cards of those patterns."""
    found = {}
    seen: dict[Pattern, Sequence[Card] | None] = {}
    for name, patterns in hands:
        union: Sequence[Card] = ()
        for pattern in patterns:
            if pattern not in seen:
                seen[pattern] = pattern.find(cards, rules)
            if (more := seen[pattern]) is None:
                break
            union = [*union, *(card for card in more if card not in union)] if union else more
        else:
            found[name] = union
    return found


def _indexes(cards: Cards, chosen: Sequence[Card]) -> list[int]:
    """Where the chosen cards are. Of two identical cards, the first is taken first."""
    left, indexes = list(chosen), []
    for index, card in enumerate(cards):
        if card in left:
            left.remove(card)
            indexes.append(index)
    return indexes


def _ties(hand: PokerHand, cards: Cards, rules: PokerRules) -> tuple[list[int], str]:
    """What decides between two plays of a hand, also in words: its cards, then the kickers."""
    pattern = hand.patterns[0]
    main = pattern.find(cards, rules) or ()
    used = _indexes(cards, main)
    kickers = highest_first(
        [c for i, c in enumerate(cards) if i not in used and c.rank is not None]
    )
    ties = pattern.ties(main, rules) if pattern.ties else [height(card) for card in main]
    words = [
        " ".join([_LETTERS.get(card.rank or 0) or str(card.rank) for card in group])
        for group in (main, kickers)
        if group
    ]
    return [*ties, *map(height, kickers)], ", then ".join(words)
