"""`cardscore score`."""

import contextlib

import click

from .._base.errors import InputError, plural
from .._base.numbers import readable
from . import _flags, _recording
from ._explain import config_json, explain, say_config, session_json
from ._file_flags import FileFlags, file_flags
from ._output import print_json, say


@click.command()
@click.argument("cards", nargs=-1)
@_flags.rule_flags
@_flags.held_flag
@_flags.situation_flags
@click.option("--dry-run", is_flag=True, help="Score against the --session, and record nothing.")
@file_flags("Score every play in a file")
@_flags.json_flag
def command(
    cards: tuple[str, ...],
    rules: _flags.RuleFlags,
    held: tuple[str, ...] | None,
    situation: _flags.SituationFlags,
    dry_run: bool,
    source: FileFlags,
    as_json: bool,
) -> None:
    """Score a play and explain it, or score a file of plays.

    \b
    Examples:
      cardscore score "H2 D3 D5 H7" --with merged-suits --with four-card-hands --with straight-gaps
      cardscore score KH KD --with repeat-bonus --session game.json
      cardscore score --file plays.csv --csv
    """
    if not cards and source.file is None:
        raise InputError("the play is empty: give some cards, or --file")
    source.check(cards, as_json)
    if dry_run and not situation.session:
        raise InputError("--dry-run goes with --session")
    path = None if dry_run else situation.session
    if path:
        _recording.announce()
    engine = rules.engine()
    options = situation.options() if situation.session else situation.context(engine)
    options["held"] = held and engine.parse(held)
    with contextlib.ExitStack() as stack:
        session = None
        if situation.session:
            session = stack.enter_context(_recording.opened(situation.session, engine, dry_run))
        if source.file is not None:
            from ._file_commands import score_file

            score_file(engine, session, options, source, as_json, rules.path, path)
            return
        play = " ".join(cards)
        result = session.play(play, **options) if session else engine.score(play, **options)
        data = result.to_dict() if as_json else {}
        result.steps  # noqa: B018 - Whatever can fail does so before anything is printed.
        if session and path:
            stack.enter_context(_recording.saving(path, session))
        if as_json:
            saved = {"session": session_json(session.to_dict())} if session and path else {}
            print_json(data | config_json(rules.path) | saved)
            return
        explain(result, in_full=source.steps)
        say()
        say_config(rules.path)
        if session and path:
            plays = plural(sum(session.history.values()), "play")
            say(f"Session: {path} has {plays}, total {readable(session.total)}")
        elif session:
            say(f"Session: {situation.session} is unchanged")
