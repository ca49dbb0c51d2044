"""Every play that some cards can make, each in the order asked for."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from typing import Any, NamedTuple, TypeAlias

from ..._base import limits
from ..._base.errors import PlayError, plural
from ..._base.numbers import Amount
from ..._engine.engine import Engine
from ..._engine.internals import scorer_of
from ..._engine.measures import Reversed, worth
from ..._model.cards import Cards
from ..._tables.bulk import Total, float_score
from .setting import Setting, holding

Positions: TypeAlias = tuple[int, ...]
"""Places in a hand."""


class Candidate(NamedTuple):
    """An allowed play."""

    worth: Any
    total: Total
    positions: Positions
    """Where its cards stand among those dealt, in the order played."""

    @property
    def mean(self) -> Amount:
        """The score before it is rounded down: under the luck "mean", its mean over chance."""
        points, top, bottom = self.total.points, self.total.top, self.total.bottom
        return points * top if bottom == 1 else Fraction(points * top, bottom)

    @property
    def float_mean(self) -> float:
        """For planning. A huge one is capped."""
        return float_score(self.total)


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


def all_positions(count: int, sizes: Iterable[int]) -> Iterator[Positions]:
    """In the order that settles ties: fewer cards first, and then those further left."""
    for size in sizes:
        yield from combinations(range(count), size)


def candidates(
    setting: Setting, dealt: Cards, plays: Iterable[Positions], reorder: bool = False
) -> Iterator[Candidate]:
    """The allowed ones of these plays, with the other cards held. Raises if none is."""
    scorer, context = scorer_of(setting.engine), setting.context
    looks_at_held, card = setting.bulk.looks_at_held, dealt.__getitem__
    first_refusal: PlayError | None = None
    is_any_allowed, lowest_wins = False, setting.lowest_wins

    def scored(order: Positions) -> Candidate | None:
        nonlocal first_refusal
        try:
            total = scorer.total(tuple(map(card, order)), context)
        except PlayError as error:
            first_refusal = first_refusal or error
            return None
        return Candidate(worth(scorer, total, context, lowest_wins), total, order)

    for positions in plays:
        if looks_at_held:
            context = holding(context, rest_of(dealt, positions))
        best = scored(positions)
        if reorder:
            for order in other_orders(setting, positions, best):
                if (other := scored(order)) and (best is None or other.worth > best.worth):
                    best = other
        if best:
            is_any_allowed = True
            yield best
    if first_refusal and not is_any_allowed:
        raise first_refusal


def allowed(setting: Setting, dealt: Cards, plays: Iterable[Positions]) -> list[Candidate]:
    """`candidates`, but empty if no play is allowed."""
    try:
        return list(candidates(setting, dealt, plays))
    except PlayError:
        return []


def other_orders(
    setting: Setting, positions: Positions, as_dealt: Candidate | None
) -> Iterable[Positions]:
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


def _merged(order: Sequence[int], idle: list[int]) -> Positions:
    """Put each idle card, one that doesn't score, as far left as its position allows."""
    merged: list[int] = []
    waiting = idle[::-1]
    for position in order:
        while waiting and waiting[-1] < position:
            merged.append(waiting.pop())
        merged.append(position)
    return (*merged, *reversed(waiting))


def best_candidate(setting: Setting, dealt: Cards, sizes: Sequence[int]) -> Candidate:
    """The first of the best plays of these sizes, with the other cards held."""
    return best_among(setting, dealt, all_positions(len(dealt), sizes), setting.bulk.looks_at_held)


def best_among(
    setting: Setting, dealt: Cards, plays: Iterable[Positions], hold_rest: bool
) -> Candidate:
    """The first of the best. Without `hold_rest`, the held cards are those of the setting."""
    scorer, context, card = scorer_of(setting.engine), setting.context, dealt.__getitem__
    best, refusal, least_score = None, None, -math.inf
    for positions in plays:
        if hold_rest:
            context = holding(context, rest_of(dealt, positions))
        try:
            total = scorer.total(tuple(map(card, positions)), context)
        except PlayError as error:
            refusal = refusal or error
            continue
        if total.score < least_score:  # This spares most plays the cost of `worth`.
            continue
        value = worth(scorer, total, context, setting.lowest_wins)
        if best is None or value > best.worth:
            best = Candidate(value, total, positions)
            if not setting.lowest_wins:
                least_score = total.score
    if best is None:
        raise refusal or PlayError("the cards make no play")
    return best


def worth_by_rank(setting: Setting, dealt: Cards, play: Candidate) -> tuple[Any, Any]:
    """More is better: the hand's strength decides, and the score only breaks ties."""
    strength = setting.bulk.strength(play.total, rest_of(dealt, play.positions))
    return Reversed(strength) if setting.engine.rules.lowest_wins else strength, play.worth
