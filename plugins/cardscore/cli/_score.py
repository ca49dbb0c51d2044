"""`cardscore score`."""

import click

from cardscore_core import InputError

from . import _flags, _recording
from ._explain import config_json, explain, plays_and_total, say_config, session_json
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
    record_in = None if dry_run else situation.session
    if record_in:
        _recording.on_error_say(_recording.NOT_RECORDED)
    engine = rules.engine()
    context = situation.options() if situation.session else situation.context(engine)
    context["held"] = held and engine.parse(held)
    with _recording.opened(situation.session, engine, dry_run) as session:
        if source.file is not None:
            from ._file_commands import score_file

            score_file(engine, session, context, source, as_json, rules.path, record_in)
            return
        play = " ".join(cards)
        result = session.play(play, **context) if session else engine.score(play, **context)
        # Whatever can fail does so before anything is saved or printed.
        data = result.to_dict() | config_json(rules.path) if as_json else {}
        result.steps  # noqa: B018

        def show(about_session: str) -> None:
            if as_json:
                print_json(data)
                return
            explain(result, in_full=source.steps)
            say()
            say_config(rules.path)
            if session:
                say(f"Session: {situation.session} {about_session}")

        if session and record_in:
            if as_json:
                data["session"] = session_json(session.to_dict())
            with _recording.saving(record_in, session):
                show(f"has {plays_and_total(session.history, session.total)}")
        else:
            show("is unchanged")
