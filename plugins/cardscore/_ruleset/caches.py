"""The caches that an engine shares with those that `replace` makes from it.

Each value is keyed by all its inputs, so no change can find a stale one.
"""

import dataclasses
import marshal
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, TypeVar

from cardscore_core import Listed, Rules

from .._base.cache import Cache
from .._config.config import Entry

T = TypeVar("T")

_MOST_PLUGINS, _MOST_INTERNED, _MOST_TABLES, _MOST_ANSWERS = 512, 64, 64, 256


class SharedCaches:
    def __init__(self) -> None:
        self._plugins = Cache(_MOST_PLUGINS)
        self._changed_rules = Cache(_MOST_PLUGINS)
        self._interned = deque[Any](maxlen=_MOST_INTERNED)
        self.tables = Cache(_MOST_TABLES)
        """The tables that depend on the rules and on a few hooks alone."""
        self.answers = Cache(_MOST_ANSWERS)
        """What score hooks have answered, and what is worked out from that."""

    def plugin(self, entry: Entry, occurrence: int, load: Callable[[], Listed]) -> Listed:
        """An entry's plugin. Equal entries in one list each have their own."""
        return self._plugins.get((_plugin_key(entry), occurrence), load)

    def rules(self, maker: Hashable, before: Rules | None, make: Callable[[], T]) -> T:
        """What a hook makes of some rules. Equal rules are one object, so they can be a key."""
        return self._changed_rules.get((maker, Identity(before)), lambda: self.interned(make()))

    def interned(self, value: T) -> T:
        """The first value that was the same as this one in every part."""
        for known in list(self._interned):
            if _is_same(known, value):
                return known  # type: ignore[no-any-return]
        self._interned.append(value)
        return value


def _plugin_key(entry: Entry) -> Hashable:
    """A key that is equal for entries that are sure to load alike. An object may change."""
    if isinstance(entry.target, str | type):
        return entry.target, entry.own_id, entry.role, snapshot(entry.options)
    return Identity(entry)


def snapshot(options: Mapping[str, Any]) -> Hashable:
    """A key for options: plain data by its value, and anything else by its identity."""
    try:
        return marshal.dumps(options, 2)  # type: ignore[arg-type]
    except ValueError:
        return Identity(options)


class Identity:
    """A key that stands for one object, and keeps it alive so that no other takes its id."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Identity) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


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


def _attributes(owner: object) -> dict[str, Any]:
    """An object's attributes, without its cached properties."""
    return {
        name: value
        for name, value in vars(owner).items()
        if not isinstance(getattr(type(owner), name, None), cached_property)
    }
