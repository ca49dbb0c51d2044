"""The sizes past which input is refused. docs/configuration.md lists them for users."""

from cardscore_core.limits import CARDS as CARDS

CLASSIFIERS = 1_000
NAMED_RULES = 2_000  # in one config
CONFIG_BYTES = 1_000_000
KEY_PARTS = 100  # in one dotted key of a config
EXTENDS_DEPTH = 50  # files in one chain
LINE = 1_000_000  # characters, in a file of plays or cases
DOCUMENT = 100_000_000  # characters, in a file that is one JSON array
SAVE_BYTES = 100_000_000  # of a session or a round
DIGITS = 2_000_000  # of a number that is read
HAND = 100  # cards in a round's hand
MOVES = 5_000  # in one round
CANDIDATES = 1_000_000  # plays tried in the search for the best one
SHOWDOWN_CANDIDATES = 50_000  # plays tried for one player
SAMPLES = 10_000_000_000
VARIANTS = 1_000  # rulesets in one comparison
WORKERS = 256  # processes that share an analysis
