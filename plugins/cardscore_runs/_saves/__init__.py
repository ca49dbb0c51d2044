"""A run as data: its format, going on under a mended config, and a game's version."""
