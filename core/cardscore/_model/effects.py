"""Effects: the plain values with which a postprocess hook changes a score."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from .._base import limits
from .._base.errors import quote
from .._base.json import json_copy
from .._base.numbers import Amount, exact

Luck: TypeAlias = Literal["worst", "best", "roll"]


class Effect:
    """The base of the effects. Plugins return them, and don't define new ones."""


Effects: TypeAlias = Effect | Iterable[Effect | None] | None
"""What a postprocess hook returns: nothing, one effect or several."""


@dataclass(frozen=True, init=False)
class _Arithmetic(Effect):
    amount: Amount
    note: str = ""

    def __init__(self, amount: float | Fraction, note: str = "") -> None:
        # Hooks that name `play` make effects on every play, and this is the quickest way in.
        fields = self.__dict__
        fields["amount"] = amount if type(amount) is int else exact(amount)
        fields["note"] = note


class Points(_Arithmetic):
    """Add to the points. The `note` is shown in the explanation."""


class Mult(_Arithmetic):
    """Add to the multiplier."""


class Times(_Arithmetic):
    """Multiply the multiplier."""


@dataclass(frozen=True)
class Repeat(Effect):
    """Card hooks only: the card's value and its other effects apply this many more times."""

    amount: int = 1
    note: str = ""

    def __post_init__(self) -> None:
        if type(self.amount) is not int or not 0 <= self.amount <= limits.REPEATS:
            raise ValueError(
                f"Repeat takes a whole number from 0 to {limits.REPEATS:,}, "
                f"not {quote(self.amount)}"
            )


@dataclass(frozen=True)
class Remember(Effect):
    """`postprocess_hand` only: this plugin's `state` for the next play, as JSON data."""

    value: Any

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", json_copy(self.value))


@dataclass(frozen=True)
class Tally(Effect):
    """Count one more of something. `postprocess_hand` reads the counts as `tally`."""

    name: str


@dataclass(frozen=True)
class Gamble(Effect):
    """One of several outcomes, decided anew on each trigger by the play's `luck`."""

    outcomes: tuple[tuple[Effect, ...], ...]
    """Those that can happen, worst first."""
    odds: tuple[Amount, ...]
    note: str

    def _weigh(self, weighted: list[tuple[Effects, Amount]], note: str) -> None:
        possible = [(_outcome(effects), odds) for effects, odds in weighted if odds > 0]
        possible.sort(key=lambda pair: _worth(pair[0]))
        outcomes, odds = zip(*possible, strict=True)
        Gamble.__init__(self, outcomes, odds, note)


class Chance(Gamble):
    """These effects happen with this probability. One above 1 counts as 1."""

    def __init__(self, probability: float | Fraction, effects: Effects, note: str = "") -> None:
        odds = min(exact(probability), 1)
        if odds < 0:
            raise ValueError(f"a probability can't be negative, as {probability} is")
        self._weigh([(None, 1 - odds), (effects, odds)], note)


class OneOf(Gamble):
    """Exactly one of these outcomes happens, each as likely as the others."""

    def __init__(self, outcomes: Iterable[Effects], note: str = "") -> None:
        listed = list(outcomes)
        if not listed:
            raise ValueError("OneOf needs at least one outcome")
        self._weigh([(outcome, Fraction(1, len(listed))) for outcome in listed], note)


def _outcome(effects: Effects) -> tuple[Effect, ...]:
    given = effects if isinstance(effects, Iterable) else [effects]
    outcome = tuple(effect for effect in given if effect is not None)
    if not all(type(effect) in (Points, Mult, Times, Tally) for effect in outcome):
        raise TypeError(f"only Points, Mult, Times and Tally can be chanced, not {quote(effects)}")
    return outcome


def _worth(outcome: tuple[Effect, ...]) -> tuple[Amount, Amount, Amount]:
    return (
        math.prod(effect.amount for effect in outcome if isinstance(effect, Times)),
        sum(effect.amount for effect in outcome if isinstance(effect, Mult)),
        sum(effect.amount for effect in outcome if isinstance(effect, Points)),
    )
