"""The steps of an explanation."""

from dataclasses import dataclass
from typing import NamedTuple

from ..model.cards import Card
from ..model.changes import Zone
from ..numbers import Amount, exact

_LONG_BITS = 1024


@dataclass(frozen=True)
class Step:
    """One thing that happened on the way to a score."""

    plugin: str
    """The id of the plugin that did it."""
    kind: str
    """card, rule, calculation, hand, points, mult, times, repeat, chance or change."""
    text: str
    zone: Zone | None
    indexes: tuple[int, ...]
    """The cards concerned, by their positions in that zone."""
    amount: Amount
    """What was added or multiplied by; 0 for the kinds that do neither."""
    points: Amount
    mult: Amount
    """The running points and multiplier, after this step."""
    before: Card | None = None
    after: Card | None = None


class LongMult(NamedTuple):
    """The multiplier `start * times + plus`. Many steps share one long `start`, to save memory."""

    start: Amount
    times: Amount = 1
    plus: Amount = 0


class LongStep(Step):
    """A step whose multiplier is worked out when it is read."""

    _mult: Amount | LongMult

    @property
    def mult(self) -> Amount:
        mult = self._mult
        return exact(mult.start * mult.times + mult.plus) if isinstance(mult, LongMult) else mult

    @mult.setter
    def mult(self, value: Amount | LongMult) -> None:
        object.__setattr__(self, "_mult", value)


def is_long(amount: Amount) -> bool:
    return amount.numerator.bit_length() + amount.denominator.bit_length() > _LONG_BITS


class Place(NamedTuple):
    """The cards that a step is about."""

    zone: Zone | None = None
    indexes: tuple[int, ...] = ()
    label: str = ""


NOWHERE = Place()
