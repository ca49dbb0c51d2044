"""The options of one clause, as its designer wrote them."""

import typing
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypeAlias

from cardscore_core import ConfigError

from ..formulas._source import quoted

Number: TypeAlias = int | float
Computed: TypeAlias = int | float | str
"""A number, or the text of a formula."""

OF_THE_WHOLE_RULE = ("id", "counter", "numbers", "also", "text")


@dataclass(frozen=True)
class Options:
    ranks: tuple[int | str, ...] | None = None
    suits: tuple[str, ...] | None = None
    tags: tuple[str, ...] | None = None
    faces: bool | None = None
    hands: tuple[str, ...] | None = None
    sizes: tuple[int, ...] | None = None
    per: Literal["card", "hand"] | None = None
    points: Computed | None = None
    mult: Computed | None = None
    times: Computed | None = None
    chance: Computed | None = None
    repeat: int | str | None = None
    adjust: Mapping[str, Computed] | None = None
    extra: Computed | None = None
    disable: bool = False
    on: Literal["play", "start", "held", "discard", "round-start", "round-end"] | None = None
    _: KW_ONLY
    when: bool | str | None = None
    set_counter: Computed | None = None
    remove: bool = False
    copy: bool = False
    discard: bool = False
    change: Mapping[str, Any] | None = None
    void: str | None = None
    retire: bool = False


@dataclass(frozen=True)
class CardChanges:
    """The table `change`."""

    rank: int | str | None = None
    suits: str | tuple[str, ...] | None = None
    add_tags: str | tuple[str, ...] = ()
    remove_tags: str | tuple[str, ...] = ()


_SWITCHES = ("disable", "remove", "copy", "discard", "retire")
_FORMULA, _NAMES = "a number or a formula", "a list of names"
_WANTED = {
    **dict.fromkeys(("ranks", "suits", "tags", "hands", "add_tags", "remove_tags"), _NAMES),
    **dict.fromkeys(("faces", *_SWITCHES), "true or false"),
    "sizes": "a list of whole numbers",
    "repeat": "a whole number or a formula",
    "rank": "a rank or a formula",
    "adjust": f"a table (each value {_FORMULA})",
    "change": "a table",
    "when": "a formula",
    "void": "text",
}

T = typing.TypeVar("T")


def given(options: Options, *names: str) -> list[str]:
    """Which of the named options are set."""
    return [name for name in names if _is_set(name, getattr(options, name))]


def _is_set(name: str, value: object) -> bool:
    return bool(value) if name in _SWITCHES else value is not None and value != {}


def from_table(cls: type[T], table: Mapping[str, Any]) -> T:
    """The engine checks a plugin's options, but not the tables inside them."""
    import msgspec

    types, values = typing.get_type_hints(cls), {}
    types.pop("_", None)
    for name, value in table.items():
        if name in OF_THE_WHOLE_RULE and cls is Options:
            raise ValueError(f"{name} belongs to the whole rule. Move it out of also.")
        if name not in types:
            raise ConfigError.unknown("option", name, types)
        try:
            values[name] = msgspec.convert(value, types[name])
        except msgspec.ValidationError:
            shown = quoted(value) if isinstance(value, str) else f"{value!r:.60}"
            wanted = _wanted(name, types[name])
            raise ValueError(f'the option "{name}" must be {wanted}, not {shown}') from None
    return cls(**values)


def _wanted(name: str, annotation: Any) -> str:
    if name in ("on", "per"):
        return "one of " + ", ".join(typing.get_args(typing.get_args(annotation)[0]))
    return _WANTED.get(name, _FORMULA)
