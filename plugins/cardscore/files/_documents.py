"""Plays in JSON: whole documents, and cards written as objects."""

import contextlib
import json
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from cardscore_core import InputError
from cardscore_core.words import quote

from .._base import limits
from .._base.json import json_value, starts_document
from .._base.text import NumberedLine
from ._lines import Lines, is_comment
from ._names import key

NumberedItem: TypeAlias = tuple[int, Any]

_OPENS_ARRAY = re.compile(r'\s*+\[\s*+([\[{"]|$)')
_GAP = re.compile(r"[\s,]*")
_KEYS_OF_ROWS = ("plays", "hands", "rows", "showdowns", "deals", "data")
_RANKS, _SUITS = ("rank", "value", "number"), ("suit", "colour", "color")


def whole_document(lines: Lines) -> list[NumberedItem] | None:
    """Each item with its line, if the file is one JSON document rather than a row on each line."""
    first, text = next((line for line in lines.peek(200) if not is_comment(line[1])), (0, ""))
    is_open = text.count("[") > text.count("]") or text.count("{") > text.count("}")
    is_surely_json = starts_document(text)
    if is_open and (is_surely_json or _OPENS_ARRAY.match(text)):
        lines.skip_through(first - 1)
        taken = list(_remaining(lines))
        text = "\n" * (first - 1) + "\n".join(str(line) for _, line in taken)
        try:
            return _items(text, json_value(text))
        except ValueError as error:
            if is_surely_json:
                raise InputError(str(error)) from None
        lines.put_back(taken)
    elif re.match(r'\s*+(\[\s*+\{|\{\s*+"\w+"\s*+:\s*+\[)', text):
        with contextlib.suppress(ValueError):
            value = json_value(text)
            items = _items("\n" * (first - 1) + text, value)
            if items != [(first, value)] and not any(is_card_object(item) for _, item in items):
                lines.skip_through(first)
                return items
    return None


def _remaining(lines: Lines) -> Iterator[NumberedLine]:
    length = 0
    for number, text in lines:
        if isinstance(text, InputError):
            raise InputError(f"line {number}: {text}")
        if (length := length + len(text) + 1) > limits.DOCUMENT:
            raise InputError(
                f"a JSON document has at most {limits.DOCUMENT:,} characters. Write JSON Lines."
            )
        yield number, text


def _items(text: str, value: Any) -> list[NumberedItem]:
    position = len(text) - len(text.lstrip())
    if isinstance(value, dict):
        name, inner = next(iter(value.items()), ("", None))
        holds_rows = len(value) == 1 and key(name) in _KEYS_OF_ROWS and isinstance(inner, list)
        may_be_json_line = key(name) in ("plays", "hands") and "\n" not in text.strip()
        if may_be_json_line or not holds_rows:
            return [(text.count("\n", 0, position) + 1, value)]
        value, position = inner, text.index("[", position)
    # The standard decoder tells where each item ends, and so on which line the next begins.
    decoder, items, line, counted = json.JSONDecoder(parse_int=str), [], 1, 0
    position += 1
    for item in value:
        gap = _GAP.match(text, position)
        position = gap.end() if gap else position
        line, counted = line + text.count("\n", counted, position), position
        items.append((line, item))
        position = decoder.raw_decode(text, position)[1]
    return items


def first_objects(lines: Lines) -> Iterator[NumberedItem]:
    for number, text in lines.peek(100):
        with contextlib.suppress(ValueError):
            if isinstance(value := json_value(text), dict):
                yield number, value


def is_card_object(value: Any) -> bool:
    names = set(map(key, value)) if isinstance(value, dict) else set()
    return not (names.isdisjoint(_RANKS) or names.isdisjoint(_SUITS))


class CardsInJson:
    """Turns each object with a rank and a suit into text."""

    def __init__(self, note: Callable[[int, str], None]) -> None:
        self._note = note
        self._ignored: set[str] = set()

    def __call__(self, line: int, cards: Any) -> Any:
        if isinstance(cards, list):
            return [self._text(line, card) if isinstance(card, dict) else card for card in cards]
        return self._text(line, cards) if isinstance(cards, dict) else cards

    def _text(self, line: int, card: dict[str, Any]) -> str:
        if not is_card_object(card):
            raise InputError(f'a card as an object has a "rank" and a "suit", unlike {quote(card)}')
        fields = {key(name): value for name, value in card.items()}
        rank = fields.pop(next(name for name in _RANKS if name in fields))
        suit = fields.pop(next(name for name in _SUITS if name in fields))
        tags = fields.pop("tags", None) or []
        tags = tags if isinstance(tags, list) else [tags]
        words = [str(rank) if type(rank) is int and abs(rank) < 10**9 else rank, suit, *tags]
        if not all(isinstance(word, str) and len(word.split()) == 1 for word in words):
            raise InputError(
                f"can't read {quote(card)} as a card. "
                'Write it like {"rank": "K", "suit": "hearts"}.'
            )
        for name in fields:
            if name not in self._ignored and len(self._ignored) < 20:
                self._ignored.add(name)
                self._note(line, f"a card's key {quote(name)} is not used")
        return f"{words[0]} of {':'.join(words[1:])}"
