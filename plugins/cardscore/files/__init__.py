"""Files of plays and of showdowns: plain text, CSV, TSV, JSON Lines and JSON."""

from ._configs import config_from_toml, config_to_toml, read_json
from ._play_file import PlayFile, open_plays
from ._rows import Row
from ._scoring import best_of_rows, compare_rows, score_rows
from ._showdown_file import ShowdownFile, open_showdowns
from ._updating import update_config

__all__ = [
    "PlayFile", "Row", "ShowdownFile", "best_of_rows", "compare_rows", "config_from_toml",
    "config_to_toml", "open_plays", "open_showdowns", "read_json", "score_rows", "update_config",
]  # fmt: skip
