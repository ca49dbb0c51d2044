"""Finding the hand of cards that all have their ranks, and how strong it is."""

from collections.abc import Mapping, Sequence

from cardscore_core import Calculation, Card

from ._patterns import Cards, Pattern
from ._rules import PokerHand, PokerRules

_LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}


def plain_calculation(
    cards: Cards, rules: PokerRules, stands_for: Mapping[int, Card]
) -> Calculation | None:
    found = find_hands(rules.patterns_reading(None), rules, cards)
    place = next((place for place, hand in enumerate(rules.hands) if hand.name in found), None)
    if place is None:
        return None
    hand = rules.hands[place]
    main, kickers = main_and_kickers(hand.patterns[0], cards, rules)
    words = [
        " ".join([_LETTERS.get(card.rank or 0) or str(card.rank) for card in group])
        for group in (main, kickers)
        if group
    ]
    return Calculation(
        hand.name,
        {index: rules.card_value(cards[index]) for index in indexes_of(cards, found[hand.name])},
        hand.points,
        hand.mult,
        strength=(len(rules.hands) - place, *ties(hand, main, kickers, rules)),
        summary=", then ".join(words),
        contains=frozenset(found),
        stands_for=stands_for,
    )


def find_hands(
    hands: Mapping[str, Sequence[Pattern]], rules: PokerRules, cards: Cards
) -> dict[str, Sequence[Card]]:
    """The hands whose patterns are all in the play, each with the cards of those patterns."""
    found = {}
    seen: dict[Pattern, Sequence[Card] | None] = {}
    for name, patterns in hands.items():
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


def indexes_of(cards: Cards, chosen: Sequence[Card]) -> list[int]:
    """Where the chosen cards are. Of two identical cards, the first is taken first."""
    left, indexes = list(chosen), []
    for index, card in enumerate(cards):
        if card in left:
            left.remove(card)
            indexes.append(index)
    return indexes


def main_and_kickers(
    pattern: Pattern, cards: Cards, rules: PokerRules
) -> tuple[Sequence[Card], list[Card]]:
    main = pattern.find(cards, rules) or ()
    used = indexes_of(cards, main)
    others = [card for i, card in enumerate(cards) if i not in used and card.rank is not None]
    return main, rules.highest_first(others)


def ties(
    hand: PokerHand, main: Sequence[Card], kickers: Sequence[Card], rules: PokerRules
) -> list[int]:
    """What decides between two plays of a hand: its cards, maybe their suit, and the kickers."""
    pattern = hand.patterns[0]
    found = pattern.ties(main, rules) if pattern.ties else list(map(rules.height, main))
    if rules.suit_order and main:
        suits = {suit for card in main if card.rank == main[0].rank for suit in card.suits}
        found = [*found, max((n for n, s in enumerate(rules.suit_order) if s in suits), default=-1)]
    return [*found, *map(rules.height, kickers)]
