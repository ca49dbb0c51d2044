"""The core's pipeline in a game: a checked context, luck, and the discards that a play forces."""
