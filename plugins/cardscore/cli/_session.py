"""`cardscore session`."""

from pathlib import Path

import click

from cardscore_core import SessionError
from cardscore_core.numbers import readable

from .._base import store
from .._base.json import json_text
from .._engine import session_format
from . import _flags, _output, _recording
from ._explain import plays_and_total, session_json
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
    saved = store.read(file, session_format.decode)
    if forget:
        with store.locked(file):
            saved = store.read(file, session_format.decode)
            for id in dict.fromkeys(forget):
                if id not in saved.state:
                    raise SessionError.unknown("state for", id, saved.state).at(str(file))
                del saved.state[id]
            store.write(file, session_format.encode(saved))
        _recording.on_error_say("The state was dropped.")
    if as_json:
        _output.print_json(session_json(session_format.encode(saved)))
        return
    say(f"{file}: {plays_and_total(saved.history, saved.total)}")
    if saved.history:
        rows = [[hand, readable(count)] for hand, count in saved.history.items()]
        say()
        _output.table([["hand", "plays"], *rows], "<>")
    if saved.state:
        rows = [[id, json_text(value, ensure_ascii=False)] for id, value in saved.state.items()]
        say()
        _output.table([["plugin", "state"], *rows], "<<")
