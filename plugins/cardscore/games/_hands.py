"""A hand of cards as a person at a terminal sees it, and chooses from it."""

from collections.abc import Sequence

from cardscore_core import Card, PlayError


def highest_first(hand: Sequence[Card]) -> list[int]:
    """The positions in a hand, for `Round.arrange`: wild cards, aces, and then down by rank."""
    heights = [15 if card.is_wild else 14 if card.rank == 1 else card.rank or 0 for card in hand]
    return sorted(range(len(hand)), key=lambda position: -heights[position])


def chosen_cards(text: str, hand: Sequence[Card]) -> str | list[int]:
    """What a player typed, for a round's move: numbers from 1 become positions, and names stay."""
    words = text.replace(",", " ").split()
    if not all(word.isascii() and word.isdigit() for word in words):
        return text
    for word in words:
        if len(word) > 3 or not 1 <= int(word) <= len(hand):
            raise PlayError(f"the cards are numbered from 1 to {len(hand)}, with spaces between")
    numbers = list(map(int, words))
    if len(set(numbers)) < len(numbers):
        raise PlayError(f"card {max(numbers, key=numbers.count)} is given twice")
    return [number - 1 for number in numbers]
