"""From a list of plugins to a ruleset: `discovery` finds them, `manager` registers them with
pluggy, `hook` calls one safely, and `ruleset` settles the rules."""

from ..hookspecs import hookspec
from . import discovery
from .hook import Hook
from .manager import PluginManager, is_meant_as_hook
from .ruleset import Ruleset

__all__ = ["Hook", "PluginManager", "Ruleset", "discovery", "hookspec", "is_meant_as_hook"]
