"""Reading a file with a play in each row."""

import contextlib
from collections.abc import Iterable, Sequence
from typing import Any

from .._base.errors import InputError, quote, unknown
from . import _layout, _names
from ._documents import is_card_object, json_value
from ._lines import is_comment
from ._names import key
from ._rows import NOTHING, Row, RowFile, Source, other_columns, unquoted, without_comment

_CONTEXT = ("held", "history", "facts", "state")


class PlayFile(RowFile):
    """The rows of a file of plays."""

    def __init__(self, source: Source, wanted: Sequence[str]) -> None:
        self._wanted = wanted
        super().__init__(source)

    def _is_header(self, number: int, text: str) -> bool:
        return bool(_layout.named_header(self._source, number, text, self._wanted))

    def _read_plain(self, number: int, text: str) -> Iterable[Row]:
        if "#" in text:
            if is_comment(text.lstrip('"')):
                return ()
            text = without_comment(text)
        if "[" in text and text.lstrip().startswith("["):
            with contextlib.suppress(ValueError):
                return self._rows_in(number, json_value(text.rstrip(", ")))
        return (Row(number, unquoted(text)),)

    def _items_of(self, items: list[tuple[int, Any]]) -> list[tuple[int, Any]]:
        """`["KH", "KD"]` is one play, and `["KH KD", "AS"]` is two."""
        if items and all(self._is_one_card(item) for _, item in items):
            if items[0][0] != items[-1][0] and isinstance(items[0][1], str):
                self._source.note(
                    items[0][0], "each item is one card, so the array is read as one play"
                )
            return [(items[0][0], [item for _, item in items])]
        return items

    def _is_one_card(self, item: Any) -> bool:
        if isinstance(item, str):
            count = self._source.count(item)
            return len(item.replace(",", " ").split()) <= 1 if count is None else count <= 1
        return not isinstance(item, list | dict) or is_card_object(item)

    def _read_item(self, number: int, item: Any) -> Row:
        if not isinstance(item, dict) or is_card_object(item):
            return Row(number, self._cards_in(number, item))
        data, needed = dict(item), max(len(self._wanted), 1)
        names = {key(name): name for name in reversed(data)}
        found = [
            names[k] for k in map(key, self._wanted or ("play", "cards", "hand")) if k in names
        ]
        if len(found) < needed:
            missing = next(name for name in self._wanted or ["play"] if key(name) not in names)
            raise InputError("the row has " + unknown("key", missing, data))
        cards = [data.pop(name) for name in found[:needed]]
        play = self._cards_in(number, cards[0] if needed == 1 else cards)
        return Row(number, play, self._json_context(number, data, _CONTEXT), data)

    def _rows_in(self, number: int, value: Any) -> list[Row]:
        if isinstance(value, dict) and len(value) == 1 and not self._wanted:
            ((name, inner),) = value.items()
            if key(name) in ("plays", "hands") and isinstance(inner, list):
                value = inner
        return super()._rows_in(number, value) if value != [] else [Row(number, [])]

    def _find_table(self) -> None:
        header = _layout.find_header(self._source, self._wanted)
        if header is None:
            return
        self._skip_titles(header.line)
        names = list(header.names)
        while not names[-1]:
            names.pop()
        if header.guessed:
            columns = ", ".join(names[column] for column in header.cards[:20])
            self._source.note(header.line, f"reading one card from each of {columns}")
        self._header, self._keys = header, [key(name) for name in names]
        self._first, self._last, played = min(header.cards), max(header.cards), set(header.cards)
        held = [i for i, name in enumerate(self._keys) if _names.is_held(name) and i not in played]
        self._held = _names.in_order(self._keys, held)
        self._others = other_columns(names, {*played, *held})
        self.passed_through = list(self._others)
        may_spill = not self._wanted and (header.guessed or len(header.cards) == 1)
        after = self._keys[self._last + 1 : self._last + 2]
        self._may_spill = may_spill and bool(after) and not _names.is_aside(after[0])
        self._read = self._read_record if len(names) > 1 else self._read_lone_column

    def _read_lone_column(self, number: int, text: str) -> Iterable[Row]:
        is_header = key(text.strip('",; \t')) == self._keys[0]
        return () if is_header else self._read_plain(number, text)

    def _read_record(self, number: int, text: str) -> Iterable[Row]:
        cells = self._cells(number, text, self._header.delimiter, self._keys)
        if cells is None:
            return ()
        if len(cells) <= self._first:
            column = quote(self._header.names[self._first])
            raise InputError(f"the row ends before the column {column}")
        if len(cells) < len(self._keys):
            if self._first and len(self._header.cards) > 1:
                self._check_stray(cells, self._first - 1)
            cells += [""] * (len(self._keys) - len(cells))
        if self._may_spill and cells[self._last + 1] and self._is_card(cells[self._last]):
            self._check_stray(cells, self._last + 1)
        cards = [self._cards_of(number, cells[column]) for column in self._header.cards]
        if not any(cards):
            return self._skip_blank(number)
        context = NOTHING
        if self._held:
            context = {"held": [self._cards_of(number, cells[column]) for column in self._held]}
        others = {name: cells[column] for name, column in self._others.items()}
        return (Row(number, cards, context, others),)

    def _cards_of(self, number: int, cell: str) -> str:
        if "{" in cell:
            cards = self._cards_in(number, json_value(cell))
            return ", ".join(map(str, cards)) if isinstance(cards, list) else str(cards)
        return unquoted(cell)

    def _is_card(self, cell: str) -> bool:
        return cell.count(" ") < 3 and self._source.count(cell) == 1

    def _check_stray(self, cells: list[str], column: int) -> None:
        """Refuse a row in which a card of the play seems to have slipped into another column."""
        if not _names.is_aside(self._keys[column]) and self._is_card(cells[column]):
            raise InputError(
                f"{quote(cells[column])} in the column {quote(self._header.names[column])} may "
                "be part of the play. Quote the play, or name its columns with --column."
            )
