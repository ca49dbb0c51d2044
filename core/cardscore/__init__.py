"""Score card plays through plugins, and explain every point.

These names, with `cardscore.analysis`, `cardscore.games` and `cardscore.testing`, are the whole
public API.
"""

from ._calculation import Calculation, Part, Play, View
from ._cards import Card
from ._effects import Chance, Effect, Effects, Mult, OneOf, Points, Remember, Repeat, Tally, Times
from ._engine import Engine
from ._errors import (
    CardError,
    CardscoreError,
    ConfigError,
    FactError,
    InputError,
    PlayError,
    PluginError,
    SessionError,
)
from ._hookspecs import hookimpl
from ._ledger import Step
from ._listed import Listed
from ._notation import Notation
from ._numbers import Amount
from ._playing_cards import PlayingCards
from ._result import Result
from ._rules import HandType, Rules
from ._session import Session
from ._showdown import Showdown

__all__ = [
    "Amount", "Calculation", "Card", "CardError", "CardscoreError", "Chance", "ConfigError",
    "Effect", "Effects", "Engine", "FactError", "HandType", "InputError", "Listed", "Mult",
    "Notation", "OneOf", "Part", "Play", "PlayError", "PlayingCards", "PluginError", "Points",
    "Remember", "Repeat", "Result", "Rules", "Session", "SessionError", "Showdown", "Step",
    "Tally", "Times", "View", "hookimpl",
]  # fmt: skip
