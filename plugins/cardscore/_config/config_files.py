"""Finding and reading `cardscore.toml` and `[tool.cardscore]`."""

import contextlib
import dataclasses
import functools
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardscore_core import ConfigError, InputError
from cardscore_core.words import quote

from .._base import limits
from .._base.text import read_text
from .._base.toml import read_toml
from .config import DEFAULT_RULE, Config, Entry, merged
from .extending import extended

_KEYS = ("extends", "calculator", "classifiers", "deck", "hands", "facts", "rules", "run")


def find_config(start: Path) -> Path | None:
    """The nearest config, from this folder upward."""
    for folder in (start, *start.parents):
        own, shared = folder / "cardscore.toml", folder / "pyproject.toml"
        if os.path.isfile(own):
            return own
        # A pyproject.toml that has nothing to do with us is not ours to judge.
        if os.path.isfile(shared) and _may_have_our_table(shared) and _table(shared) is not None:
            return shared
    return None


def read_config(path: Path, chain: tuple[Path, ...] = ()) -> Config:
    """The ruleset in a file, over those that it extends."""
    table = _table(path)
    if table is None:
        raise ConfigError(f"{path} has no [tool.cardscore] table")
    if any(path.samefile(other) for other in chain):
        raise ConfigError("`extends` makes a loop: " + " → ".join(map(str, (*chain, path))))
    if len(chain) >= limits.EXTENDS_DEPTH:
        raise ConfigError(f"{chain[0]}: `extends` goes over {limits.EXTENDS_DEPTH} files deep")
    return config_from(table, path.parent, str(path), (*chain, path))


def config_from(
    table: Mapping[str, Any], folder: Path, source: str = "", chain: tuple[Path, ...] = ()
) -> Config:
    """The ruleset in a mapping. `extends` is relative to the folder."""
    for key in table:
        if key not in _KEYS:
            raise ConfigError.unknown("config key", key, _KEYS).at(source)
    own = Config.of(
        table.get("calculator"), table.get("classifiers", ()), table.get("deck"), source
    )
    run = merged({}, _inner_table(table, "run", source))
    own = dataclasses.replace(own, rules=_definitions(table, source), run=run)
    own = own.declaring(table.get("facts"), source).with_hands(table.get("hands"), source)
    if (extends := table.get("extends")) is None:
        return own
    if not isinstance(extends, str | os.PathLike):
        raise ConfigError(f"extends must be one file's path, unlike {quote(extends)}").at(source)
    if not os.path.isfile(folder / extends):
        raise ConfigError(f"it extends {folder / extends}, but there is no such file").at(source)
    return extended(read_config(folder / extends, chain), own)


def extended_files(path: Path) -> list[Path]:
    """A config file and those that it extends, as far as they can be read."""
    files = [path]
    with contextlib.suppress(InputError, ValueError):
        while name := _extends_in(read_text(files[-1]), files[-1].name == "pyproject.toml"):
            if len(files) > limits.EXTENDS_DEPTH:
                break
            files.append(files[-1].parent / name)
    return files


@functools.lru_cache(limits.EXTENDS_DEPTH)  # The workbench asks with each request.
def _extends_in(text: str, is_shared: bool) -> str | None:
    name = (table_in(text, is_shared) or {}).get("extends")
    return name if isinstance(name, str) else None


def _inner_table(table: Mapping[str, Any], key: str, source: str) -> Mapping[str, Any]:
    inner = table.get(key)
    if not isinstance(inner, Mapping | None):
        raise ConfigError(f"{key} must be a table, unlike {quote(inner)}").at(source)
    return inner or {}


def _definitions(table: Mapping[str, Any], source: str) -> dict[str, Entry]:
    given, definitions = _inner_table(table, "rules", source), {}
    if len(given) > limits.NAMED_RULES:
        raise ConfigError(f"at most {limits.NAMED_RULES:,} rules can be defined").at(source)
    for name, options in given.items():
        if not (isinstance(name, str) and re.fullmatch(r"[^\s@:,=]+", name)):
            raise ConfigError(f"a rule's name has no space or @:,= unlike {quote(name)}").at(source)
        if not isinstance(options, Mapping):
            raise ConfigError(
                f"rules.{name} must be a table, unlike {quote(options)}. "
                "Write each rule's options under its own [rules.NAME]."
            ).at(source)
        if "id" in options:
            raise ConfigError(f'rules.{name}: its name is its id, so leave out "id"').at(source)
        definitions[name] = Entry.of({"name": DEFAULT_RULE, **options, "id": name}, source)
    return definitions


def _may_have_our_table(path: Path) -> bool:
    try:
        text = read_text(path)
    except InputError:
        return False
    return bool(
        re.search(r"""tool["' ]*\.["' ]*cardscore|^[ \t]*cardscore[ \t]*[=.]""", text, re.M)
    )


def _table(path: Path) -> Mapping[str, Any] | None:
    try:
        return table_in(read_text(path), path.name == "pyproject.toml")
    except InputError as error:
        raise ConfigError.of(error) from error
    except ValueError as error:
        raise ConfigError.of(error).at(str(path)) from error


def table_in(text: str, is_shared: bool = False) -> Mapping[str, Any] | None:
    """Our table in a config's text."""
    return own_table(read_toml(text), is_shared)


def own_table(data: dict[str, Any], is_shared: bool) -> dict[str, Any] | None:
    """Our table in a file's data. A shared file has it under [tool.cardscore], if at all."""
    tools = data.get("tool")
    if not is_shared and list(data) != ["tool"]:
        return data
    table = tools.get("cardscore") if isinstance(tools, dict) else None
    return table if isinstance(table, dict) else None
