"""Score card plays through plugins, and explain every point.

These names, with those of the packages that have no underscore, are the whole public API.
"""

from ._base.errors import (
    CardError,
    CardscoreError,
    ConfigError,
    FactError,
    InputError,
    PlayError,
    PluginError,
    RuleError,
    SessionError,
)
from ._base.numbers import Amount
from ._engine.engine import Engine
from ._engine.result import Result
from ._engine.session import Session
from ._engine.showdown import Award, Showdown
from ._engine.side_pots import SidePot
from ._model.calculation import Calculation, Part, Play, View
from ._model.cards import Card
from ._model.chances import Chance, OneOf
from ._model.changes import (
    AddCard,
    Adjust,
    Change,
    ChangeCard,
    DiscardCard,
    RemoveCard,
    Retire,
    Void,
)
from ._model.effects import Effect, Effects, Mult, Points, Remember, Repeat, Tally, Times
from ._model.hookspecs import hookimpl
from ._model.listed import Listed
from ._model.notation import Notation
from ._model.playing_cards import PlayingCards
from ._model.pots import BoardUse, Pot
from ._model.rules import HandType, Rules
from ._pipeline.ledger import Step

__all__ = [
    "AddCard", "Adjust", "Amount", "Award", "BoardUse", "Calculation", "Card", "CardError",
    "CardscoreError", "Chance", "Change", "ChangeCard", "ConfigError", "DiscardCard", "Effect",
    "Effects", "Engine", "FactError", "HandType", "InputError", "Listed", "Mult", "Notation",
    "OneOf", "Part", "Play", "PlayError", "PlayingCards", "PluginError", "Points", "Pot",
    "Remember", "RemoveCard", "Repeat", "Result", "Retire", "RuleError", "Rules", "Session",
    "SessionError", "Showdown", "SidePot", "Step", "Tally", "Times", "View", "Void",
    "hookimpl",
]  # fmt: skip
