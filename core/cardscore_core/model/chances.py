"""Effects of chance. A hook returns the odds, and the play's luck settles them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import TypeAlias

from ..numbers import Amount, exact
from ..words import quote
from .changes import CHANGES, Adjust, Lasting, RemoveCard, Void
from .effects import Effect, Effects, Mult, Points, Remember, Tally, Times

Outcome: TypeAlias = tuple[Effect, ...]


@dataclass(frozen=True)
class Gamble(Effect):
    """One of several outcomes, decided anew on each trigger by the play's `luck`."""

    outcomes: tuple[Outcome, ...]
    """The outcomes that can happen, by rank: the lowest multiplier and fewest points first."""
    odds: tuple[Amount, ...]
    note: str

    def _weigh(self, weighted: list[tuple[Effects, Amount]], note: str) -> None:
        possible = [(_outcome(effects), odds) for effects, odds in weighted if odds > 0]
        possible.sort(key=lambda pair: _worth(pair[0]))
        outcomes, odds = zip(*possible, strict=True)
        Gamble.__init__(self, outcomes, odds, note)

    @cached_property
    def possible(self) -> tuple[Effect, ...]:
        """Every effect that it may lead to."""
        distinct: dict[int, Effect] = {}
        for effect in chain(*self.outcomes):
            for inner in effect.possible if isinstance(effect, Gamble) else (effect,):
                distinct[id(inner)] = inner
        return tuple(distinct.values())

    @cached_property
    def moves_the_score(self) -> bool:
        return not {Points, Mult, Times}.isdisjoint(map(type, self.possible))

    @cached_property
    def holds_change(self) -> bool:
        """Whether an outcome changes a card, a fact or a plugin's state."""
        return any(isinstance(effect, Lasting | Remember) for effect in chain(*self.outcomes))

    @cached_property
    def happens_once(self) -> bool:
        return any(isinstance(effect, RemoveCard) for effect in chain(*self.outcomes))


class Chance(Gamble):
    """These effects happen with this probability, or else `otherwise`. Above 1 counts as 1."""

    def __init__(
        self,
        probability: float | Fraction,
        effects: Effects,
        note: str = "",
        *,
        otherwise: Effects = None,
    ) -> None:
        odds = min(exact(probability), 1)
        if odds < 0:
            raise ValueError(f"a probability can't be negative, as {probability} is")
        self._weigh([(otherwise, 1 - odds), (effects, odds)], note)


class OneOf(Gamble):
    """Exactly one of these outcomes happens, each as likely as the others."""

    def __init__(self, outcomes: Iterable[Effects], note: str = "") -> None:
        listed = list(outcomes)
        if not listed:
            raise ValueError("OneOf needs at least one outcome")
        self._weigh([(outcome, Fraction(1, len(listed))) for outcome in listed], note)


_CHANCEABLE = (Points, Mult, Times, Tally, Remember, Chance, OneOf, *CHANGES)


def _outcome(effects: Effects) -> Outcome:
    given = effects if isinstance(effects, Iterable) else [effects]
    outcome = tuple(effect for effect in given if effect is not None)
    if not all(type(effect) in _CHANCEABLE for effect in outcome):
        raise TypeError(f"only effects other than Repeat can be chanced, not {quote(effects)}")
    return outcome


def _worth(outcome: Outcome) -> tuple[Amount, ...]:
    return (
        not any(isinstance(effect, Void) for effect in outcome),
        math.prod(effect.amount for effect in outcome if isinstance(effect, Times)),
        sum(effect.amount for effect in outcome if isinstance(effect, Mult)),
        sum(effect.amount for effect in outcome if isinstance(effect, Points)),
        -sum(isinstance(effect, RemoveCard) for effect in outcome),
        sum(effect.amount for effect in outcome if isinstance(effect, Adjust)),
    )
