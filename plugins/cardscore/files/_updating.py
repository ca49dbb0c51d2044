"""Changing values in a config file, whose comments, layout and encoding stay."""

import codecs
import copy
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from cardscore_core import ConfigError

from .._base import limits, store
from .._base.text import encoding_of
from .._config.config import DEFAULT_CALCULATOR, Entry
from .._config.config_files import config_from, own_table, read_config
from .._config.extending import Keys, respelled, spellings_in
from .._ruleset.config_data import definition_data, plain
from ._toml_editing import ABSENT, data_in, differences, edited

_MARK = "\ufeff"


def update_config(path: store.AnyPath, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    """Write the values in which `new` differs from `old`. Both are as `to_config` gives them.

    What the file has from one that it extends is written into the file itself. The file is
    replaced only if the new text, read back, gives the intended config.
    """
    file = Path(path)
    store.check_writable(file)
    read_config(file)  # Its own faults are reported as by any other reader.
    try:
        content = file.read_bytes()
        codec = encoding_of(content, str(file))
        if content.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
            codec += "-be"  # Or it would be written back in the machine's byte order.
        marked = content.decode(codec, "surrogateescape")
        text = marked.lstrip(_MARK)
        marks = marked.removesuffix(text)
        updated = (marks + _updated(text, file, old, new)).encode(codec, "surrogateescape")
        if len(updated) > limits.CONFIG_BYTES:
            raise ValueError(f"it would pass the limit of {limits.CONFIG_BYTES:,} bytes")
        if updated != content:
            store.put(file, updated)
    except (OSError, TypeError, ValueError) as error:
        reason = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise ConfigError(f"can't change {file}: {reason}. It was left untouched.") from error


def _updated(text: str, file: Path, old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    def meaning(table: Mapping[str, Any] | None) -> dict[str, Any]:
        return _meaning(table or {}, file.parent)

    is_shared, document = file.name == "pyproject.toml", data_in(text)
    own: Any = own_table(document, is_shared)
    # The file may have been edited since `old` was read from it. Those edits stay.
    current = meaning(own)
    intended = copy.deepcopy(current)
    _carry_over(meaning(old), meaning(new), intended, is_merged=lambda keys: False)

    was_listed = "classifiers" in own
    own["classifiers"] = _by_id(own.get("classifiers", ()))
    _carry_over(current, intended, own, _is_merged_by_extends)
    own["classifiers"] = list(own["classifiers"].values())
    if not (was_listed or own["classifiers"]):
        del own["classifiers"]

    text = edited(text, document)
    written = meaning(own_table(data_in(text), is_shared))
    if list(written["classifiers"]) != list(intended["classifiers"]):
        raise ValueError("the file that it extends decides which classifiers come first")
    for keys, _ in differences(written, intended):
        raise ValueError(f"{'.'.join(map(str, keys))} would not be as intended")
    return text


def _meaning(table: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """A config over those that it extends, in one spelling: each plugin is a table."""
    config = config_from(table, folder)
    return {
        "calculator": _entry_table(config.calculator or Entry(DEFAULT_CALCULATOR)),
        "classifiers": _by_id(map(_entry_table, config.classifiers)),
        "deck": plain(config.deck),
        "hands": plain(config.hands),
        "facts": plain(config.facts),
        "rules": {name: definition_data(entry) for name, entry in config.rules.items()},
        "run": plain(config.run),
    }


def _entry_table(entry: Entry) -> dict[str, Any]:
    own_id = {"id": entry.own_id} if entry.own_id else {}
    role = {"as": entry.role} if entry.role else {}
    return {"name": entry.target, **own_id, **role, **plain(entry.options)}


def _by_id(classifiers: Iterable[Any]) -> dict[str, Any]:
    """Each entry under its id and a count, since a plugin can be listed twice."""
    entries, seen = {}, Counter[str]()
    for entry in classifiers:
        id = Entry.of(entry).id
        seen[id] += 1
        entries[f"{id}#{seen[id]}"] = entry
    return entries


def _is_merged_by_extends(keys: Keys) -> bool:
    """Whether a file may hold this table in part, and have the rest from another."""
    is_by_name = keys[0] in ("run", "hands") or keys == ("deck", "names")
    return is_by_name or (len(keys) == 1 and keys[0] != "calculator")


def _carry_over(
    old: dict[str, Any],
    new: dict[str, Any],
    target: dict[str, Any],
    is_merged: Callable[[Keys], bool],
) -> None:
    """Make the changes from `old` to `new` in a third config, which may be partial."""

    def can_hold_keys(keys: Keys) -> bool:
        found = _at(target, keys)
        if found is ABSENT:
            return is_merged(keys) and can_hold_keys(keys[:-1])
        return isinstance(found, dict)

    for keys, _ in differences(old, new):
        own_keys, items = keys, _at(target, ("run", "items"))
        if keys[:2] == ("run", "items") and isinstance(items, dict):
            own_keys = "run", "items", *respelled(keys[2:], spellings_in(items))
        while not can_hold_keys(own_keys[:-1]):  # Then the table around the value goes in whole.
            keys, own_keys = keys[:-1], own_keys[:-1]
        _put(target, own_keys, _at(new, keys))
    if list(old["classifiers"]) != list(new["classifiers"]):
        listed = target["classifiers"]
        target["classifiers"] = {
            id: listed[id] for id in new["classifiers"] if id in listed
        } | listed


def _at(table: Any, keys: Keys) -> Any:
    for key in keys:
        table = table.get(key, ABSENT) if isinstance(table, dict) else ABSENT
    return table


def _put(table: dict[str, Any], keys: Keys, value: Any) -> None:
    for key in keys[:-1]:
        table = table.setdefault(key, {})
    if value is ABSENT:
        table.pop(keys[-1], None)
    else:
        table[keys[-1]] = value
