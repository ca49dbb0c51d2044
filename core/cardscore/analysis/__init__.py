"""What a ruleset does to a game: odds, best plays, draws, equity, simulation and comparisons."""

from ._best import best_plays
from ._comparison import Comparison, Variant, compare_rulesets
from ._distribution import Odds
from ._draw import Choice, Draws, draw
from ._equity import Equity, PlayerEquity, equity
from ._many import Scores, score_many
from ._odds import odds
from ._order import BestOrder, best_order
from ._players import greedy, sensible
from ._plot import plot
from ._simulate import simulate
from ._simulation import Simulation

__all__ = [
    "BestOrder", "Choice", "Comparison", "Draws", "Equity", "Odds", "PlayerEquity", "Scores",
    "Simulation", "Variant", "best_order", "best_plays", "compare_rulesets", "draw", "equity",
    "greedy", "odds", "plot", "score_many", "sensible", "simulate",
]  # fmt: skip
