"""Reading a request's body, and saying which of its fields is at fault."""

import contextlib
import json
from collections.abc import Iterator
from typing import Any

from cardscore import CardscoreError, FactError, InputError, PluginError
from cardscore.rounds import ROUND_FACTS

from . import _limits
from ._hints import worded

Body = dict[str, Any]


class Refusal(Exception):
    """An answer with a status of 400 or more."""

    def __init__(self, message: str, field: str | None = None, status: int = 400) -> None:
        super().__init__(message)
        self.field, self.status = field, status
        self.words = message
        """The same, for someone who sees only the page."""
        self.more: Body = {}
        """Further fields of the answer."""

    @classmethod
    def of(cls, error: CardscoreError, field: str | None = None) -> "Refusal":
        if isinstance(error, PluginError):
            refusal = cls(str(error), "config", 422)
        else:
            is_about_facts = isinstance(error, FactError) or error.place[:1] == ("facts",)
            refusal = cls(str(error), "facts" if is_about_facts else field)
        refusal.words = worded(error)
        return refusal

    def to_dict(self) -> dict[str, Any]:
        return {"error": str(self), "field": self.field, "words": self.words} | self.more


@contextlib.contextmanager
def blaming(field: str | None) -> Iterator[None]:
    try:
        yield
    except CardscoreError as error:
        raise Refusal.of(error, field) from error


def saved_in(body: Body) -> Body:
    return json_object(required(body, "saved", str), "the saved game", _limits.SAVED_DIGITS)


def json_object(text: str | bytes, what: str, most_digits: int = _limits.DIGITS) -> Body:
    def whole_number(digits: str) -> int:
        if len(digits) > most_digits:
            raise ValueError(f"a number has at most {most_digits:,} digits")
        return int(digits)

    try:
        data = json.loads(text, parse_int=whole_number, parse_constant=_no_constant)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{what} is not JSON that can be read: {error}") from None
    if not isinstance(data, dict):
        raise Refusal(f"{what} must be a JSON object")
    return data


def given(body: Body, *names: str) -> Body:
    """Whichever of these fields the request has, as keyword arguments."""
    return {name: body[name] for name in names if body.get(name) is not None}


def context_of(body: Body) -> Body:
    return given(body, "history", "facts", "state", "luck", "seed")


def without_round_facts(facts: Body) -> Body:
    """A round counts these itself, though a single play may be given them."""
    return {name: value for name, value in facts.items() if name not in ROUND_FACTS}


def required(body: Body, name: str, kind: type | tuple[type, ...] = object) -> Any:
    with blaming(name):
        if body.get(name) is None:
            raise InputError(f'the request needs "{name}"')
        if not isinstance(body[name], kind):
            raise InputError(f'"{name}" can\'t be a {type(body[name]).__name__}')
    return body[name]


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is no number")
