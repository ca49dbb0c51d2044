"""`cardscore tune`."""

import math
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardscore import InputError
from cardscore.cli import RuleFlags, console, json_flag, rule_flags, seed_flag

from .._config.table import shown
from .shared import (
    INTERRUPTED,
    game_under,
    player_flag,
    say_source,
    say_wrapped,
    shopper_flag,
    showing_the_estimate,
    workers_flag,
    workers_for,
)

if TYPE_CHECKING:
    from .._study.tune import Tuning

_FEWEST_TO_WRITE = 100
"""With fewer runs, a win rate's interval is wider than 10 points either way."""


@click.command()
@click.option("--win-rate", metavar="P", help="Such as 0.4 or 40%; else the middle of the goal.")
@click.option(
    "--vary",
    default="targets",
    show_default=True,
    metavar="targets|ID.OPTION=LOW:HIGH",
    help="What may change.",
)
@click.option("--write", is_flag=True, help="Put the answer in the config file.")
@click.option(
    "--samples", type=int, default=200, show_default=True, help="Runs that check the answer."
)
@player_flag
@shopper_flag
@workers_flag
@rule_flags
@seed_flag
@json_flag
def command(
    rules: RuleFlags, win_rate: str | None, vary: str, write: bool, as_json: bool, **question: Any
) -> None:
    """Find the targets, or one option's value, with which bots win at a wanted rate.

    The status is 1 if that rate can't be reached.

    \b
    Examples:
      cardscore tune --win-rate 0.4 --write
      cardscore tune --win-rate 40% --vary whetstone.points=0:200
    """
    from cardscore.files import update_config

    from .._study.tune import tune

    engine, path = game_under(rules)
    if write:
        _check_writing(rules, path)
        if question["samples"] < _FEWEST_TO_WRITE:
            question["samples"] = _FEWEST_TO_WRITE
            console.note(
                f"an answer that is written is checked on at least {_FEWEST_TO_WRITE} runs"
            )
    rate = None if win_rate is None else _rate(win_rate)
    question["workers"] = workers_for(engine, question)
    with showing_the_estimate() as show:
        found = tune(engine, rate, progress=show, **_varied(vary), **question)
    if not as_json:
        _report(found, engine.to_config()["run"]["targets"])
        say_source(path)
    is_written = False
    try:
        if path and write and found.reached:
            update_config(path, engine.to_config(), found.config)
            is_written = True
    finally:  # The answer took long to find, so it is shown even if it can't be written.
        if as_json:
            about_the_file = {"config": path and str(path), "written": is_written}
            console.print_json(found.to_dict() | about_the_file)
    if as_json and not found.reached:
        console.note(_failure(found))
    if write:
        console.note(f"{path} has the answer now" if is_written else f"{path} is unchanged")
    if not found.reached:
        raise click.exceptions.Exit(INTERRUPTED if found.interrupted else 1)


def _check_writing(rules: RuleFlags, path: Path | None) -> None:
    from cardscore.files import update_config

    if path is None:
        raise InputError("--write needs a config with [run]. `cardscore init --run` writes one")
    if rules.with_ or rules.without or rules.calculator:
        raise InputError(
            "--write is for the config as it is, without --with, --without or --calculator"
        )
    update_config(path, {}, {})  # A file that can't be changed fails before the work.


def _number(text: str) -> float:
    """Not a number, if the text isn't one."""
    try:
        number = Decimal(text)
        return (
            int(number)
            if number == number.to_integral_value() and number < 1e100
            else float(number)
        )
    except (ArithmeticError, ValueError):
        return math.nan


def _rate(text: str) -> float:
    rate = _number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 < rate < 1:
        raise InputError(
            f"--win-rate lies between 0 and 1, as 0.4 or 40% does, unlike {shown(text)}"
        )
    return rate


def _varied(text: str) -> dict[str, Any]:
    if text in ("targets", "run.targets"):
        return {}
    name, _, ends = text.partition("=")
    between = tuple(map(_number, ends.split(":")))
    if len(between) != 2 or not all(map(math.isfinite, between)):
        raise InputError(f"--vary takes targets or ID.OPTION=LOW:HIGH, unlike {shown(text)}")
    return {"vary": name.strip(), "between": between}


def _failure(found: "Tuning") -> str:
    if found.interrupted:
        return "stopped early, so this is the last step of the search, and is not confirmed"
    means = "with rising targets" if found.targets else "in this range"
    return f"the goal of {found.goal:.0%} can't be reached {means}, and this comes nearest"


def _report(found: "Tuning", before: list[int]) -> None:
    from .._study.tables import headline

    if not found.reached:
        say_wrapped(_failure(found).capitalize() + ".")
    answer = (
        f"targets = {list(found.targets)}" if found.targets else f"{found.option} = {found.value}"
    )
    console.say(console.style(answer, bold=True))
    if found.targets:
        console.say(f"in place of {before}")
    console.say()
    console.say(headline(found.to_dict()))
    fresh = "" if found.interrupted else " on fresh seeds"
    console.say(f"of {found.samples:,} runs{fresh}, with --seed {found.seed}")
