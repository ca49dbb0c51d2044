"""Reading the players of a question of equity: known hands, random ones and ranges."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from cardscore_core import Card, CardError, InputError
from cardscore_core.model import Cards
from cardscore_core.words import quote

from ..._engine.engine import Engine
from .ranges import Range

RANDOM = "random"
MOST_PLAYERS = 23


class Written(NamedTuple):
    """A range, as the rules have read it."""

    text: str
    weights: Mapping[tuple[Card, Card], float]

    def among(self, number: int, deck: Cards, unseen: Sequence[int]) -> Range:
        """Its hands that the known cards leave."""
        weights = {frozenset(pair): weight for pair, weight in self.weights.items() if weight}
        pairs = (
            (a, b, weights.get(frozenset((deck[a], deck[b])))) for a, b in combinations(unseen, 2)
        )
        found = [pair for pair in pairs if pair[2]]
        if not found:
            cause = (
                "the known cards block all its hands"
                if weights
                else "the deck has none of its hands"
            )
            cause = "all its weights are 0" if self.weights and not weights else cause
            raise InputError(f"player {number}: the range {quote(self.text)} is empty, as {cause}")
        return Range(
            np.array([pair[:2] for pair in found], np.intp), np.array([p[2] for p in found])
        )


def ranges_of(engine: Engine) -> Any:
    """A game's rules may have `ranges`, which reads them and names their hands, as poker's do."""
    return getattr(engine.rules, "ranges", None)


def read_hands(engine: Engine, hands: Iterable[Any]) -> list[Cards | Written | None]:
    listed = [] if isinstance(hands, str) or not isinstance(hands, Iterable) else list(hands)
    if not 2 <= len(listed) <= MOST_PLAYERS:
        raise InputError(f"equity needs a list of 2 to {MOST_PLAYERS} hands, one for each player")
    return [_read(engine, hand, number) for number, hand in enumerate(listed, 1)]


def _read(engine: Engine, hand: Any, number: int) -> Cards | Written | None:
    if isinstance(hand, str) and hand.strip().lower() == RANDOM:
        return None
    ranges: Any = ranges_of(engine) if isinstance(hand, str) else None
    try:
        cards = engine.parse(hand)
    except CardError:
        if not (ranges and ranges.looks_like_one(hand)):
            raise
    else:
        if not (ranges and ranges.lists_hands(hand)):
            return cards
    try:
        return Written(hand.strip(), ranges.read(hand))
    except CardError as error:
        raise CardError.of(error).at(f"player {number}") from None
