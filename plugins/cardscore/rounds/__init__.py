"""Whole rounds: a deck, a hand, discards, money and a target to beat."""

from cardscore_core.model import ROUND_FACTS

from ._hooks import Moment
from ._log import LogEntry
from ._round import Round
from ._view import PlayerView

__all__ = ["ROUND_FACTS", "LogEntry", "Moment", "PlayerView", "Round"]
