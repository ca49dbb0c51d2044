"""`cardscore play run`."""
