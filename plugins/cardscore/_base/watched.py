"""A mapping that notes which of its keys are read."""

from collections.abc import Iterator, Mapping
from typing import Any


class Watched(Mapping[str, Any]):
    """Meant to stand behind a MappingProxyType, which hides all but the mapping."""

    __slots__ = ("_data", "read", "read_all")

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data
        self.read: set[str] = set()
        self.read_all = False

    def __getitem__(self, key: str) -> Any:
        self.read.add(key)
        return self._data[key]

    def __contains__(self, key: Any) -> bool:
        self.read.add(key)
        return key in self._data

    def get(self, key: str, default: Any = None) -> Any:
        self.read.add(key)
        return self._data.get(key, default)

    def copy(self) -> dict[str, Any]:
        self.read_all = True
        return self._data.copy()

    def __iter__(self) -> Iterator[str]:
        return iter(self.copy())

    def __reversed__(self) -> Iterator[str]:
        return reversed(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def __or__(self, other: Mapping[str, Any]) -> dict[str, Any]:
        return {**self.copy(), **other}

    def __ror__(self, other: Mapping[str, Any]) -> dict[str, Any]:
        return {**other, **self.copy()}

    def __repr__(self) -> str:
        return repr(self.copy())
