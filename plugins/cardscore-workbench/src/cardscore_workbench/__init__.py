"""The workbench. Its interface is its commands, the routes under /api, and `export`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._export.site import export

__all__ = ["export"]


def __getattr__(name: str) -> Any:
    """An exported site imports this package too, and has no need of the exporting."""
    if name != "export":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ._export.site import export

    return export
