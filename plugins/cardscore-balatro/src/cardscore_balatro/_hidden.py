"""Face-down cards and jokers. A state names them, but advice may know only what a player knows.

In a position, a blank stands for each face-down card, and the card itself is among the unseen ones.
Each simulated round deals real cards in place of the blanks, and its player still sees blanks.
"""

import dataclasses
import functools
import random
from dataclasses import dataclass
from typing import Any

from cardscore import Card, Engine, PlayingCards
from cardscore.rounds import PlayerView

from ._rules import FACE_DOWN

BLANK = Card(2, "spades", ["stone", FACE_DOWN], is_disabled=True)
"""A disabled stone card has no rank or suit, and scores nothing."""
BLANK_TEXT = "??"


class WithBlanks(PlayingCards):
    """For showing cards, with question marks for those that are face down."""

    def format(self, card: Card) -> str:
        return BLANK_TEXT if card is BLANK else super().format(card)


@dataclass(frozen=True, eq=False)
class Deals:
    """A function from a seed to one of the positions that a view may stand for."""

    view: PlayerView
    are_faces: bool
    """Whether the face-down cards are known to be face cards, as under The Mark."""
    entries: tuple[dict[str, Any], ...]
    """The config's classifiers, which begin with the jokers from left to right."""
    hidden_jokers: tuple[int, ...]
    """The places of the jokers that are face down."""

    def __call__(self, seed: int) -> PlayerView:
        view, rng = self.view, random.Random(f"face down|{seed}")
        blanks, unseen = view.hand.count(BLANK), list(view.unseen)
        faces = [card for card in unseen if card.is_face]
        dealt = rng.sample(faces if self.are_faces and len(faces) >= blanks else unseen, blanks)
        for card in dealt:
            unseen.remove(card)
        hand = [_turned(dealt.pop()) if card is BLANK else card for card in view.hand]
        order = tuple(rng.sample(self.hidden_jokers, len(self.hidden_jokers)))
        engine = _engine_with(self, order) if order else view.engine
        return dataclasses.replace(view, engine=engine, hand=tuple(hand), unseen=tuple(unseen))

    def as_seen(self, view: PlayerView) -> PlayerView:
        """What the player knows of a position in a round that began with one of these deals."""
        if self.hidden_jokers:
            view = dataclasses.replace(view, engine=self.view.engine)
        face_down = [_turned(c) for c in view.hand if FACE_DOWN in c.tags and c is not BLANK]
        if not face_down:
            return view
        hand = tuple(BLANK if FACE_DOWN in card.tags else card for card in view.hand)
        unseen = sorted([*view.unseen, *face_down], key=str)
        return dataclasses.replace(view, hand=hand, unseen=tuple(unseen))


def _turned(card: Card) -> Card:
    return card.replace(tags=card.tags ^ {FACE_DOWN})


@functools.lru_cache(maxsize=120)  # Five jokers have so many orders.
def _engine_with(deals: Deals, order: tuple[int, ...]) -> Engine:
    """The engine, with the face-down jokers in this order."""
    entries = list(deals.entries)
    for place, taken_from in zip(deals.hidden_jokers, order, strict=True):
        entries[place] = deals.entries[taken_from]
    engine = deals.view.engine
    ids = [listed.id for listed in engine.plugins[1:]]
    return engine.replace(remove=ids, add=[e for e in entries if e.get("id", e["name"]) in ids])
