"""Every play that some cards can make, each in the order asked for."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice
from typing import Any, NamedTuple, TypeAlias

from cardscore_core import Amount, PlayError
from cardscore_core.model import Cards
from cardscore_core.words import plural

from ..._base import limits
from ..._engine.engine import Engine
from ..._engine.internals import scorer_of
from ..._engine.measures import Reversed
from ..._engine.orders import Ordered, Orders
from ..._tables.bulk import Total, float_score
from .setting import Setting, holding

Positions: TypeAlias = tuple[int, ...]
"""Places in a hand."""

_BLOCK = 20_000  # Plays that share one allowance of work for their orders.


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


def sizes_for(engine: Engine, count: int, reorder: bool = False, shared: int = 0) -> list[int]:
    """How many of so many cards can make a play, beside the shared ones."""
    sizes = [size - shared for size in engine.rules.sizes if 0 < size - shared <= count]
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
    setting: Setting, dealt: Cards, plays: Iterable[Positions], orders: Orders | None = None
) -> Iterator[Candidate]:
    """The allowed ones of these plays, with the other cards held. Raises if none is.

    With `orders`, each is in its best order.
    """
    scorer, context, worth_of = scorer_of(setting.engine), setting.context, setting.worth_of()
    looks_at_held, card = setting.bulk.looks_at_held, dealt.__getitem__
    first_refusal: PlayError | None = None
    is_any_allowed, left = False, iter(plays)
    while block := list(islice(left, _BLOCK)):
        found: list[Candidate | None] = []
        for positions in block:
            if looks_at_held:
                context = holding(context, rest_of(dealt, positions))
            try:
                total = scorer.total((*map(card, positions), *setting.shared), context)
            except PlayError as error:
                first_refusal = first_refusal or error
                found.append(None)
            else:
                found.append(Candidate(worth_of(total, context), total, positions))
        if orders:
            _put_in_order(setting, dealt, block, found, orders)
        is_any_allowed = is_any_allowed or any(found)
        yield from filter(None, found)
    if first_refusal and not is_any_allowed:
        raise first_refusal


def _put_in_order(
    setting: Setting,
    dealt: Cards,
    plays: list[Positions],
    found: list[Candidate | None],
    orders: Orders,
) -> None:
    """Replace each play by its best order. The best go first, in case the work runs out."""
    worths = {
        n: play.worth for n, play in enumerate(found) if play and orders.may_count(play.total)
    }
    numbers = sorted(worths, key=worths.__getitem__, reverse=True)
    if orders.hooks_see_every_place:
        numbers += [number for number, play in enumerate(found) if play is None]
    context, worth_of, work_before = setting.context, setting.worth_of(), orders.work
    for number in numbers:
        if orders.most_work is not None and orders.work - work_before > orders.most_work:
            orders.is_exhaustive = False
            return
        positions, play = plays[number], found[number]
        if setting.bulk.looks_at_held:
            context = holding(context, rest_of(dealt, positions))
        cards = tuple([dealt[place] for place in positions])
        as_dealt = play and Ordered(play.worth, play.total, ())
        if (best := orders.best(cards, as_dealt, context, worth_of)) and best is not as_dealt:
            found[number] = Candidate(
                best.worth, best.total, tuple(positions[i] for i in best.order)
            )


def allowed(
    setting: Setting, dealt: Cards, plays: Iterable[Positions], orders: Orders | None = None
) -> list[Candidate]:
    """`candidates`, but empty if no play is allowed."""
    try:
        return list(candidates(setting, dealt, plays, orders))
    except PlayError:
        return []


def leading(found: Iterable[Candidate], count: int) -> list[Positions]:
    """The `count` best of some plays, and the best of each hand, in their own order."""
    plays = list(found)
    ranked = sorted(plays, key=lambda candidate: candidate.worth, reverse=True)
    best_of_hand = {candidate.total.hand: candidate for candidate in reversed(ranked)}
    chosen = {c.positions for c in (*ranked[:count], *best_of_hand.values())}
    return [candidate.positions for candidate in plays if candidate.positions in chosen]


def best_candidate(setting: Setting, dealt: Cards, sizes: Sequence[int]) -> Candidate:
    """The first of the best plays of these sizes, with the other cards held."""
    plays = all_positions(len(dealt), sizes)
    return best_among(setting, dealt, plays, setting.bulk.looks_at_held, setting.orders())


def best_among(
    setting: Setting,
    dealt: Cards,
    plays: Iterable[Positions],
    hold_rest: bool,
    orders: Orders | None = None,
) -> Candidate:
    """The first of the best. Without `hold_rest`, the held cards are those of the setting."""
    if orders and (orders.hooks_see_order or setting.bulk.met_chance):  # Most plays will need it.
        return max(candidates(setting, dealt, plays, orders), key=lambda play: play.worth)
    scorer, context, card = scorer_of(setting.engine), setting.context, dealt.__getitem__
    worth_of, is_by_score = setting.worth_of(), not setting.lowest_wins and setting.target is None
    best, refusal, least_score = None, None, -math.inf
    to_order: list[Positions] = []
    for positions in plays:
        if hold_rest:
            context = holding(context, rest_of(dealt, positions))
        try:
            total = scorer.total((*map(card, positions), *setting.shared), context)
        except PlayError as error:
            refusal = refusal or error
            continue
        if orders and orders.may_count(total):
            to_order.append(positions)
        elif total.score >= least_score:  # This spares most plays the cost of their worth.
            value = worth_of(total, context)
            if best is None or value > best.worth:
                best = Candidate(value, total, positions)
                if is_by_score:
                    least_score = total.score
    if to_order:
        ordered = max(candidates(setting, dealt, to_order, orders), key=lambda play: play.worth)
        rivals = sorted(filter(None, (best, ordered)), key=_place_in_ties)
        return max(rivals, key=lambda play: play.worth)
    if best is None:
        raise refusal or PlayError("the cards make no play")
    return best


def _place_in_ties(play: Candidate) -> tuple[int, list[int]]:
    return len(play.positions), sorted(play.positions)


def worth_by_rank(setting: Setting, dealt: Cards, play: Candidate) -> tuple[Any, Any]:
    """More is better: the hand's strength decides, and the score only breaks ties."""
    strength = setting.bulk.strength(play.total, rest_of(dealt, play.positions))
    return Reversed(strength) if setting.engine.rules.lowest_wins else strength, play.worth
