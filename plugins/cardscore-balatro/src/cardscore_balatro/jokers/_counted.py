"""The bases of the jokers that have a counter or a target, which their state may have moved."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

from cardscore import Amount, Effect, Effects, Mult, OneOf, Points, Remember, Retire, Rules, Times

from .._joker import Joker

Kind = type[Points] | type[Mult] | type[Times]


@dataclass(frozen=True)
class Counted(Joker):
    start: ClassVar[int] = 0
    counter: int | float | None = None

    def __post_init__(self) -> None:
        if self.counter is not None and not 0 <= self.counter < math.inf:
            raise ValueError(f"counter must be 0 or more, not {self.counter}")

    @property
    def given(self) -> int | float:
        return self.start if self.counter is None else self.counter

    def before(self, state: Any) -> Amount:
        """The counter before this play. Giving a new `counter` overrules what was remembered."""
        remembered = state is not None and self.counter in (None, state["given"])
        counter = state["counter"] if remembered else self.given
        return counter if type(counter) is int else Points(counter).amount

    def remember(self, counter: Amount, state: Any, **more: Any) -> Effect:
        given = state["given"] if state and self.counter is None else self.counter
        number = counter.numerator if counter.denominator == 1 else float(counter)
        return Remember({**(state or {}), "counter": number, "given": given, **more})

    def moved(self, state: Any, growth: Amount, **more: Any) -> Effect | None:
        """Move the counter, but not below 0."""
        if not (growth or more):
            return None
        return self.remember(max(self.before(state) + growth, 0), state, **more)

    def used(self, state: Any, use: Amount, least: int = 0) -> tuple[Effect, ...]:
        """Lower the counter, and retire as it reaches its least."""
        left = max(self.before(state) - use, least)
        goes = left == least and not (self._is_copy or self._is_gone(state))
        remembered = self.remember(left, state)
        return (remembered, Retire()) if goes else (remembered,)

    def _now(self, rules: Rules, state: Any) -> list[str]:
        return [f"counter {float(self.before(state)):.12g}"]

    def grown(self, kind: Kind, state: Any, growth: Amount, reset: bool = False) -> Effects:
        """Grow first, and then give the new amount."""
        counter = self.start if reset else self.before(state) + growth
        return kind(counter), self.remember(counter, state)


def target_in(state: Any, given: Any) -> Any:
    """The target that a round's end chose, unless another has been given since."""
    return state["target"] if state and "target" in state and state["aimed"] == given else given


def new_target(targets: list[Any], given: Any) -> Effect | None:
    """One of these becomes the target. A joker that was given none stays without."""
    if given is None or not targets:
        return None
    return OneOf([Remember({"target": target, "aimed": given}) for target in targets])
