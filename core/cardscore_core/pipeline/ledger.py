"""The ledger: it applies effects one by one, and writes a step for each."""

import math
import sys
from collections import Counter
from collections.abc import Callable
from types import MappingProxyType
from typing import Any, NamedTuple

from ..host.hook import Hook
from ..model.cards import Card
from ..model.chances import Gamble, Outcome
from ..model.changes import Adjust, Change, Lasting
from ..model.data import Facts
from ..model.effects import Effect, Mult, Points, Remember, Repeat, Tally, Times
from ..model.rules import Rules
from ..numbers import Amount, exact, readable, signed
from . import changes
from .changes import Spot, Zones
from .steps import NOWHERE, LongMult, LongStep, Place, Step, is_long

_RUNNING = frozenset({"points", "mult", "facts_now"})


class Source(NamedTuple):
    """Where an effect comes from."""

    hook: Hook
    scope: Spot | Zones
    """The card that the hook was asked about, or else the cards that it may point to."""
    place: Place = NOWHERE


class Ledger:
    def __init__(
        self,
        rules: Rules,
        facts: dict[str, Any],
        decide: Callable[[Gamble], Outcome],
        explains: bool = True,
    ) -> None:
        """`decide` picks the outcome of each chance."""
        self.points: Amount = 0
        self.mult: Amount = 1
        self.steps: list[Step] = []
        self.tally: Counter[str] = Counter()
        self.remembered: dict[str, Any] = {}
        self.changes: list[Change] = []
        self.facts_now = facts
        self.met_chance = False
        self.explains = explains
        """Whether to write steps, which takes most of the time."""
        self.place_of: Callable[[Spot], Place] = lambda spot: NOWHERE
        self._rules, self._decide = rules, decide
        self._long_mult: LongMult | None = None

    @property
    def score(self) -> int:
        return math.floor(self.points * self.mult)

    def running(self, hook: Hook) -> dict[str, Any]:
        """The arguments that move within a phase, if the hook names any."""
        if _RUNNING.isdisjoint(hook.names):
            return {}
        return {
            "points": exact(self.points),
            "mult": exact(self.mult),
            "facts_now": MappingProxyType(Facts(self.facts_now)),
        }

    def counts(self) -> Any:
        """The `tally` argument."""
        return MappingProxyType(Counter(self.tally))

    def write(
        self,
        plugin: str,
        kind: str,
        text: str,
        place: Place = NOWHERE,
        amount: Amount = 0,
        forms: tuple[Card, Card] | tuple[()] = (),
    ) -> None:
        if not self.explains:
            return
        text = sys.intern(f"{place.label}: {text}") if place.label else text
        self._long_mult = self._long_mult_after(kind, amount) if is_long(self.mult) else None
        make: Callable[..., Step] = LongStep if self._long_mult else Step
        running = exact(self.points), self._long_mult or exact(self.mult)
        self.steps.append(
            make(plugin, kind, text, place.zone, place.indexes, amount, *running, *forms)
        )

    def _long_mult_after(self, kind: str, amount: Amount) -> LongMult:
        last = self._long_mult
        if last is None or is_long(last.times) or is_long(last.plus):
            return LongMult(self.mult)
        if kind == "times":
            return LongMult(last.start, last.times * amount, last.plus and last.plus * amount)
        return last._replace(plus=last.plus + amount) if kind == "mult" else last

    def apply(self, source: Source, effect: Effect, why: str = "") -> None:
        match effect:
            case Points(amount):
                self.points += amount
            case Mult(amount):
                self.mult += amount
            case Times(amount):
                self.mult *= amount
            case Tally(name):
                self.tally[name] += 1
            case Remember(value):
                self.remembered[source.hook.state_id] = value
            case Gamble():
                self._settle(source, effect)
            case Lasting():
                source, effect = self._record(source, effect)
            case Repeat():
                pass  # The caller applies the card's effects again.
            case _:
                raise TypeError(f"unknown effect {effect!r}")
        if self.explains:
            self._explain(source, effect, why)

    def _settle(self, source: Source, gamble: Gamble) -> None:
        self.met_chance = True
        outcome, steps_before = self._decide(gamble), len(self.steps)
        for part in outcome:
            self.apply(source, part, f"{gamble.note}, by chance" if gamble.note else "by chance")
        if self.explains and len(self.steps) == steps_before:
            counted = ", ".join(part.name for part in outcome if isinstance(part, Tally))
            text = "by chance, its state changes" if outcome else "no luck"
            text = f"by chance, counts {counted}" if counted else text
            self._write_noted(source, "chance", text, 0, gamble.note)

    def _record(self, source: Source, effect: Lasting) -> tuple[Source, Lasting]:
        change = changes.located(source.hook, effect, self._rules, source.scope)
        if isinstance(effect, Adjust):
            self.facts_now = changes.adjusted(self.facts_now, change.plugin, effect, self._rules)
        self.changes.append(change)
        changes.check_count(len(self.changes))
        if self.explains and change.zone and change.index is not None:
            source = source._replace(place=self.place_of(Spot(change.zone, change.index)))
        return source, change.effect

    def _explain(self, source: Source, effect: Effect, why: str) -> None:
        match effect:
            case Points(amount, note):
                self._write_noted(source, "points", as_points(amount), amount, why, note)
            case Mult(amount, note):
                self._write_noted(source, "mult", f"{signed(amount)} mult", amount, why, note)
            case Times(amount, note):
                self._write_noted(source, "times", f"×{readable(amount)} mult", amount, why, note)
            case Repeat(note=note):
                self._write_noted(source, "repeat", "again", 0, why, note)
            case Lasting(note=note):
                words = changes.in_words(effect, self._rules.notation)
                self._write_noted(source, "change", words, 0, why, note)

    def _write_noted(
        self, source: Source, kind: str, text: str, amount: Amount, *notes: str
    ) -> None:
        listed = source.hook.listed
        if noted := ", ".join(map(str, filter(None, (listed.note, *notes)))):
            text = f"{text} ({noted})"
        self.write(listed.id, kind, text, source.place, amount)


def as_points(amount: Amount) -> str:
    return f"{signed(amount)} point{'' if abs(amount) == 1 else 's'}"
