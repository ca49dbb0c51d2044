"""Recording plays in a session file, so that an error can say whether they were recorded."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import click

from .._base import store
from .._base.errors import SessionError
from .._engine.engine import Engine
from .._engine.session import Session
from . import _output


@contextlib.contextmanager
def opened(path: Path, engine: Engine, dry_run: bool) -> Iterator[Session]:
    """The session, locked unless it is a dry run."""
    with contextlib.ExitStack() as stack:
        if not dry_run:
            stack.enter_context(store.locked(path))
            store.check_writable(path)
        yield Session.load(path, engine) if path.exists() else Session(engine)


def announce() -> None:
    click.get_current_context().meta[_output.PENDING] = "Nothing was recorded."


@contextlib.contextmanager
def saving(path: Path, session: Session) -> Iterator[None]:
    """Save the session, and take that back if the block fails, so that a retry is safe."""
    meta = click.get_current_context().meta
    before = path.read_bytes() if path.exists() else None
    meta[_output.PENDING] = f"`cardscore session {path}` shows whether it was recorded."
    try:
        store.write(path, session.to_dict())
    except SessionError:
        announce()
        raise
    meta[_output.PENDING] = "It was recorded."
    try:
        yield
        _output.flush()
    except BaseException:
        with contextlib.suppress(OSError):
            if before is None:
                path.resolve().unlink()
            else:
                store.put(path, before)
            announce()
        raise
