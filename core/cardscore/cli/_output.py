"""Writing to the terminal. Everything passes through here, so no input can smuggle in escapes."""

import contextlib
import io
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, TextIO

import click

from .._base.columns import aligned
from .._base.errors import printable
from .._base.json import json_text
from .._base.numbers import readable
from .._engine.explanation import joined
from .._model.cards import Card
from .._model.notation import Notation

READER_LEFT = 141
"""The exit status of work that stopped since nobody reads it, as a shell reports SIGPIPE."""
PENDING = "pending"
"""The key, in click's `meta`, of what an error must add about a recording."""


class Styled(str):
    """Text that is safe to print as it is."""


def is_fancy() -> bool:
    """Whether to use colour and suit symbols."""
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def style(text: str, **styles: Any) -> Styled:
    safe = text if isinstance(text, Styled) else printable(text)
    return Styled(click.style(safe, **styles) if styles and is_fancy() else safe)


def deliver(write: Callable[..., object], *arguments: object) -> bool:
    """Write, and say whether anyone still reads. Work goes on either way, so its status is true."""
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
    """Say something on the side, once in a run."""
    told = click.get_current_context().meta.setdefault("notes", set())
    if text not in told:
        told.add(text)
        warn(f"note: {text}")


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


def number(value: float) -> str:
    return f"{value:,.2f}" if abs(value) < 10**15 else readable(round(Fraction(value)))


def cards(notation: Notation, played: Sequence[Card], scoring: Iterable[int] = ()) -> Styled:
    """Cards, with the scoring ones in brackets."""
    marked, shown = set(scoring), []
    for index, card in enumerate(played):
        text, colour = notation.decorate(card) if is_fancy() else (notation.format(card), None)
        shown.append(
            style(f"[{text}]" if index in marked else text, fg=colour, bold=index in marked)
        )
    return Styled(joined(notation, played, shown))


def table(rows: Sequence[Sequence[str]], align: str, *, heading: bool = True) -> None:
    """Print columns, each aligned by its `<` or `>`. Nothing is wrapped or cut."""
    filled = [column for column in range(len(rows[0])) if any(row[column] for row in rows)]
    cells = [[style(row[column]) for column in filled] for row in rows]
    align = "".join(align[column] for column in filled)
    lines = _by_rich(cells, align, heading) if is_fancy() else aligned(cells, align)
    say(Styled("\n".join(lines)))


def _by_rich(cells: Sequence[Sequence[str]], align: str, heading: bool) -> list[str]:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, 2))
    for side in align:
        grid.add_column(justify="left" if side == "<" else "right", no_wrap=True)
    for number, row in enumerate(cells):
        grid.add_row(*map(Text.from_ansi, row), style="dim" if heading and number == 0 else None)
    width = sum(2 * max(map(len, column)) + 2 for column in zip(*cells, strict=True))
    console = Console(force_terminal=True, color_system="standard", width=width, height=25)
    with console.capture() as captured:
        console.print(grid)
    return [line.rstrip(" ") for line in captured.get().splitlines()]


@contextlib.contextmanager
def progress(label: str, *, wanted: bool = True) -> Iterator[Callable[[int, int | None], None]]:
    """A function to call with the work done and in all. A bar appears on a terminal if it lasts."""
    started, bar = time.monotonic(), None
    wanted = wanted and sys.stderr.isatty()

    def update(done: int, total: int | None) -> None:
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
        count = label if total else f"{label}: {done:,}"
        bar.update(bar.task_ids[0], completed=done, total=total, description=count, refresh=True)

    with contextlib.ExitStack() as stack:
        yield update
