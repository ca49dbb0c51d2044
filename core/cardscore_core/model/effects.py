"""Effects: the plain values with which a postprocess hook changes a score."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from .. import limits
from ..numbers import Amount, exact
from ..words import quote
from .data import json_copy


class Effect:
    """The base of the effects. Plugins return them, and don't define new ones."""

    @property
    def happens_once(self) -> bool:
        """Whether it belongs to a card's first trigger alone."""
        return False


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


@dataclass(frozen=True, init=False)
class Remember(Effect):
    """Set this plugin's `state`, as JSON data, for the next phase and the next play."""

    value: Any

    def __init__(self, value: Any) -> None:
        self.__dict__["value"] = json_copy(value)


@dataclass(frozen=True)
class Tally(Effect):
    """Count one more of something. `postprocess_hand` reads the counts as `tally`."""

    name: str
