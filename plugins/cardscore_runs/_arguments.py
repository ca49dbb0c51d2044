"""The arguments that the public functions share, checked."""

import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from cardscore import Engine, InputError

from ._game import game_of
from ._table import shown

Config: TypeAlias = Engine | str | os.PathLike[str] | Mapping[str, Any]


def engine_of(config: Config, plugins: Mapping[str, Any] | None) -> Engine:
    """With its game checked."""
    engine = config if isinstance(config, Engine) else Engine.from_config(config, plugins=plugins)
    game_of(engine, config if isinstance(config, str | os.PathLike) else None)
    return engine


def check_whole(name: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise InputError(f"{name} is a whole number from {least} to {most:,}, not {shown(value)}")


def seed_or_new(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(4))
    if type(seed) is not int or not 0 <= seed < 10**3000:
        raise InputError(f"a seed is a whole number from 0 up, not {shown(seed)}")
    return seed
