"""A session as JSON data. docs/sessions.md describes the format; every version stays readable."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from cardscore_core import InputError, SessionError
from cardscore_core.model import json_copy
from cardscore_core.numbers import digits
from cardscore_core.words import quote

from .._base.json import from_digits
from .._base.store import check_format
from .._moves.checks import checked_history

FORMAT, VERSION = "cardscore-session", 1
_LARGEST_NUMBER = 10**4000  # Python's JSON refuses ints of over 4,300 digits.


class Saved(NamedTuple):
    history: dict[str, int]
    total: int
    state: dict[str, Any]
    extra: dict[str, Any]
    """Keys that someone else added, which are written back as they came."""


def encode(saved: Saved) -> dict[str, Any]:
    total = saved.total if abs(saved.total) < _LARGEST_NUMBER else digits(saved.total)
    own = {"total": total, "history": saved.history, "state": saved.state}
    data: dict[str, Any] = json_copy({"format": FORMAT, "version": VERSION, **own, **saved.extra})
    return data


def decode(data: Mapping[str, Any]) -> Saved:
    check_format(data, "session", VERSION)
    try:
        extra = json_copy(data)
        del extra["format"], extra["version"]
        total, history, state = extra.pop("total"), extra.pop("history"), extra.pop("state")
        if isinstance(total, str) and re.fullmatch(r"-?[0-9]{4000,}", total):
            total = from_digits(total)
        if type(total) is not int:
            raise InputError(f"total must be a whole number, not {quote(total)}")
        if not (isinstance(history, dict) and isinstance(state, dict)):
            raise InputError("history and state must be objects")
        return Saved(checked_history(frozenset(), history), total, state, extra)
    except KeyError as error:
        raise SessionError(f"the session is corrupt: it lacks {quote(error.args[0])}") from None
    except ValueError as error:
        raise SessionError(f"the session is corrupt: {error}") from None
