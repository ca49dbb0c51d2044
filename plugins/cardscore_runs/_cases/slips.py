"""Slips that a port might make: a rule with one of its numbers a little off."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

_NUMBER = re.compile(r"'[^']*'|(?<![\w.])(\d+(?:\.\d+)?)")
_WORDS = ("name", "id", "text", "void")


def numbers_in(value: Any) -> Iterator[int]:
    """The whole ones."""
    if isinstance(value, Mapping):
        value = [part for key, part in value.items() if key not in _WORDS]
    if isinstance(value, list):
        yield from (number for part in value for number in numbers_in(part))
    elif isinstance(value, str):
        yield from (
            int(text) for text in _NUMBER.findall(value) if text.isdigit() and len(text) < 10
        )
    elif type(value) is int and abs(value) < 10**9:
        yield value


def slips_of(value: Any) -> Iterator[Any]:
    """Copies, in each of which one number is one more or one less."""
    if isinstance(value, Mapping):
        for key in (key for key in value if key not in _WORDS):
            yield from ({**value, key: slip} for slip in slips_of(value[key]))
    elif isinstance(value, list):
        for place, part in enumerate(value):
            yield from ([*value[:place], slip, *value[place + 1 :]] for slip in slips_of(part))
    elif isinstance(value, str):
        for found in (found for found in _NUMBER.finditer(value) if found[1]):
            number = int(found[1]) if found[1].isdigit() else float(found[1])
            before, after = value[: found.start()], value[found.end() :]
            yield from (f"{before}({slip}){after}" for slip in slips_of(number))
    elif type(value) is int:
        yield from (value + 1, value - 1)
    elif type(value) is float:
        yield from (round(value * 1.1 + 0.01, 6), round(value * 0.9 - 0.01, 6))
