"""Balatro's scoring as cardscore plugins. Unofficial: it holds nothing from the game itself."""

from ._calculator import Balatro
from ._joker import Joker
from ._rules import BalatroRules

__all__ = ["Balatro", "BalatroRules", "Joker"]
