"""Small whole files: a config as TOML text, and JSON data."""

from collections.abc import Mapping
from typing import Any

from cardscore_core import ConfigError, InputError

from .._base import limits
from .._base.json import json_value
from .._base.store import AnyPath
from .._base.text import read_text
from .._config.config_files import table_in
from .._ruleset.config_data import plain
from ._toml_editing import data_in, edited


def config_from_toml(text: str) -> dict[str, Any]:
    """The data for `Engine.from_config`. It is not checked yet, and `extends` is not followed."""
    if len(text) > limits.CONFIG_BYTES:
        raise ConfigError(f"a config has at most {limits.CONFIG_BYTES:,} characters")
    try:
        return dict(table_in(text.removeprefix("\ufeff")) or {})
    except ValueError as error:
        raise ConfigError(str(error)) from error


def config_to_toml(config: Mapping[str, Any]) -> str:
    """The text of a cardscore.toml for the data that `Engine.to_config` gives."""
    import tomli_w

    try:
        text = tomli_w.dumps(config)
        items = config["run"].get("items") if isinstance(config.get("run"), Mapping) else None
        return _with_inline_items(config) if _has_table_before_value(items) else text
    except (TypeError, ValueError) as error:
        raise ConfigError(
            f"only plugins that have names can be written as TOML: {error}"
        ) from error


def _has_table_before_value(table: object) -> bool:
    """tomli_w would swap those, at any depth. But a seeded shop goes by the order of its items."""
    if not isinstance(table, Mapping):
        return False
    are_tables = [isinstance(value, Mapping) for value in table.values()]
    return are_tables != sorted(are_tables) or any(map(_has_table_before_value, table.values()))


def _with_inline_items(config: Mapping[str, Any]) -> str:
    """Each item is written as a number first, which keeps its place, and is then replaced."""
    import tomli_w

    run = config["run"]
    outline = tomli_w.dumps({**config, "run": {**run, "items": dict.fromkeys(run["items"], 0)}})
    wanted = data_in(outline)
    wanted["run"]["items"] = plain(run["items"])
    return edited(outline, wanted)


def read_json(path: AnyPath, *, encoding: str | None = None) -> Any:
    """The data in a JSON file, which is in Unicode or Windows-1252 unless `encoding` is given."""
    text = read_text(path, limits.DOCUMENT, encoding)
    try:
        return json_value(text)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
