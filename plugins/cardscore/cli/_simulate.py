"""`cardscore simulate`."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from cardscore_core import InputError
from cardscore_core.numbers import readable
from cardscore_core.words import plural

from .._engine.figures import number, percentile_label
from . import _comparing, _flags, _output
from ._output import say, style, table

if TYPE_CHECKING:
    from ..analysis import Simulation


@click.command()
@_flags.target_flag
@click.option("--plays", type=int, default=4, show_default=True, help="Plays in a round.")
@click.option("--discards", type=int, default=3, show_default=True, help="Discards in a round.")
@click.option("--hand-size", type=int, default=8, show_default=True, help="Cards in the hand.")
@click.option(
    "--shared", type=int, default=0, metavar="N", help="Face-up cards that join each play."
)
@click.option("--samples", type=int, default=1000, show_default=True, help="How many runs.")
@click.option(
    "--player",
    default="default",
    metavar="default|greedy|FILE.py",
    help="Who plays. greedy never discards; a file has a function choose(view).",
)
@_comparing.comparing_flags
@_flags.workers_flag
@_flags.rule_flags
@_flags.situation_flags
@_flags.json_flag
def command(
    comparing: _comparing.Comparing,
    rules: _flags.RuleFlags,
    situation: _flags.SituationFlags,
    as_json: bool,
    **question: Any,
) -> None:
    """Play whole rounds by a bot, and show how often it wins.

    \b
    Examples:
      cardscore simulate --target 450
      cardscore simulate --target 300,450,600 --with face-bonus --sweep face-bonus.points=0:30:10
    """
    from ..analysis import Simulation, simulate

    engine = rules.engine(in_round=True)
    context = situation.context(engine)
    if context.pop("luck") == "best":
        raise InputError("a round rolls its chances, so --luck best doesn't go with simulate")
    found = comparing.ask(simulate, rules, engine, as_json, **question, **context)
    if as_json:
        _output.print_json(comparing.data(found, rules.path))
    else:
        assert isinstance(found.own, Simulation)
        comparing.report(found, partial(_report, found.own), rules.path)


def _report(found: "Simulation") -> None:
    player = f'the player "{found.player}"'
    runs = f"{plural(found.samples, 'run')} by {player}, with --seed {found.seed}"
    if found.targets == (None,):
        say(style(f"{runs}, without a target", bold=True))
    else:
        low, high = found.interval
        say(style(f"Wins {found.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})", bold=True))
        say(f"of {runs}")
        say()
        rows = [["round", "target", "reached by", "won by", "mean total"]]
        for place, entry in enumerate(found.rounds, 1):
            shares = [f"{entry[key] / found.samples:.1%}" for key in ("reached", "won")]
            mean = "-" if entry["mean"] is None else number(entry["mean"])
            rows.append([str(place), readable(entry["target"]), *shares, mean])
        table(rows, ">>>>>")
    say()
    percents = 0, 5, 25, 50, 75, 95, 100
    heading = ["", "mean", *map(percentile_label, percents)]
    totals = [readable(found.percentile(percent)) for percent in percents]
    table([heading, ["total of a run", number(found.mean), *totals]], "<" + ">" * 8)
    say()
    plays = sum(found.hands.values())
    rows = [[hand, f"{count:,}", f"{count / plays:.1%}"] for hand, count in found.hands.items()]
    table([["hand", "played", "share"], *rows], "<>>")
