"""The sizes past which a play is refused. docs/configuration.md lists them for users."""

PLAY_TEXT = 100_000  # characters
CARDS = 10_000  # in a deck, or in a play with its held cards
NESTING = 500  # levels of JSON data
REPEATS = 10_000  # of one card by one effect
CHANGES = 10_000  # of one move
