"""The highest-scoring plays out of some cards."""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations
from operator import itemgetter
from typing import Any, TypeAlias

from .._base import limits
from .._base.errors import PlayError, plural
from .._engine.engine import CardsLike, Engine
from .._engine.result import Result
from .._model.effects import Luck
from .._pipeline import checks
from .._tables.tables import Cards
from ._context import Context, Scorer
from ._workers import whole_number

Candidate: TypeAlias = tuple[int, str, Cards, Cards | None]
"""The score, the hand, the played cards and, if the score depends on them, the held ones."""


def best_plays(
    engine: Engine,
    cards: CardsLike,
    *,
    top: int = 1,
    reorder: bool = False,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck = "worst",
    seed: int | None = None,
) -> list[Result]:
    """The `top` highest-scoring plays, with the other cards held.

    Of equal scores, the play with fewer cards comes first, and then the one whose cards stand
    further left. With `reorder`, each choice of cards is played in its best order.
    """
    whole_number("top", top)
    context = Context.of(engine, None, history, facts, state, luck, seed)
    dealt, _ = engine._tables.read(cards)
    checks.check_copies(engine.rules, dealt)
    found = candidates(context, dealt, sizes_for(engine, len(dealt), reorder), reorder)
    if len(set(dealt)) < len(dealt):  # Identical cards make identical plays.
        found = list({(c[0], c[2]): c for c in reversed(found)}.values())[::-1]
    return [
        context.score(play, _without(dealt, play) if held is None else held)
        for _, _, play, held in heapq.nlargest(top, found, key=itemgetter(0))
    ]


def sizes_for(engine: Engine, count: int, reorder: bool = False) -> list[int]:
    """The sizes of the plays that so many cards can make."""
    sizes = [size for size in engine.rules.sizes if 0 < size <= count]
    if not sizes:
        raise PlayError(f"{plural(count, 'card')} can't make a play")
    tries = 0
    for size in sizes:
        tries += math.perm(count, size) if reorder else math.comb(count, size)
        if tries > limits.CANDIDATES:
            raise PlayError(
                f"{count} cards make more than {limits.CANDIDATES:,} plays to try. "
                f"Give fewer{', or do not reorder' * reorder}."
            )
    return sizes


def candidates(
    context: Context, dealt: Cards, sizes: Sequence[int], reorder: bool = False
) -> list[Candidate]:
    """Every allowed play, in the order that settles ties. If none is, a refusal is raised."""
    tables = context.engine._tables
    if not (reorder or tables.scores_held or context.obstacles()):
        try:
            return _tabulated(context, dealt, sizes)
        except PlayError:
            pass  # Some plays are not allowed, which the slower way can cope with.
    found, refusal, score = [], None, Scorer(context)
    for play, held in _splits(dealt, sizes):
        best: Candidate | None = None
        for order in permutations(play) if reorder else (play,):
            try:
                hand, value = score(order, held)
            except PlayError as error:
                refusal = refusal or error
                continue
            if best is None or value > best[0]:
                best = value, hand, order, held
        if best:
            found.append(best)
    if refusal and not found:
        raise refusal
    return found


def _tabulated(context: Context, dealt: Cards, sizes: Sequence[int]) -> list[Candidate]:
    tables, history, situation = context.engine._tables, context.history, context.situation
    codes, total = list(map(tables.code_of, dealt)), tables.total
    found: list[Candidate] = []
    for size in sizes:
        tables.validate(dealt[:size], (), sum(codes[:size]))
        sums = map(sum, combinations(codes, size))
        for play, code in zip(combinations(dealt, size), sums, strict=True):
            hand, points, top, bottom = total(play, code, (), history, situation)
            found.append((points * top // bottom, hand, play, None))
    return found


def _splits(dealt: Cards, sizes: Sequence[int]) -> Iterator[tuple[Cards, Cards]]:
    for size in sizes:
        for chosen in combinations(range(len(dealt)), size):
            held = list(dealt)
            play = tuple(map(held.pop, reversed(chosen)))[::-1]
            yield play, tuple(held)


def _without(dealt: Cards, play: Cards) -> Cards:
    held = list(dealt)
    for card in play:
        held.remove(card)
    return tuple(held)
