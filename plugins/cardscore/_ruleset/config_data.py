"""The config of a finished ruleset, as the data that would build it again."""

import dataclasses
import sys
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from cardscore_core import Card, CardError, Listed, Notation
from cardscore_core.host import discovery
from cardscore_core.numbers import for_json

from .._config.config import DEFAULT_RULE, Entry
from .._config.options import chosen_readings, defaults_of
from .ruleset import ConfiguredRuleset


def config_data(ruleset: ConfiguredRuleset) -> dict[str, Any]:
    config = ruleset.config
    calculator, *classifiers = map(entry_data, ruleset.given, ruleset.listed)
    data = {"calculator": calculator, "classifiers": classifiers}
    if config.deck:
        data["deck"] = plain(config.deck, ruleset.rules.notation)
    if config.hands:
        data["hands"] = plain(config.hands)
    if config.facts:
        data["facts"] = dict(config.facts)
    if config.rules:
        data["rules"] = {name: definition_data(entry) for name, entry in config.rules.items()}
    if config.run:
        data["run"] = plain(config.run)
    return data


def definition_data(entry: Entry) -> dict[str, Any]:
    name = {} if entry.target == DEFAULT_RULE else {"name": entry.target}
    return {**name, **plain(entry.options)}


def entry_data(entry: Entry, listed: Listed) -> Any:
    name, cls = entry.target, type(listed.plugin)
    options = chosen_readings(cls, entry.options)
    if not isinstance(name, str) and (installed := _installed_name(listed.plugin)):
        name = installed
        if entry.target is listed.plugin and dataclasses.is_dataclass(cls):
            given = {option: getattr(listed.plugin, option) for option in defaults_of(cls)}
            options = {k: v for k, v in given.items() if v != defaults_of(cls)[k]}
    own_id = options.pop("id", None) or entry.own_id
    if own_id is None and Entry(name).id != entry.id:
        own_id = entry.id
    options |= {"as": entry.role} if entry.role else {}
    if not options and own_id is None:
        return name
    return {"name": name, **({"id": own_id} if own_id else {}), **plain(options)}


def with_own_options(entry: Entry, plugin: object) -> Entry:
    """An entry whose options are plain data, even if it was given as a finished dataclass."""
    cls = type(plugin)
    if entry.target is plugin and dataclasses.is_dataclass(cls):
        options = {name: getattr(plugin, name) for name in defaults_of(cls)}
        return dataclasses.replace(entry, target=cls, options=options)
    return dataclasses.replace(entry, options=chosen_readings(cls, entry.options))


def _installed_name(plugin: object) -> str | None:
    """The name under which an object's class is installed, if its fields describe it whole."""
    cls = type(plugin)
    if not dataclasses.is_dataclass(cls):
        return None
    for name, claims in discovery.installed(discovery.PLUGINS).items():
        for point in claims:
            if getattr(sys.modules.get(point.module), point.attr or "", None) is cls:
                return name if len(claims) == 1 else f"{name}@{discovery.package_of(point)}"
    return None


def plain(value: Any, notation: Notation | None = None) -> Any:
    """A value as TOML or JSON can hold it, as far as that loses nothing."""
    if isinstance(value, Mapping):
        return {key: plain(item, notation) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [plain(item, notation) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(plain(item, notation) for item in value)
    if isinstance(value, Fraction):
        return for_json(value)
    if isinstance(value, Card) and notation:
        try:
            if notation.parse(text := notation.format(value)) == (value,):
                return text
        except CardError:
            pass
    return value
