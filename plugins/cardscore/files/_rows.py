"""A row of a file, and what every kind of file does to read one. No row is lost in silence."""

import contextlib
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardscore_core import InputError
from cardscore_core.words import plural, quote

from .._base.json import json_text, json_value
from .._base.text import NumberedLine, UnreadableError
from . import _documents
from ._documents import NumberedItem
from ._layout import LINES_TO_SEARCH, Header
from ._lines import DELIMITERS, is_blank, is_comment, split, unquoted, without_comment
from ._names import find_key, key
from ._source import Source

_LATER_KEYS = "other"
"""The CSV column for the keys of a JSON row that the first row didn't have."""
_JSON_ROW = re.compile(r'\s*+\{\s*+"[^"]++"\s*+:.*\}\s*')
_MOST_STRAY_LINES = 5


class Row(NamedTuple):
    line: int
    cards: Any
    """What `Engine.score` reads; in a file of showdowns, that for each player by name."""
    context: Mapping[str, Any] = {}
    """The row's own `held`, `history`, `facts`, `state` and `board`."""
    others: Mapping[str, Any] = {}
    """Its other columns."""
    error: InputError | None = None
    """Why the row could not be read, if it couldn't."""

    def arguments(self, defaults: Mapping[str, Any]) -> Mapping[str, Any]:
        """These defaults, overridden by the row's own context. Facts are overridden one by one."""
        if not self.context:
            return defaults
        arguments, facts = {**defaults, **self.context}, self.context.get("facts")
        if isinstance(facts, Mapping) and defaults.get("facts"):
            arguments["facts"] = {**defaults["facts"], **facts}
        return arguments

    def in_columns(self, columns: Sequence[str]) -> list[Any]:
        """The other columns' values, in the order of a file's `passed_through`."""
        values = [self.others.get(name, "") for name in columns]
        if columns and columns[-1] == _LATER_KEYS and (later := self.others.keys() - columns):
            rest = {name: value for name, value in self.others.items() if name in later}
            if values[-1]:  # The row has a key of that very name.
                rest = {_LATER_KEYS: values[-1]} | rest
            values[-1] = json_text(rest, ensure_ascii=False)
        return values


