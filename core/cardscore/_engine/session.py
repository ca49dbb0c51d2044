"""A game in progress: the only thing in cardscore that remembers."""

import contextlib
import os
import threading
from collections.abc import Iterator, Mapping
from typing import Any

from .._base.errors import SessionError, unknown
from .._base.json import json_copy
from . import session_format, session_store
from .engine import CardsLike, Engine
from .result import Result


class Session:
    """Keeps each hand's count, the total and each plugin's state from one play to the next."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        """The rules for the next play. Replace it when the player's classifiers change."""
        self._saved = session_format.Saved({}, 0, {}, {})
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
        state: dict[str, Any] = json_copy(self._saved.state)
        return state

    def context(self) -> dict[str, Any]:
        """The `history` and `state` arguments with which the engine scores the next play."""
        saved = self._saved
        known = self.engine._tables.hands
        history = {hand: n for hand, n in saved.history.items() if hand in known or not known}
        return {"history": history, "state": json_copy(saved.state)}

    def preview(self, cards: CardsLike, **options: Any) -> Result:
        """Score a play as `play` would, without recording it."""
        return self.engine.score(cards, **self.context(), **options)

    def play(self, cards: CardsLike, **options: Any) -> Result:
        """Score a play and record it. `held`, `facts`, `luck` and `seed` are those of `score`."""
        with self._lock:
            result, saved = self.preview(cards, **options), self._saved
            history = saved.history | {result.hand: saved.history.get(result.hand, 0) + 1}
            total = saved.total + result.score
            self._saved = saved._replace(history=history, total=total, state=result.state)
        return result

    def forget(self, id: str) -> None:
        """Drop one plugin's state."""
        with self._lock:
            state = self.state
            known = [*state, *(listed.id for listed in self.engine.plugins)]
            if id not in known:
                raise SessionError(unknown("plugin", id, known))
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
        session._saved = session_store.read(path)
        return session

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the session atomically. A file that is not a session is never replaced."""
        with session_store.locked(path):
            if os.path.exists(path) and os.path.getsize(path):
                session_store.read(path)
            session_store.write(path, self._saved)

    @classmethod
    @contextlib.contextmanager
    def open(cls, path: str | os.PathLike[str], engine: Engine) -> Iterator["Session"]:
        """Load or start a session, and save it unless the block raises. Other processes wait."""
        with session_store.locked(path):
            session = cls.load(path, engine) if os.path.exists(path) else cls(engine)
            before = session._saved
            yield session
            if session._saved is not before:
                session_store.write(path, session._saved)

    def __reduce__(self) -> tuple[object, ...]:
        return self.from_dict, (self.to_dict(), self.engine)

    def __repr__(self) -> str:
        return f"<Session: {sum(self._saved.history.values())} plays>"
