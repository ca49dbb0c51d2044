"""Reading a table inside a plugin's options, which the engine passes on unchecked."""

import functools
import typing
from collections.abc import Mapping
from typing import Any

from cardscore_core import ConfigError
from cardscore_core.words import quote

T = typing.TypeVar("T")


def from_table(
    cls: type[T], table: Mapping[str, Any], wanted: Mapping[str, str], noun: str = "option"
) -> T:
    """A dataclass with these values. `wanted` describes each field that is not for a formula."""
    import msgspec

    kind: type = cls
    types, values = _types_of(kind), {}
    for name, value in table.items():
        if name not in types:
            raise ConfigError.unknown(noun, name, types)
        try:
            values[name] = msgspec.convert(value, types[name])
        except msgspec.ValidationError:
            words = wanted.get(name) or _choices(types[name]) or "a number or a formula"
            raise ConfigError(f'the {noun} "{name}" must be {words}, not {quote(value)}') from None
    return cls(**values)


@functools.cache
def _types_of(cls: type) -> dict[str, Any]:
    return {name: kind for name, kind in typing.get_type_hints(cls).items() if name != "_"}


def _choices(annotation: Any) -> str:
    literals = [k for k in typing.get_args(annotation) if typing.get_origin(k) is typing.Literal]
    return f"one of {', '.join(typing.get_args(literals[0]))}" if literals else ""
