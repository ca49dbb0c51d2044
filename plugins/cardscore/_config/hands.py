"""The `[hands]` table of a config. The calculator's rules read it, and this only passes it on."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, Self, runtime_checkable

from cardscore_core import ConfigError, InputError, Rules

LOCKED = "locked"
"""In place of a hand's table: the game lacks the hand for now, but its rules may name it."""


@runtime_checkable
class HasLadder(Protocol):
    """Rules whose hands a config can write, as those of poker are."""

    def with_hands(self, table: Mapping[str, Any]) -> Self: ...
    def with_ranks(self, ranks: Sequence[int]) -> Self: ...
    def check_hands(self) -> None: ...
    def hands_in_words(self) -> dict[str, str]: ...


def merged_hands(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """One table of hands over another, key by key. Each hand keeps its first place."""
    hands = dict(earlier)
    for name, keys in later.items():
        below = hands.get(name)
        if isinstance(below, Mapping) and keys is False:
            keys = {**below, "removed": True}  # Other hands may take their places from this one.
        elif isinstance(below, Mapping) and isinstance(keys, Mapping):
            keys = {key: value for key, value in below.items() if key != "removed"} | dict(keys)
        hands[name] = keys
    return hands


def set_by_rules(options: Iterable[Mapping[str, Any]]) -> dict[str, bool]:
    """The hands that data rules bring, each with True, and those that they remove."""
    found: dict[str, bool] = {}
    for rule in options:
        also = rule.get("also")
        for clause in rule, *(also if isinstance(also, list | tuple) else ()):
            table = clause.get("set_hands") if isinstance(clause, Mapping) else None
            for name, keys in table.items() if isinstance(table, Mapping) else ():
                if isinstance(keys, Mapping) and keys.keys() & {"when", "size", "adds"}:
                    found[name] = True
                elif keys is False:
                    found.setdefault(name, False)
    return found


def with_hands(
    rules: Rules, table: Mapping[str, Any], by_rules: Mapping[str, bool], source: str
) -> Rules:
    """The rules with a config's hands. Those that come and go with its rules may be named."""
    present = {hand.name for hand in rules.hands}
    locked = {name for name, keys in table.items() if keys == LOCKED}
    own = {
        n: False if n in locked else keys for n, keys in table.items() if n not in locked - present
    }
    locked |= {name for name, brings in by_rules.items() if brings or name in {*present, *own}}
    if locked:
        rules = rules.replace(locked_hands=rules.locked_hands | locked)
    if not own:
        return rules
    if not isinstance(rules, HasLadder):
        hint = 'Choose a calculator such as "poker" or "blank".'
        raise ConfigError("this game's hands can't be written as data", hint=hint).at(
            source, "hands"
        )
    try:
        return rules.with_hands(own)
    except InputError as error:
        raise ConfigError.of(error).at(source) from error


def check_hands(rules: Rules, source: str) -> None:
    """Refuse a hand that names what the finished rules lack."""
    try:
        if hasattr(rules, "check_hands"):  # `isinstance` is slow for a protocol.
            rules.check_hands()
    except InputError as error:
        raise ConfigError.of(error).at(source) from error
