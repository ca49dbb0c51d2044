"""What jokers, bosses and decks share, and how the members of a family are declared."""

import sys
from enum import IntEnum
from typing import Any, ClassVar

from cardscore import Rules, hookimpl

from ._rules import BalatroRules

_IRREGULAR = {"joker": "PlainJoker", "8-ball": "EightBall"}


class Turn(IntEnum):
    """When a piece acts, wherever it is listed. Each hook goes through these in order."""

    DECK = 0
    OWNED = 1  # What a joker does to a round's size, just by being there.
    BEFORE_VOID = 2
    BOSS = 3
    LISTED = 4
    AFTER_JOKERS = 5
    LAST = 6


class Piece:
    category: ClassVar[str] = "decks"
    _turn: ClassVar[Turn] = Turn.LISTED
    _caveat: ClassVar[str | None] = None
    """What any answer leaves out."""
    _round_caveat: ClassVar[str | None] = None
    """What a whole round leaves out."""

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        return None if isinstance(rules, BalatroRules) else "it needs the calculator balatro"

    @hookimpl
    def caveats(self, rules: BalatroRules, in_round: bool) -> str | None:
        return (in_round and self._round_caveat) or self._caveat


def define(family: type, name: str, description: str, **traits: Any) -> None:
    """Add a member of a family, with these class attributes, to the module of that family."""
    class_name = _IRREGULAR.get(name) or name.title().replace("-", "")
    if left_out := traits.get("_round_caveat"):
        description += f" Partly modelled: {left_out}."
    attributes = {key: staticmethod(v) if callable(v) else v for key, v in traits.items()}
    attributes |= {"__doc__": description, "__module__": family.__module__}
    setattr(sys.modules[family.__module__], class_name, type(class_name, (family,), attributes))
