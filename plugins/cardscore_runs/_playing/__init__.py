"""The default player of a run: `cardscore.analysis.sensible`, which also uses its consumables."""
