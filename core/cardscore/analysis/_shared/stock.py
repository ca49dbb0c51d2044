"""The cards that a question may draw, once those that are known have been taken out."""

from collections import defaultdict
from typing import NamedTuple

from ..._engine.engine import Engine
from ..._engine.internals import scorer_of
from ..._model.cards import Cards, Face, face_of


class Stock(NamedTuple):
    deck: Cards
    """The engine's deck, with each known card in the place of its own, whose tags may differ."""
    known: tuple[int, ...]
    pool: tuple[int, ...]
    """Indexes into `deck`: of the known cards, and of those that are left, ascending."""


def stock_without(engine: Engine, known: Cards, dead: Cards = ()) -> Stock:
    """Dead cards leave the pool too, but the deck stays as it is for them."""
    scorer_of(engine).reader.check_copies(known + dead)
    deck, left = list(engine.deck), defaultdict[Face, list[int]](list)
    for index, card in enumerate(deck):
        left[face_of(card)].append(index)
    cards = known + dead
    taken: list[int | None] = []
    for card in cards:  # Exact twins are served first.
        same = left[face_of(card)]
        taken.append(twin := next((index for index in same if deck[index] is card), None))
        if twin is not None:
            same.remove(twin)
    places = []
    for number, (card, place) in enumerate(zip(cards, taken, strict=True)):
        if place is None and left[face_of(card)]:
            place = left[face_of(card)].pop(0)
        if number < len(known):
            if place is None:
                place = len(deck)
                deck.append(card)
            deck[place] = card
            places.append(place)
    pool = sorted(index for same in left.values() for index in same)
    return Stock(tuple(deck), tuple(places), tuple(pool))
