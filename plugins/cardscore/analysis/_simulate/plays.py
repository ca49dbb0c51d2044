"""The likely plays of a position, ranked as the default player ranks them."""

from collections.abc import Iterable, Sequence

from cardscore_core import InputError

from ...rounds import PlayerView, Round
from .._shared.candidates import Positions
from .players import discards_to_use
from .target_outlook import TargetOutlook


def likeliest_play(
    view: PlayerView, *, also: Iterable[Sequence[int]] = ()
) -> tuple[Positions, float]:
    """The play that is likeliest to win the round, as positions in the hand, and that chance.

    The chance is the default player's estimate, except on the last play. Of plays that are as
    likely to win, the one with the best mean is taken. `also` has plays that must be considered.
    """
    if view.target is None or view.total >= view.target:
        raise InputError("the position has no target left to reach")
    plays = list(map(tuple, also))
    for play in plays:
        Round.from_view(view, seed=0).preview(play)  # This raises if the play can't be made.
    outlook = TargetOutlook(view, discards_to_use(view))
    best = outlook.likeliest_to_win([*outlook.scored(plays), outlook.best_play()])
    if view.hands_left <= 1:
        best = outlook.very_best(best)
    return best.positions, outlook.chance(best)
