"""The poker calculator."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter

from cardscore_core import Calculation, Card, View, hookimpl

from ._finding import find_hands, indexes_of, plain_calculation
from ._patterns import FLUSH, Cards, Pattern
from ._rules import PokerHand, PokerRules
from ._wilds import Wilds, with_ranks

_is_wild = attrgetter("is_wild")


@dataclass(frozen=True)
class Poker:
    """Poker: the hand's base points, plus the value of each scoring card."""

    points: Mapping[str, int] = field(default_factory=dict)

    @hookimpl
    def base_rules(self) -> PokerRules:
        rules = PokerRules(compare_by="auto")
        for name, points in self.points.items():
            if points != rules.hand(name).points:
                rules = rules.change_hand(name, points=points).replace(compare_by="score")
        return rules

    @hookimpl
    def calculate(self, cards: Cards, rules: PokerRules) -> Calculation | None:
        for card in cards:
            if card.is_wild:
                taken = with_ranks(cards, Wilds.of(rules._for_finding).best_ranks(cards))
                stands_for = {index: card for index, card in enumerate(taken) if card.is_wild}
                return plain_calculation(taken, rules, stands_for)
        return plain_calculation(cards, rules, {})

    @hookimpl
    def views(self, rules: PokerRules) -> list[View] | None:
        """Each pattern reads only ranks or only suits, so the two can be tabulated apart."""
        if any(pattern.reads is None for hand in rules.hands for pattern in hand.patterns):
            return None
        settled = [hand.name for hand in rules.hands if _goes_by_ranks(hand, rules)]
        read = rules._for_finding
        by_ranks = partial(_find_by_ranks, read.patterns_reading("ranks"), read)
        by_suits = partial(find_hands, read.patterns_reading("suits"), read)
        return [View(_natural_rank, by_ranks, settled), View(_suits, by_suits)]


def _suits(card: Card) -> frozenset[str]:
    return card.suits


def _natural_rank(card: Card) -> int | None:
    return None if card.is_wild else card.rank


def _goes_by_ranks(hand: PokerHand, rules: PokerRules) -> bool:
    """Whether the ranks alone say how strong a play of this hand is."""
    first = hand.patterns[0]
    takes_all = first is FLUSH and rules.flush_length >= max(rules.sizes)
    return not rules.suit_order and (first.reads == "ranks" or takes_all)


def _find_by_ranks(
    hands: Mapping[str, Sequence[Pattern]], rules: PokerRules, cards: Cards
) -> Mapping[str, Sequence[Card]]:
    """The hands that the ranks allow, each with the wild cards at their best for it."""
    if not any(map(_is_wild, cards)):
        return find_hands(hands, rules, cards)
    found = {}
    for name, ranks in Wilds.of(rules).ranks_by_hand(cards).items():
        taken = with_ranks(cards, ranks)
        scoring = find_hands({name: hands[name]}, rules, taken).get(name)
        if scoring is not None:
            found[name] = [cards[index] for index in indexes_of(taken, scoring)]
    return found
