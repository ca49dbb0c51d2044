"""A row of a file, and what every kind of file does to read one. No row is lost in silence."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .._base.errors import CardError, InputError, plural, quote
from .._base.json import json_text
from .._model.notation import Notation
from . import _documents
from ._lines import Lines, is_blank, is_comment
from ._names import key

REST = "other"
"""The CSV column for the keys of a JSON row that the first row didn't have."""
NOTHING: Mapping[str, Any] = {}

_QUOTES = re.compile("[\"'\u2018\u2019\u201c\u201d]")
_TRAILING_COMMENT = re.compile(r"\s#.*")
_JSON_ROW = re.compile(r'\s*+\{\s*+"[^"]++"\s*+:.*\}\s*')
_STRAYS = 5


class Row(NamedTuple):
    line: int
    cards: Any
    """What `Engine.score` reads; in a file of showdowns, that for each player by name."""
    context: Mapping[str, Any] = NOTHING
    """The row's own `held`, `history`, `facts`, `state` and `board`."""
    others: Mapping[str, Any] = NOTHING
    """Its other columns."""
    error: InputError | None = None
    """Why the row could not be read, if it couldn't."""

    def arguments(self, defaults: Mapping[str, Any]) -> Mapping[str, Any]:
        """The row's own context over these defaults. Its facts go over theirs one by one."""
        if not self.context:
            return defaults
        arguments, facts = {**defaults, **self.context}, self.context.get("facts")
        if isinstance(facts, Mapping) and defaults.get("facts"):
            arguments["facts"] = {**defaults["facts"], **facts}
        return arguments

    def in_columns(self, columns: Sequence[str]) -> list[Any]:
        """The other columns' values, in the order of a file's `passed_through`."""
        others = self.others
        values = [others.get(name, "") for name in columns]
        if columns and columns[-1] == REST and (later := others.keys() - columns):
            rest = {name: value for name, value in others.items() if name in later}
            values[-1] = json_text(
                {REST: values[-1]} | rest if values[-1] else rest, ensure_ascii=False
            )
        return values


@dataclass(frozen=True)
class Source:
    lines: Lines
    name: str
    notation: Notation
    tell: Callable[[str], object]

    def note(self, line: int, text: str) -> None:
        self.tell(f"{self.name}:{line}: note: {text}")

    def count(self, text: str) -> int | None:
        """How many cards some text holds; None if it is not cards."""
        try:
            return len(self.notation.parse(unquoted(without_comment(text))))
        except CardError:
            return None


