"""A plugin's options: its fields, checked against their types."""

import inspect
import typing
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any, NamedTuple

from cardscore_core import ConfigError
from cardscore_core.numbers import exact
from cardscore_core.words import quote

from .signatures import option_types, parameters_of

REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True)
class Typed:
    """A value typed on the command line, with the things that it could mean, likeliest first."""

    text: str
    readings: tuple[Any, ...]


def defaults_of(cls: object) -> dict[str, Any]:
    """The default of each option, or REQUIRED. Only a class has options."""
    if not isinstance(cls, type) or cls.__init__ is object.__init__:  # type: ignore[misc]
        return {}
    fields = getattr(cls, "__dataclass_fields__", {})
    return {
        name: fields[name].default_factory()
        if name in fields and callable(fields[name].default_factory)
        else parameter.default
        for name, parameter in parameters_of(cls).items()
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
    }


def instantiate(cls: Any, options: Mapping[str, Any]) -> Any:
    """Build a plugin from its class. Anything but a class is used as it is."""
    defaults = defaults_of(cls)
    for name in options:
        if name not in defaults:
            raise ConfigError.unknown("option", name, defaults, "" if defaults else "It has none.")
    for name, default in defaults.items():
        if default is REQUIRED and name not in options:
            raise ConfigError(f'it needs the option "{name}"')
    if not isinstance(cls, type):
        return cls
    types = option_types(cls) if options else {}
    converted = {name: _read(name, options[name], types.get(name, Any)).value for name in options}
    try:
        return cls(**converted)
    except ValueError as error:  # The way in which a plugin refuses an option's value.
        raise ConfigError.of(error) from error


def chosen_readings(cls: type, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options as data: each typed value is replaced by what the class took it to mean."""
    types = option_types(cls) if options else {}
    return {name: _read(name, options[name], types.get(name, Any)).data for name in options}


class _Reading(NamedTuple):
    data: Any
    value: Any
    """The data as the option's type."""


def _read(name: str, given: Any, kind: Any) -> _Reading:
    import msgspec

    is_union = typing.get_origin(kind) in (UnionType, typing.Union)
    members = typing.get_args(kind) if is_union else (kind,)
    detail = ""
    for reading in given.readings if isinstance(given, Typed) else [given]:
        # msgspec refuses some unions, such as `int | Fraction`, so each member gets its own try.
        for member in members:
            try:
                value = msgspec.convert(reading, member, dec_hook=_other_types)
                if isinstance(value, float):
                    exact(value)
                return _Reading(reading, value)
            except (msgspec.ValidationError, ValueError) as error:
                detail = detail or str(error)
    wanted = " or ".join(dict.fromkeys(in_words(m) for m in members if m is not NoneType))
    shown = quote(given.text if isinstance(given, Typed) else given)
    limit = f" ({detail})" if "<" in detail or ">" in detail else ""
    raise ConfigError(f'the option "{name}" must be {wanted}, not {shown}{limit}')


def _other_types(kind: type, value: Any) -> Any:
    return Fraction(exact(value)) if kind is Fraction else value


_WORDS = {
    Any: "anything",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    Fraction: "a number",
    str: "text",
}


def in_words(kind: Any) -> str:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return "one of " + ", ".join(map(str, arguments))
    if origin is typing.Annotated:
        return in_words(arguments[0])
    if origin in (UnionType, typing.Union):
        return " or ".join(map(in_words, arguments))
    if isinstance(origin, type) and issubclass(origin, Mapping):
        return f"a table (each value {in_words(arguments[1])})"
    if origin and arguments:
        return f"a list (each item {in_words(arguments[0])})"
    return _WORDS.get(kind) or f"a {getattr(kind, '__name__', kind)}"
