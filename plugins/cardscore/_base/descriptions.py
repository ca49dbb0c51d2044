"""A plugin's description."""

from types import ModuleType


def description_of(plugin: object) -> str:
    """The first paragraph of a plugin's docstring, on one line."""
    owner = plugin if isinstance(plugin, type | ModuleType) else type(plugin)
    text = (owner.__doc__ or "").strip()
    if text.startswith(f"{owner.__name__}("):  # The docstring that `dataclass` makes up.
        return ""
    return " ".join(text.split("\n\n")[0].split())
