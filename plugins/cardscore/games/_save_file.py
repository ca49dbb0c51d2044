"""The file of a game that stays open for a long time, perhaps in two terminals."""

import itertools
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from cardscore_core import SessionError
from cardscore_core.model import json_copy

from .._base import store

T = TypeVar("T")


class SaveFile:
    """A game's JSON object and its ruleset, in one file. `Table.open_save` makes it."""

    def __init__(self, path: store.AnyPath) -> None:
        self.path = path
        self.ruleset: dict[str, Any] | None = None
        """What `write` records under the key "ruleset". With None it records nothing."""
        self.had_ruleset = False
        """Whether the file recorded a ruleset when it was opened."""
        self._last_seen = store.digest(path)

    @property
    def is_stale(self) -> bool:
        """Whether something else has written the file since this opened or wrote it."""
        return store.digest(self.path) not in (self._last_seen, None)

    def read(self, decode: Callable[[dict[str, Any]], T]) -> T | None:
        """What `decode` makes of the file's data, or None if there is no file yet."""
        return store.read(self.path, decode) if os.path.exists(self.path) else None

    def write(self, data: Mapping[str, Any]) -> None:
        """Replace the file atomically. If it is stale, keep the data beside it, and raise."""
        content = json_copy(data)
        if self.ruleset is not None:
            content["ruleset"] = self.ruleset
        with store.locked(self.path):
            if self.is_stale:
                copy = self._unused_path("conflict")
                store.write(copy, content)
                raise SessionError(
                    f"{self.path} has changed since this game read it, perhaps in another "
                    f"terminal, so it was left untouched. This game is kept in {copy}, with its "
                    "last move. Go on with either file."
                )
            store.write(self.path, content)
            self._last_seen = store.digest(self.path)

    def back_up(self) -> Path:
        """Keep a copy of the file beside it, before its game goes on under other rules."""
        with store.locked(self.path):
            copy = self._unused_path("before-mend")
            store.write(copy, store.read(self.path, dict))
        return copy

    def _unused_path(self, label: str) -> Path:
        path = Path(self.path)
        copies = (path.with_stem(f"{path.stem}.{label}-{n}") for n in itertools.count(1))
        return next(copy for copy in copies if not os.path.lexists(copy))
