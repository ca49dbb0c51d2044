"""JSON data: what state, facts, sessions and cases are made of."""

import math
import re
from collections.abc import Mapping
from typing import Any, NoReturn

from .errors import quote

ONE_DOCUMENT = "it is one JSON document. Write JSON Lines: one object on each line."


def json_copy(value: Any) -> Any:
    """A deep copy of JSON data. Anything that JSON would lose or alter is a ValueError."""
    kind = type(value)
    if value is None or kind in (bool, int, str) or (kind is float and math.isfinite(value)):
        return value
    if kind is list:
        return [json_copy(item) for item in value]
    if isinstance(value, Mapping) and all(type(key) is str for key in value):
        return {key: json_copy(item) for key, item in value.items()}
    raise ValueError(
        f"{quote(value)} would not survive JSON; "
        "use None, booleans, finite numbers, text, lists, and dicts with text keys"
    )


def json_object(text: str) -> dict[str, Any]:
    """Read one JSON object strictly, or raise a ValueError that says what is wrong."""
    import json

    try:
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_no_number)
        if not isinstance(data, dict):
            raise ValueError("expected a JSON object, such as {...}")
        copy: dict[str, Any] = json_copy(data)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 and "\n" in text.strip() else ""
        raise ValueError(f"not valid JSON: {error.msg} ({line}column {error.colno})") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    return copy


def starts_document(line: str) -> bool:
    """Whether a line opens an array or an indented object, as no line of JSON Lines does."""
    return bool(re.match(r"\s*(\[\s*\{|[\[{]\s*$)", line))


def _no_number(word: str) -> NoReturn:
    raise ValueError(f"not valid JSON: {word} is not a number. Write null for a missing value")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"the key {quote(key)} is given twice")
        data[key] = value
    return data
