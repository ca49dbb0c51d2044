"""`cardscore score`."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

import click

from .._base.errors import InputError, plural
from .._base.numbers import readable
from .._engine.engine import Engine
from .._engine.result import Result
from .._engine.session import Session
from . import _flags
from ._explain import config_json, explain, say_config
from ._output import print_json, say


@click.command()
@click.argument("cards", nargs=-1)
@_flags.rule_flags
@_flags.held_flag
@_flags.situation_flags
@click.option("--dry-run", is_flag=True, help="Score against the --session, and record nothing.")
@click.option("--file", metavar="PATH", help="Score every play in a file; - is standard input.")
@click.option("--column", multiple=True, metavar="NAME", help="The file's column of cards.")
@click.option("--steps", is_flag=True, help="With --file and --json, include the steps.")
@click.option("--csv", "as_csv", is_flag=True, help="With --file, print CSV.")
@_flags.json_flag
def command(
    cards: tuple[str, ...],
    rules: _flags.RuleFlags,
    held: tuple[str, ...] | None,
    situation: _flags.SituationFlags,
    dry_run: bool,
    file: str | None,
    column: tuple[str, ...],
    steps: bool,
    as_csv: bool,
    as_json: bool,
) -> None:
    """Score a play and explain it, or score a file of plays.

    \b
    Examples:
      cardscore score "H2 D3 D5 H7" --with merged-suits --with four-card-hands --with straight-gaps
      cardscore score KH KD --with repeat-bonus --session game.json
      cardscore score --file plays.csv --csv
    """
    for clash, problem in (
        (not cards and file is None, "the play is empty: give some cards, or --file"),
        (cards and file is not None, "give either cards or --file, not both"),
        ((column or as_csv) and file is None, "--column and --csv go with --file"),
        (as_csv and as_json, "give either --csv or --json, not both"),
        (steps and file is not None and not as_json, "--steps goes with --json"),
        (dry_run and not situation.session, "--dry-run goes with --session"),
    ):
        if clash:
            raise InputError(problem)
    engine = rules.engine()
    recording = bool(situation.session) and not dry_run
    with _scorer(engine, held, situation, dry_run) as (score, session):
        if file is None:
            result = score(" ".join(cards))
            data = result.to_dict()  # Whatever can fail does so before the play is recorded.
        else:
            from ._score_file import Form, score_file

            form = Form("csv" if as_csv else "json" if as_json else "table", steps, rules.path)
            failures = score_file(engine, score, file, column, form, bool(session), recording)
    if file is not None:
        raise click.exceptions.Exit(1 if failures else 0)
    if as_json:
        data |= config_json(rules.path)
        print_json(data | ({"session": session.to_dict()} if session and recording else {}))
        return
    explain(engine, result)
    say()
    say_config(rules.path)
    if session and recording:
        plays = plural(sum(session.history.values()), "play")
        say(f"Session: {situation.session} has {plays}, total {readable(session.total)}")
    elif session:
        say(f"Session: {situation.session} is unchanged")


@contextlib.contextmanager
def _scorer(
    engine: Engine, held: tuple[str, ...] | None, situation: _flags.SituationFlags, dry_run: bool
) -> Iterator[tuple[Callable[..., Result], Session | None]]:
    """A function that scores a play as the flags ask, and the session that it plays in."""
    options: dict[str, Any] = (
        situation.options() if situation.session else situation.context(engine)
    )
    options["held"] = held and engine.parse(held)
    engine._tables.rows.situation(options["facts"], None, options["luck"])  # Checks the facts.
    if not situation.session:
        yield functools.partial(engine.score, **options), None
    elif dry_run:
        path = situation.session
        session = Session.load(path, engine) if path.exists() else Session(engine)
        yield functools.partial(session.play, **options), session
    else:
        with Session.open(situation.session, engine) as session:
            yield functools.partial(session.play, **options), session
