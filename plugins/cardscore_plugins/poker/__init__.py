"""The poker calculator, and the hand finding that other calculators can reuse."""

from ..hands._patterns import Pattern, PokerHand
from ._calculator import Poker
from ._patterns import FLUSH, STRAIGHT, of_a_kind
from ._rules import PokerRules

__all__ = ["FLUSH", "STRAIGHT", "Pattern", "Poker", "PokerHand", "PokerRules", "of_a_kind"]
