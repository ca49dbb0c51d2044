"""Opening a path or a binary stream as a file of rows."""

import contextlib
import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO, TypeAlias

from .._base.errors import InputError
from .._base.store import AnyPath
from .._base.text import open_binary, read_lines
from .._engine.engine import Engine
from ._lines import Lines
from ._play_file import PlayFile
from ._rows import Source
from ._showdown_file import ShowdownFile

Note: TypeAlias = Callable[[str], object]


@contextlib.contextmanager
def open_plays(
    file: AnyPath | BinaryIO,
    engine: Engine,
    *,
    columns: Sequence[str] = (),
    note: Note | None = None,
) -> Iterator[PlayFile]:
    """A file with a play in each row. Its layout is worked out from its first lines.

    `columns` names the columns or keys of the play. `note` is told what was assumed or skipped;
    by default that is a warning.
    """
    with _source(file, engine, note) as source:
        yield PlayFile(source, [columns] if isinstance(columns, str) else columns)


@contextlib.contextmanager
def open_showdowns(
    file: AnyPath | BinaryIO,
    engine: Engine,
    *,
    players: int | None = None,
    columns: Sequence[str] = (),
    note: Note | None = None,
) -> Iterator[ShowdownFile]:
    """A file with a showdown in each row. `players` splits a row's cards evenly."""
    with _source(file, engine, note) as source:
        yield ShowdownFile(source, [columns] if isinstance(columns, str) else columns, players)


@contextlib.contextmanager
def _source(file: Any, engine: Engine, note: Note | None) -> Iterator[Source]:
    if isinstance(file, io.TextIOBase):
        raise InputError('give a path, or a file opened in binary mode: open(path, "rb")')
    with contextlib.ExitStack() as stack:
        if hasattr(file, "read"):
            name = str(getattr(file, "name", "<stream>"))
            stream = file if hasattr(file, "peek") else io.BufferedReader(file)
        else:
            name, stream = str(file), stack.enter_context(open_binary(file))
        lines = Lines(read_lines(stream, name, long_arrays=True))
        yield Source(lines, name, engine.rules.notation, note or warnings.warn)
