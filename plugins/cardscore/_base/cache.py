"""A least-recently-used cache."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

V = TypeVar("V")


class Cache:
    """Holds a few values that are costly to make. The one used longest ago goes first."""

    def __init__(self, limit: int) -> None:
        self._values: dict[Hashable, Any] = {}
        self._limit = limit

    def get(self, key: Hashable, make: Callable[[], V]) -> V:
        try:
            value: V = self._values.pop(key)
        except KeyError:
            value = make()
            if len(self._values) >= self._limit:
                self._values.pop(next(iter(list(self._values)), None), None)
        self._values[key] = value
        return value
