"""Everything but the played cards that a score depends on."""

from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias

from .._base.errors import FactError
from .cards import Cards

Settling: TypeAlias = Literal[
    "worst", "best", "roll", "mean", "rough mean", "rough worst", "rough best"
]
"""How chance is settled: by a caller's luck, or by averaging over it.

The rough ways are for planning. They leave out how one hook's chance moves the answers of others.
"""
MEANS = ("mean", "rough mean")

ROUND_FACTS: dict[str, type] = {
    "target": int,
    "hand_size": int,
    "hands_left": int,
    "discards_left": int,
    "hands_played": int,
    "discards_used": int,
    "round_hands": list,
}
"""A round's own numbers, which every ruleset accepts as facts."""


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


class Facts(dict[str, Any]):
    """The facts as a hook reads them: the user is asked for a missing one by name."""

    def __missing__(self, name: str) -> NoReturn:
        raise FactError(
            f'the fact "{name}". Give it with --fact {name}=VALUE, or facts={{"{name}": ...}}.'
        )
