"""A plugin's options, described well enough to make a form of."""

import typing
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any

from .._base.json import json_text, json_value
from .._config.options import REQUIRED, defaults_of, in_words
from .._config.signatures import option_types

_KINDS = {bool: "boolean", int: "integer", float: "number", Fraction: "number", str: "text"}


@dataclass(frozen=True)
class Option:
    name: str
    kind: str
    """boolean, integer, number, text, choice, list, table, or any for one of several."""
    type: str
    """What it takes, in words."""
    default: Any = None
    required: bool = False
    choices: tuple[Any, ...] = ()


def plain(value: Any) -> Any:
    """An option's value as JSON data, with text for whatever JSON lacks."""
    try:
        return json_value(json_text(value, default=str))
    except (ValueError, TypeError):
        return str(value)


def options_of(target: object) -> tuple[Option, ...]:
    defaults = defaults_of(target)
    types = option_types(target) if defaults and isinstance(target, type) else {}
    return tuple(_option(name, default, types.get(name, Any)) for name, default in defaults.items())


def _option(name: str, default: Any, annotation: Any) -> Option:
    is_union = typing.get_origin(annotation) in (UnionType, typing.Union)
    alternatives = typing.get_args(annotation) if is_union else [annotation]
    members = [member for member in alternatives if member is not NoneType]
    kind = _common_kind(set(map(_kind, members)))
    choices = tuple(c for m in members for c in typing.get_args(m)) if kind == "choice" else ()
    words = "anything" if annotation is Any else " or ".join(dict.fromkeys(map(in_words, members)))
    is_required = default is REQUIRED
    return Option(name, kind, words, None if is_required else plain(default), is_required, choices)


def _common_kind(kinds: set[str]) -> str:
    if kinds == {"integer", "number"}:
        return "number"
    return kinds.pop() if len(kinds) == 1 else "any"


def _kind(annotation: Any) -> str:
    origin = typing.get_origin(annotation) or annotation
    if origin is typing.Annotated:
        return _kind(typing.get_args(annotation)[0])
    if origin is typing.Literal:
        return "choice"
    if origin in _KINDS:
        return _KINDS[origin]
    if isinstance(origin, type) and issubclass(origin, Mapping):
        return "table"
    return "list" if isinstance(origin, type) and hasattr(origin, "__iter__") else "any"
