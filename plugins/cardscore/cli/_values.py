"""Values as they are typed in flags: `NAME:key=value,…` and `key=value`."""

import contextlib
import json
import re
from collections.abc import Iterable
from typing import Any

from cardscore_core import ConfigError, InputError
from cardscore_core.words import quote

from .._base.toml import read_toml
from .._config.options import Typed

_KEY = re.compile(r"\s*[\w.-]+\s*=")


def split_at_commas(text: str) -> list[str]:
    """The parts of a text between its commas. A comma inside brackets stays in its part."""
    parts, depth = [""], 0
    for character in text:
        if character in "[{(":
            depth += 1
        elif character in "]})" and depth:
            depth -= 1
        if character == "," and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return parts


def options_of(text: str) -> dict[str, Any]:
    """Read `key=value,…`. A comma starts a new option only before `key=`; `a.b=1` makes a table."""
    if not text.strip():
        return {}
    pairs: list[str] = []
    for part in split_at_commas(text):
        if pairs and not _KEY.match(part):
            pairs[-1] += f",{part}"
        else:
            pairs.append(part)
    options: dict[str, Any] = {}
    for pair in pairs:
        _add_option(options, pair)
    return options


def _add_option(options: dict[str, Any], pair: str) -> None:
    if not _KEY.match(pair):
        raise ConfigError(f"an option is written key=value, unlike {quote(pair)}")
    key, text = key_and_value(pair)
    if "." in key:
        table_name, name = key.split(".", 1)
        table, value = options.setdefault(table_name, {}), literal(text)
    else:
        table, name = options, key
        value = text if key == "id" else typed(text)  # An id is text, even if it reads as a number.
    if not isinstance(table, dict) or name in table:
        raise ConfigError(f"the option {quote(key)} is given twice")
    table[name] = value


def key_and_value(pair: str) -> tuple[str, str]:
    key, _, value = pair.partition("=")
    return key.strip(), value.strip()


def typed(text: str) -> Typed:
    """All that an option's text could mean: `7` may be a number, text or a list."""
    words = [word.strip() for word in split_at_commas(text.strip("[]"))] if text else []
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
        key, value = key_and_value(pair)
        if not key or "=" not in pair:
            raise InputError(f"{flag} takes key=value, unlike {quote(pair)}")
        if key in values:
            raise InputError(f"{flag} {key} is given twice")
        values[key] = literal(value)
    return values
