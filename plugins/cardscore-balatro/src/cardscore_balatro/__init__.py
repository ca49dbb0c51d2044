"""Balatro's scoring as cardscore plugins. Unofficial: it holds nothing from the game itself."""

from ._advice import Advice, advise
from ._calculator import Balatro
from ._joker import Joker
from ._position import Position, import_state
from ._rules import BalatroRules
from ._targets import blind_target

__all__ = [
    "Advice", "Balatro", "BalatroRules", "Joker", "Position", "advise", "blind_target",
    "import_state",
]  # fmt: skip
