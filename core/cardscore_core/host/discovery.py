"""Finding entry points, without importing any but the one that is asked for.

pluggy's own loader imports a whole group, stops at the first broken plugin, and settles a clash of
names by the order of the folders.
"""

import functools
import os
import sys
from collections.abc import Collection
from typing import Any

import importlib_metadata
from importlib_metadata import EntryPoint

from ..errors import ConfigError, Hint, PluginError
from ..model.listed import normalised
from ..model.listed import package_of as package_of

PLUGINS = "cardscore"
"""The group of the calculators and classifiers. The names of our other groups start with it."""
_NOT_INSTALLED = Hint("Install its package, or give the plugin itself.", "unknown-plugin")


def installed(group: str) -> dict[str, list[EntryPoint]]:
    """The entry points of a group by name: more than one where packages clash."""
    return _scan(tuple(map(_stamp, sys.path))).get(group, {})


def find(group: str, name: str, kind: str, others: Collection[str] = ()) -> EntryPoint:
    """The entry point that `name` or `name@package` means. An error may suggest `others` too."""
    bare, _, package = name.partition("@")
    everything = installed(group)
    if bare not in everything:
        qualified = [other for other in everything if other.endswith(f".{bare}")]
        hint = _NOT_INSTALLED if group == PLUGINS else ""
        if len(qualified) == 1:
            raise ConfigError(f'no {kind} "{bare}"', hint=f'Did you mean "{qualified[0]}"?')
        raise ConfigError.unknown(kind, bare, qualified or [*others, *sorted(everything)], hint)
    if len(everything[bare]) == 1 and not package:
        return everything[bare][0]
    by_package = {package_of(claim): claim for claim in everything[bare]}
    if chosen := by_package.get(normalised(package)):
        return chosen
    choices = " or ".join(f'"{bare}@{other}"' for other in sorted(by_package))
    if package:
        reason = f'the package "{package}" has no {kind} "{bare}"'
        raise ConfigError(reason, hint=f"Write {choices}.")
    raise ConfigError(
        f'the packages {" and ".join(sorted(by_package))} each have a {kind} "{bare}"',
        hint=Hint(f"Choose one by writing {choices}, or uninstall the other.", "clash", bare),
    )


def load(point: EntryPoint, kind: str = "plugin") -> Any:
    try:
        return point.load()
    except (Exception, SystemExit) as error:
        raise PluginError(
            f'{kind} "{point.name}" (package {package_of(point)}) failed to import: '
            f"{type(error).__name__}: {error}",
            hint="Repair or reinstall the package, or stop using it.",
        ) from error


def _stamp(folder: str) -> tuple[str, int]:
    """A cache key that changes when a package is installed in the folder."""
    try:
        return folder, os.stat(folder or ".").st_mtime_ns
    except (OSError, TypeError):
        return folder, 0


@functools.lru_cache(maxsize=1)
def _scan(stamps: object) -> dict[str, dict[str, list[EntryPoint]]]:
    groups: dict[str, dict[str, list[EntryPoint]]] = {}
    for distribution in importlib_metadata.distributions():
        for point in _our_entry_points(distribution):
            claims = groups.setdefault(point.group, {}).setdefault(point.name, [])
            # A package that is on the path twice makes one claim, not two.
            if all(package_of(claim) != package_of(point) for claim in claims):
                claims.append(point)
    return groups


def _our_entry_points(distribution: Any) -> list[EntryPoint]:
    try:
        if PLUGINS not in (distribution.read_text("entry_points.txt") or ""):
            return []
        metadata = distribution.read_text("METADATA") or distribution.read_text("PKG-INFO") or ""
        if "\nname:" not in "\n" + metadata.lower():  # What an interrupted uninstall leaves.
            return []
        return [point for point in distribution.entry_points if point.group.startswith(PLUGINS)]
    except Exception:  # Another package's malformed metadata must not stop ours.
        return []
