"""Tables that fill themselves, and stay within a size."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A dict that computes a missing value from its key, and starts over when it is full.

    Threads may share one: the values are pure functions of the keys, so a race only repeats work.
    """

    __slots__ = ("_compute", "_limit")

    def __init__(self, compute: Callable[[K], V], limit: int = 4096) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: K) -> V:
        value = self._compute(key)
        if len(self) >= self._limit:
            self.clear()
        self[key] = value
        return value


class Cache:
    """Keeps a few things that are dear to make. The one used longest ago goes first."""

    def __init__(self, limit: int) -> None:
        self._things: dict[Hashable, Any] = {}
        self._limit = limit

    def get(self, key: Hashable, make: Callable[[], V]) -> V:
        try:
            thing: V = self._things.pop(key)
        except KeyError:
            thing = make()
            if len(self._things) >= self._limit:
                self._things.pop(next(iter(list(self._things)), None), None)
        self._things[key] = thing
        return thing
