"""Reading files of plays: plain text, CSV or TSV, and JSON Lines. No row is lost in silence."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .._base.errors import CardError, InputError, quote, unknown
from .._base.json import json_object
from .._base.text import Line
from .._model.notation import Notation
from . import _layout
from ._layout import key
from ._lines import Lines, is_blank, is_comment

_REST = "other"
"""The CSV column for the keys of a JSON row that the first row didn't have."""
_CONTEXT = ("held", "history", "facts", "state")
_QUOTES = re.compile("[\"'\u2018\u2019\u201c\u201d]")
_TRAILING_COMMENT = re.compile(r"\s#.*")
_NOTHING: Mapping[str, Any] = {}


class Row(NamedTuple):
    line: int
    cards: Any
    """What `Engine.score` reads, or an InputError that says why the row has no play."""
    context: Mapping[str, Any] = _NOTHING
    others: Mapping[str, Any] = _NOTHING

    def in_columns(self, columns: Sequence[str]) -> list[Any]:
        values = [self.others.get(name, "") for name in columns]
        if rest := {name: value for name, value in self.others.items() if name not in columns}:
            values[-1] = json.dumps({columns[-1]: values[-1]} | rest if values[-1] else rest)
        return values


class PlayFile:
    def __init__(
        self,
        lines: Iterable[Line],
        name: str,
        notation: Notation,
        wanted: Sequence[str],
        note: Callable[[str], None],
    ) -> None:
        self._lines, self._notation, self._wanted = Lines(lines), notation, wanted
        self._name, self._warn = name, note
        self._read: Callable[[int, str], Row | None] = self._read_plain
        self.passed_through: list[str] = []
        """The names of the columns that don't hold the play."""
        try:
            self.is_json = _layout.is_json(self._lines, wanted, self._count)
            header = None if self.is_json else _layout.find_header(self._lines, wanted, self._count)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if header:
            self._start_table(header)
        elif self.is_json:
            self._start_json()

    def __iter__(self) -> Iterator[Row]:
        for number, text in self._lines:
            if isinstance(text, InputError):
                yield Row(number, text)
            elif not is_blank(text):
                try:
                    row = self._read(number, text)
                except ValueError as error:
                    row = Row(number, InputError(str(error)))
                if row:
                    yield row

    def _note(self, line: int, text: str) -> None:
        self._warn(f"{self._name}:{line}: note: {text}")

    def _count(self, text: str) -> int | None:
        try:
            return len(self._notation.parse(_unquoted(_TRAILING_COMMENT.sub("", text))))
        except CardError:
            return None

    def _read_plain(self, number: int, text: str) -> Row | None:
        if "#" in text:
            if is_comment(text.lstrip('"')):
                return None
            text = _TRAILING_COMMENT.sub("", text)
        return Row(number, _unquoted(text))

    def _start_json(self) -> None:
        self._read = self._read_json
        for number, text in self._lines.peek(100):
            try:
                row = self._read_json(number, text)
            except ValueError:
                continue
            if row:
                self.passed_through = [name for name in row.others if name != _REST]
                if "config" in row.others:
                    self._note(number, "a row's config is not used; `cardscore check` runs cases")
                break
        self.passed_through.append(_REST)

    def _read_json(self, number: int, text: str) -> Row | None:
        if is_comment(text):
            return None
        data = json_object(text.strip())
        names = {key(name): name for name in reversed(data)}
        found = [
            names[k] for k in map(key, self._wanted or ("play", "cards", "hand")) if k in names
        ]
        if len(found) < max(len(self._wanted), 1):
            missing = next(name for name in self._wanted or ["play"] if key(name) not in names)
            raise InputError("the row has " + unknown("key", missing, data))
        cards = [data.pop(name) for name in found[: max(len(self._wanted), 1)]]
        context = {name: data.pop(names[name]) for name in _CONTEXT if names.get(name) in data}
        given = {name: value for name, value in context.items() if value not in (None, "", {}, [])}
        return Row(number, cards[0] if len(cards) == 1 else cards, given, data)

    def _start_table(self, header: _layout.Header) -> None:
        for number, text in self._lines.peek(header.line):
            if number >= header.line:
                break
            if not (is_comment(text) or text.lower().startswith("sep=")):
                self._note(number, f"skipped {quote(text)} as a title above the header")
        self._lines.skip_through(header.line)
        names = list(header.names)
        while not names[-1]:
            names.pop()
        if header.guessed:
            columns = ", ".join(names[column] for column in header.cards)
            self._note(header.line, f"reading one card from each of {columns}")
        self._header, self._keys = header, [key(name) for name in names]
        self._first, self._last = min(header.cards), max(header.cards)
        self._held = self._keys.index("held") if "held" in self._keys else None
        self._held = None if self._held in header.cards else self._held
        self._others: dict[str, int] = {}
        for column, name in enumerate(names):
            if column not in (*header.cards, self._held):
                free = name and name not in self._others
                self._others[name if free else f"{name or 'column'}_{column + 1}"] = column
        self.passed_through = list(self._others)
        self._read = self._read_record if len(names) > 1 else self._read_lone_column

    def _read_lone_column(self, number: int, text: str) -> Row | None:
        is_header = key(text.strip('",; \t')) == self._keys[0]
        return None if is_header else self._read_plain(number, text)

    def _read_record(self, number: int, text: str) -> Row | None:
        if is_comment(text):
            return self._read_comment(number, text)
        cells, width = self._lines.record(text, self._header.delimiter), len(self._keys)
        if key(cells[0]) == self._keys[0] and list(map(key, cells[:width])) == self._keys:
            return None  # The header again, where two files were joined.
        if any(cells[width:]):
            raise InputError(
                f"the row has {len(cells)} cells, but the header has {width}. "
                f"Put quotes around a cell that contains {quote(self._header.delimiter)}."
            )
        if len(cells) <= self._first:
            column = quote(self._header.names[self._first])
            raise InputError(f"the row ends before the column {column}")
        self._check_strays(cells)
        cells += [""] * (width - len(cells))
        cards = [_unquoted(cells[column]) for column in self._header.cards]
        held = "" if self._held is None else _unquoted(cells[self._held])
        others = {name: cells[column] for name, column in self._others.items()}
        return Row(number, cards, {"held": held} if held else _NOTHING, others)

    def _read_comment(self, number: int, text: str) -> Row | None:
        """An id such as `#12` starts like a comment. Only a row that is unlike one is scored."""
        cells = text.split(self._header.delimiter)
        if not text.lstrip()[1:2].isspace() and any(map(self._count, cells[1:])):
            raise InputError(
                "this may be a comment or a row. Put a space after the # of a comment, "
                "or quotes around a cell that starts with #."
            )
        return None

    def _check_strays(self, cells: list[str]) -> None:
        """Refuse a row in which a card of the play seems to have slipped into another column."""
        columns = self._header.cards
        suspects = []
        if len(cells) < len(self._keys) and self._first and len(columns) > 1:
            suspects.append(self._first - 1)
        after = self._last + 1
        may_spill = not self._wanted and (self._header.guessed or len(columns) == 1)
        if may_spill and after < len(cells) and self._count(cells[after - 1]) == 1:
            suspects.append(after)
        for column in suspects:
            if column != self._held and self._count(cells[column]) == 1:
                raise InputError(
                    f"{quote(cells[column])} in the column {quote(self._header.names[column])} may "
                    "be part of the play. Quote the play, or name its columns with --column."
                )


def _unquoted(text: str) -> str:
    """Quotes separate cards as commas do, so `"KH","KD"` and `['KH', 'KD']` both read."""
    return _QUOTES.sub(",", text).strip(", \t") if _QUOTES.search(text) else text
