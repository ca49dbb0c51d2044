"""`--file` for `score`, `best` and `compare`: an answer for each row, streamed."""

import contextlib
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import click

from cardscore_core import InputError
from cardscore_core.words import plural

from .. import files
from .._base.text import open_binary
from .._engine.engine import Engine
from .._engine.session import Session
from . import _output, _recording
from ._file_flags import FileFlags
from ._hints import worded
from ._writers import PlayWriter, ShowdownWriter, Writer

_MOST_HELD_BACK = 1000
_MOST_CAUSES = 3


def score_file(
    engine: Engine,
    session: Session | None,
    options: dict[str, Any],
    flags: FileFlags,
    as_json: bool,
    config: Path | None,
    record_in: Path | None,
) -> None:
    score = partial(files.score_rows, scorer=session or engine, **options)
    writer = PlayWriter(engine, flags, as_json, config)
    report = _answer_rows(files.open_plays, score, writer, must_finish=bool(record_in))
    if record_in and session:
        if report.rows > report.failures:
            with _recording.saving(record_in, session):
                pass
        report.ending = f"; {plural(report.rows - report.failures, 'play')} went into {record_in}"
    report.finish()


def best_file(
    engine: Engine,
    find: Callable[..., Any],
    options: dict[str, Any],
    flags: FileFlags,
    as_json: bool,
    config: Path | None,
) -> None:
    best = partial(files.best_of_rows, engine=engine, find=find, **options)
    _answer_rows(files.open_plays, best, PlayWriter(engine, flags, as_json, config)).finish()


def compare_file(
    engine: Engine,
    players: int | None,
    options: dict[str, Any],
    flags: FileFlags,
    as_json: bool,
    config: Path | None,
) -> None:
    open_rows = partial(files.open_showdowns, players=players)
    compare = partial(files.compare_rows, engine=engine, **options)
    _answer_rows(open_rows, compare, ShowdownWriter(engine, flags, as_json, config)).finish()


def _note(text: str) -> None:
    _output.flush()  # Keeps the order where both streams go to one place.
    _output.warn(text)


def _open(path: str) -> contextlib.AbstractContextManager[BinaryIO]:
    if path != "-":
        return open_binary(path)
    if click.get_current_context().meta.get("stdin is closed"):
        raise InputError("standard input is closed. Give a file's path, or pipe the plays in.")
    return contextlib.nullcontext(sys.stdin.buffer)


def _size_of(file: BinaryIO) -> int | None:
    """None for a pipe or a terminal, which may never end."""
    with contextlib.suppress(OSError):
        status = os.fstat(file.fileno())
        return status.st_size if stat.S_ISREG(status.st_mode) else None
    return None


def _answer_rows(
    open_rows: Callable[..., Any],
    answers_for: Callable[[Any], Iterator[tuple[files.Row, Any]]],
    writer: Writer,
    must_finish: bool = False,
) -> "_Report":
    """If our output is closed, as by `head`, a file is still finished for a true exit status."""
    flags = writer.flags
    with (
        _open(flags.file or "") as file,
        open_rows(
            file, writer.engine, columns=flags.column, note=_note, encoding=flags.encoding
        ) as rows,
        _output.progress("Scoring", wanted=not sys.stdout.isatty()) as show_progress,
    ):
        answers, report, size = answers_for(rows), _Report(rows.name), _size_of(file)
        has_reader = _output.deliver(writer.start, rows.passed_through)
        for row, answer in answers:
            report.rows += 1
            if isinstance(answer, InputError):
                report.fail(row.line, answer)
            else:
                if report.held_back is not None:
                    report.release()
                has_reader = has_reader and _output.deliver(writer.write, row, answer)
            if size is None:  # Whoever feeds us a line may be waiting for the answer.
                has_reader = has_reader and _output.flush()
                if not (has_reader or must_finish):
                    raise click.exceptions.Exit(1 if report.failures else _output.READER_LEFT)
            if report.rows % 512 == 0:
                show_progress(file.tell() if size else report.rows, size or None)
    _output.deliver(writer.finish)
    _output.flush()
    return report


class _Report:
    """Reports bad rows.

    Until a row succeeds, only the first of each cause is shown and the others are held back, so
    that a file of the wrong kind gets a few messages rather than thousands.
    """

    def __init__(self, name: str) -> None:
        self._name, self.rows, self.failures, self.ending = name, 0, 0, ""
        self.held_back: list[str] | None = []
        self._causes: set[str] = set()
        self._advice, self._shown = "", 0

    def fail(self, line: int, error: InputError) -> None:
        self.failures += 1
        message = f"{self._name}:{line}: {worded(error)}"
        if self.held_back is not None:
            cause = re.sub(r'"[^"]*"|[\d,]+', "", str(error))  # Without this row's own values.
            self._advice = self._advice or _advice(error)
            if cause in self._causes or len(self._causes) >= _MOST_CAUSES:
                if len(self.held_back) < _MOST_HELD_BACK:
                    self.held_back.append(message)
                return
            self._causes.add(cause)
        self._shown += 1
        _note(message)

    def release(self) -> None:
        held_back, self.held_back = self.held_back or [], None
        for message in held_back:
            _note(message)
        if (more := self.failures - len(held_back) - self._shown) > 0:
            _note(f"{self._name}: {plural(more, 'more row')} failed in the same way")

    def finish(self) -> None:
        if self.held_back is not None and len(self.held_back) < _MOST_CAUSES:
            self.release()
        if self.failures:
            count = f"{self.failures:,} of {plural(self.rows, 'row')} could not be scored"
            alike = f", for reasons like the above{self._advice}" if self.held_back else ""
            _output.warn(f"{self._name}: {count}{alike}{self.ending}")
        elif not self.rows:
            _output.warn(f"{self._name}: it has no plays")
        raise click.exceptions.Exit(1 if self.failures else 0)


def _advice(error: InputError) -> str:
    if re.search(r"""can't read "?[-\d][\d. ]*"? as a card""", error.reason):
        return ": the cards are numbers. Write each with its suit, as shown above"
    if error.hint and error.hint.kind == "too-many-cards":
        return (
            ". `best --file` finds each row's best play, and "
            "`compare --file --players N` splits each row among players"
        )
    return ""
