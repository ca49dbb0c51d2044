"""From the cards or positions that a player names to cards of the hand."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

from cardscore_core import Card, PlayError, Rules
from cardscore_core.model import Cards
from cardscore_core.words import quote


def positions_in(hand: Cards, choice: Any, rules: Rules) -> list[int]:
    is_one = isinstance(choice, str | Card | Integral) or not isinstance(choice, Iterable)
    items = [choice] if is_one else list(choice)
    if items and all(type(item) is int or _is_integer(item) for item in items):
        return _checked(hand, list(map(int, items)))
    named = items if all(type(item) is Card for item in items) else rules.parse_any(items)
    left: list[Card | None] = list(hand)
    positions: list[int | None] = []
    for card in named:  # Exact twins are served first, so that `KH KH:+5` finds both.
        positions.append(position := left.index(card) if card in left else None)
        if position is not None:
            left[position] = None
    return [
        _nearest(card, hand, left, rules) if position is None else position
        for card, position in zip(named, positions, strict=True)
    ]


def _is_integer(item: object) -> bool:
    return isinstance(item, Integral) and not isinstance(item, bool)


def _checked(hand: Cards, positions: list[int]) -> list[int]:
    for position in (min(positions), max(positions)):
        if not 0 <= position < len(hand):
            raise PlayError(
                f"the hand has no position {quote(position)}: they run from 0 to {len(hand) - 1}"
            )
    if len(set(positions)) < len(positions):
        raise PlayError(f"position {max(positions, key=positions.count)} is given twice")
    return positions


def _nearest(card: Card, hand: Cards, left: list[Card | None], rules: Rules) -> int:
    """`KH` names a king of hearts whatever it has gained, but `KH:glass` only a glass one."""
    for position, held in enumerate(left):
        if held and held.rank_and_suits == card.rank_and_suits and _describes(card, held):
            left[position] = None
            return position
    another = any(
        held.rank_and_suits == card.rank_and_suits and _describes(card, held) for held in hand
    )
    raise PlayError(f"you don't hold {'another ' if another else ''}{rules.notation.format(card)}")


def _describes(named: Card, held: Card) -> bool:
    is_disabled_too = held.is_disabled or not named.is_disabled
    return named.tags <= held.tags and named.extra in (0, held.extra) and is_disabled_too
