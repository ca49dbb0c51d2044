"""Reading and writing JSON strictly, with numbers of any length."""

import re
from typing import Any, NoReturn

from cardscore_core import InputError
from cardscore_core.model import json_copy
from cardscore_core.numbers import digits
from cardscore_core.words import quote

from . import limits

_SHORT_DIGITS = 600  # `int` takes a text of this length under any interpreter setting.
ONE_DOCUMENT = "it is one JSON document. Write JSON Lines: one object on each line."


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


def from_digits(text: str) -> int:
    """An int of any length. `int` refuses long ones, as it takes quadratic time."""
    if len(text) <= _SHORT_DIGITS:
        return int(text)
    if text.startswith("-"):
        return -from_digits(text[1:])
    if len(text) > limits.DIGITS:
        raise InputError(f"a number can have at most {limits.DIGITS:,} digits")
    half = len(text) // 2
    # Ten to a power is five to that power, shifted, which makes the product smaller.
    high: int = from_digits(text[:-half]) * 5**half
    return (high << half) + from_digits(text[-half:])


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
