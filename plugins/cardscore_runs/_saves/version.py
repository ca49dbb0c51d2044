"""A short name for one version of a game, so that a record of play can say which it is of."""

import contextlib
import hashlib
import inspect
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cardscore import Engine

from .._config.game import game_of
from .format import with_names

_NO_RULES = ("goals", "title", "story", "looks")


def version_of(engine: Engine) -> str:
    """A digest of the config and the game's local plugin files, but not of its goals or looks."""
    config, local = with_names(game_of(engine))
    run = {key: value for key, value in config["run"].items() if key not in _NO_RULES}
    digest = hashlib.sha256(json.dumps(config | {"run": run}, sort_keys=True, default=str).encode())
    for names in _written_orders(config):
        digest.update(json.dumps(list(names)).encode())
    for _, plugin in sorted(local.items()):
        with contextlib.suppress(OSError, TypeError):
            file = inspect.getfile(inspect.getmodule(plugin) or plugin)
            digest.update(Path(file).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


def _written_orders(config: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """The tables of hands, named cards and rarities, whose order is part of the game."""
    rules = [*config["classifiers"], *(config["rules"][name] for name in sorted(config["rules"]))]
    tables = [
        config.get("hands"),
        config.get("deck", {}).get("names"),
        config["run"].get("rarities"),
    ]
    for rule in rules:
        if isinstance(rule, Mapping) and rule.get("name", "custom") == "custom":
            tables += [clause.get("set_hands") for clause in (rule, *rule.get("also", ()))]
    return filter(None, tables)
