"""Finding the hand of cards that all have their ranks, and how strong it is."""

from collections.abc import Mapping, Sequence

from cardscore_core import Calculation, Card, Part, PlayingCards

from ._patterns import ANYTHING, NOTHING, Cards, Pattern, PokerHand
from ._rules import LadderRules

_LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}


def plain_calculation(
    cards: Cards, rules: LadderRules, stands_for: Mapping[int, Card]
) -> Calculation | None:
    found = find_hands(rules.patterns_reading(None), rules, cards)
    place = next((place for place, hand in enumerate(rules.hands) if hand.name in found), None)
    if place is None:
        return None
    hand = rules.hands[place]
    main, kickers = main_and_kickers(hand.patterns[0], cards, rules)
    letters = _LETTERS if isinstance(rules.notation, PlayingCards) else {}
    words = [
        " ".join([letters.get(card.rank or 0) or _rank_text(card) for card in group])
        for group in (main, kickers)
        if group
    ]
    calculation = Calculation(
        hand.name,
        {index: rules.card_value(cards[index]) for index in indexes_of(cards, found[hand.name])},
        hand.points,
        hand.mult,
        strength=(len(rules.hands) - place, *ties(hand, main, kickers, rules)),
        summary=", then ".join(words),
        contains=frozenset(found),
        stands_for=stands_for,
    )
    if NOTHING.name in found and len(found) > 1 and ANYTHING in rules.hands[-1].patterns:
        calculation = calculation.replace(contains=found.keys() - {NOTHING.name})
    if rules._adding or (hand.definition and hand.definition.has_formulas):
        return _with_amounts(calculation, hand, cards, rules)
    return calculation


def _rank_text(card: Card) -> str:
    return "-" if card.rank is None else str(card.rank)


def _with_amounts(
    calculation: Calculation, hand: PokerHand, cards: Cards, rules: LadderRules
) -> Calculation:
    """With the amounts of the hand's own formulas, and a part for each choice that adds."""
    parts, scoring = [], dict(calculation.scoring)
    for adding in rules._adding:
        for choice in adding.definition.choices(cards, rules):
            chosen = rules.notation.format_all(cards[index] for index in choice.indexes)
            label = f"{adding.name} ({chosen})" if adding.definition.sizes else adding.name
            parts.append(Part(label, adding.points + choice.points, choice.indexes))
            scoring |= {index: rules.card_value(cards[index]) for index in choice.indexes}
    if hand.adds:  # Off the ladder, such plays are as strong as their points.
        total = sum(part.points for part in parts)
        strength = len(rules.hands) - rules.hands.index(rules._adding[0]), total
        return calculation.replace(
            scoring=scoring, points=0, parts=parts, strength=strength, summary=""
        )
    points, mult = hand.points, hand.mult
    for choice in hand.definition.choices(cards, rules) if hand.definition else ():
        points, mult = points + choice.points, mult * choice.mult
    return calculation.replace(scoring=scoring, points=points, mult=mult, parts=parts)


def find_hands(
    hands: Mapping[str, Sequence[Pattern]], rules: LadderRules, cards: Cards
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
    pattern: Pattern, cards: Cards, rules: LadderRules
) -> tuple[Sequence[Card], list[Card]]:
    main = pattern.find(cards, rules) or ()
    used = indexes_of(cards, main)
    others = [card for i, card in enumerate(cards) if i not in used and card.rank is not None]
    return main, rules.highest_first(others)


def ties(
    hand: PokerHand, main: Sequence[Card], kickers: Sequence[Card], rules: LadderRules
) -> list[int]:
    """What decides between two plays of a hand: its cards, maybe their suit, and the kickers."""
    pattern = hand.patterns[0]
    found = pattern.ties(main, rules) if pattern.ties else list(map(rules.height, main))
    if rules.suit_order and main:
        suits = {suit for card in main if card.rank == main[0].rank for suit in card.suits}
        found = [*found, max((n for n, s in enumerate(rules.suit_order) if s in suits), default=-1)]
    return [*found, *map(rules.height, kickers)]
