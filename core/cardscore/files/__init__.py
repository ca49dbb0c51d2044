"""Files of plays and of showdowns: plain text, CSV, TSV, JSON Lines and JSON. They stream."""

from ._configs import config_from_toml, config_to_toml, read_json
from ._opening import open_plays, open_showdowns
from ._play_file import PlayFile
from ._rows import Row
from ._scoring import best_of_rows, compare_rows, score_rows
from ._showdown_file import ShowdownFile

__all__ = [
    "PlayFile", "Row", "ShowdownFile", "best_of_rows", "compare_rows", "config_from_toml",
    "config_to_toml", "open_plays", "open_showdowns", "read_json", "score_rows",
]  # fmt: skip
