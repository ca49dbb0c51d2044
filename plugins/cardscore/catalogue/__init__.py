"""What plugins there are, what their options are, and which of them a ruleset uses."""

from .._config.plugin_files import local_function, local_plugins
from ._about import GROUPS, About, Active, about, active, games, named_rules, plugins
from ._options import Option

__all__ = [
    "GROUPS",
    "About",
    "Active",
    "Option",
    "about",
    "active",
    "games",
    "local_function",
    "local_plugins",
    "named_rules",
    "plugins",
]
