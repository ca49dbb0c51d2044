"""Whole games from one config: rounds, bosses, money and a shop. docs/runs.md is the manual."""

from ._records import Event, Item
from ._run import Run
from ._view import ShopView

__all__ = ["Event", "Item", "Run", "ShopView"]
