"""A game with one number changed, which is named as `ID.OPTION`."""

from collections.abc import Mapping
from typing import Any

from cardscore import ConfigError, Engine
from cardscore_core.words import nearest

from .._config.arguments import engine_of
from .._config.game import game_of
from .._config.table import shown

_OF_AN_ITEM = ("price", "weight", "copies")


def with_option(engine: Engine, name: str, value: object) -> Engine:
    """ID is a rule, an item, a listed plugin or `run`."""
    try:
        return engine_of(config_with(engine, name, value), engine.local)
    except ConfigError as error:
        raise ConfigError.of(error).at(f"{name}={shown(value)}") from error


def config_with(engine: Engine, name: str, value: object) -> dict[str, Any]:
    game = game_of(engine)
    config: dict[str, Any] = _plain_copy(engine.to_config())
    listed = [each.id for each in engine.plugins]
    ids = ["run", *config.get("rules", ()), *listed, *sorted(game.names)]
    id = max((id for id in ids if name.startswith(f"{id}.")), key=len, default=None)
    if id is None:
        meant = name.partition(".")[0]
        hint = nearest(meant, ids) or "Write ID.OPTION, such as run.money."
        raise ConfigError(f"the game has no rule or item {shown(meant)}. {hint}")
    option = name.removeprefix(f"{id}.")
    rule = config.get("rules", {}).get(id)
    if id == "run" and (rule is None or option.partition(".")[0] not in rule):
        _set_in_run(config["run"], option, value)
    elif option in _OF_AN_ITEM and id in game.settings.wares and option not in (rule or ()):
        _set_in_run(config["run"], f"items.{name}", value)
    elif id in listed and (rule is None or _entry_overrides(config, listed.index(id), option)):
        _set_in_rule(_entry_table(config, listed.index(id)), id, option, value)
    else:
        rule = config.setdefault("rules", {}).setdefault(id, {"name": id})
        _set_in_rule(rule, id, option, value)
    return config


def _plain_copy(data: Any) -> Any:
    """A config may hold plugin objects, which stay as they are."""
    if isinstance(data, Mapping):
        return {key: _plain_copy(value) for key, value in data.items()}
    return list(map(_plain_copy, data)) if isinstance(data, list) else data


def _entry_overrides(config: dict[str, Any], place: int, option: str) -> bool:
    entry = [config["calculator"], *config["classifiers"]][place]
    return isinstance(entry, Mapping) and option.partition(".")[0] in entry


def _entry_table(config: dict[str, Any], place: int) -> dict[str, Any]:
    holder: Any = config["classifiers"] if place else config
    key = place - 1 if place else "calculator"
    if not isinstance(holder[key], dict):
        holder[key] = {"name": holder[key]}
    table: dict[str, Any] = holder[key]
    return table


def _set_in_rule(rule: dict[str, Any], id: str, option: str, value: object) -> None:
    option, _, key = option.partition(".")
    if option == "numbers" and key not in rule.get("numbers", {}):
        hint = nearest(key, rule.get("numbers", {}))
        raise ConfigError(f'"{id}" has no number {shown(key)}. {hint}'.rstrip())
    if key and not isinstance(rule.setdefault(option, {}), dict):
        raise ConfigError(f'the option "{option}" of "{id}" is no table')
    (rule[option] if key else rule)[key or option] = value


def _set_in_run(run: dict[str, Any], option: str, value: object) -> None:
    table, _, rest = option.partition(".")
    if table == "targets" and rest:
        numbers = [str(number) for number in range(1, len(run["targets"]) + 1)]
        if rest not in numbers:
            raise ConfigError(f"there is no round {shown(rest)}. They go from 1 to {numbers[-1]}.")
        run["targets"][int(rest) - 1] = value
    elif table == "items" and rest:
        _set_in_items(run.get("items", {}), rest, value)
    elif rest and table in ("shop", "bosses"):
        run.setdefault(table, {})[rest] = value
    else:
        run[option] = value


def _set_in_items(items: dict[str, Any], path: str, value: object) -> None:
    """A dotted name may be one key, or a table in a table."""
    key = max((k for k in items if f"{path}.".startswith(f"{k}.")), key=len, default=None)
    if key is None:
        meant = path.partition(".")[0]
        raise ConfigError(f"run.items has no {shown(meant)}. {nearest(meant, items)}".rstrip())
    rest, given = path[len(key) + 1 :] or "price", items[key]
    if not isinstance(given, dict):
        items[key] = value if rest == "price" else {"price": given, rest: value}
    elif "price" in given:
        given[rest] = value
    else:
        _set_in_items(given, rest, value)
