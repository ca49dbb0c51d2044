"""Whole games from one config, and their balance. docs/runs.md is the manual."""

import importlib
from typing import TYPE_CHECKING, Any

from ._config.records import Event, Item
from ._example import EXAMPLE
from ._round.view import RunView
from ._run import Run
from ._saves.version import version_of
from ._shop.view import ShopView

if TYPE_CHECKING:
    from ._cases.search import Cases, cases
    from ._playing.default import choose
    from ._shopping.default import shop
    from ._study.balance import balance
    from ._study.builds import Builds, builds
    from ._study.page import Balance
    from ._study.tune import Tuning, tune

__all__ = [
    "EXAMPLE", "Balance", "Builds", "Cases", "Event", "Item", "Run", "RunView", "ShopView",
    "Tuning", "balance", "builds", "cases", "choose", "shop", "tune", "version_of",
]  # fmt: skip

_LATER = {
    **dict.fromkeys(("cases", "Cases"), "._cases.search"),
    "choose": "._playing.default",
    "shop": "._shopping.default",
    "balance": "._study.balance",
    "Balance": "._study.page",
    **dict.fromkeys(("builds", "Builds"), "._study.builds"),
    **dict.fromkeys(("tune", "Tuning"), "._study.tune"),
}


def __getattr__(name: str) -> Any:
    """Playing a run needs none of these, nor their numpy, so each is imported when it is used."""
    if name not in _LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_LATER[name], __name__), name)
