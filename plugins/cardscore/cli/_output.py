"""Writing to the terminal. Everything passes through here, so no input can smuggle in escapes."""

import contextlib
import io
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TextIO

import click

from cardscore_core import Card, Notation
from cardscore_core.words import printable

from .._base.json import json_text
from .._engine.explanation import Display, Styled

READER_LEFT = 141
"""The exit status of work that stopped since nobody reads it, as a shell reports SIGPIPE."""
SAVE_STATUS = "save status"
"""The key, in click's `meta`, of a sentence that tells after an error whether a file was saved."""


def _has_colour() -> bool:
    """Whether to use colour and suit symbols."""
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


class _Terminal(Display):
    def style(self, text: str, **styles: Any) -> Styled:
        safe = super().style(text)
        return Styled(click.style(safe, **styles) if styles and _has_colour() else safe)

    def card(self, notation: Notation, card: Card) -> tuple[str, str | None]:
        return notation.decorate(card) if _has_colour() else super().card(notation, card)


TERMINAL = _Terminal()
style = TERMINAL.style


def deliver(write: Callable[..., object], *arguments: object) -> bool:
    """Write, and return whether anyone still reads. Work can go on, to get its exit status."""
    try:
        write(*arguments)
    except BrokenPipeError:
        silence()
        return False
    return True


def flush() -> bool:
    return deliver(sys.stdout.flush)


def say(*parts: str) -> None:
    deliver(click.echo, " ".join(map(style, parts)).rstrip(" "))


def warn(text: str) -> None:
    try:
        click.echo(printable(text.replace("\n", " ")), err=True)
    except OSError:
        silence(sys.stderr)


def note(text: str) -> None:
    """Say something on the side, once in a command."""
    told = click.get_current_context().meta.setdefault("notes", set())
    if text not in told:
        told.add(text)
        warn(f"note: {text}")


def notes(texts: Iterable[str]) -> None:
    for text in texts:
        note(text)


def print_json(data: object) -> None:
    deliver(click.echo, json_text(data, indent=2 if sys.stdout.isatty() else None))


def use_utf8() -> None:
    """Data is UTF-8, whatever the terminal or the locale is."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def silence(stream: TextIO | None = None) -> None:
    """Send the rest of a stream nowhere, once its reader has gone."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), (stream or sys.stdout).fileno())


def cards(notation: Notation, played: Sequence[Card], scoring: Iterable[int] = ()) -> Styled:
    """Cards, with the scoring ones in brackets."""
    return Styled(TERMINAL.cards(notation, played, scoring))


def table(rows: Sequence[Sequence[str]], align: str, *, heading: bool = True) -> None:
    """Print columns, each aligned by its `<` or `>`. Nothing is wrapped or cut."""
    say(Styled("\n".join(TERMINAL.table(rows, align, heading))))


@contextlib.contextmanager
def progress(label: str, *, wanted: bool = True) -> Iterator[Callable[..., None]]:
    """A function to call with the work done and in all. A bar appears on a terminal if it lasts.

    A third argument, such as the estimate so far, is shown in place of the label.
    """
    started, bar = time.monotonic(), None
    wanted = wanted and sys.stderr.isatty()

    def update(done: int, total: int | None, remark: str = "") -> None:
        nonlocal bar
        if not wanted or time.monotonic() - started < 0.5:
            return
        if bar is None:
            from rich.console import Console
            from rich.progress import Progress

            console = Console(stderr=True, markup=False)
            bar = Progress(
                console=console, transient=True, auto_refresh=False, redirect_stdout=False
            )
            stack.enter_context(bar).add_task(label)
        count = remark or (label if total else f"{label}: {done:,}")
        bar.update(bar.task_ids[0], completed=done, total=total, description=count, refresh=True)

    with contextlib.ExitStack() as stack:
        yield update
