"""`--file` for `score`, `best` and `compare`: an answer for each row, streamed."""

import contextlib
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import click

from .. import files
from .._base.errors import InputError, plural
from .._base.text import open_binary
from .._engine.engine import Engine
from .._engine.session import Session
from . import _output, _recording, _showdown_writers, _writers
from ._file_flags import FileFlags

_MOST_HELD_BACK, _FEW = 1000, 3


def score_file(
    engine: Engine,
    session: Session | None,
    options: dict[str, Any],
    flags: FileFlags,
    as_json: bool,
    config: Path | None,
    record_in: Path | None,
) -> None:
    with (
        _opened(flags) as file,
        files.open_plays(file, engine, columns=flags.column, note=_note) as rows,
    ):
        writer = _writers.writer_for(engine, flags, as_json, config, rows.passed_through)
        answers = files.score_rows(rows, session or engine, **options)
        report = _stream(file, rows.name, answers, writer, must_finish=bool(record_in))
    if record_in and session:
        if report.done > report.failures:
            with _recording.saving(record_in, session):
                pass
        report.ending = f"; {plural(report.done - report.failures, 'play')} went into {record_in}"
    report.finish()


def best_file(
    engine: Engine,
    find: Callable[..., Any],
    options: dict[str, Any],
    flags: FileFlags,
    as_json: bool,
    config: Path | None,
) -> None:
    with (
        _opened(flags) as file,
        files.open_plays(file, engine, columns=flags.column, note=_note) as rows,
    ):
        writer = _writers.writer_for(engine, flags, as_json, config, rows.passed_through)
        report = _stream(file, rows.name, files.best_of_rows(rows, engine, find, **options), writer)
    report.finish()


def compare_file(
    engine: Engine,
    players: int | None,
    options: dict[str, Any],
    flags: FileFlags,
    as_json: bool,
    config: Path | None,
) -> None:
    with (
        _opened(flags) as file,
        files.open_showdowns(
            file, engine, players=players, columns=flags.column, note=_note
        ) as rows,
    ):
        writer = _showdown_writers.writer_for(engine, flags, as_json, config, rows)
        report = _stream(file, rows.name, files.compare_rows(rows, engine, **options), writer)
    report.finish()


def _note(text: str) -> None:
    _output.flush()  # Keeps the order where both streams go to one place.
    _output.warn(text)


@contextlib.contextmanager
def _opened(flags: FileFlags) -> Iterator[BinaryIO]:
    if flags.file != "-":
        with open_binary(flags.file or "") as file:
            yield file
    elif click.get_current_context().meta.get("stdin is closed"):
        raise InputError("standard input is closed. Give a file's path, or pipe the plays in.")
    else:
        yield sys.stdin.buffer


def _size_of(file: BinaryIO) -> int | None:
    """None for a pipe or a terminal, which may never end."""
    with contextlib.suppress(OSError):
        status = os.fstat(file.fileno())
        return status.st_size if stat.S_ISREG(status.st_mode) else None
    return None


def _stream(
    file: BinaryIO,
    name: str,
    answers: Iterator[tuple[files.Row, Any]],
    writer: _writers.Writer,
    must_finish: bool = False,
) -> "_Report":
    """If the reader leaves, a file is still gone through, so that the exit status is true."""
    report, size = _Report(name), _size_of(file)
    is_read = _output.deliver(writer.start)
    with _output.progress("Scoring", wanted=not sys.stdout.isatty()) as show:
        for row, answer in answers:
            report.done += 1
            if isinstance(answer, InputError):
                report.fail(row.line, answer)
            else:
                if report.held_back is not None:
                    report.release()
                is_read = is_read and _output.deliver(writer.write, row, answer)
            if size is None:  # Whoever feeds us a line may be waiting for the answer.
                is_read = is_read and _output.flush()
                if not (is_read or must_finish):
                    raise click.exceptions.Exit(1 if report.failures else _output.READER_LEFT)
            if report.done % 512 == 0:
                show(*((file.tell(), size) if size else (report.done, None)))
    _output.deliver(writer.finish)
    _output.flush()
    return report


class _Report:
    """Tells of bad rows. Until a row succeeds, the first of each cause speaks for the others."""

    def __init__(self, name: str) -> None:
        self._name, self.done, self.failures, self.ending = name, 0, 0, ""
        self.held_back: list[str] | None = []
        self._causes: set[str] = set()
        self._advice, self._told = "", 0

    def fail(self, line: int, error: InputError) -> None:
        self.failures += 1
        message, cause = f"{self._name}:{line}: {error}", re.sub(r'"[^"]*"|[\d,]+', "", str(error))
        if self.held_back is not None:
            self._advice = self._advice or _advice(str(error))
            if cause in self._causes or len(self._causes) >= _FEW:
                self.held_back += [message] if len(self.held_back) < _MOST_HELD_BACK else []
                return
            self._causes.add(cause)
        self._told += 1
        _note(message)

    def release(self) -> None:
        held_back, self.held_back = self.held_back or [], None
        for message in held_back:
            _note(message)
        if (more := self.failures - len(held_back) - self._told) > 0:
            _note(f"{self._name}: {plural(more, 'more row')} failed in the same way")

    def finish(self) -> None:
        if self.held_back is not None and len(self.held_back) < _FEW:
            self.release()
        if self.failures:
            count = f"{self.failures:,} of {plural(self.done, 'row')} could not be scored"
            alike = f", for reasons like the above{self._advice}" if self.held_back else ""
            _output.warn(f"{self._name}: {count}{alike}{self.ending}")
        elif not self.done:
            _output.warn(f"{self._name}: it has no plays")
        raise click.exceptions.Exit(1 if self.failures else 0)


def _advice(error: str) -> str:
    if re.search(r"""can't read "?[-\d][\d. ]*"? as a card""", error):
        return ": the cards are numbers. Write each as a rank and a suit, such as KH"
    if "`cardscore best`" in error:
        return (
            ". `best --file` finds each row's best play, and "
            "`compare --file --players N` splits each row among players"
        )
    return ""
