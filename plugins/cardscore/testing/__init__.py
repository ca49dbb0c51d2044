"""The testing kit: factories that make a test one line, and a conformance check for any plugin."""

from collections.abc import Iterable, Mapping
from typing import Any

from cardscore_core import Card, CardError, Play, PlayingCards
from cardscore_core.words import quote

from .._engine.engine import Engine
from .._engine.internals import for_any_deck
from .._engine.result import Result
from ..rounds import Round
from ..rounds._piles import Piles
from ._conformance import ConformanceError, check_plugin

__all__ = [
    "ConformanceError", "check_plugin", "make_card", "make_cards", "make_engine", "make_play",
    "make_round", "score",
]  # fmt: skip

_NOTATION = PlayingCards()


def make_cards(text: str) -> tuple[Card, ...]:
    """Playing cards from text, with any tags, for calling a hook directly."""
    return _NOTATION.parse(text)


def make_card(text: str) -> Card:
    if len(cards := make_cards(text)) != 1:
        raise CardError(f"{quote(text)} is not exactly one card")
    return cards[0]


def make_play(
    cards: str,
    *,
    scoring: Iterable[int] | None = None,
    held: str = "",
    facts: Mapping[str, Any] | None = None,
    history: Mapping[str, int] | None = None,
) -> Play:
    """A hook's `play` argument. Every card scores unless `scoring` says which."""
    played = make_cards(cards)
    indexes = tuple(range(len(played)) if scoring is None else scoring)
    return Play(played, indexes, make_cards(held), facts or {}, history or {})


def make_engine(*plugins: Any, calculator: Any = None, deck: Any = None) -> Engine:
    return Engine(plugins, calculator=calculator, deck=deck)


def make_round(
    hand: str, *plugins: Any, pile: str | None = None, calculator: Any = None, **settings: Any
) -> Round:
    """A round that deals this hand, and then the pile in this order, by default the other cards.

    The other arguments are those of `Round`. A plugin may still change the hand's size.
    """
    engine = make_engine(*plugins, calculator=calculator)
    cards = for_any_deck(engine).parse(hand)
    settings = {"hand_size": len(cards), "seed": 0} | settings
    if pile is None:
        dealt = {(card.rank, card.suits) for card in cards}
        cards += tuple(card for card in engine.deck if (card.rank, card.suits) not in dealt)
    else:
        cards += for_any_deck(engine).parse(pile)
    return _Stacked(engine, cards, settings)


class _Stacked(Round):
    """A round whose first shuffle leaves the cards in the order given."""

    def __init__(self, engine: Engine, cards: tuple[Card, ...], settings: dict[str, Any]) -> None:
        self._cards = cards
        super().__init__(engine, **settings)

    def _first_deck(self) -> tuple[Card, ...]:
        return self._cards

    def _first_shuffle(self, piles: Piles) -> None:
        piles.shuffle()
        piles.pile.sort(reverse=True)


def score(
    cards: str, *plugins: Any, calculator: Any = None, deck: Any = None, **context: Any
) -> Result:
    """Score one play with these plugins: `score("7H 7D", LuckySevens()).score == 188`."""
    return make_engine(*plugins, calculator=calculator, deck=deck).score(cards, **context)
