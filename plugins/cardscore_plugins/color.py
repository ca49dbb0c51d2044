"""`cardscore_plugins.colour`, under its American spelling."""

from .colour import Card, CardDeck, CardList, ColorPoints, Game, Hand, LogEntry

__all__ = ["Card", "CardDeck", "CardList", "ColorPoints", "Game", "Hand", "LogEntry"]
