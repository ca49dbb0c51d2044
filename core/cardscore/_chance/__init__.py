"""A score over chance: its mean, and its worst and best."""
