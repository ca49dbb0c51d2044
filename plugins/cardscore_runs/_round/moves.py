"""The moves in a round."""

import contextlib
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from cardscore import Change, PlayError, Result, RuleError

from .._state.consequences import consequences
from .._state.consumables import uses
from .._state.standing import Standing


def play(now: Standing, cards: Any) -> Result:
    with consequences(now):
        return now.round.play(cards)


def discard(now: Standing, cards: Any) -> tuple[Change, ...]:
    with consequences(now):
        return now.round.discard(cards)


def legal_moves(now: Standing) -> Iterator[tuple[Any, ...]]:
    """Each play is tried, since a rule may refuse it."""
    played = now.round.copy()
    places, sizes = range(len(played.hand)), played.engine.rules.sizes
    for size in (size - len(played.shared) for size in sizes if size > len(played.shared)):
        for cards in combinations(places, size):
            try:
                with contextlib.suppress(RuleError):  # The move is legal, and the rule is at fault.
                    played.preview(cards)
            except PlayError:
                continue
            yield "play", cards
    for size in range(1, max(sizes) + 1) if (played.discards_left or 0) > 0 else ():
        yield from (("discard", cards) for cards in combinations(places, size))
    yield from uses(now.inventory(), len(places))
