"""The API inside an exported site, where page/js/site/worker.js calls it under Pyodide."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

from cardscore import catalogue

from . import _rulesets
from ._bench import Bench
from ._requests import Body, Refusal, blaming, json_object
from ._routes import POSTS


class Site:
    def __init__(self, folder: str) -> None:
        sys.set_int_max_str_digits(0)
        os.chdir(folder)  # A plugin may read a file by a relative path.
        game = json.loads(Path(folder, "game.json").read_text("utf-8"))
        local: dict[str, object] = {}
        for file, names in game["local"].items():
            found = catalogue.local_plugins(Path(folder, file))
            local |= {name: found[name] for name in names}
        self._bench = Bench(game["config"], local, version=game["version"])
        self._has_workbench = game["has_workbench"]

    def answer(self, path: str, text: str, progress: Callable[..., None]) -> str | None:
        """The status and the body, as JSON. None means that numpy must be loaded first."""
        try:
            with blaming(None):
                return json.dumps([200, self._answer(path, text, progress)])
        except Refusal as refusal:
            return json.dumps([refusal.status, refusal.to_dict()])
        except Exception as error:
            if isinstance(error, ModuleNotFoundError) and error.name == "numpy":
                return None
            problem = f"unexpected {type(error).__name__}: {error}"
            return json.dumps([500, Refusal(problem).to_dict()])

    def _answer(self, path: str, text: str, progress: Callable[..., None]) -> Body:
        if path == "start":
            return _rulesets.start(self._bench, with_plugins=self._has_workbench)
        body = json_object(text, "the body")
        if path != "jobs":
            return POSTS[path](self._bench, body)
        from ._questions import Question

        return Question.of(self._bench, body).outcome(progress)
