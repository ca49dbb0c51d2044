"""What every joker has, and how a family's members are declared."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from cardscore import Effect, FactError, Mult, Points, Rules, Times, hookimpl

from ._rules import BalatroRules

Rarity = Literal["common", "uncommon", "rare", "legendary"]

EDITIONS: Mapping[str, Effect] = {
    "foil": Points(50, "foil"),
    "holographic": Mult(10, "holographic"),
    "polychrome": Times(1.5, "polychrome"),
}
WORDING = {Points: "+{} points", Mult: "+{} mult", Times: "×{} mult"}

# The calculator counts the first two for the jokers that grow, so a copy can't count them twice.
LUCKY_HIT, SCORING_TWO, LEVEL_UP = "balatro.lucky-hit", "balatro.scoring-two", "balatro.level-up"


@dataclass(frozen=True)
class Joker:
    """The base of the jokers. A subclass takes a slot, has an edition and can be copied."""

    rarity: ClassVar[Rarity] = "common"
    copyable: ClassVar[bool] = True

    edition: Literal["foil", "holographic", "polychrome", "negative"] | None = None
    lineup: tuple["Joker", ...] = field(default=(), init=False, repr=False, compare=False)
    """Every listed joker from left to right, this one included. The calculator fills it in."""

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        return None if isinstance(rules, BalatroRules) else "a joker needs the calculator balatro"


def define(family: type[Joker], name: str, rarity: Rarity, description: str, **traits: Any) -> None:
    """Add a member of a family, with these class attributes, to the module of that family."""
    irregular = {"joker": "PlainJoker", "8-ball": "EightBall"}
    class_name = irregular.get(name) or name.title().replace("-", "")
    attributes = {key: staticmethod(v) if callable(v) else v for key, v in traits.items()}
    attributes |= {"__doc__": description, "__module__": family.__module__, "rarity": rarity}
    setattr(sys.modules[family.__module__], class_name, type(class_name, (family,), attributes))


def in_words(*effects: Effect) -> str:
    return " and ".join(
        WORDING[type(effect)].format(f"{float(effect.amount):g}")
        for effect in effects
        if isinstance(effect, Points | Mult | Times)
    )


def count(facts: Mapping[str, Any], name: str, least: int = 0) -> int:
    """A fact that counts something."""
    number: int = facts[name]
    if number < least:
        raise FactError(f'the fact "{name}" to be at least {least}, not {number}')
    return number


def is_last_hand(facts: Mapping[str, Any]) -> bool:
    return count(facts, "hands_left", least=1) == 1
