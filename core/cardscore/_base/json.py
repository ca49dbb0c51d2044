"""JSON data: what state, facts, saved games and cases are made of."""

import math
import re
from collections.abc import Mapping
from typing import Any, NoReturn

from . import limits
from .errors import quote
from .numbers import digits, from_digits

ONE_DOCUMENT = "it is one JSON document. Write JSON Lines: one object on each line."

_PLAIN = frozenset({type(None), bool, int, str})
_TOO_DEEP = f"it is nested too deeply; the limit is {limits.NESTING} levels"


def json_copy(value: Any) -> Any:
    """A deep copy of JSON data. Anything that JSON would lose or alter is a ValueError."""
    if type(value) in _PLAIN:
        return value
    if type(value) is dict:  # A flat one, as most facts and states are, needs no more.
        for key, item in value.items():
            if type(key) is not str or type(item) not in _PLAIN:
                break
        else:
            return value.copy()
    try:
        return _copy(value, limits.NESTING)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None


def _copy(value: Any, depth: int) -> Any:
    kind = type(value)
    if depth < 0:
        raise ValueError(_TOO_DEEP)
    if kind is list:
        items = []
        for item in value:
            items.append(item if type(item) in _PLAIN else _copy(item, depth - 1))
        return items
    if kind is dict or isinstance(value, Mapping):
        copy = {}
        for key, item in value.items():
            name = key if type(key) is str else plain_text(key, value)
            copy[name] = item if type(item) in _PLAIN else _copy(item, depth - 1)
        return copy
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if isinstance(value, int):
        return int(value)
    return plain_text(value, value)


def plain_text(text: object, within: object) -> str:
    """A plain str for one of a subclass, such as a member of a StrEnum."""
    if isinstance(text, str):
        return str.__str__(text)
    raise ValueError(
        f"{quote(within)} would not survive JSON; "
        "use None, booleans, finite numbers, text, lists, and dicts with text keys"
    )


def json_value(text: str) -> Any:
    """Read JSON strictly, or raise a ValueError that says what is wrong."""
    import json

    try:
        data = json.loads(
            text,
            object_pairs_hook=_without_repeats,
            parse_constant=_no_number,
            parse_int=from_digits if len(text) > 600 else None,
        )
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 and "\n" in text.strip() else ""
        raise ValueError(f"not valid JSON: {error.msg} ({line}column {error.colno})") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    return json_copy(data)


def json_object(text: str) -> dict[str, Any]:
    data = json_value(text)
    if not isinstance(data, dict):
        raise ValueError("expected a JSON object, such as {...}")
    return data


def json_text(data: Any, **options: Any) -> str:
    """`json.dumps`, which also writes the long ints that Python refuses to."""
    import json

    try:
        return json.dumps(data, **options)
    except ValueError:
        import secrets

        mark = secrets.token_hex()
        text = json.dumps(_marked(data, mark), **options)
        return re.sub(rf'"{mark}(-?\d+)"', r"\1", text)


def _marked(data: Any, mark: str) -> Any:
    """The data with each int as marked text."""
    if isinstance(data, dict):
        return dict(zip(data, _marked(list(data.values()), mark), strict=True))
    if isinstance(data, list | tuple):
        return [_marked(item, mark) for item in data]
    return mark + digits(data) if type(data) is int else data


def starts_document(line: str) -> bool:
    """Whether a line opens an array or an indented object, as no line of JSON Lines does."""
    return bool(re.match(r"\s*+(\[\s*+\{|[\[{]\s*$)", line))


def _no_number(word: str) -> NoReturn:
    raise ValueError(f"not valid JSON: {word} is not a number. Write null for a missing value")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"the key {quote(key)} is given twice")
        data[key] = value
    return data
