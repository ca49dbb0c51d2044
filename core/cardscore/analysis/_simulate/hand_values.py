"""The exact worth of the plays in one hand of a round."""

import functools
from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from ..._base.errors import PlayError
from ..._base.numbers import Amount
from ..._engine.internals import context_for, scorer_of
from ..._engine.measures import worth
from ..._model.cards import Cards
from ..._tables.bulk import Array, Dense, Total, sets
from ...rounds import PlayerView
from .._shared.candidates import all_positions, best_option, options, sizes_for
from .._shared.setting import Setting

Positions = tuple[int, ...]
MOST_LISTED = 14  # Cards in a hand whose plays are listed in arrays.
_REFUSED = ()  # It sorts below every worth.


class Valued(NamedTuple):
    positions: Positions
    total: Total

    @property
    def mean(self) -> Amount:
        points, top, bottom = self.total.points, self.total.top, self.total.bottom
        return points * top if bottom == 1 else Fraction(points * top, bottom)


def setting_of(view: PlayerView) -> Setting:
    """A player chooses by the mean, as the roll comes afterwards."""
    context = context_for(view.engine, None, view.history, view.facts, view.state)
    return Setting(view.engine, context._replace(luck="mean"))


class HandValues:
    def __init__(self, setting: Setting, hand: Cards) -> None:
        self._setting, self._hand, self._bulk = setting, hand, setting.bulk
        self._sizes = tuple(sizes_for(setting.engine, len(hand)))

    def best(self, likely: Sequence[Positions] | None = None) -> Valued:
        """The best play. Where the dense table can't tell, just the likely ones are tried."""
        if found := self._from_dense():
            return found
        if likely and (tried := self._options(likely)):
            best = max(tried, key=lambda option: option.worth)
            if best.total.points:
                return Valued(best.positions, best.total)
        best = best_option(self._setting, self._hand, self._sizes)
        return Valued(best.positions, best.total)

    def each(self, choices: Sequence[Positions]) -> list[Valued]:
        """The allowed ones of these plays."""
        return [Valued(option.positions, option.total) for option in self._options(choices)]

    def scoring(self, play: Valued) -> Positions:
        (found,) = self.each([play.positions])
        return tuple(play.positions[index] for index in self._bulk.scoring(found.total))

    def _options(self, choices: Sequence[Positions]) -> list[Any]:
        try:
            return list(options(self._setting, self._hand, choices))
        except PlayError:
            return []

    def _from_dense(self) -> Valued | None:
        bulk, engine = self._bulk, self._setting.engine
        if len(self._hand) > MOST_LISTED or not bulk.outlasts_context():
            return None
        if len(self._hand) < max(engine.rules.sizes):
            return None
        dense = bulk.dense(engine.deck, self._sizes)
        places = dense and places_in(dense, self._hand)
        if not (dense and places):
            return None
        outcomes = dense.outcomes.take(subset_places(dense, places, self._sizes)).tolist()
        best = self._best_outcome(dense, list(dict.fromkeys(outcomes)))
        total = None if best is None else bulk.totals(dense)(best)
        if total is None:
            return None
        return Valued(listed_plays(len(self._hand), self._sizes)[outcomes.index(best)], total)

    def _best_outcome(self, dense: Dense, outcomes: list[int]) -> int | None:
        """The first of the best. A hand has over a hundred outcomes, so the loops stay in C."""
        bulk, history = self._bulk, self._bulk.history
        known = bulk.notes_on_outcomes(dense)
        earlier = map(history.get, map(dense.hands.get, outcomes, repeat("")))
        worths: list[Any] = list(map(known.get, zip(outcomes, earlier, strict=True)))
        if None in worths:
            total_of, scorer = bulk.totals(dense), scorer_of(self._setting.engine)
            for place, outcome in enumerate(outcomes):
                if worths[place] is not None:
                    continue
                total = total_of(outcome)
                if not bulk.speaks_for_outcome(total):
                    return None
                worths[place] = worth(scorer, total, self._setting.context) if total else _REFUSED
                known[outcome, history.get(total.hand) if total else None] = worths[place]
        return outcomes[worths.index(max(worths))]


def places_in(dense: Dense, cards: Cards) -> list[int] | None:
    """A different place in the dense table for each card, if it has them all."""
    known, places = dense.places_by_card, list[int]()
    for card in cards:
        for place in known.get(card, ()):
            if place not in places:
                places.append(place)
                break
        else:
            return None
    return places


@functools.lru_cache(maxsize=32)
def listed_plays(count: int, sizes: tuple[int, ...]) -> list[Positions]:
    return list(all_positions(count, sizes))


@functools.lru_cache(maxsize=32)
def _membership(count: int, sizes: tuple[int, ...]) -> Array:
    plays = listed_plays(count, sizes)
    return np.array([[position in play for position in range(count)] for play in plays], np.float32)


@functools.lru_cache(maxsize=32)
def _play_of_bits(count: int, sizes: tuple[int, ...]) -> Array:
    """The number of each of `listed_plays`, under its positions as bits."""
    numbers = np.zeros(1 << count, np.intp)
    for number, play in enumerate(listed_plays(count, sizes)):
        numbers[sum(1 << position for position in play)] = number
    return numbers


def places_of_plays(count: int, places: Sequence[int], sizes: tuple[int, ...]) -> Array:
    """The place of each of `listed_plays` among the sets of its size, of `count` cards in all."""
    ascending, size = sorted(places), len(places)
    terms = sets.float_binomials(count, max(sizes)).take(ascending, axis=0)
    if_sorted = terms.ravel().dot(sets.subset_picker(size, sizes))
    bits = np.array([1 << ascending.index(place) for place in places], np.float32)
    plays = _play_of_bits(size, sizes).take(_membership(size, sizes).dot(bits).astype(np.intp))
    found: Array = if_sorted.take(plays).astype(np.intp)
    return found


def subset_places(dense: Dense, places: Sequence[int], sizes: tuple[int, ...]) -> Array:
    """The place of each of `listed_plays` in the dense table."""
    starts = _starts(len(places), sizes, tuple(dense.starts[size] for size in sizes))
    found: Array = places_of_plays(len(dense.cards), places, sizes) + starts
    return found


@functools.lru_cache(maxsize=32)
def _starts(count: int, sizes: tuple[int, ...], starts: tuple[int, ...]) -> Array:
    return np.array([starts[sizes.index(len(play))] for play in listed_plays(count, sizes)])
