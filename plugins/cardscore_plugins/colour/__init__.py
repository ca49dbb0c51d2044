"""The colour game: a card is worth its colour's points times its number."""

from ._calculator import ColorPoints
from ._card import Card
from ._game import Game, LogEntry
from ._piles import CardDeck, CardList, Hand

__all__ = ["Card", "CardDeck", "CardList", "ColorPoints", "Game", "Hand", "LogEntry"]
