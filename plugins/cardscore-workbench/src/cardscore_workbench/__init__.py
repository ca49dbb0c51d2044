"""The workbench. Its interface is the command `cardscore serve` and the routes under /api."""
