"""A stream of numbered lines that can be read ahead, and split into cells as CSV is."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from .._base.errors import InputError
from .._base.text import Line

DELIMITERS = ",;\t|"
_LINES_IN_A_CELL = 100
_BLANK = re.compile(r"""[\s,;|"\u200b\ufeff]*""")


def is_blank(text: str) -> bool:
    """Whether a line is empty, or has only the delimiters of a spreadsheet's empty row."""
    return bool(_BLANK.fullmatch(text))


def is_comment(text: str) -> bool:
    return text.lstrip().startswith("#")


def split(text: str, delimiter: str) -> list[str]:
    """The cells of one record. A csv.Error means that its quotes are unbalanced."""
    if '"' not in text:
        return [cell.strip() for cell in text.split(delimiter)]
    # People leave spaces around quoted cells, where the csv module would refuse them.
    around = re.escape(delimiter)
    cell = rf'(^|{around})[^\S\t]*("(?:[^"]|"")*+")[^\S\t]*(?=$|{around})'
    tidy = re.sub(cell, r"\1\2", text)
    reader = csv.reader([tidy], delimiter=delimiter, skipinitialspace=True, strict=True)
    return [cell.strip() for cell in next(reader)]


class Lines:
    def __init__(self, lines: Iterable[Line]) -> None:
        self._source = iter(lines)
        self._ahead: deque[Line] = deque()

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> Line:
        return self._ahead.popleft() if self._ahead else next(self._source)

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
        taken: list[Line] = []
        while True:
            try:
                return split(text, delimiter)
            except csv.Error as error:
                is_open = "unexpected end" in str(error) and len(taken) < _LINES_IN_A_CELL
                if is_open and (line := next(self, None)):
                    taken.append(line)
                    if isinstance(line[1], str):
                        text += "\n" + line[1]
                        continue
                self._ahead.extendleft(reversed(taken))  # A stray quote must not swallow them.
                too_long = "field limit" in str(error) and not taken
                problem = "a cell is too long" if too_long else "a quote is misplaced or not closed"
                raise InputError(problem) from None
