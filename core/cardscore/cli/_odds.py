"""`cardscore odds`."""

import contextlib
import dataclasses
from collections.abc import Iterator
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .._base import limits
from .._base.errors import InputError
from .._engine.engine import Engine, checked_seed, engine_of
from .._host.config import Config
from . import _flags, _output
from ._explain import config_json, say_config

if TYPE_CHECKING:
    from ..analysis import Odds

_COUNT = click.IntRange(1)


@click.command()
@click.option("--size", type=_COUNT, metavar="N", help="Cards in a play.  [default: 5 for poker]")
@click.option("--keep", metavar="CARDS", help="Cards that every draw includes.")
@click.option("--deal", type=_COUNT, metavar="N", help="Count the best play out of N cards.")
@click.option("--samples", type=_COUNT, metavar="N", help="Estimate from N random draws.")
@click.option("--against", type=_flags.FILE, help="Set another config's odds beside these.")
@click.option("--each", is_flag=True, help="Show what each classifier adds to the mean.")
@click.option("--plot", type=_flags.FILE, help="Save a picture, as .png or .svg.")
@click.option(
    "--workers",
    type=click.IntRange(1, limits.WORKERS),
    default=1,
    metavar="N",
    help="Split slow work over N processes.",
)
@_flags.rule_flags
@_flags.held_flag
@_flags.situation_flags
@_flags.json_flag
def command(
    against: Path | None,
    each: bool,
    plot: Path | None,
    workers: int,
    rules: _flags.RuleFlags,
    situation: _flags.SituationFlags,
    as_json: bool,
    **question: Any,
) -> None:
    """Show how often each hand and each score occurs.

    \b
    Examples:
      cardscore odds --with four-card-hands --with face-bonus --each
      cardscore odds --keep "AH KH QH"
      cardscore odds --deal 8 --seed 1 --against other.toml --plot odds.png
    """
    from ..analysis import _plot, odds
    from ..analysis._context import obstacles
    from . import _odds_report

    if plot:
        _plot.check(plot)
    config = rules.over(rules.from_file())
    engine, rival = engine_of(config), against and Engine.from_config(against)
    # Every ruleset gets the same draws, so that their differences are not noise.
    situation = dataclasses.replace(situation, seed=checked_seed(situation.seed))
    noted: set[str] = set()

    with _pool(workers, rules.files) as executor:

        def ask(engine: Engine, **changes: Any) -> "Odds":
            for note in obstacles(engine, situation.luck):
                if note not in noted:
                    _output.warn(f"note: {note}")
                    noted.add(note)
            arguments = question | situation.context(engine) | changes
            with _output.progress("Scoring") as show:
                return odds(engine, executor=executor, progress=show, **arguments)

        own = ask(engine)
        found = {"this ruleset": own} | ({str(against): ask(rival)} if rival else {})
        shares = []
        samples = None if own.exact else own.total + own.refused
        for name, lesser in _without_each(config) if each else ():
            try:
                shares.append((name, ask(engine_of(lesser), samples=samples)))
            except InputError as error:
                _output.warn(f'note: there are no odds without "{name}": {error}')

    if plot:
        _plot.save(plot, found, engine, question["deal"])
    if as_json:
        data = own.to_dict() | config_json(rules.path)
        if against:
            data["against"] = found[str(against)].to_dict() | config_json(against)
        if each:
            data["each"] = _odds_report.contributions(own, shares)
        _output.print_json(data)
        return
    _odds_report.report(found, engine, question["deal"])
    if each:
        _odds_report.report_each(own, shares)
    _output.say()
    say_config(rules.path)
    if plot:
        _output.say(f"Plot: {plot}")


def _without_each(config: Config) -> Iterator[tuple[str, Config]]:
    entries = config.classifiers
    for place, entry in enumerate(entries):
        yield (
            entry.id,
            dataclasses.replace(config, classifiers=entries[:place] + entries[place + 1 :]),
        )


def _pool(
    workers: int, files: tuple[str, ...]
) -> contextlib.AbstractContextManager[Executor | None]:
    if workers == 1:
        return contextlib.nullcontext()
    from concurrent.futures import ProcessPoolExecutor

    return ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(files,))


def _start_worker(files: tuple[str, ...]) -> None:
    import signal

    from .._host.plugin_files import load_file

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    for file in files:
        load_file(file)
