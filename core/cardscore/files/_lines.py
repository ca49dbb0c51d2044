"""A stream of numbered lines that can be read ahead, and split into cells as CSV is."""

import functools
import re
from collections import deque
from collections.abc import Iterable, Iterator

from .._base import limits
from .._base.errors import InputError
from .._base.text import NumberedLine

DELIMITERS = ",;\t|"
_BLANK = re.compile(r"""[\s,;|"\u200b\ufeff]*""")


class QuoteError(InputError):
    def __init__(self, is_open: bool) -> None:
        super().__init__("a quote is misplaced or not closed")
        self.is_open = is_open


def is_blank(text: str) -> bool:
    """Whether a line is empty, or has only the delimiters of a spreadsheet's empty row."""
    return bool(_BLANK.fullmatch(text))


def is_comment(text: str) -> bool:
    return text.lstrip().startswith("#")


def split(text: str, delimiter: str) -> list[str]:
    """The cells of one record.

    The csv module refuses the spaces that people leave around quoted cells, and its limit on a
    cell can only be set for the whole process.
    """
    if '"' not in text:
        return list(map(str.strip, text.split(delimiter)))
    cells, position, pattern = [], 0, _cell(delimiter)
    while position <= len(text):
        found = pattern.match(text, position)
        assert found is not None
        quoted, closing, rest = found.groups()
        if quoted is not None and (not closing or rest.strip()):
            raise QuoteError(is_open=not closing)
        cells.append((rest if quoted is None else quoted.replace('""', '"')).strip())
        position = found.end() + 1
    return cells


@functools.cache
def _cell(delimiter: str) -> re.Pattern[str]:
    return re.compile(rf'[^\S\t]*+(?:"((?:[^"]++|"")*+)("?))?([^{re.escape(delimiter)}]*+)')


class Lines:
    def __init__(self, lines: Iterable[NumberedLine]) -> None:
        self._source = iter(lines)
        self._ahead: deque[NumberedLine] = deque()

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> NumberedLine:
        return self._ahead.popleft() if self._ahead else next(self._source)

    def put_back(self, lines: list[NumberedLine]) -> None:
        self._ahead.extendleft(reversed(lines))

    def peek(self, most: int, after: int = 0) -> Iterator[tuple[int, str]]:
        """The coming lines that have content, read only as far as they are asked for."""
        position = found = 0
        while found < most and position < 100_000:
            if position == len(self._ahead):
                if (line := next(self._source, None)) is None:
                    return
                self._ahead.append(line)
            number, text = self._ahead[position]
            position += 1
            if isinstance(text, InputError):
                return
            if number > after and not is_blank(text):
                found += 1
                yield number, text

    def skip_through(self, number: int) -> None:
        while self._ahead and self._ahead[0][0] <= number:
            self._ahead.popleft()

    def record(self, text: str, delimiter: str) -> list[str]:
        """The cells that start on this line, with the later lines that a quoted cell runs into."""
        try:
            return split(text, delimiter)
        except QuoteError as error:
            if not error.is_open:
                raise
        parts, length, taken = [text], len(text), list[NumberedLine]()
        while (line := next(self, None)) is not None:
            taken.append(line)
            if (
                isinstance(line[1], InputError)
                or (length := length + len(line[1]) + 1) > limits.LINE
            ):
                break
            parts.append(line[1])
            if line[1].count('"') % 2:
                try:
                    return split("\n".join(parts), delimiter)
                except QuoteError:
                    break
        self.put_back(taken)  # A stray quote must not swallow them.
        raise QuoteError(is_open=True)
