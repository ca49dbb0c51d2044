"""The options of one clause, as its designer wrote them."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from cardscore_core import ConfigError

from ..formulas._names import Moment
from ..tables import from_table

T = TypeVar("T")
Number: TypeAlias = int | float
Computed: TypeAlias = int | float | str
"""A number, or the text of a formula."""

OF_THE_WHOLE_RULE = ("id", "counter", "numbers", "also", "text", "choose")
MODIFYING = ("disable", "counts_as")
"""The options that change how a card counts."""
RULE_SETTING = ("set_rules", "set_hands")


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
    on: Moment | None = None
    _: KW_ONLY
    when: bool | str | None = None
    set_counter: Computed | None = None
    remove: bool = False
    copy: bool = False
    discard: bool = False
    change: Mapping[str, Any] | None = None
    void: str | None = None
    retire: bool = False
    counts_as: Mapping[str, Any] | None = None
    set_rules: Mapping[str, Any] | None = None
    set_hands: Mapping[str, Any] | None = None
    add: int | str | tuple[int | str, ...] | None = None
    gain: str | tuple[str, ...] | None = None


@dataclass(frozen=True)
class CardChanges:
    """The table `change`."""

    rank: int | str | None = None
    suits: str | tuple[str, ...] | None = None
    add_tags: str | tuple[str, ...] = ()
    remove_tags: str | tuple[str, ...] = ()


@dataclass(frozen=True)
class CountsAs:
    """The table `counts_as`."""

    rank: int | str | None = None
    suits: str | tuple[str, ...] | None = None
    add_suits: str | tuple[str, ...] = ()
    wild: bool = False


_SWITCHES = ("disable", "remove", "copy", "discard", "retire")
_FORMULA, _NAMES = "a number or a formula", "a list of names"
_WANTED = {
    **dict.fromkeys(("ranks", "suits", "tags", "hands", "add_tags", "remove_tags"), _NAMES),
    "add_suits": _NAMES,
    "add": "a card or a list of cards",
    "gain": "a name or a list of names",
    **dict.fromkeys(("faces", "wild", *_SWITCHES), "true or false"),
    "sizes": "a list of whole numbers",
    "repeat": "a whole number or a formula",
    "rank": "a rank or a formula",
    "adjust": f"a table (each value {_FORMULA})",
    **dict.fromkeys(("change", "counts_as", "set_rules", "set_hands"), "a table"),
    "when": "a formula",
    "void": "text",
}


def given(options: Options, *names: str) -> list[str]:
    """Which of the named options are set."""
    return [name for name in names if _is_set(name, getattr(options, name))]


def _is_set(name: str, value: object) -> bool:
    return bool(value) if name in _SWITCHES else value is not None and value != {}


def options_in(table: Mapping[str, Any]) -> Options:
    """A clause of `also`."""
    for name in table:
        if name in OF_THE_WHOLE_RULE:
            raise ValueError(f"{name} belongs to the whole rule. Move it out of also.")
    return from_table(Options, table, _WANTED)


def changes_in(options: Options) -> CardChanges:
    return _inner(CardChanges, "change", options.change)


def counts_as_in(options: Options) -> CountsAs:
    return _inner(CountsAs, "counts_as", options.counts_as)


def _inner(cls: type[T], name: str, table: Mapping[str, Any] | None) -> T:
    try:
        return from_table(cls, table or {}, _WANTED)
    except ConfigError as error:
        raise error.at(name) from None
