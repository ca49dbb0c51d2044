"""How a config goes over the one that it extends, where that takes more than `Config.then`."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from .config import Config, merged

Keys: TypeAlias = tuple[Any, ...]
"""The keys that lead to a value in nested tables."""


def extended(base: Config, own: Config) -> Config:
    deck = dict(base.deck)
    if own.deck.keys() & {"cards", "ranks"}:  # Each takes the place of the other.
        deck = {key: value for key, value in deck.items() if key not in ("cards", "ranks")}
    config = dataclasses.replace(base, deck=deck).then(own)
    names = base.deck.get("names"), own.deck.get("names")
    if isinstance(names[0], Mapping) and isinstance(names[1], Mapping):
        config = dataclasses.replace(
            config, deck={**config.deck, "names": {**names[0], **names[1]}}
        )
    return dataclasses.replace(config, run=_run_over(base.run, own.run))


def _run_over(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A value of the wrong type is passed on, for the runs to refuse."""
    inherited = merged({}, base)
    if isinstance(own.get("targets"), list | tuple):
        _shorten(inherited, len(own["targets"]))
    run = merged(inherited, own)
    if isinstance(base.get("items"), Mapping) and isinstance(own.get("items"), Mapping):
        run["items"] = _items_over(base["items"], own["items"])
    return run


def _shorten(run: dict[str, Any], rounds: int) -> None:
    """Drop the bosses and goals of the rounds after this many."""
    goals = run.get("goals")
    for by_round in run.get("bosses"), goals.get("rounds") if isinstance(goals, dict) else None:
        if isinstance(by_round, dict):
            for key in [key for key in by_round if str(key).isdecimal() and float(key) > rounds]:
                del by_round[key]


def _items_over(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A bare price is short for `{ price = … }`, on either side."""
    items, spellings = merged({}, base), spellings_in(base)
    for keys, value in _nodes(own):
        if isinstance(value, Mapping) and value:
            continue
        *outer, last = respelled(keys, spellings)
        table = items
        for key in outer:
            table[key] = _in_full(table.get(key, {}))
            table = table[key]
        if isinstance(table.get(last), dict):
            table[last] |= _in_full(value)
        else:
            table[last] = _in_full(table[last]) if value == {} and last in table else value
    return items


def _in_full(item: Any) -> dict[str, Any]:
    return item if isinstance(item, dict) else {"price": item}


def spellings_in(items: Mapping[str, Any]) -> dict[str, Keys]:
    """The keys of each dotted name, which TOML makes one key in quotes and several without."""
    return {_dotted(keys): keys for keys, _ in _nodes(items)}


def respelled(keys: Keys, spellings: Mapping[str, Keys]) -> Keys:
    """These keys, with the longest known name at their start as it is spelled there."""
    for length in range(len(keys), 0, -1):
        if known := spellings.get(_dotted(keys[:length])):
            return *known, *keys[length:]
    return keys


def _dotted(keys: Keys) -> str:
    return ".".join(map(str, keys))


def _nodes(table: Mapping[str, Any], outer: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """Each value at any depth, tables included."""
    for key, value in table.items():
        yield (*outer, key), value
        if isinstance(value, Mapping):
            yield from _nodes(value, (*outer, key))
