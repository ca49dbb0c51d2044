"""Finding installed plugins and games, without importing any but the one asked for."""

import functools
import os
import sys
from typing import Any

import importlib_metadata
from importlib_metadata import EntryPoint

from .._base.errors import ConfigError, PluginError, unknown

PLUGINS, GAMES = "cardscore", "cardscore.games"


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
    found: dict[str, dict[str, list[EntryPoint]]] = {PLUGINS: {}, GAMES: {}}
    for distribution in importlib_metadata.distributions():
        try:
            if PLUGINS not in (distribution.read_text("entry_points.txt") or ""):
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


def package_of(point: EntryPoint) -> str:
    return str(point.dist.name) if point.dist else point.module


def find(group: str, name: str, kind: str) -> EntryPoint:
    """The entry point that `name` or `name@package` means."""
    bare, _, package = name.partition("@")
    everything = installed(group)
    claims = everything.get(bare)
    if not claims:
        hint = "`cardscore plugins` lists what is installed." if group == PLUGINS else ""
        if name.endswith(".py"):
            raise ConfigError(
                f'no {kind} "{name}". Only installed plugins can be named here; '
                "a file is loaded by `--with` on the command line alone."
            )
        qualified = [other for other in everything if other.endswith(f".{bare}")]
        raise ConfigError(unknown(kind, bare, qualified or sorted(everything), hint))
    if len(claims) == 1 and not package:
        return claims[0]
    by_package = {package_of(claim).lower().replace("_", "-"): claim for claim in claims}
    if chosen := by_package.get(package.lower().replace("_", "-")):
        return chosen
    choices = " or ".join(f'"{bare}@{other}"' for other in sorted(by_package))
    if package:
        raise ConfigError(f'the package "{package}" has no {kind} "{bare}". Write {choices}.')
    raise ConfigError(
        f'the packages {" and ".join(sorted(by_package))} each have a {kind} "{bare}". '
        f"Choose one by writing {choices}, or uninstall the other."
    )


def load(point: EntryPoint) -> Any:
    try:
        return point.load()
    except (Exception, SystemExit) as error:
        raise PluginError(
            f'plugin "{point.name}" (package {package_of(point)}) failed to import: '
            f"{type(error).__name__}: {error}. Repair or reinstall the package, or stop listing it."
        ) from error
