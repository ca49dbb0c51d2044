"""Values as they are typed in flags: `NAME:key=value,…` and `key=value`."""

import contextlib
import json
import re
from collections.abc import Iterable
from typing import Any

from .._base.errors import ConfigError, InputError, quote
from .._base.toml import read_toml
from .._host.options import Typed

_KEY = re.compile(r"\s*[\w.-]+\s*=")


def options_of(text: str) -> dict[str, Any]:
    """Read `key=value,…`. A comma starts a new option only before `key=`; `a.b=1` makes a table."""
    options: dict[str, Any] = {}
    for pair in _pairs(text) if text.strip() else ():
        if not _KEY.match(pair):
            raise ConfigError(f"an option is written key=value, unlike {quote(pair)}")
        key, _, value = (part.strip() for part in pair.partition("="))
        outer, dot, inner = key.partition(".")
        target = options.setdefault(outer, {}) if dot else options
        if not isinstance(target, dict) or (inner or outer) in target:
            raise ConfigError(f"the option {quote(key)} is given twice")
        target[inner or outer] = literal(value) if dot else value if key == "id" else typed(value)
    return options


def _pairs(text: str) -> Iterable[str]:
    depth = start = 0
    for position, character in enumerate(text):
        depth += (character in "[{(") - (character in "]})")
        if character == "," and not depth and _KEY.match(text, position + 1):
            yield text[start:position]
            start = position + 1
    yield text[start:]


def typed(text: str) -> Typed:
    """The option's type decides between the readings: `7` may be a number, text or a list."""
    words = [word.strip() for word in text.strip("[]").split(",")] if text else []
    items = [literal(word) for word in words]
    return Typed(text, (literal(text), text, items, words, [items]))


def literal(text: str) -> Any:
    """A number, truth value, list or table in JSON or TOML; else the text itself."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text)
    if not text[:1].isalpha():
        with contextlib.suppress(ValueError):
            return read_toml(f"value = {text}")["value"]
    return text


def assignments(pairs: Iterable[str], flag: str) -> dict[str, Any]:
    """Read the repeated `key=value` of a flag such as --fact."""
    values = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise InputError(f"{flag} takes key=value, unlike {quote(pair)}")
        if key in values:
            raise InputError(f"{flag} {key} is given twice")
        values[key] = literal(value)
    return values
