"""The definition of a score. Start with score.py, which runs these modules in order:

validate -> preprocess -> calculate -> postprocess

A `move` holds the cards on their way through, and its `ledger` applies each effect and writes a
step for it. The names here are for a host that runs the pipeline, or parts of it, by itself.
"""

from .calculate import find_hand, scoring_values, try_to_find_hand, with_wilds_ranked
from .changes import Spot, Zones, adjusted, check_card, check_count, in_words, located, spots
from .ledger import Ledger, Source
from .move import Move
from .preprocess import modified, preprocess_cards
from .score import score_play
from .validate import ask_validators, check_copies, check_size

__all__ = [  # noqa: RUF022
    # To run it whole.
    "Ledger", "Move", "Source", "score_play",
    # To fill a table from one stage.
    "ask_validators", "check_copies", "check_size", "find_hand", "modified",
    "preprocess_cards", "scoring_values", "try_to_find_hand", "with_wilds_ranked",
    # To carry out a move's changes.
    "Spot", "Zones", "adjusted", "check_card", "check_count", "in_words", "located", "spots",
]  # fmt: skip
