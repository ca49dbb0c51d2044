"""The poker calculator, and the hand finding that other calculators can reuse."""

from ._calculator import Poker
from ._patterns import FLUSH, STRAIGHT, Pattern, of_a_kind
from ._rules import PokerHand, PokerRules

__all__ = ["FLUSH", "STRAIGHT", "Pattern", "Poker", "PokerHand", "PokerRules", "of_a_kind"]
