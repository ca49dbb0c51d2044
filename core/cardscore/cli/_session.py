"""`cardscore session`."""

import json
from pathlib import Path

import click

from .. import _session_format, _session_store
from .._errors import SessionError, plural, unknown
from .._numbers import readable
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
    saved = _session_store.read(file)
    if forget:
        with _session_store.locked(file):
            saved = _session_store.read(file)
            for id in dict.fromkeys(forget):
                if id not in saved.state:
                    raise SessionError(f"{file}: {unknown('state for', id, saved.state)}")
                del saved.state[id]
            _session_store.write(file, saved)
    if as_json:
        _output.print_json(_session_format.encode(saved))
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
