"""Printing for a command from another package, as safely as the built-in ones print."""

from cardscore_core.numbers import readable

from .._engine.figures import number
from ._hints import worded
from ._output import cards, note, print_json, progress, say, style, table
from ._writers import print_csv

__all__ = [
    "cards", "note", "number", "print_csv", "print_json", "progress", "readable", "say", "style",
    "table", "worded",
]  # fmt: skip