class RowFile:
    """Iterating over it gives each `Row` once, good or bad."""

    def __init__(self, source: Source) -> None:
        self._source, self.name = source, source.name
        self._read: Callable[[int, str], Iterable[Row]] = self._read_plain
        self._document: list[tuple[int, Any]] = []
        self._blank_rows, self._first_blank = 0, 0
        self._cards_in = _documents.CardsInJson(source.note)
        self.passed_through: list[str] = []
        """The names of the columns that don't hold the cards."""
        self.is_json = False
        try:
            self._find_layout()
        except InputError as error:
            raise InputError(f"{source.name}: {error}") from None

    def __iter__(self) -> Iterator[Row]:
        for number, item in self._document:
            yield self._guarded_item(number, item)
        self._document = []
        for number, text in self._source.lines:
            if isinstance(text, InputError):
                yield Row(number, None, error=text)
            elif not is_blank(text):
                try:
                    rows = self._read(number, text)
                except ValueError as error:
                    rows = [Row(number, None, error=InputError(str(error)))]
                yield from rows
        if blank := self._blank_rows:
            self._blank_rows = 0
            self._source.note(self._first_blank, f"skipped {plural(blank, 'row')} without cards")

    def _find_layout(self) -> None:
        items = _documents.whole_document(self._source.lines)
        if items is not None:
            self.is_json, self._document = True, self._items_of(items)
            self._start_json(self._document[:100])
        elif self._has_json_lines():
            self.is_json, self._read = True, self._read_json
            self._start_json(_documents.first_objects(self._source.lines))
        else:
            self._find_table()

    def _has_json_lines(self) -> bool:
        """Whether JSON Lines come before any play or header. Stray lines don't decide."""
        strays = 0
        for number, text in self._source.lines.peek(200):
            if is_comment(text):
                continue
            if _JSON_ROW.fullmatch(text) if strays else text.lstrip().startswith("{"):
                return True
            strays += 1
            if strays > _STRAYS or self._source.count(text) or self._is_header(number, text):
                break
        return False

    def _start_json(self, items: Iterable[tuple[int, Any]]) -> None:
        for number, item in items:
            row = self._guarded_item(number, item)
            if not row.error:
                self.passed_through = [name for name in row.others if name != REST]
                if "config" in row.others:
                    self._source.note(
                        number, "a row's config is not used; `cardscore check` runs cases"
                    )
                break
        self.passed_through.append(REST)

    def _read_json(self, number: int, text: str) -> Iterable[Row]:
        if is_comment(text):
            return ()
        return self._rows_in(number, _documents.json_value(text.strip()))

    def _rows_in(self, number: int, value: Any) -> list[Row]:
        if not isinstance(value, list):
            return [self._read_item(number, value)]
        return [self._guarded_item(*item) for item in self._items_of([(number, v) for v in value])]

    def _guarded_item(self, number: int, item: Any) -> Row:
        try:
            return self._read_item(number, item)
        except ValueError as error:
            return Row(number, None, error=InputError(str(error)))

    def _json_context(
        self, number: int, data: dict[str, Any], names: Sequence[str]
    ) -> dict[str, Any]:
        """Take a JSON row's own context out of it. A null leaves the default as it is."""
        found = {key(name): name for name in reversed(data)}
        context = {name: data.pop(found[name]) for name in names if name in found}
        for name in context.keys() & {"held", "board"}:
            context[name] = self._cards_in(number, context[name])
        for name in context.keys() & {"history", "facts", "state"}:
            context[name] = {} if context[name] in ("", []) else context[name]
        return {name: value for name, value in context.items() if value is not None}

    def _skip_blank(self, number: int) -> tuple[()]:
        self._first_blank = self._first_blank or number
        self._blank_rows += 1
        return ()

    def _skip_titles(self, header_line: int) -> None:
        """Pass over what stands above the header, but not what may be a mistyped play."""
        source, bad = self._source, list[Any]()
        for number, text in source.lines.peek(header_line):
            if number >= header_line:
                break
            if is_comment(text) or text.lower().startswith("sep="):
                continue
            words = re.findall(r"[^\s,;|]+", text[:1000])
            if 2 * len([word for word in words if source.count(word)]) >= max(len(words), 1):
                bad.append((number, InputError(f"{quote(text)} stands above the header")))
            else:
                source.note(number, f"skipped {quote(text)} as a title above the header")
        source.lines.skip_through(header_line)
        source.lines.put_back(bad)

    def _cells(self, number: int, text: str, delimiter: str, keys: list[str]) -> list[str] | None:
        """A record's cells, no more than the header has; None for a comment or the header again."""
        if "#" in text and is_comment(text):
            self._check_comment(number, text.split(delimiter))
            return None
        cells, width = self._source.lines.record(text, delimiter), len(keys)
        if (
            len(cells[0]) >= len(keys[0])
            and key(cells[0]) == keys[0]
            and list(map(key, cells[:width])) == keys
        ):
            return None  # Two files were joined.
        if len(cells) > width and any(cells[width:]):
            raise InputError(
                f"the row has {len(cells)} cells, but the header has {width}. "
                f"Put quotes around a cell that contains {quote(delimiter)}."
            )
        return cells

    def _check_comment(self, number: int, cells: list[str]) -> None:
        """An id such as `#12`, or a note such as `# 1 seed`, starts like a comment."""
        if not any(self._source.count(cell.strip()) for cell in cells[1:]):
            return
        if not re.fullmatch(r"\s*#\s+\d*\s*", cells[0]):
            raise InputError(
                "this may be a comment or a row. Put quotes around a cell that starts with #, "
                "or take the cards out of a comment."
            )
        self._source.note(number, "skipped a row that is commented out")

    def _items_of(self, items: list[tuple[int, Any]]) -> list[tuple[int, Any]]:
        """The rows that a JSON array holds: its items, or the array itself as one."""
        raise NotImplementedError

    def _read_item(self, number: int, item: Any) -> Row:
        raise NotImplementedError

    def _read_plain(self, number: int, text: str) -> Iterable[Row]:
        raise NotImplementedError

    def _is_header(self, number: int, text: str) -> bool:
        raise NotImplementedError

    def _find_table(self) -> None:
        raise NotImplementedError


def other_columns(names: Sequence[str], used: set[int]) -> dict[str, int]:
    """The columns that pass through, each under a name of its own."""
    others: dict[str, int] = {}
    for column, name in enumerate(names):
        if column not in used:
            is_free = name and name not in others
            others[name if is_free else f"{name or 'column'}_{column + 1}"] = column
    return others


def without_comment(text: str) -> str:
    return _TRAILING_COMMENT.sub("", text) if "#" in text else text


def unquoted(text: str) -> str:
    """Quotes separate cards as commas do, so `"KH","KD"` and `['KH', 'KD']` both read."""
    return _QUOTES.sub(",", text).strip(", \t") if _QUOTES.search(text) else text
