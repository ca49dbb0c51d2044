"""A series of plays, with the history and the state that one leaves to the next."""

import contextlib
import os
import threading
from collections.abc import Iterator, Mapping
from typing import Any

from cardscore_core import SessionError
from cardscore_core.model import CardsLike
from cardscore_core.words import plural

from .._base import store
from .._moves.checks import checked_state
from .._moves.context import Context, Luck
from . import session_format
from .engine import Engine
from .internals import context_for, known_history, score_in
from .result import Result, recorded


class Session:
    """Keeps each hand's count, the total and each plugin's state from one play to the next."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        """The rules for the next play. Replace it when the player's classifiers change."""
        self._saved = session_format.Saved({}, 0, {}, {})
        self._in_file = self._saved  # What the file of `open` holds.
        self._lock = threading.Lock()

    @property
    def history(self) -> dict[str, int]:
        """How often each hand has been played."""
        return dict(self._saved.history)

    @property
    def total(self) -> int:
        return self._saved.total

    @property
    def state(self) -> dict[str, Any]:
        """Each plugin's state by its id, including those of plugins that are no longer listed."""
        return checked_state(self._saved.state)

    def context(self) -> dict[str, Any]:
        """The `history` and `state` arguments with which the engine scores the next play."""
        history = known_history(self.engine, self._saved.history)
        return {"history": dict(history), "state": self.state}

    def preview(self, cards: CardsLike, **options: Any) -> Result:
        """Score a play as `play` would, without recording it."""
        return score_in(self.engine, cards, self._context(**options))

    def play(self, cards: CardsLike, **options: Any) -> Result:
        """Score a play and record it. `held`, `facts`, `luck` and `seed` are those of `score`."""
        with self._lock:
            result, saved = self.preview(cards, **options), self._saved
            after = recorded(result, saved.history, saved.total)
            self._saved = session_format.Saved(*after, saved.extra)
        return result

    def _context(
        self,
        held: CardsLike | None = None,
        facts: Mapping[str, Any] | None = None,
        luck: Luck = "worst",
        seed: int | None = None,
    ) -> Context:
        """The session's own history and state need no check."""
        saved, given = self._saved, context_for(self.engine, held, None, facts, None, luck, seed)
        history = known_history(self.engine, saved.history)
        fields = given.held, history, given.facts, saved.state, given.luck, given.seed
        return tuple.__new__(Context, fields)  # Faster than `Context(...)`.

    def forget(self, id: str) -> None:
        """Drop one plugin's state."""
        with self._lock:
            state = self.state
            known = [*state, *(listed.id for listed in self.engine.plugins)]
            if id not in known:
                raise SessionError.unknown("plugin", id, known)
            state.pop(id, None)
            self._saved = self._saved._replace(state=state)

    def to_dict(self) -> dict[str, Any]:
        """The session as JSON data, to keep inside another save file."""
        return session_format.encode(self._saved)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], engine: Engine) -> "Session":
        session = cls(engine)
        session._saved = session_format.decode(data)
        return session

    @classmethod
    def load(cls, path: str | os.PathLike[str], engine: Engine) -> "Session":
        session = cls(engine)
        session._saved = store.read(path, session_format.decode)
        return session

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the session atomically. A file that is not a session is never replaced."""
        store.save(path, self.to_dict(), session_format.decode)

    @classmethod
    @contextlib.contextmanager
    def open(cls, path: str | os.PathLike[str], engine: Engine) -> Iterator["Session"]:
        """Load or start a session, and save it unless the block raises. Other processes wait."""
        with store.locked(path):
            session: Session = cls.load(path, engine) if os.path.exists(path) else cls(engine)
            session._in_file = session._saved
            yield session
            save_changes(session, path)

    def __reduce__(self) -> tuple[object, ...]:
        return self.from_dict, (self.to_dict(), self.engine)

    def __repr__(self) -> str:
        return f"<Session: {plural(sum(self._saved.history.values()), 'play')}>"


def save_changes(session: Session, path: store.AnyPath) -> None:
    """Write what `Session.open` would write at its end. Only for use inside its block."""
    if session._saved is not session._in_file:  # noqa: SLF001
        store.write(path, session.to_dict())
        session._in_file = session._saved  # noqa: SLF001
