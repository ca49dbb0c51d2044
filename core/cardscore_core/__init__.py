"""The minimal core of cardscore: it scores one play through plugins, and explains every point.

Read `hookspecs` for what a plugin can do, `host` for how plugins are loaded and ordered, and
`pipeline` for how a play is scored. The names here are those that a plugin is written in.
"""

from .errors import (
    CardError,
    CardscoreError,
    ConfigError,
    FactError,
    Hint,
    InputError,
    PlayError,
    PluginError,
    RuleError,
    SessionError,
)
from .hookspecs import hookimpl
from .model.calculation import Calculation, Part, Play, View
from .model.cards import Card
from .model.chances import Chance, OneOf
from .model.changes import (
    AddCard,
    Adjust,
    Change,
    ChangeCard,
    DiscardCard,
    Gain,
    RemoveCard,
    Retire,
    Void,
)
from .model.effects import Effect, Effects, Mult, Points, Remember, Repeat, Tally, Times
from .model.listed import Listed
from .model.notation import Notation
from .model.playing_cards import PlayingCards
from .model.pots import BoardUse, Pot
from .model.rules import HandType, Rules
from .numbers import Amount
from .pipeline.score import score
from .pipeline.steps import Step

__all__ = [
    "AddCard", "Adjust", "Amount", "BoardUse", "Calculation", "Card", "CardError", "CardscoreError",
    "Chance", "Change", "ChangeCard", "ConfigError", "DiscardCard", "Effect", "Effects",
    "FactError", "Gain",
    "HandType", "Hint", "InputError", "Listed", "Mult", "Notation", "OneOf", "Part",
    "Play", "PlayError", "PlayingCards", "PluginError", "Points", "Pot", "Remember", "RemoveCard",
    "Repeat", "Retire", "RuleError", "Rules", "SessionError", "Step", "Tally", "Times", "View",
    "Void", "hookimpl", "score",
]  # fmt: skip
