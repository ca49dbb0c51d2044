"""The arguments that the public functions share, checked."""

import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from cardscore import Engine

from .game import game_of

Config: TypeAlias = Engine | str | os.PathLike[str] | Mapping[str, Any]


def engine_of(config: Config, plugins: Mapping[str, Any] | None) -> Engine:
    """With its game checked."""
    engine = config if isinstance(config, Engine) else Engine.from_config(config, plugins=plugins)
    game_of(engine, config if isinstance(config, str | os.PathLike) else None)
    return engine
