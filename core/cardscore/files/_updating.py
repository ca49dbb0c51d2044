"""Changing values in a config file, whose comments and layout stay."""

from collections.abc import Mapping, MutableMapping, MutableSequence
from pathlib import Path
from typing import Any

from .._base import store
from .._base.errors import ConfigError

_MARK = "\ufeff"
_MERGED = ({"run", "rules"}, {"items", "shop", "bosses", "goals"})
"""At each depth, the tables that a file may hold in part, since `extends` merges them."""


def update_config(path: store.AnyPath, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    """Write the values in which `new` differs from `old`. Both are as `to_config` gives them.

    What the file has from one that it extends is written into the file itself.
    """
    import tomlkit

    store.check_writable(path)
    try:
        text = Path(path).read_bytes().decode()
        document: Any = tomlkit.parse(text.removeprefix(_MARK))
    except ValueError as error:
        raise ConfigError(f"{path} can be changed only if it is TOML in UTF-8: {error}") from error
    is_shared = Path(path).name == "pyproject.toml" or list(document) == ["tool"]
    _update_table(document["tool"]["cardscore"] if is_shared else document, old, new, _MERGED)
    if (updated := _MARK * text.startswith(_MARK) + tomlkit.dumps(document)) != text:
        store.put(path, updated.encode())


def _update_table(
    table: Any, old: Mapping[str, Any], new: Mapping[str, Any], merged: tuple[set[str], ...] = ()
) -> None:
    for key, value in new.items():
        before = old.get(key)
        if value == before:
            continue
        if merged and key in merged[0] and isinstance(value, Mapping):
            table.setdefault(key, {})
            _update_table(table[key], before or {}, value, merged[1:] if key == "run" else ())
        elif merged == _MERGED and key == "classifiers":
            table.setdefault(key, [])
            _update_classifiers(table[key], before or [], value)
        else:
            _update_value(table, key, before, value, is_there=key in table)


def _update_value(holder: Any, key: Any, old: Any, new: Any, is_there: bool = True) -> None:
    written = holder[key] if is_there else None
    if all(isinstance(each, Mapping) for each in (written, old, new)):
        _update_table(written, old, new)
    elif (
        isinstance(written, MutableSequence) and isinstance(new, list) and len(written) == len(new)
    ):
        for place, value in enumerate(new):
            if written[place] != value:
                written[place] = value
    else:
        holder[key] = new


def _update_classifiers(written: Any, old: list[Any], new: list[Any]) -> None:
    for before, entry in zip(old, new, strict=True):
        if entry != before:
            places = [place for place, each in enumerate(written) if _id(each) == _id(before)]
            if places:
                _update_value(written, places[0], before, entry)
            else:
                written.append(entry)


def _id(entry: Any) -> Any:
    return entry.get("id", entry.get("name")) if isinstance(entry, MutableMapping) else entry
