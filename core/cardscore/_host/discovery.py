"""Finding installed plugins, games and commands, without importing any but the one asked for."""

import functools
import os
import sys
from collections.abc import Collection
from typing import Any

import importlib_metadata
from importlib_metadata import EntryPoint

from .._base.errors import ConfigError, PluginError, unknown
from .._model.listed import normalised, package_of

PLUGINS, GAMES, COMMANDS = "cardscore", "cardscore.games", "cardscore.commands"
_WHERE_PLUGINS_ARE = "`cardscore plugins` lists what is installed, and --plugins loads a file."
_YIELDING = "cardscore.yielding"
"""Whatever is listed here too gives up its name to any other package that has it."""


def installed(group: str) -> dict[str, list[EntryPoint]]:
    """The entry points of a group by name: more than one where packages clash."""
    return _scan(tuple(map(_stamp, sys.path)))[group]


def _stamp(folder: str) -> tuple[str, int]:
    """Changes when a package is installed in the folder."""
    try:
        return folder, os.stat(folder or ".").st_mtime_ns
    except (OSError, TypeError):
        return folder, 0


@functools.lru_cache(maxsize=1)
def _scan(stamps: object) -> dict[str, dict[str, list[EntryPoint]]]:
    found: dict[str, dict[str, list[EntryPoint]]]
    found = {group: {} for group in (PLUGINS, GAMES, COMMANDS, _YIELDING)}
    for distribution in importlib_metadata.distributions():
        try:
            if PLUGINS not in (distribution.read_text("entry_points.txt") or ""):
                continue
            if _is_leftover(distribution):
                continue
            points = [point for point in distribution.entry_points if point.group in found]
        except Exception:  # Another package's malformed metadata must not stop ours.
            continue
        for point in points:
            claims = found[point.group].setdefault(point.name, [])
            # A package that is on the path twice makes one claim, not two.
            if all(package_of(claim) != package_of(point) for claim in claims):
                claims.append(point)
    return found


def _is_leftover(distribution: Any) -> bool:
    """An interrupted uninstall can leave a folder that names no package."""
    metadata = distribution.read_text("METADATA") or distribution.read_text("PKG-INFO") or ""
    return "\nname:" not in "\n" + metadata.lower()


def find(group: str, name: str, kind: str, others: Collection[str] = ()) -> EntryPoint:
    """The entry point that `name` or `name@package` means. An error may suggest `others` too."""
    bare, _, package = name.partition("@")
    everything = installed(group)
    claims = everything.get(bare)
    if not claims:
        hint = _WHERE_PLUGINS_ARE if group == PLUGINS else ""
        if name.endswith(".py") and group == PLUGINS:
            raise ConfigError(
                f'no {kind} "{name}". Only the command line loads a file. If you trust it, give it '
                'to --plugins, and name its plugin here, such as "my-rule" for a class MyRule.'
            )
        qualified = [other for other in everything if other.endswith(f".{bare}")]
        raise ConfigError(unknown(kind, bare, qualified or [*others, *sorted(everything)], hint))
    if not package and (yielded := yielding(group, bare)):
        claims = [claim for claim in claims if package_of(claim) not in yielded]
    if len(claims) == 1 and not package:
        return claims[0]
    by_package = {package_of(claim): claim for claim in claims}
    if chosen := by_package.get(normalised(package)):
        return chosen
    choices = " or ".join(f'"{bare}@{other}"' for other in sorted(by_package))
    if package:
        raise ConfigError(f'the package "{package}" has no {kind} "{bare}". Write {choices}.')
    raise ConfigError(
        f'the packages {" and ".join(sorted(by_package))} each have a {kind} "{bare}". '
        f"Choose one by writing {choices}, or uninstall the other."
    )


def yielding(group: str, name: str) -> list[str]:
    """The packages that give up this name to another."""
    claims = installed(group).get(name, [])
    if len(claims) < 2:
        return []
    yielded = {(package_of(point), point.value) for point in installed(_YIELDING).get(name, [])}
    packages = [package_of(c) for c in claims if (package_of(c), c.value) in yielded]
    return packages if len(packages) < len(claims) else []


def load(point: EntryPoint, kind: str = "plugin") -> Any:
    try:
        return point.load()
    except (Exception, SystemExit) as error:
        raise PluginError(
            f'{kind} "{point.name}" (package {package_of(point)}) failed to import: '
            f"{type(error).__name__}: {error}. Repair or reinstall the package, or stop using it."
        ) from error
