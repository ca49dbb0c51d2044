"""A hand of cards as a person at a terminal sees it, and chooses from it."""

from collections.abc import Sequence
from itertools import product
from string import ascii_lowercase

from cardscore_core import Card, PlayError


def highest_first(hand: Sequence[Card]) -> list[int]:
    """The positions in a hand, for `Round.arrange`: wild cards, aces, and then down by rank."""
    heights = [_height(card) for card in hand]
    return sorted(range(len(hand)), key=heights.__getitem__, reverse=True)


def _height(card: Card) -> tuple[bool, int]:
    if card.is_wild:
        return True, 0
    return False, 14 if card.rank == 1 and card.suits else card.rank or 0


def labels_of(hand: Sequence[Card]) -> list[str]:
    """What a player types for each position: numbers from 1, or letters if cards are numbers."""
    if any(card.suits for card in hand) or all(card.rank is None for card in hand):
        return [str(number) for number in range(1, len(hand) + 1)]
    letters = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
    return letters[: len(hand)]


def chosen_cards(text: str, hand: Sequence[Card]) -> str | list[int]:
    """What a player typed, for a round's move: labels become positions, and names stay."""
    words, labels = text.lower().replace(",", " ").split(), labels_of(hand)
    if labels[:1] == ["a"]:
        are_labels = all(word in labels or (len(word) == 1 and word.isalpha()) for word in words)
        span = f"lettered from a to {labels[-1]}"
    else:
        are_labels = all(word.isascii() and word.isdigit() for word in words)
        words, span = [word.lstrip("0") for word in words], f"numbered from 1 to {len(hand)}"
    if not are_labels:
        return text
    if not set(words) <= set(labels):
        raise PlayError(f"the cards are {span}, with spaces between")
    if len(set(words)) < len(words):
        raise PlayError(f"card {max(words, key=words.count)} is given twice")
    return list(map(labels.index, words))
