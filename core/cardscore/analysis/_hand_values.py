"""The exact worth of the plays in one hand of a round."""

import functools
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from .._base.errors import PlayError
from .._base.numbers import Amount
from .._engine.measures import worth
from .._model.cards import Cards
from .._tables.bulk import Array, Dense, Total, sets
from ..rounds import PlayerView
from ._choices import all_positions, options, sizes_for
from ._setting import Setting

Positions = tuple[int, ...]
MOST_LISTED = 14  # Cards in a hand whose plays are listed in arrays.


class Valued(NamedTuple):
    positions: Positions
    total: Total

    @property
    def mean(self) -> Amount:
        points, top, bottom = self.total.points, self.total.top, self.total.bottom
        return points * top if bottom == 1 else Fraction(points * top, bottom)


def setting_of(view: PlayerView) -> Setting:
    """A player chooses by the mean, as the roll comes afterwards."""
    context = view.engine._context(None, view.history, view.facts, view.state)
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
        everything = all_positions(len(self._hand), self._sizes)
        best = max(options(self._setting, self._hand, everything), key=lambda option: option.worth)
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
        total_of, scorer, context = bulk.totals(dense), engine._scorer, self._setting.context
        best, best_worth = None, None
        for outcome in dict.fromkeys(outcomes):
            if total := total_of(outcome):
                if total.source is not None and not bulk.speaks_for_outcome(total):
                    return None
                value = worth(scorer, total, context)
                if best_worth is None or value > best_worth:
                    best, best_worth = (outcome, total), value
        if best is None:
            return None
        return Valued(listed_plays(len(self._hand), self._sizes)[outcomes.index(best[0])], best[1])


def places_in(dense: Dense, cards: Cards) -> list[int] | None:
    """A different place in the dense table for each card, if it has them all."""
    known, places = dense.places_by_card, list[int]()
    for card in cards:
        place = next((place for place in known.get(card, ()) if place not in places), None)
        if place is None:
            return None
        places.append(place)
    return places


@functools.lru_cache(maxsize=32)
def listed_plays(count: int, sizes: tuple[int, ...]) -> list[Positions]:
    return list(all_positions(count, sizes))


@functools.lru_cache(maxsize=32)
def _membership(count: int, sizes: tuple[int, ...]) -> Array:
    plays = listed_plays(count, sizes)
    return np.array([[position in play for position in range(count)] for play in plays], np.float32)


def places_of_plays(count: int, places: Sequence[int], sizes: tuple[int, ...]) -> Array:
    """The place of each of `listed_plays` among the sets of its size, of `count` cards in all."""
    member, cards = _membership(len(places), sizes), np.array(places)
    ranks = (member @ (cards[:, None] < cards).astype(np.float32)).astype(np.intp)
    terms = sets.float_binomials(count, max(sizes) + 1)[cards, ranks]
    found: Array = np.einsum("ij,ij->i", terms, member).astype(np.intp)
    return found


def subset_places(dense: Dense, places: Sequence[int], sizes: tuple[int, ...]) -> Array:
    """The place of each of `listed_plays` in the dense table."""
    starts = _starts(len(places), sizes, tuple(dense.starts[size] for size in sizes))
    found: Array = places_of_plays(len(dense.cards), places, sizes) + starts
    return found


@functools.lru_cache(maxsize=32)
def _starts(count: int, sizes: tuple[int, ...], starts: tuple[int, ...]) -> Array:
    return np.array([starts[sizes.index(len(play))] for play in listed_plays(count, sizes)])
