"""Every play that some cards can make, each in the order asked for."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import Any, NamedTuple

from ..._base import limits
from ..._base.errors import PlayError, plural
from ..._engine.engine import Engine
from ..._engine.internals import scorer_of
from ..._engine.measures import worth
from ..._model.cards import Cards
from ..._tables.bulk import Total
from .setting import Setting, holding


class Option(NamedTuple):
    """An allowed play."""

    worth: Any
    total: Total
    positions: tuple[int, ...]
    """Where its cards stand among those dealt, in the order played."""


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
                f"Give fewer{', or do not reorder' if reorder else ''}."
            )
    return sizes


def rest_of(dealt: Cards, positions: Sequence[int]) -> Cards:
    return tuple([card for place, card in enumerate(dealt) if place not in positions])


def all_positions(count: int, sizes: Iterable[int]) -> Iterator[tuple[int, ...]]:
    """In the order that settles ties: fewer cards first, and then those further left."""
    for size in sizes:
        yield from combinations(range(count), size)


def options(
    setting: Setting,
    dealt: Cards,
    choices: Iterable[tuple[int, ...]],
    reorder: bool = False,
    only_better: bool = False,
) -> Iterator[Option]:
    """The allowed ones of these plays, with the other cards held. If none is, a refusal.

    With `only_better`, each beats all those before it, so the last is the first of the best.
    """
    scorer, context = scorer_of(setting.engine), setting.context
    bulk, card = setting.bulk, dealt.__getitem__
    looks_at_held, refusal = bulk.looks_at_held, None
    last: Option | None = None
    may_skip = only_better and not reorder and not setting.engine.rules.lowest_wins
    least_score: float = -math.inf
    for positions in choices:
        if looks_at_held:
            context = holding(context, rest_of(dealt, positions))
        best = None
        try:
            total = scorer.total(tuple(map(card, positions)), context)
            if total.score < least_score:
                continue
            best = Option(worth(scorer, total, context), total, positions)
        except PlayError as error:
            refusal = refusal or error
        for order in other_orders(setting, positions, best) if reorder else ():
            try:
                total = scorer.total(tuple(map(card, order)), context)
            except PlayError:
                continue
            value = worth(scorer, total, context)
            if best is None or value > best.worth:
                best = Option(value, total, order)
        if best and not (only_better and last and best.worth <= last.worth):
            last = best
            if may_skip:
                least_score = best.total.score
            yield best
    if refusal and not last:
        raise refusal


def other_orders(
    setting: Setting, positions: tuple[int, ...], as_dealt: Option | None
) -> Iterable[tuple[int, ...]]:
    """The orders that might score otherwise than the dealt one, those nearest to it first."""
    movable = as_dealt and setting.bulk.cards_whose_order_counts(as_dealt.total)
    if movable is None or len(movable) == len(positions):
        orders = permutations(positions)
        next(orders)
        return orders
    if len(movable) < 2:
        return ()
    scoring = [positions[index] for index in movable]
    idle = [position for position in positions if position not in scoring]
    return sorted(_merged(order, idle) for order in permutations(scoring))[1:]


def _merged(order: Sequence[int], idle: list[int]) -> tuple[int, ...]:
    """Put each idle card as far left as its position allows."""
    merged: list[int] = []
    waiting = idle[::-1]
    for position in order:
        while waiting and waiting[-1] < position:
            merged.append(waiting.pop())
        merged.append(position)
    return (*merged, *reversed(waiting))


def best_option(setting: Setting, dealt: Cards, sizes: Sequence[int]) -> Option:
    *_, best = options(setting, dealt, all_positions(len(dealt), sizes), only_better=True)
    return best
