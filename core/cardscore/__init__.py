"""Score card plays through plugins, and explain every point.

These names, with `cardscore.analysis`, `cardscore.games` and `cardscore.testing`, are the whole
public API.
"""

from ._base.errors import (
    CardError,
    CardscoreError,
    ConfigError,
    FactError,
    InputError,
    PlayError,
    PluginError,
    SessionError,
)
from ._base.numbers import Amount
from ._engine.engine import Engine
from ._engine.result import Result
from ._engine.session import Session
from ._engine.showdown import Showdown
from ._model.calculation import Calculation, Part, Play, View
from ._model.cards import Card
from ._model.effects import (
    Chance,
    Effect,
    Effects,
    Mult,
    OneOf,
    Points,
    Remember,
    Repeat,
    Tally,
    Times,
)
from ._model.hookspecs import hookimpl
from ._model.listed import Listed
from ._model.notation import Notation
from ._model.playing_cards import PlayingCards
from ._model.rules import HandType, Rules
from ._pipeline.ledger import Step

__all__ = [
    "Amount", "Calculation", "Card", "CardError", "CardscoreError", "Chance", "ConfigError",
    "Effect", "Effects", "Engine", "FactError", "HandType", "InputError", "Listed", "Mult",
    "Notation", "OneOf", "Part", "Play", "PlayError", "PlayingCards", "PluginError", "Points",
    "Remember", "Repeat", "Result", "Rules", "Session", "SessionError", "Showdown", "Step",
    "Tally", "Times", "View", "hookimpl",
]  # fmt: skip
