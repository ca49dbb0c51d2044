"""The ledger: it applies effects one by one, and writes a step for each."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from .._base.numbers import Amount, exact, readable
from .._model.cards import Card
from .._model.effects import Effect, Gamble, Mult, Points, Remember, Repeat, Tally, Times
from .._model.listed import Listed

Zone = Literal["played", "held"]


@dataclass(frozen=True)
class Step:
    """One thing that happened on the way to a score."""

    plugin: str
    """The id of the plugin that did it."""
    kind: str
    """card, rule, calculation, hand, points, mult, times, repeat or chance."""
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


class Place(NamedTuple):
    """The cards that a step is about."""

    zone: Zone | None = None
    indexes: tuple[int, ...] = ()
    label: str = ""


NOWHERE = Place()


class Ledger:
    def __init__(self, decide: Callable[[Gamble], tuple[Effect, ...]]) -> None:
        self.points: Amount = 0
        self.mult: Amount = 1
        self.steps: list[Step] = []
        self.tally: Counter[str] = Counter()
        self.remembered: dict[str, Any] = {}
        self._decide = decide

    @property
    def score(self) -> int:
        return math.floor(self.points * self.mult)

    def write(
        self,
        plugin: str,
        kind: str,
        text: str,
        place: Place = NOWHERE,
        amount: Amount = 0,
        change: tuple[Card, Card] | tuple[()] = (),
    ) -> None:
        text = f"{place.label}: {text}" if place.label else text
        running = exact(self.points), exact(self.mult)
        self.steps.append(Step(plugin, kind, text, *place[:2], amount, *running, *change))

    def apply(self, by: Listed, effect: Effect, place: Place = NOWHERE, why: str = "") -> None:
        def write(kind: str, text: str, amount: Amount = 0, note: str = "") -> None:
            notes = ", ".join(filter(None, (by.note, why, note)))
            self.write(by.id, kind, f"{text} ({notes})" if notes else text, place, amount)

        match effect:
            case Points(amount, note):
                self.points += amount
                write("points", as_points(amount), amount, note)
            case Mult(amount, note):
                self.mult += amount
                write("mult", f"{_signed(amount)} mult", amount, note)
            case Times(amount, note):
                self.mult *= amount
                write("times", f"×{readable(amount)} mult", amount, note)
            case Repeat(note=note):
                write("repeat", "again", note=note)
            case Gamble(note=note):
                outcome = self._decide(effect)
                if not outcome:
                    write("chance", "no luck", note=note)
                for part in outcome:
                    self.apply(by, part, place, f"{note}, by chance" if note else "by chance")
            case Tally(name):
                self.tally[name] += 1
            case Remember(value):
                self.remembered[by.state_id or by.id] = value


def as_points(amount: Amount) -> str:
    return f"{_signed(amount)} point{'' if abs(amount) == 1 else 's'}"


def _signed(amount: Amount) -> str:
    return f"{'+' if amount >= 0 else ''}{readable(amount)}"
