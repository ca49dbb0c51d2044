"""Reading TOML, within limits."""

import re
from typing import Any

from . import limits

_PART = r"""(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)"""
_SKIPPED = r'''"""(?s:(?:[^"\\]|\\.|"(?!""))*+)"*|\'\'\'(?s:(?:[^\']|\'(?!\'\'))*+)\'*|#.*'''
_TOKEN = rf"{_SKIPPED}|(?P<key>{_PART}(?:[ \t]*+\.[ \t]*+{_PART})*+)"


def read_toml(text: str) -> dict[str, Any]:
    """The data in some TOML, or a ValueError that says what is wrong and where."""
    import tomllib

    if text.count(".") >= limits.KEY_PARTS:
        _check_keys(text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("not valid TOML: it is nested too deeply") from None
    except ValueError as error:
        last_line = f"at line {len(text.splitlines())}, the end"
        problem = str(error).replace("at end of document", last_line)
        raise ValueError(f"not valid TOML: {problem}{_lookalike(text, problem)}") from error


def _check_keys(text: str) -> None:
    """tomllib's memory grows with the square of a dotted key's length."""
    for token in re.finditer(_TOKEN, text):
        key = token["key"] or ""
        if len(key) > limits.KEY_PARTS and len(re.findall(_PART, key)) > limits.KEY_PARTS:
            line = text.count("\n", 0, token.start()) + 1
            raise ValueError(f"line {line}: a dotted key has at most {limits.KEY_PARTS} parts")


def _lookalike(text: str, problem: str) -> str:
    """Name the character at fault if it is one that pasting brings along, and is hard to see."""
    import unicodedata

    if place := re.search(r"at line (\d+), column (\d+)\)$", problem):
        line, column = map(int, place.groups())
        found = text.split("\n")[line - 1][column - 1 : column]
        if not found.isascii():
            name = unicodedata.name(found, "").lower()
            return f". The character there is U+{ord(found):04X} {name}".rstrip()
    return ""
