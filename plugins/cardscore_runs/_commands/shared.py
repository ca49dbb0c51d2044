"""What the commands have in common."""

import contextlib
import os
import shutil
import textwrap
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import click

from cardscore import CardscoreError, Engine
from cardscore.cli import RuleFlags, console

from .._config.game import game_of
from .._example import EXAMPLE

INTERRUPTED = 130
_LONG, _MOST_WORKERS = 5, 61  # Seconds; and the most processes that Windows can wait for.
_SLOWER_WITH = {"upgrade": 2.5, "item": 2.5, "consumable": 5}
"""With such wares, a round and its shop take about so many times as long as a first round."""
_ROUNDS_TO_MEASURE_AN_ITEM = 10

workers_flag = click.option(
    "--workers",
    type=int,
    metavar="N",
    help="Split the work over N processes. By default, work that is long gets every core.",
)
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


def workers_for(engine: Engine, question: dict[str, Any]) -> Callable[[int], int]:
    """A function from the number of runs to that of the workers. It says how long they take."""
    given, game = question["workers"], game_of(engine)
    settings = game.settings
    slowing = max((_SLOWER_WITH[game.role_of(name)] for name in settings.wares), default=1)

    def choose(runs: int) -> int:
        first_round = _seconds_for_a_round(engine, question["player"])
        seconds = runs * len(settings.targets) * first_round * slowing
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        workers = (
            (min(cores or 1, _MOST_WORKERS) if seconds > _LONG else 1) if given is None else given
        )
        if seconds > _LONG and workers > 0:
            seconds /= min(workers, cores or 1)
            seconds += len(settings.wares) * _ROUNDS_TO_MEASURE_AN_ITEM * first_round
            on = "1 worker" if workers == 1 else f"{workers} workers"
            console.note(f"{runs:,} runs on {on} will take about {_duration(seconds)}")
        return workers

    return choose


def _seconds_for_a_round(engine: Engine, player: str) -> float:
    """The mean of the quicker half of a few, as the first ones fill the tables."""
    from .._bots import Bot, play_round
    from .._run import Run

    bot, times = Bot.player(player), []
    for seed in range(8):
        started = time.perf_counter()
        with contextlib.suppress(CardscoreError):  # The real runs will report it.
            play_round(Run(engine, seed=seed), bot)
        times.append(time.perf_counter() - started)
        if sum(times) > 1 and seed:
            break
    return fmean(sorted(times)[: len(times) // 2 + 1])


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(round(seconds / 5), 1) * 5} seconds"
    return f"{round(seconds / 60)} minutes" if seconds < 5400 else f"{seconds / 3600:,.1f} hours"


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
