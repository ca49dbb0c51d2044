"""The keys of one hand in a table of hands."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from cardscore_core import ConfigError
from cardscore_core.words import quote

from ...tables import from_table

_WANTED = {
    "size": "a whole number or a list of them",
    "when": "a formula",
    **dict.fromkeys(("above", "refines"), "a hand's name"),
    "removed": "true or false",
}
DEFINING = frozenset({"when", "size", "adds"})
"""Any of these says what makes a hand, and not just what it is worth."""


@dataclass(frozen=True)
class Keys:
    size: int | tuple[int, ...] | None = None
    when: bool | str | None = None
    points: int | float | str | None = None
    mult: int | float | str | None = None
    above: str | None = None
    refines: str | None = None
    adds: Literal["once", "each"] | None = None
    removed: bool = False

    @property
    def sizes(self) -> tuple[int, ...]:
        """Largest first. It is empty for all that were played."""
        sizes = (self.size,) if isinstance(self.size, int) else self.size or ()
        return tuple(sorted(set(sizes), reverse=True))


def table_of(given: object) -> dict[str, Any]:
    """What a table says of a hand, as a table of its own, once its keys are checked."""
    if given is False:
        return {"removed": True}
    if not isinstance(given, Mapping):
        hint = "Write a table, as in { points = 50 }, or false to remove the hand."
        raise ConfigError(f"it can't be {quote(given).replace('True', 'true')}", hint=hint)
    keys_in(given)
    return dict(given)


def keys_in(table: Mapping[str, Any]) -> Keys:
    keys = from_table(Keys, table, _WANTED, noun="key")
    if keys.size is not None and min(keys.sizes, default=0) < 1:
        raise ConfigError("a hand is made of at least 1 card").at("size")
    for key in "points", "mult":
        if isinstance(amount := getattr(keys, key), float) and not math.isfinite(amount):
            raise ConfigError(f"it must be a finite number, not {amount}").at(key)
    if keys.adds and (others := [key for key in ("mult", "above", "refines") if key in table]):
        raise ConfigError(f"a hand that adds is not on the ladder, and has no {others[0]}")
    return keys
