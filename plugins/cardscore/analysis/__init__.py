"""What a ruleset does to a game: odds, best plays, draws, equity, simulation and comparisons."""

from ._best.order import BestOrder, best_order
from ._best.plays import best_plays
from ._compare.comparison import Comparison, Variant, compare_rulesets
from ._compare.plot import plot
from ._draw.answer import Choice, Draws
from ._draw.draw import draw
from ._equity.answer import Equity, PlayerEquity
from ._equity.equity import equity
from ._many.scores import Scores, score_many
from ._odds.answer import Odds
from ._odds.odds import odds
from ._shared.sampling import wilson
from ._shared.workers import Runner
from ._simulate.answer import Simulation
from ._simulate.discards import likely_discards
from ._simulate.hands import estimate_hands
from ._simulate.players import greedy, sensible
from ._simulate.plays import likeliest_play
from ._simulate.simulate import simulate

__all__ = [
    "BestOrder", "Choice", "Comparison", "Draws", "Equity", "Odds", "PlayerEquity", "Runner",
    "Scores", "Simulation", "Variant", "best_order", "best_plays", "compare_rulesets", "draw",
    "equity", "estimate_hands", "greedy", "likeliest_play", "likely_discards", "odds", "plot",
    "score_many", "sensible", "simulate", "wilson",
]  # fmt: skip
