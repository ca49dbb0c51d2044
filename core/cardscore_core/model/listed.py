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
    entry_point: EntryPoint | None = field(default=None, repr=False)
    role: str = ""
    """What a game holds it as, such as "item" or "boss"."""

    def replace(self, **changes: Any) -> "Listed":
        """Return a copy with these fields changed."""
        return dataclasses.replace(self, **changes)

    @property
    def package(self) -> str:
        """The distribution that it comes from, or else its module or file."""
        if self.entry_point:
            return package_of(self.entry_point)
        module = sys.modules.get(self.module)
        is_lone_file = getattr(module, "__file__", None) and not getattr(module, "__package__", "")
        return os.path.basename(getattr(module, "__file__", "")) if is_lone_file else self.module

    @property
    def module(self) -> str:
        """The name of the module that defines it."""
        plugin = self.plugin
        return plugin.__name__ if isinstance(plugin, ModuleType) else type(plugin).__module__

    @property
    def title(self) -> str:
        """How an error names it."""
        return f'plugin "{self.id}" (package {self.package})'


def package_of(point: EntryPoint) -> str:
    """The normalised name of the distribution that has an entry point."""
    return normalised(point.dist.name if point.dist else point.module)


def normalised(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()
