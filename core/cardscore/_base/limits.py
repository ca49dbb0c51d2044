"""The sizes past which input is refused. docs/configuration.md lists them for users."""

PLAY_TEXT = 100_000  # characters
CARDS = 10_000  # in a deck, or in a play with its held cards
CLASSIFIERS = 1_000
NAMED_RULES = 2_000  # in one config
CONFIG_BYTES = 1_000_000
KEY_PARTS = 100  # in one dotted key of a config
EXTENDS_DEPTH = 50  # files in one chain
LINE = 1_000_000  # characters, in a file of plays or cases
DOCUMENT = 100_000_000  # characters, in a file that is one JSON array
SAVE_BYTES = 100_000_000  # of a session or a round
NESTING = 500  # levels of JSON data
DIGITS = 2_000_000  # of a number that is read
REPEATS = 10_000  # of one card by one effect
CHANGES = 10_000  # of one move
HAND = 100  # cards in a round's hand
MOVES = 5_000  # in one round
CANDIDATES = 1_000_000  # plays tried in the search for the best one
SHOWDOWN_CANDIDATES = 50_000  # plays tried for one player
SAMPLES = 10_000_000_000
VARIANTS = 1_000  # rulesets in one comparison
WORKERS = 256  # processes that share an analysis
