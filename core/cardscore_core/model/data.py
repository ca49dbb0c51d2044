"""Facts and state: the JSON data that passes between a game and its plugins."""

import math
from collections.abc import Mapping
from typing import Any, NoReturn

from .. import limits
from ..errors import FactError, Hint
from ..words import quote

ROUND_FACTS: dict[str, type] = {
    "target": int,
    "hand_size": int,
    "hands_left": int,
    "discards_left": int,
    "hands_played": int,
    "discards_used": int,
    "round_hands": list,
}
"""A round's own numbers, which every ruleset accepts as facts."""

_PLAIN = frozenset({type(None), bool, int, str})
_TOO_DEEP = f"it is nested too deeply; the limit is {limits.NESTING} levels"


class Facts(dict[str, Any]):
    """The facts as a hook reads them: the user is asked for a missing one by name."""

    def __missing__(self, name: str) -> NoReturn:
        hint = Hint(f'Give it with facts={{"{name}": ...}}.', "missing-fact", name)
        raise FactError(f'the fact "{name}"', hint=hint)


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
            name = key if type(key) is str else _plain_text(key, value)
            copy[name] = item if type(item) in _PLAIN else _copy(item, depth - 1)
        return copy
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if isinstance(value, int):
        return int(value)
    return _plain_text(value, value)


def _plain_text(text: object, within: object) -> str:
    """A plain str for one of a subclass, such as a member of a StrEnum."""
    if isinstance(text, str):
        return str.__str__(text)
    raise ValueError(
        f"{quote(within)} would not survive JSON; "
        "use None, booleans, finite numbers, text, lists, and dicts with text keys"
    )
