"""`cardscore session`."""

import json
from pathlib import Path

import click

from .._base.errors import SessionError, plural, unknown
from .._base.numbers import readable
from .._engine import session_format, session_store
from . import _flags, _output
from ._output import say


@click.command()
@click.argument("file", type=_flags.FILE)
@click.option("--forget", multiple=True, metavar="ID", help="Drop one plugin's state. Repeatable.")
@_flags.json_flag
def command(file: Path, forget: tuple[str, ...], as_json: bool) -> None:
    """Show what a saved game holds.

    \b
    Example:
      cardscore session game.json
    """
    saved = session_store.read(file)
    if forget:
        with session_store.locked(file):
            saved = session_store.read(file)
            for id in dict.fromkeys(forget):
                if id not in saved.state:
                    raise SessionError(f"{file}: {unknown('state for', id, saved.state)}")
                del saved.state[id]
            session_store.write(file, saved)
    if as_json:
        _output.print_json(session_format.encode(saved))
        return
    say(f"{file}: {plural(sum(saved.history.values()), 'play')}, total {readable(saved.total)}")
    history = [[hand, f"{count:,}"] for hand, count in saved.history.items()]
    state = [[id, json.dumps(value, ensure_ascii=False)] for id, value in saved.state.items()]
    for heading, rows, align in (
        (["hand", "plays"], history, "<>"),
        (["plugin", "state"], state, "<<"),
    ):
        if rows:
            say()
            _output.table([heading, *rows], align)
