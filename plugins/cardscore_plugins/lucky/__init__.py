"""The game "Are you lucky?": each player turns a card, and the highest wins the round."""

from ._calculator import SuitRank
from ._deals import deal, read_deal, shuffle
from ._game import Outcome, Round, play_game, play_round

__all__ = [
    "Outcome", "Round", "SuitRank", "deal", "play_game", "play_round", "read_deal", "shuffle",
]  # fmt: skip
