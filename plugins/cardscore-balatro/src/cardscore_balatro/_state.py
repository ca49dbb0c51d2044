"""Reading the fields of a balatrobot game state, so that a damaged one says where."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

from cardscore import InputError
from cardscore.files import read_json

_KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    dict: "an object",
    list: "a list",
}
_REQUIRED: Any = object()
MOST_CARDS = 10_000


class Node:
    """An object of the state, with the path that leads to it."""

    def __init__(self, data: Any, path: str = "") -> None:
        # Lua writes an empty table as a list.
        if data not in ([], None) and not isinstance(data, Mapping):
            raise InputError(f"{path or 'the state'} must be an object, not {_short(data)}")
        self.data: Mapping[str, Any] = data or {}
        self.path = path

    @classmethod
    def of(cls, state: str | os.PathLike[str] | Mapping[str, Any]) -> "Node":
        root = cls(read_json(state) if isinstance(state, str | os.PathLike) else state)
        if "hand" not in root.data and "error" in root.data:
            raise InputError(f"it is balatrobot's error, not a state: {_short(root.data['error'])}")
        return (
            cls(root.data["result"]) if "hand" not in root.data and "result" in root.data else root
        )

    def where(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key

    def get(self, key: str, kind: type, default: Any = _REQUIRED) -> Any:
        value = self.data.get(key)
        if value is None:
            if default is _REQUIRED:
                raise InputError(f"the state lacks {self.where(key)}")
            return default
        if kind is int and isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not kind:
            raise InputError(f"{self.where(key)} must be {_KINDS[kind]}, not {_short(value)}")
        return value

    def count(self, key: str, default: Any = _REQUIRED, least: int = 0) -> Any:
        number = self.get(key, int, default)
        if number is not None and number < least:
            raise InputError(f"{self.where(key)} must be {least} or more, not {_short(number)}")
        return number

    def part(self, key: str, required: bool = False) -> "Node":
        if required and self.data.get(key) is None:
            raise InputError(f"the state lacks {self.where(key)}")
        return Node(self.data.get(key), self.where(key))

    def cards(self) -> Iterator["Node"]:
        items = [] if self.data.get("cards") == {} else self.get("cards", list, [])
        if len(items) > MOST_CARDS:
            raise InputError(f"{self.where('cards')} has more than {MOST_CARDS:,} cards")
        for index, item in enumerate(items):
            yield Node(item, f"{self.where('cards')}[{index}]")

    @property
    def is_hidden(self) -> bool:
        """Whether this card or joker lies face down."""
        return bool(self.part("state").get("hidden", bool, False))

    def word(self, key: str, prefix: str) -> str | None:
        """A name in either spelling, such as `GLASS` or `m_glass`, as `glass`."""
        text = self.get(key, str, None)
        return None if text is None else text.lower().removeprefix(prefix)

    def unknown(self, key: str, what: str) -> InputError:
        return InputError(
            f"{self.where(key)} is {_short(self.data.get(key))}, which is no {what} of the base "
            "game. It may be from a mod."
        )


def _short(value: Any) -> str:
    try:
        text = json.dumps(value)
    except (TypeError, ValueError):
        text = type(value).__name__
    return text if len(text) <= 60 else text[:59] + "…"
