"""The best play of one hand after another, as a player needs it."""

import functools
from collections.abc import Iterator
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from cardscore_core.model import Cards

from ..._engine.internals import scorer_of
from ..._engine.measures import worth
from ..._tables.bulk import Array, Dense, sets
from .._shared.candidates import Positions, all_positions, candidates, sizes_for
from .._shared.search import MOST_FOR_TABLE
from .._shared.setting import Setting
from .outlook import orders_for_a_player

_WORTH_A_TABLE = 50_000  # Plays.
_REFUSED = ()  # It sorts below every worth.


class BestOfHand(NamedTuple):
    positions: Positions
    has_met_chance: bool
    """Whether chance may have a say in any play of the hand."""


def best_of_hand(setting: Setting, hand: Cards) -> BestOfHand:
    """One by one at first, and from the dense table once there have been enough hands to repay it.

    Both give the same play. The table's outcomes are scored only as they turn up, since the
    context may change with every move.
    """
    sizes = tuple(sizes_for(setting.engine, len(hand), shared=len(setting.shared)))
    bulk, plays = setting.bulk, _plays_in_table(setting, len(hand))
    if plays and bulk.count_work(plays) > _WORTH_A_TABLE and bulk.outlasts_context():
        dense = bulk.dense(setting.engine.deck, sizes)
        if dense and (found := _from_table(setting, dense, hand, sizes)):
            return found
    orders = orders_for_a_player(setting)
    every = list(candidates(setting, hand, all_positions(len(hand), sizes), orders))
    has_met_chance = any(map(bulk.is_chancy, map(attrgetter("total"), every)))
    return BestOfHand(max(every, key=attrgetter("worth")).positions, has_met_chance)


def expect_hands(setting: Setting, hands: int, size: int) -> None:
    """If so many hands will repay the dense table, have it made for the first of them."""
    if (plays := hands * _plays_in_table(setting, size)) > _WORTH_A_TABLE:
        setting.bulk.count_work(plays)


def _plays_in_table(setting: Setting, size: int) -> int:
    """The plays of a hand of this size, or 0 if the dense table doesn't serve such a hand."""
    sizes = tuple(setting.engine.rules.sizes)
    is_served = 0 < sizes[0] <= sizes[-1] <= size <= MOST_FOR_TABLE and not setting.shared
    return len(_plays(size, sizes).positions) if is_served else 0


def _from_table(
    setting: Setting, dense: Dense, hand: Cards, sizes: tuple[int, ...]
) -> BestOfHand | None:
    places = _places_in(dense, hand)
    if places is None:
        return None
    # A set's place is a sum of binomials, one for each member and its rank within the set.
    ascending, plays = sorted(places), _plays(len(hand), sizes)
    binomials = sets.binomials(len(dense.cards), max(sizes)).take(ascending, axis=1)
    terms = np.append(binomials, [0, *map(dense.starts.get, sizes)])
    if_ascending = terms.take(plays.terms).sum(axis=0)
    bits = np.einsum("i,ij", [1 << ascending.index(place) for place in places], plays.members)
    outcomes = dense.outcomes.take(if_ascending.take(plays.by_bits.take(bits))).tolist()
    best = _best_outcome(setting, dense, list(dict.fromkeys(outcomes)))
    return best and BestOfHand(plays.positions[outcomes.index(best[0])], best[1])


def _best_outcome(setting: Setting, dense: Dense, outcomes: list[int]) -> tuple[int, bool] | None:
    """The first of the best, and whether chance has a say in any.

    A hand has over a hundred outcomes, so the loops stay in C.
    """
    bulk = setting.bulk
    known, history = bulk.notes_on_outcomes(dense), bulk.history
    chancy: set[tuple[int, int | None]] = known.setdefault("chancy", set())

    def keys() -> Iterator[tuple[int, int | None]]:
        earlier = map(history.get, map(dense.hands.get, outcomes, repeat("")))
        return zip(outcomes, earlier, strict=True)

    worths: list[Any] = list(map(known.get, keys()))
    if None in worths:
        total_of, scorer = bulk.totals(dense), scorer_of(setting.engine)
        for place, outcome in enumerate(outcomes):
            if worths[place] is not None:
                continue
            total = total_of(outcome)
            if not bulk.speaks_for_outcome(total):
                return None
            worths[place] = worth(scorer, total, setting.context, False) if total else _REFUSED
            key = outcome, history.get(total.hand) if total else None
            if total and bulk.is_chancy(total):
                chancy.add(key)
            known[key] = worths[place]
    best = max(worths)
    has_met_chance = bool(chancy) and not chancy.isdisjoint(keys())
    return None if best is _REFUSED else (outcomes[worths.index(best)], has_met_chance)


def _places_in(dense: Dense, cards: Cards) -> list[int] | None:
    """A different place in the dense table for each card, if it has them all."""
    places: list[int] = []
    for card in cards:
        for place in dense.places_by_card.get(card, ()):
            if place not in places:
                places.append(place)
                break
        else:
            return None
    return places


class _Plays(NamedTuple):
    """Every play of a hand. Each array but the last has a column for each."""

    positions: list[Positions]
    members: Array
    """For each position, whether the play has it."""
    terms: Array
    """Which of the terms add up to the play's place, if the hand's places are ascending."""
    by_bits: Array
    """The number of each play, under its positions as bits."""


@functools.lru_cache(maxsize=32)
def _plays(count: int, sizes: tuple[int, ...]) -> _Plays:
    plays, zero = list(all_positions(count, sizes)), max(sizes) * count
    members = np.array([[position in play for play in plays] for position in range(count)], np.intp)
    terms = np.full((max(sizes) + 1, len(plays)), zero)
    by_bits = np.zeros(1 << count, np.intp)
    for number, play in enumerate(plays):
        terms[: len(play), number] = [rank * count + position for rank, position in enumerate(play)]
        terms[-1, number] = zero + 1 + sizes.index(len(play))  # Where the plays of its size start.
        by_bits[sum(1 << position for position in play)] = number
    return _Plays(plays, members, terms, by_bits)
