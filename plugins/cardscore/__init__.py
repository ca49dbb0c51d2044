"""Score card plays through plugins, and explain every point.

These names, with those of the packages that have no underscore, are the whole public API.
"""

from cardscore_core import (
    AddCard,
    Adjust,
    Amount,
    BoardUse,
    Calculation,
    Card,
    CardError,
    CardscoreError,
    Chance,
    Change,
    ChangeCard,
    ConfigError,
    DiscardCard,
    Effect,
    Effects,
    FactError,
    Gain,
    HandType,
    Hint,
    InputError,
    Listed,
    Mult,
    Notation,
    OneOf,
    Part,
    Play,
    PlayError,
    PlayingCards,
    PluginError,
    Points,
    Pot,
    Remember,
    RemoveCard,
    Repeat,
    Retire,
    RuleError,
    Rules,
    SessionError,
    Step,
    Tally,
    Times,
    View,
    Void,
    hookimpl,
)

from ._engine.engine import Engine
from ._engine.result import Result
from ._engine.session import Session
from ._engine.showdown import Award, Showdown
from ._engine.side_pots import SidePot

__all__ = [
    "AddCard", "Adjust", "Amount", "Award", "BoardUse", "Calculation", "Card", "CardError",
    "CardscoreError", "Chance", "Change", "ChangeCard", "ConfigError", "DiscardCard", "Effect",
    "Effects", "Engine", "FactError", "Gain",
    "HandType", "Hint", "InputError", "Listed", "Mult",
    "Notation", "OneOf", "Part", "Play", "PlayError", "PlayingCards", "PluginError", "Points",
    "Pot", "Remember", "RemoveCard", "Repeat", "Result", "Retire", "RuleError", "Rules", "Session",
    "SessionError", "Showdown", "SidePot", "Step", "Tally", "Times", "View", "Void", "hookimpl",
]  # fmt: skip
