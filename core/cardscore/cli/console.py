"""Printing for a command from another package, as safely as the built-in ones print."""

from .._base.numbers import readable
from .._engine.figures import number
from ._output import cards, note, print_json, progress, say, style, table

__all__ = ["cards", "note", "number", "print_json", "progress", "readable", "say", "style", "table"]
