"""A stream of numbered lines that can be read ahead, and split into the cells of a table."""

import csv
import functools
import re
from collections import deque
from collections.abc import Iterable, Iterator

from cardscore_core import InputError

from .._base import limits
from .._base.text import NumberedLine

DELIMITERS = ",;\t|"
_DIALECTS = {d: csv.reader([], delimiter=d, strict=True).dialect for d in DELIMITERS}
_MOST_LINES_AHEAD = 100_000
_BLANK = re.compile(r"""[\s,;|"\u200b\ufeff]*""")
_QUOTES = re.compile("[\"'\u2018\u2019\u201c\u201d]")
_SPACE_BY_QUOTE = re.compile(r'"(\s|(?<=\s"))')
_TRAILING_COMMENT = re.compile(r"\s#.*")


def is_blank(text: str) -> bool:
    """Whether a line is empty, or has only the delimiters of a spreadsheet's empty row."""
    return bool(_BLANK.fullmatch(text))


def is_comment(text: str) -> bool:
    return text.lstrip().startswith("#")


def without_comment(text: str) -> str:
    return _TRAILING_COMMENT.sub("", text) if "#" in text else text


def unquoted(text: str) -> str:
    """Quotes separate cards as commas do, so `"KH","KD"` and `['KH', 'KD']` both read."""
    return _QUOTES.sub(",", text).strip(", \t") if _QUOTES.search(text) else text


def split(text: str, delimiter: str) -> list[str]:
    """The cells of one record."""
    # The csv module refuses the spaces that people leave around a quoted cell.
    if '"' in text and _SPACE_BY_QUOTE.search(text):
        text = _padded_cell(delimiter).sub(lambda found: found[1], text)
    if len(text) > csv.field_size_limit():  # It holds for the whole process, so it is raised late.
        csv.field_size_limit(len(text))
    try:
        return list(map(str.strip, next(csv.reader([text], _DIALECTS[delimiter]))))
    except csv.Error:
        raise InputError("a quote is misplaced or not closed") from None


@functools.cache
def _padded_cell(delimiter: str) -> re.Pattern[str]:
    start, end = rf"(?<![^{delimiter}])", rf"(?![^{delimiter}])"
    return re.compile(rf'{start}[^\S\t]*+("(?:[^"]++|"")*+"?)(?:\s*?{end})?')


def try_split(text: str, delimiter: str) -> list[str]:
    """The cells of one record, or none if it can't have this delimiter."""
    try:
        return split(text, delimiter)
    except InputError:
        return []


def _ends_inside_quotes(text: str, delimiter: str) -> bool:
    return not try_split(text, delimiter) and bool(try_split(text + '"', delimiter))


class Lines:
    def __init__(self, lines: Iterable[NumberedLine]) -> None:
        self._source = iter(lines)
        self._ahead: deque[NumberedLine] = deque()

    def __iter__(self) -> Iterator[NumberedLine]:
        while line := self._ahead.popleft() if self._ahead else next(self._source, None):
            yield line

    def put_back(self, lines: list[NumberedLine]) -> None:
        self._ahead.extendleft(reversed(lines))

    def skip_through(self, number: int) -> None:
        while self._ahead and self._ahead[0][0] <= number:
            self._ahead.popleft()

    def peek(self, most: int, after: int = 0, delimiters: str = "") -> Iterator[tuple[int, str]]:
        """The coming lines that have content, read only as far as they are asked for.

        With `delimiters`, the lines that a quoted cell runs over come as one record.
        """
        position = found = 0
        while found < most and position < _MOST_LINES_AHEAD and (line := self._look_at(position)):
            number, text = line
            for delimiter in delimiters:
                text = self._whole_record(text, delimiter, position + 1)
            position += 1 + text.count("\n")
            if number > after and not is_blank(text):
                found += 1
                yield number, text

    def finish_record(self, number: int, text: str, delimiter: str) -> str:
        """The line just read, with the later ones that a quoted cell runs over."""
        record = self._whole_record(text, delimiter, 0)
        self.skip_through(number + record.count("\n"))
        return record

    def _look_at(self, position: int) -> tuple[int, str] | None:
        """A coming line. None at the end, and for one that is too long to read."""
        if position == len(self._ahead):
            if (line := next(self._source, None)) is None:
                return None
            self._ahead.append(line)
        number, text = self._ahead[position]
        return None if isinstance(text, InputError) else (number, text)

    def _whole_record(self, text: str, delimiter: str, position: int) -> str:
        """A line with those from `position` on that close its quote; alone, if none does."""
        if "\n" in text or is_comment(text) or not _ends_inside_quotes(text, delimiter):
            return text
        parts, length = [text], len(text)
        while (line := self._look_at(position)) and length + len(line[1]) < limits.LINE:
            parts.append(line[1])
            if line[1].count('"') % 2:
                record = "\n".join(parts)
                return record if try_split(record, delimiter) else text
            position, length = position + 1, length + len(line[1]) + 1
        return text
