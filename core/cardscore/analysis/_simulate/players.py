"""The built-in players. Each is a function from a `PlayerView` to a move."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from ..._base.errors import PlayError
from ...rounds import PlayerView
from .hand_values import HandValues, setting_of
from .planner import Planner

Move: TypeAlias = tuple[Literal["play", "discard"], Sequence[int]]
Player: TypeAlias = Callable[[PlayerView], Move]

# A discard must add this part of a fresh hand's best play, if discards are scarce.
_WORTH_A_DISCARD = 0.3


def greedy(view: PlayerView) -> Move:
    """Make the play with the highest mean score, and never discard."""
    return "play", HandValues(setting_of(view), view.hand).best().positions


def sensible(view: PlayerView) -> Move:
    """Play what wins, discard where that promises much more, and else play with an eye ahead."""
    return Sensible(view)(view)


class Sensible:
    """`sensible` for many moves. It plans by the ruleset as it scores in one first position."""

    def __init__(self, first: PlayerView) -> None:
        self._planner = Planner.of(setting_of(first), len(first.hand))

    def __call__(self, view: PlayerView) -> Move:
        values, planner = HandValues(setting_of(view), view.hand), self._planner
        plays, discards = view.hands_left, view.discards_left
        if discards is None:  # Without a limit it would never have to stop.
            discards = 3 * (view.facts.get("hands_played", 0) + 1) - view.facts.get(
                "discards_used", 0
            )
        needed = float("inf") if view.target is None else planner.as_float(view.target - view.total)
        outlook = planner.outlook(view.hand, view.unseen)
        try:
            best = values.best(outlook.likely_plays() if plays > 1 else None)
        except PlayError:
            if discards <= 0 or not view.unseen:
                raise
            return "discard", outlook.throws()[0]
        now = planner.as_float(best.mean)
        if now >= needed or not view.unseen or (plays <= 1 and discards <= 0):
            return "play", best.positions
        outlook.calibrate(now)
        if discards > 0:
            throws = outlook.throws()
            worths = outlook.worths(throws, needed, is_last=plays <= 1)
            choice = max(range(len(throws)), key=worths.__getitem__)
            price = _WORTH_A_DISCARD * outlook.fresh * min(1, (plays - 1) / discards)
            is_hopeless = plays <= 1 and view.target is not None
            if is_hopeless or worths[choice] - now > price:
                return "discard", throws[choice]
        if plays <= 1:
            return "play", best.positions
        # A play may carry idle cards away, or be a discard in all but name.
        choices = [best.positions, *outlook.padded(values.scoring(best))]
        choices += outlook.throws() if discards <= 0 else []
        options = values.each(list(dict.fromkeys(choices)))
        gains = [planner.as_float(option.mean) for option in options]
        later = outlook.worths(
            [option.positions for option in options], needed - now, is_last=False
        )
        choice = max(range(len(options)), key=lambda n: gains[n] + later[n])
        return "play", options[choice].positions
