"""A score over chance: its distribution, its mean, and its worst and best."""
