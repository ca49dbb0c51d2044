"""Jokers whose amount changes between plays only. The option `counter` says where it stands."""

import math
from dataclasses import dataclass
from typing import ClassVar

from cardscore import Effect, Mult, Points, Times, hookimpl

from .._joker import WORDING, Joker, Rarity, define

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


class _Standing(Counted):
    kind: ClassVar[Kind]

    @hookimpl
    def postprocess_hand(self) -> Effect:
        return self.kind(self.given)


def _counter(name: str, rarity: Rarity, kind: Kind, source: str, start: int | None = None) -> None:
    start = int(kind is Times) if start is None else start
    effect = WORDING[kind].format("counter")
    description = f"{effect} (default {start}): {source}."
    define(_Standing, name, rarity, description, kind=kind, start=start)


_counter("blue-joker", "common", Points, "2 for each card in the draw pile")
_counter("stone-joker", "uncommon", Points, "25 for each stone card in the deck")
_counter("castle", "uncommon", Points, "3 for each discarded card of its suit")
_counter("ceremonial-dagger", "uncommon", Mult, "twice the sell value of what it destroyed")
_counter("red-card", "common", Mult, "3 for each skipped booster pack")
_counter("erosion", "uncommon", Mult, "4 for each card that the deck has lost")
_counter("fortune-teller", "common", Mult, "1 for each tarot used")
_counter("flash-card", "uncommon", Mult, "2 for each shop reroll")
_counter("popcorn", "common", Mult, "4 less after each round", start=20)
_counter("swashbuckler", "common", Mult, "the sell values of the other jokers")
_counter("steel-joker", "uncommon", Times, "0.2 more for each steel card in the deck")
_counter("constellation", "uncommon", Times, "0.1 more for each planet used")
_counter("madness", "uncommon", Times, "0.5 more for each small or big blind chosen")
_counter("hologram", "uncommon", Times, "0.25 more for each card added to the deck")
_counter("ramen", "uncommon", Times, "0.01 less for each discarded card", start=2)
_counter("campfire", "rare", Times, "0.25 more for each sale since the last boss")
_counter("throwback", "uncommon", Times, "0.25 more for each skipped blind")
_counter("glass-joker", "uncommon", Times, "0.75 more for each glass card destroyed")
_counter("hit-the-road", "rare", Times, "0.5 more for each jack discarded this round")
_counter("canio", "legendary", Times, "1 more for each face card destroyed")
_counter("yorick", "legendary", Times, "1 more for each 23 cards discarded")
