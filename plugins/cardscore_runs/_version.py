"""A short name for one version of a game, so that a record of play can say which it is of."""

import contextlib
import hashlib
import inspect
import json
from pathlib import Path

from cardscore import Engine

from ._format import with_names
from ._game import game_of


def version_of(engine: Engine) -> str:
    """A digest of the config and the game's local plugin files, but not of its goals."""
    config, local = with_names(game_of(engine))
    run = {key: value for key, value in config["run"].items() if key != "goals"}
    digest = hashlib.sha256(json.dumps(config | {"run": run}, sort_keys=True, default=str).encode())
    for _, plugin in sorted(local.items()):
        with contextlib.suppress(OSError, TypeError):
            file = inspect.getfile(inspect.getmodule(plugin) or plugin)
            digest.update(Path(file).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
