"""What the command line adds to `Session.open`: a play counts only if its result is printed."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import click

from cardscore_core import SessionError

from .._base import store
from .._engine.engine import Engine
from .._engine.session import Session, save_changes
from . import _output

NOT_RECORDED = "Nothing was recorded."


def on_error_say(sentence: str) -> None:
    """Set what an error or Ctrl-C says about the file from now on."""
    click.get_current_context().meta[_output.SAVE_STATUS] = sentence


@contextlib.contextmanager
def opened(path: Path | None, engine: Engine, dry_run: bool) -> Iterator[Session | None]:
    """The session of --session, if there is one. It is locked unless this is a dry run."""
    if path is None:
        yield None
    elif dry_run:
        yield Session.load(path, engine) if path.exists() else Session(engine)
    else:
        with Session.open(path, engine) as session:
            store.check_writable(path)  # Before a whole file of plays is scored in vain.
            yield session


@contextlib.contextmanager
def saving(path: Path, session: Session) -> Iterator[None]:
    """Save an opened session now, and take that back if the block fails, so a retry is safe."""
    before = path.read_bytes() if path.exists() else None
    on_error_say(f"`cardscore session {path}` shows whether it was recorded.")
    try:
        save_changes(session, path)
    except SessionError:
        on_error_say(NOT_RECORDED)
        raise
    on_error_say("It was recorded.")
    try:
        yield
        _output.flush()
    except BaseException:
        with contextlib.suppress(OSError):
            if before is None:
                path.resolve().unlink()
            else:
                store.put(path, before)
            on_error_say(NOT_RECORDED)
        raise
