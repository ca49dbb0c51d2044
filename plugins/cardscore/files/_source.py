"""A path or a binary stream, opened as lines of text that may hold cards."""

import contextlib
import io
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardscore_core import CardError, InputError, Notation

from .._base.text import Note, open_binary, read_lines
from .._engine.engine import Engine
from ._lines import Lines, unquoted, without_comment


@dataclass(frozen=True)
class Source:
    lines: Lines
    name: str
    notation: Notation
    on_note: Note

    def note(self, line: int, text: str) -> None:
        self.on_note(f"{self.name}:{line}: note: {text}")

    def count_cards(self, text: str) -> int | None:
        """None if the text is not cards."""
        try:
            return len(self.notation.parse(unquoted(without_comment(text))))
        except CardError:
            return None


@contextlib.contextmanager
def open_source(
    file: Any, engine: Engine, note: Note | None, encoding: str | None
) -> Iterator[Source]:
    if isinstance(file, io.TextIOBase):
        raise InputError('give a path, or a file opened in binary mode: open(path, "rb")')
    note = note or warnings.warn
    with contextlib.ExitStack() as stack:
        if hasattr(file, "read"):
            name, stream = str(getattr(file, "name", "<stream>")), file
        else:
            name, stream = str(file), stack.enter_context(open_binary(file))
        lines = read_lines(stream, name, long_arrays=True, encoding=encoding, note=note)
        yield Source(Lines(lines), name, engine.rules.notation, note)
