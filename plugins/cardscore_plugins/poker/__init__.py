"""The poker calculator, and the hand finding that other calculators can reuse."""

from ._calculator import Poker
from ._patterns import Pattern
from ._rules import PokerHand, PokerRules

__all__ = ["Pattern", "Poker", "PokerHand", "PokerRules"]