class RowFile(ABC):
    """Iterating over it gives each `Row` once, good or bad."""

    def __init__(self, source: Source, wanted: Sequence[str]) -> None:
        self._source, self.name = source, source.name
        self._wanted = [wanted] if isinstance(wanted, str) else wanted
        self._read_line: Callable[[int, str], Iterable[Row]] = self._read_plain
        self._document: Iterator[NumberedItem] = iter(())
        self._blank_rows, self._first_blank = 0, 0
        self._cards_in = _documents.CardsInJson(source.note)
        self.passed_through: list[str] = []
        """The names of the columns that don't hold the cards."""
        self.is_json = self._is_table = False
        try:
            self._find_layout()
        except UnreadableError:
            raise
        except InputError as error:
            raise InputError(f"{source.name}: {error}") from None

    def __iter__(self) -> Iterator[Row]:
        for number, item in self._document:
            yield self._row_or_error(number, item)
        for number, text in self._source.lines:
            if isinstance(text, InputError):
                yield Row(number, None, error=text)
            # In a table, a lone quote opens a cell that starts with a line break.
            elif not is_blank(text) or (self._is_table and text.count('"') % 2):
                try:
                    rows = self._read_line(number, text)
                except UnreadableError:
                    raise
                except ValueError as error:
                    rows = [Row(number, None, error=InputError(str(error)))]
                yield from rows
        if blank := self._blank_rows:
            self._blank_rows = 0
            self._source.note(self._first_blank, f"skipped {plural(blank, 'row')} without cards")

    @abstractmethod
    def _find_table(self) -> None:
        """Call `_start_table` if the file has a header."""

    @abstractmethod
    def _read_cells(self, number: int, cells: list[str]) -> Row | None:
        """A table's row, or None if it has no cards."""

    @abstractmethod
    def _read_item(self, number: int, item: Any) -> Row:
        """The row in a JSON value, or in the text of a plain line."""

    @abstractmethod
    def _is_one_row(self, array: list[NumberedItem]) -> bool:
        """Whether a JSON array is itself a row, rather than a list of rows."""

    def _is_header(self, number: int, text: str) -> bool:
        return False

    def _find_layout(self) -> None:
        items = _documents.whole_document(self._source.lines)
        if items is not None:
            items = self._as_rows(items)
            self._document = iter(items)
            self._start_json(items[:100])
        elif self._has_json_lines():
            self._read_line = self._read_json
            self._start_json(_documents.first_objects(self._source.lines))
        else:
            self._find_table()

    def _read_plain(self, number: int, text: str) -> Iterable[Row]:
        if "#" in text and is_comment(text.lstrip('"')):
            return ()
        if "[" in text and text.lstrip().startswith("["):
            for array in (text, without_comment(text)):
                with contextlib.suppress(ValueError):
                    return self._rows_in(number, json_value(array.rstrip(", ")))
        return (self._read_item(number, unquoted(without_comment(text))),)

    def _has_json_lines(self) -> bool:
        """Whether JSON Lines come before any play or header. Stray lines don't decide."""
        strays = 0
        for number, text in self._source.lines.peek(LINES_TO_SEARCH):
            if is_comment(text):
                continue
            if _JSON_ROW.fullmatch(text) if strays else text.lstrip().startswith("{"):
                return True
            strays += 1
            is_other_layout = self._source.count_cards(text) or self._is_header(number, text)
            if is_other_layout or strays > _MOST_STRAY_LINES:
                break
        return False

    def _start_json(self, items: Iterable[NumberedItem]) -> None:
        """The first good row's other keys become the columns that pass through."""
        self.is_json = True
        for number, item in items:
            row = self._row_or_error(number, item)
            if not row.error:
                self.passed_through = [name for name in row.others if name != _LATER_KEYS]
                if "config" in row.others:
                    self._source.note(
                        number, "a row's config is not used; `cardscore check` runs cases"
                    )
                break
        self.passed_through.append(_LATER_KEYS)

    def _read_json(self, number: int, text: str) -> Iterable[Row]:
        return () if is_comment(text) else self._rows_in(number, json_value(text.strip()))

    def _rows_in(self, number: int, value: Any) -> list[Row]:
        if not (isinstance(value, list) and value):
            return [self._row_or_error(number, value)]
        return [self._row_or_error(*row) for row in self._as_rows([(number, v) for v in value])]

    def _as_rows(self, array: list[NumberedItem]) -> list[NumberedItem]:
        if array and self._is_one_row(array):
            return [(array[0][0], [item for _, item in array])]
        return array

    def _row_or_error(self, number: int, item: Any) -> Row:
        try:
            return self._read_item(number, item)
        except ValueError as error:
            return Row(number, None, error=InputError(str(error)))

    def _take_context(self, number: int, data: dict[str, Any], *of_cards: str) -> dict[str, Any]:
        """Take a JSON row's own context out of it. A null leaves the default as it is."""
        context, keys = {}, {key(name): name for name in reversed(data)}
        for name in (*of_cards, "history", "facts", "state"):
            value = data.pop(keys[name]) if name in keys else None
            if value is None:
                continue
            if name in of_cards:
                context[name] = self._cards_in(number, value)
            else:
                context[name] = {} if value in ("", []) else value
        return context

    def _start_table(self, header: Header, used: Iterable[int]) -> None:
        """Read the rest as a table. The columns that are not `used` pass through."""
        self._skip_through_header(header.line)
        self._header, self._is_table, self._read_line = header, True, self._read_record
        self._other_columns: dict[str, int] = {}
        for column in sorted(set(range(len(header.names))).difference(used)):
            name = header.names[column]
            if not name or name in self._other_columns:
                name = f"{name or 'column'}_{column + 1}"
            self._other_columns[name] = column
        self.passed_through = list(self._other_columns)

    def _skip_through_header(self, header_line: int) -> None:
        """Pass over the titles above the header. What may be a mistyped play becomes a bad row."""
        source, bad_rows = self._source, list[NumberedLine]()
        for number, text in source.lines.peek(header_line, delimiters=DELIMITERS):
            if number >= header_line:
                break
            if is_comment(text) or text.lower().startswith("sep="):
                continue
            words = re.findall(r"[^\s,;|]+", text[:1000])
            if 2 * len([word for word in words if source.count_cards(word)]) >= max(len(words), 1):
                bad_rows.append((number, InputError(f"{quote(text)} stands above the header")))
            else:
                source.note(number, f"skipped {quote(text)} as a title above the header")
        source.lines.skip_through(header_line + text.count("\n"))
        source.lines.put_back(bad_rows)

    def _read_record(self, number: int, text: str) -> Iterable[Row]:
        delimiter, keys = self._header.delimiter, self._header.keys
        if "#" in text and is_comment(text):
            self._check_comment(number, text.split(delimiter))
            return ()
        try:
            cells = split(text, delimiter)
        except InputError:
            cells = split(self._source.lines.finish_record(number, text, delimiter), delimiter)
        width = len(keys)
        if key(cells[0]) == keys[0] and list(map(key, cells[:width])) == keys:
            return ()  # The header again: two files were joined.
        if len(cells) > width and any(cells[width:]):
            raise InputError(
                f"the row has {len(cells)} cells, but the header has {width}. "
                f"Put quotes around a cell that contains {quote(delimiter)}."
            )
        if len(cells) < width:
            self._check_short_row(cells)
            cells += [""] * (width - len(cells))
        if row := self._read_cells(number, cells):
            return (row,)
        self._first_blank = self._first_blank or number
        self._blank_rows += 1
        return ()

    def _check_short_row(self, cells: list[str]) -> None:  # noqa: B027 - Most kinds allow any.
        """Refuse a row with fewer cells than the header, if it may have lost cards."""

    def _others_in(self, cells: list[str]) -> dict[str, str]:
        return {name: cells[column] for name, column in self._other_columns.items()}

    def _check_comment(self, number: int, cells: list[str]) -> None:
        """An id such as `#12`, or a note such as `# 1 seed`, starts like a comment."""
        if not any(self._source.count_cards(cell.strip()) for cell in cells[1:]):
            return
        if not re.fullmatch(r"\s*#\s+\d*\s*", cells[0]):
            raise InputError(
                "this may be a comment or a row. Put quotes around a cell that starts with #, "
                "or take the cards out of a comment."
            )
        self._source.note(number, "skipped a row that is commented out")


def required_key(data: Mapping[str, Any], *names: str) -> str:
    """The first of these keys that a JSON row has, as the row spells it."""
    found = find_key(data, *names)
    if found is None:
        raise InputError.unknown("key", names[0], data)
    return found
