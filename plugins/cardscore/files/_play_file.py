"""Reading a file with a play in each row."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from cardscore_core import InputError
from cardscore_core.words import quote

from .._base.json import json_value
from .._base.store import AnyPath
from .._base.text import Note
from .._engine.engine import Engine
from . import _layout, _names
from ._documents import NumberedItem, is_card_object
from ._lines import unquoted
from ._names import key
from ._rows import Row, RowFile, required_key
from ._source import open_source


@contextlib.contextmanager
def open_plays(
    file: AnyPath | BinaryIO,
    engine: Engine,
    *,
    columns: Sequence[str] = (),
    note: Note | None = None,
    encoding: str | None = None,
) -> Iterator["PlayFile"]:
    """A file with a play in each row. Its layout is worked out from its first lines.

    `columns` names the columns or keys of the play. `note` is told what was assumed or skipped;
    by default that is a warning. `encoding` is for a file that is not Unicode or Windows-1252.
    """
    with open_source(file, engine, note, encoding) as source:
        yield PlayFile(source, columns)


class PlayFile(RowFile):
    """The rows of a file of plays."""

    def _is_header(self, number: int, text: str) -> bool:
        return bool(_layout.named_header(self._source, number, text, self._wanted))

    def _is_one_row(self, array: list[NumberedItem]) -> bool:
        """`["KH", "KD"]` is one play, and `["KH KD", "AS"]` is two."""
        if not all(self._is_one_card(item) for _, item in array):
            return False
        (first_line, first_item), (last_line, _) = array[0], array[-1]
        if first_line != last_line and isinstance(first_item, str):
            self._source.note(first_line, "each item is one card, so the array is read as one play")
        return True

    def _is_one_card(self, item: Any) -> bool:
        if isinstance(item, str):
            count = self._source.count_cards(item)
            return len(item.replace(",", " ").split()) <= 1 if count is None else count <= 1
        return not isinstance(item, list | dict) or is_card_object(item)

    def _read_item(self, number: int, item: Any) -> Row:
        if not isinstance(item, dict) or is_card_object(item):
            return Row(number, self._cards_in(number, item))
        data = dict(item)
        cards = [data.pop(required_key(data, name)) for name in self._wanted]
        if not cards:
            cards = [data.pop(required_key(data, "play", "cards", "hand"))]
        play = self._cards_in(number, cards[0] if len(cards) == 1 else cards)
        return Row(number, play, self._take_context(number, data, "held"), data)

    def _rows_in(self, number: int, value: Any) -> list[Row]:
        if isinstance(value, dict) and len(value) == 1 and not self._wanted:
            ((name, inner),) = value.items()
            if key(name) in ("plays", "hands") and isinstance(inner, list):
                value = inner
        return super()._rows_in(number, value)

    def _find_table(self) -> None:
        header = _layout.find_header(self._source, self._wanted)
        if header is None:
            return
        self._played, is_guess = _layout.play_columns(self._source, header, self._wanted)
        self._first, self._last = min(self._played), max(self._played)
        held = [i for i in header.columns(_names.is_held) if i not in self._played]
        self._held = _names.in_order(header.keys, held)
        # An unquoted `KH,KD` spills over into the next column.
        may_spill = not self._wanted and (is_guess or len(self._played) == 1)
        self._may_spill = may_spill and self._last + 1 < len(header.keys)
        self._start_table(header, [*self._played, *held])
        if is_guess:
            names = ", ".join(header.names[column] for column in self._played[:20])
            self._source.note(header.line, f"reading one card from each of {names}")
        if len(header.keys) == 1:
            self._read_line = self._read_lone_column

    def _read_lone_column(self, number: int, text: str) -> Iterable[Row]:
        if text.count('"') % 2:
            text = self._source.lines.finish_record(number, text, self._header.delimiter)
        is_header = key(text.strip('",; \t')) == self._header.keys[0]
        return () if is_header else self._read_plain(number, text)

    def _read_cells(self, number: int, cells: list[str]) -> Row | None:
        if self._may_spill and cells[self._last + 1] and self._is_card(cells[self._last]):
            self._check_no_stray_card(cells, self._last + 1)
        cards = [self._cards_of(number, cells[column]) for column in self._played]
        if not any(cards):
            return None
        context = {}
        if self._held:
            context["held"] = [self._cards_of(number, cells[column]) for column in self._held]
        return Row(number, cards, context, self._others_in(cells))

    def _cards_of(self, number: int, cell: str) -> str:
        if "{" in cell:
            cards = self._cards_in(number, json_value(cell))
            return ", ".join(map(str, cards)) if isinstance(cards, list) else str(cards)
        return unquoted(cell)

    def _is_card(self, cell: str) -> bool:
        return cell.count(" ") < 3 and self._source.count_cards(cell) == 1

    def _check_short_row(self, cells: list[str]) -> None:
        if len(cells) <= self._first:
            column = quote(self._header.names[self._first])
            raise InputError(f"the row ends before the column {column}")
        if self._first and len(self._played) > 1:
            self._check_no_stray_card(cells, self._first - 1)

    def _check_no_stray_card(self, cells: list[str], column: int) -> None:
        """Refuse a row in which a card of the play seems to have slipped into another column."""
        if self._is_card(cells[column]) and not _names.is_unplayed(self._header.keys[column]):
            raise InputError(
                f"{quote(cells[column])} in the column {quote(self._header.names[column])} may "
                "be part of the play. Quote the play, or give --column NAME for each card."
            )
