"""What a ruleset does to a game: exact odds, the best play, and many scores at once."""

from ._best import best_plays
from ._distribution import Odds
from ._many import Scores, score_many
from ._odds import odds

__all__ = ["Odds", "Scores", "best_plays", "odds", "score_many"]
