"""The sizes past which input is refused. docs/configuration.md lists them for users."""

PLAY_TEXT = 100_000  # characters
CARDS = 10_000  # in a deck, or in a play with its held cards
CLASSIFIERS = 1_000
CONFIG_BYTES = 1_000_000
EXTENDS_DEPTH = 50
LINE = 1_000_000  # characters, in a file of plays or cases
SESSION_BYTES = 100_000_000
REPEATS = 10_000  # of one card by one effect
CANDIDATES = 1_000_000  # plays tried in the search for the best one
WORKERS = 256  # processes that share an analysis
