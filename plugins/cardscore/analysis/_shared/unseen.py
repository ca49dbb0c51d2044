"""The cards that a question may draw, once those that are known have been taken out."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from cardscore_core import InputError
from cardscore_core.model import Cards

from ..._engine.engine import Engine
from ..._engine.internals import scorer_of


class SplitDeck(NamedTuple):
    deck: Cards
    """The engine's deck, with each known card in place of one of the same rank and suit."""
    known: tuple[int, ...]
    unseen: tuple[int, ...]
    """Indexes into `deck`: of the known cards, and of those that are left, ascending."""


def split_deck(engine: Engine, known: Cards, dead: Cards = ()) -> SplitDeck:
    """Dead cards can't be drawn either, but they replace no card of the deck."""
    if engine.rules.dice:
        return _split_faces(engine.deck, known, dead)
    scorer_of(engine).reader.check_copies(known + dead)
    deck, left = list(engine.deck), defaultdict[Hashable, list[int]](list)
    for index, card in enumerate(deck):
        left[card.rank_and_suits].append(index)
    cards = known + dead
    taken: list[int | None] = []
    for card in cards:  # A card that is in the deck, tags and all, gets its own place first.
        same = left[card.rank_and_suits]
        own = next((index for index in same if deck[index] is card), None)
        taken.append(own)
        if own is not None:
            same.remove(own)
    places = []
    for number, (card, place) in enumerate(zip(cards, taken, strict=True)):
        if place is None and left[card.rank_and_suits]:
            place = left[card.rank_and_suits].pop(0)
        if number < len(known):
            if place is None:
                place = len(deck)
                deck.append(card)
            deck[place] = card
            places.append(place)
    unseen = sorted(index for same in left.values() for index in same)
    return SplitDeck(tuple(deck), tuple(places), tuple(unseen))


def _split_faces(faces: Cards, known: Cards, dead: Cards) -> SplitDeck:
    if dead:
        raise InputError("dice can show any face on each roll, so none is dead")
    deck = faces + tuple(card for card in dict.fromkeys(known) if card not in faces)
    return SplitDeck(deck, tuple(map(deck.index, known)), tuple(range(len(faces))))
