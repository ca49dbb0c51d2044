"""Comparing several players' cards."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Any

from .._base.errors import CardError, InputError, PlayError, unknown
from .._model.cards import Card
from .._pipeline import checks
from .result import Result

if TYPE_CHECKING:
    from .engine import CardsLike, Engine

_CANDIDATES = 50_000


@dataclass(frozen=True)
class Showdown:
    winners: tuple[int, ...]
    """The indexes of the winning players."""
    results: tuple[Result, ...]
    """Each player's best play."""


def hold(
    engine: "Engine",
    plays: Iterable["CardsLike"],
    board: "CardsLike",
    by: str,
    context: Mapping[str, Any],
) -> Showdown:
    if by not in _MEASURES:
        raise InputError(unknown("way to compare", by, _MEASURES))
    if isinstance(plays, str) or not isinstance(plays, Iterable) or not (plays := list(plays)):
        raise InputError("a showdown needs a list of plays, one for each player")
    hands, shared = [engine.parse(play) for play in plays], engine.parse(board or ())
    checks.check_copies(engine.rules, [card for cards in (*hands, shared) for card in cards])
    results = []
    for number, hand in enumerate(hands, 1):
        try:
            results.append(max(_candidates(engine, hand + shared, context), key=_MEASURES[by]))
        except (CardError, PlayError) as error:
            raise type(error)(f"player {number}: {error}") from error
    measures = [_MEASURES[by](result)[0] for result in results]
    best = max(measures)
    winners = (index for index, measure in enumerate(measures) if measure == best)
    return Showdown(tuple(winners), tuple(results))


def _candidates(
    engine: "Engine", cards: tuple[Card, ...], context: Mapping[str, Any]
) -> list[Result]:
    """Every allowed play that uses as many of the cards as a play can."""
    refusal = None
    for size in sorted((s for s in engine.rules.sizes if s <= len(cards)), reverse=True):
        if math.comb(len(cards), size) > _CANDIDATES:
            raise PlayError(f"{len(cards)} cards make more than {_CANDIDATES:,} plays to compare")
        results = []
        for play in combinations(cards, size):
            try:
                results.append(engine.score(play, **context))
            except PlayError as error:
                refusal = refusal or error
        if results:
            return results
    if refusal:
        raise refusal
    return [engine.score(cards, **context)]


def _strength(result: Result) -> Any:
    found = result.calculation
    return found.total if found.strength is None else found.strength


# The first item decides between players. The second only picks one player's play among equals.
_MEASURES: dict[str, Callable[[Result], tuple[Any, ...]]] = {
    "score": lambda result: (result.score,),
    "rank": lambda result: (_strength(result), result.score),
}
