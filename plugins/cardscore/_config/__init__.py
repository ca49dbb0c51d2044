"""What a user writes: configs and their layers, options, decks, and plugins in files."""
