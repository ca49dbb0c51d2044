"""A plugin in its place in an engine's list."""

import dataclasses
import os
import re
import sys
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from importlib_metadata import EntryPoint


@dataclass(frozen=True, eq=False)
class Listed:
    """One entry of an engine's list of plugins."""

    id: str
    """Names the entry in the steps, and keys its state."""
    name: str
    plugin: Any
    """The object or module that has the hooks."""
    note: str = ""
    """Shown beside each of its effects."""
    state_id: str | None = None
    """The id of another entry whose state this one shares."""
    _entry_point: EntryPoint | None = field(default=None, repr=False)

    def replace(self, **changes: Any) -> "Listed":
        """Return a copy with these fields changed."""
        return dataclasses.replace(self, **changes)

    @property
    def package(self) -> str:
        """The distribution that it comes from, or else its module or file."""
        if self._entry_point:
            return package_of(self._entry_point)
        name = module_of(self.plugin)
        module = sys.modules.get(name)
        is_lone_file = getattr(module, "__file__", None) and not getattr(module, "__package__", "")
        return os.path.basename(getattr(module, "__file__", "")) if is_lone_file else name


def package_of(point: EntryPoint) -> str:
    """The normalised name of the distribution that has an entry point."""
    return normalised(point.dist.name if point.dist else point.module)


def normalised(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()


def module_of(plugin: object) -> str:
    return plugin.__name__ if isinstance(plugin, ModuleType) else type(plugin).__module__


def description_of(plugin: object) -> str:
    """The first paragraph of a plugin's docstring, on one line."""
    owner = plugin if isinstance(plugin, type | ModuleType) else type(plugin)
    text = (owner.__doc__ or "").strip()
    if text.startswith(f"{owner.__name__}("):  # The docstring that `dataclass` makes up.
        return ""
    return " ".join(text.split("\n\n")[0].split())
