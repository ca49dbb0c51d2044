"""Changing the data in some TOML, by rewriting only the values that differ."""

import functools
import operator
import re
from collections.abc import Iterator, Mapping
from typing import Any

from .._base.toml import read_toml
from .._config.extending import Keys

ABSENT: Any = object()
"""Stands for the value of a key that is not there."""

_LINE_END = re.compile(r"\r\n|\r|\n")


def data_in(text: str) -> dict[str, Any]:
    return read_toml(_LINE_END.sub("\n", text))


def differences(
    old: Any, new: Any, keys: Keys = (), *, in_lists: bool = False
) -> Iterator[tuple[Keys, Any]]:
    """Each place at which two values differ, with the new value there, or ABSENT.

    A list that differs is one such place, unless `in_lists`. Removals follow the other changes.
    """
    if isinstance(old, list) and isinstance(new, list):
        inner = differences(dict(enumerate(old)), dict(enumerate(new)), keys, in_lists=in_lists)
        if in_lists and new:
            yield from inner
        elif any(inner):
            yield keys, new
    elif isinstance(old, Mapping) and isinstance(new, Mapping) and (new or not old):
        for key, value in new.items():
            yield from differences(old.get(key, ABSENT), value, (*keys, key), in_lists=in_lists)
        yield from (((*keys, key), ABSENT) for key in reversed(list(old)) if key not in new)
    elif not (type(old) is type(new) and (old == new or repr(old) == repr(new) == "nan")):
        yield keys, new


def edited(text: str, wanted: Mapping[str, Any]) -> str:
    """The text with this data, as reading it back has confirmed, or else a ValueError."""
    import tomlrt

    is_classic_mac = "\r" in text and "\n" not in text
    document = tomlrt.loads(text.replace("\r", "\n") if is_classic_mac else text)
    for keys, value in differences(data_in(text), wanted, in_lists=True):
        *outer, last = keys
        container: Any = functools.reduce(operator.getitem, outer, document)
        if value is ABSENT:
            del container[last]
        elif last == len(container) and isinstance(container, list):
            container.append(value)
        else:
            container[last] = value
    text = tomlrt.dumps(document)
    text = text.replace("\n", "\r") if is_classic_mac else text
    for keys, _ in differences(data_in(text), wanted):
        raise ValueError(f"{'.'.join(map(str, keys))} would not have its new value")
    return text
