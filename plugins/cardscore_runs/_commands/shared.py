"""What the commands have in common."""

import contextlib
import shutil
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from cardscore import Engine
from cardscore.cli import RuleFlags, console

from .._config.game import game_of
from .._example import EXAMPLE

INTERRUPTED = 130

player_flag = click.option(
    "--player",
    default="default",
    metavar="default|greedy|FILE.py",
    help="Who plays the rounds. greedy never discards; a file has a function choose(view).",
)
shopper_flag = click.option(
    "--shopper",
    default="default",
    metavar="default|random|none|FILE.py",
    help="Who shops. A file has a function shop(view).",
)


def game_under(rules: RuleFlags) -> tuple[Engine, Path | None]:
    """The config's game and its file, or else the example game."""
    engine = rules.engine(in_round=True, example=EXAMPLE)
    path = rules.path if rules.has_run else None
    game_of(engine, path)
    return engine, path


def say_wrapped(text: str, first: str = "") -> None:
    width = max(min(shutil.get_terminal_size().columns, 100), 40)
    indents = {"initial_indent": first, "subsequent_indent": " " * len(first)}
    for line in textwrap.TextWrapper(width, break_on_hyphens=False, **indents).wrap(text):  # type: ignore[arg-type]
        console.say(line)


def say_source(path: Path | None) -> None:
    console.say()
    console.say(f"Config: {path}" if path else "This is the example game: `cardscore init --run`.")


@contextlib.contextmanager
def showing_the_estimate() -> Iterator[Callable[[int, int, float], None]]:
    with console.progress("Playing") as show:
        yield lambda done, total, rate: show(done, total, f"{done:,} runs, {rate:.0%} won so far")
