"""The sizes past which a request is refused. The README lists them for users."""

BODY_BYTES = 1_000_000
DIGITS = 4_000  # of a number in a request
SAVED_DIGITS = 100_000  # of a number in a saved game
SWEPT_VALUES = 1_000
BEST_CARDS = 16
RUNNING_JOBS = 4
KEPT_JOBS = 50
JOB_SECONDS = 900
