"""What an engine has in common with those that are made from it.

Everything here is kept under all that it was made from, so no change can find a stale answer.
"""

import dataclasses
import marshal
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, TypeVar
from weakref import WeakSet

from .._base.memo import Cache
from .._model.listed import Listed
from .._model.rules import Rules
from .config import Entry

T = TypeVar("T")

_MOST_PLUGINS, _MOST_DISTINCT, _MOST_TABLES, _MOST_ANSWERS = 512, 64, 64, 256


class Family:
    def __init__(self) -> None:
        self._plugins = Cache(_MOST_PLUGINS)
        self._changed_rules = Cache(_MOST_PLUGINS)
        self._distinct = deque[Any](maxlen=_MOST_DISTINCT)
        self._arranged = WeakSet[Listed]()
        self.tables = Cache(_MOST_TABLES)
        """Those that depend on the rules and on a few hooks alone."""
        self.answers = Cache(_MOST_ANSWERS)
        """What score hooks have answered, and what is worked out from that."""

    def plugin(self, entry: Entry, twins_before: int, load: Callable[[], Listed]) -> Listed:
        """An entry's plugin. Equal entries in one list each have their own."""
        return self._plugins.get((_recipe(entry), twins_before), load)

    def met_before(self, arranged: Iterable[Listed]) -> set[Listed]:
        """Those of an engine's entries that an earlier engine had too."""
        entries = set(arranged)
        met = {listed for listed in entries if listed in self._arranged}
        self._arranged.update(entries)
        return met

    def rules(self, maker: Hashable, before: Rules | None, make: Callable[[], T]) -> T:
        """What a maker turns some rules into. Rules that come out alike are one object."""
        return self._changed_rules.get((maker, Identity(before)), lambda: self.alike(make()))

    def alike(self, thing: T) -> T:
        """The first of the family's things that is the same as this one in every part."""
        for known in list(self._distinct):
            if _is_same(known, thing):
                return known  # type: ignore[no-any-return]
        self._distinct.append(thing)
        return thing


def _recipe(entry: Entry) -> Hashable:
    """Equal for entries that are sure to load alike. An object may have changed since it came."""
    if isinstance(entry.target, str | type):
        return entry.target, entry.own_id, snapshot(entry.options)
    return Identity(entry)


def snapshot(options: Mapping[str, Any]) -> Hashable:
    """Plain data by its value, and anything else by its identity."""
    try:
        return marshal.dumps(options, 2)  # type: ignore[arg-type]
    except ValueError:
        return Identity(options)


class Identity:
    """A key that stands for one object, and keeps it alive so that no other takes its id."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Identity) and self.thing is other.thing

    def __hash__(self) -> int:
        return id(self.thing)


def _is_same(one: Any, other: Any) -> bool:
    """Stricter than `==`, which a plugin's own class may define as it likes."""
    if one is other or type(one) is not type(other):
        return one is other
    if dataclasses.is_dataclass(one) and hasattr(one, "__dict__"):
        return _is_same(_attributes(one), _attributes(other))
    if type(one) is partial:
        return _is_same(
            (one.func, one.args, one.keywords), (other.func, other.args, other.keywords)
        )
    if isinstance(one, Mapping):
        return _is_same(tuple(one.items()), tuple(other.items()))
    if type(one) in (tuple, list):
        return len(one) == len(other) and all(map(_is_same, one, other))
    return type(one) in (int, float, str, frozenset, Fraction) and bool(one == other)


def _attributes(thing: object) -> dict[str, Any]:
    """Without those that it has only worked out from the others."""
    return {
        name: value
        for name, value in vars(thing).items()
        if not isinstance(getattr(type(thing), name, None), cached_property)
    }
