"""Writing to the terminal. Everything passes through here, so no input can smuggle in escapes."""

import contextlib
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import click

from .._base.errors import printable
from .._model.cards import Card
from .._model.notation import Notation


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


def say(*parts: str) -> None:
    click.echo(" ".join(map(style, parts)).rstrip(" "))


def warn(text: str) -> None:
    click.echo(printable(text.replace("\n", " ")), err=True)


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2 if sys.stdout.isatty() else None))


def silence() -> None:
    """Send the rest of the output nowhere, once its reader has gone."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def spoken(hand: str) -> str:
    """`straight-flush` as a person says it."""
    return hand.replace("-", " ")


def cards(notation: Notation, played: Sequence[Card], scoring: Iterable[int] = ()) -> Styled:
    """Cards, with the scoring ones in brackets."""
    marked, shown = set(scoring), []
    for index, card in enumerate(played):
        text, colour = notation.decorate(card) if is_fancy() else (notation.format(card), None)
        shown.append(
            style(f"[{text}]" if index in marked else text, fg=colour, bold=index in marked)
        )
    spaced = any(" " in notation.format(card) for card in played)
    return Styled((", " if spaced else " ").join(shown))


def table(rows: Sequence[Sequence[str]], align: str, *, heading: bool = True) -> None:
    """Print columns, each aligned by its `<` or `>`. Nothing is wrapped or cut."""
    cells = [[style(cell) for cell in row] for row in rows]
    widths = [
        max(len(click.unstyle(cell)) for cell in column) for column in zip(*cells, strict=True)
    ]
    for number, row in enumerate(cells):
        line = Styled("  ".join(map(_padded, row, widths, align)).rstrip())
        say(style(line, dim=True) if heading and number == 0 else line)


def _padded(cell: str, width: int, align: str) -> str:
    gap = " " * (width - len(click.unstyle(cell)))
    return cell + gap if align == "<" else gap + cell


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
