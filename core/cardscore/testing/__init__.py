"""The testing kit: factories that make a test one line, and a conformance check for any plugin."""

from collections.abc import Iterable, Mapping
from typing import Any

from .._base.errors import CardError, quote
from .._engine.engine import Engine
from .._engine.result import Result
from .._model.calculation import Play
from .._model.cards import Card
from .._model.playing_cards import PlayingCards
from ._conformance import ConformanceError, check_plugin

__all__ = [
    "ConformanceError", "check_plugin", "make_card", "make_cards", "make_engine", "make_play",
    "score",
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


def score(
    cards: str, *plugins: Any, calculator: Any = None, deck: Any = None, **context: Any
) -> Result:
    """Score one play with these plugins: `score("7H 7D", LuckySevens()).score == 188`."""
    return make_engine(*plugins, calculator=calculator, deck=deck).score(cards, **context)
