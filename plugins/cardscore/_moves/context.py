"""Everything but the played cards that a score depends on."""

from typing import Any, Literal, NamedTuple, TypeAlias

from cardscore_core import Effect
from cardscore_core.model import Cards

Luck: TypeAlias = Literal["worst", "best", "roll"]
Outcome: TypeAlias = tuple[Effect, ...]
"""The effects of one way in which a chance can go."""
Settling: TypeAlias = Literal[
    "worst", "best", "roll", "mean", "rough mean", "rough worst", "rough best"
]
"""How chance is settled: by a caller's luck, or by averaging over it.

The rough ways are for planning. They leave out how one hook's chance moves the answers of others.
"""
MEANS = ("mean", "rough mean")
ROUGH = frozenset({"rough mean", "rough worst", "rough best"})


class Context(NamedTuple):
    """A play's context, once it is checked. Nothing changes its dicts."""

    held: Cards
    history: dict[str, int]
    facts: dict[str, Any]
    state: dict[str, Any]
    luck: Settling
    seed: int | None
    """Given if and only if the luck is "roll"."""


NO_CONTEXT = Context((), {}, {}, {}, "worst", None)
CONTEXT_NAMES = Context._fields
"""The keyword arguments of `Engine.score`."""
