"""`cardscore score --file`: every play in a file, streamed."""

import contextlib
import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, cast

from .._base.errors import FactError, InputError, PluginError, plural
from .._base.text import open_binary, read_lines
from .._engine.engine import Engine
from .._engine.result import Result
from ..files._play_file import PlayFile, Row
from . import _output, _writers


class Form(NamedTuple):
    kind: str
    steps: bool
    config: Path | None


def score_file(
    engine: Engine,
    score: Callable[..., Result],
    path: str,
    columns: Sequence[str],
    form: Form,
    in_session: bool,
    recording: bool,
) -> int:
    """Print each row's result, report each bad row, and return how many were bad."""
    name, done, failures = "<stdin>" if path == "-" else path, 0, 0

    def deliver(write: Callable[..., object], *arguments: object) -> None:
        try:
            write(*arguments)
            if path == "-":  # Whoever feeds us a line may be waiting for the answer.
                sys.stdout.flush()
        except BrokenPipeError:
            if not recording:
                raise
            _output.silence()  # The reader has gone, but the session still needs every play.

    with _opened(path) as file, _output.progress("Scoring", wanted=not sys.stdout.isatty()) as show:
        size = os.fstat(file.fileno()).st_size if path != "-" and file.seekable() else 0
        plays = PlayFile(read_lines(file, name), name, engine.rules.notation, columns, _output.warn)
        writer = _writer(engine, form, plays.passed_through)
        deliver(writer.start)
        for done, row in enumerate(plays, 1):
            try:
                result = _scored(row, score, in_session)
            except (InputError, PluginError) as error:
                # Unless the row could have been written otherwise, every other would fail too.
                if isinstance(error, PluginError) or (
                    isinstance(error, FactError) and not plays.is_json
                ):
                    raise type(error)(f"{name}:{row.line}: {error}") from error
                failures += 1
                deliver(sys.stdout.flush)  # Keeps the order where both streams go to one place.
                _output.warn(f"{name}:{row.line}: {error}")
            else:
                deliver(writer.write, row, result)
            if done % 2048 == 0:
                show(*((file.tell(), size) if size else (done, None)))
    deliver(writer.finish)
    deliver(sys.stdout.flush)
    if failures:
        _output.warn(f"{name}: {failures:,} of {plural(done, 'row')} could not be scored")
    elif not done:
        _output.warn(f"{name}: it has no plays")
    return failures


def _scored(row: Row, score: Callable[..., Result], in_session: bool) -> Result:
    if isinstance(row.cards, InputError):
        raise row.cards
    if in_session and (own := row.context.keys() & {"history", "state"}):
        raise InputError(f"the row has its own {min(own)}, which --session would contradict")
    return score(row.cards, **row.context)


def _writer(engine: Engine, form: Form, columns: Sequence[str]) -> _writers.Writer:
    if form.kind == "json":
        return _writers.JsonWriter(form.steps)
    if form.kind == "csv":
        return _writers.CsvWriter(engine, columns)
    return _writers.TableWriter(engine, form.config)


@contextlib.contextmanager
def _opened(path: str) -> Iterator[io.BufferedReader]:
    if path != "-":
        with open_binary(path) as file:
            yield file
    elif hasattr(sys.stdin.buffer, "peek"):
        yield cast(io.BufferedReader, sys.stdin.buffer)
    else:
        yield io.BufferedReader(cast(io.RawIOBase, sys.stdin.buffer))
