"""The built-in players. Each is a function from a `PlayerView` to a move."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

import numpy as np

from ..._base.errors import PlayError
from ..._tables.bulk import Array, as_float
from ...rounds import PlayerView
from .._shared.candidates import Candidate
from .best_of_hand import best_of_hand
from .outlook import Outlook, setting_of

Move: TypeAlias = tuple[Literal["play", "discard"], Sequence[int]]
Player: TypeAlias = Callable[[PlayerView], Move]

# These were tuned on the win rates of unlike rulesets.
_PRICE_BY_SPREAD, _PRICE_BY_SCORE = 0.3, 0.25
"""A scarce discard must gain these shares of its outcome's spread and of the score in hand."""
_WELL_ON_COURSE = 2
"""A full play that scores so many times its share of what is needed is made without more ado."""
_WITHIN_REACH = 0.4
"""A play that estimates missed may do, if the likeliest scores this part of what is needed."""
_WEIGHT_OF_WINNING = 10
"""For the last play, beside the mean score, which then does little more than break ties."""


def greedy(view: PlayerView) -> Move:
    """Make the play with the highest mean score, and never discard."""
    return "play", best_of_hand(setting_of(view), view.hand)


def sensible(view: PlayerView) -> Move:
    """Play what wins, discard where that promises much more, and else play with an eye ahead."""
    outlook, plays, discards = Outlook(view), view.hands_left, _discards_to_use(view)
    needed = needed_in(view)
    try:
        best = outlook.best_play()
    except PlayError:
        if discards <= 0 or not view.unseen:
            raise
        return "discard", outlook.discards(None)[0]
    is_last_move = plays <= 1 and discards <= 0
    is_within_reach = view.target is None or as_float(best.mean) >= _WITHIN_REACH * needed
    if is_last_move and is_within_reach and not _is_enough(best, view):
        best = outlook.very_best(best)
    now = as_float(best.mean)
    if _is_enough(best, view) or not view.unseen or is_last_move:
        return "play", best.positions
    is_full = len(outlook.scoring(best)) == max(view.engine.rules.sizes)
    if is_full and plays > 1 and now >= _WELL_ON_COURSE * needed / plays:
        return "play", best.positions
    if discards > 0:
        swaps = outlook.discards(best)
        scores = outlook.after_swaps(swaps)
        worths = worths_of(scores, needed, is_last=plays <= 1)
        choice = int(worths.argmax())
        spread, scarcity = np.minimum(scores[choice], needed).std(), (plays - 1) / discards
        price = (_PRICE_BY_SPREAD * spread + _PRICE_BY_SCORE * now) * min(1, scarcity)
        is_hopeless = plays <= 1 and view.target is not None
        if is_hopeless or worths[choice] - now > price:
            return "discard", swaps[choice]
    if plays <= 1:
        return "play", best.positions
    # A play may carry idle cards away, or be a discard in all but name.
    others = outlook.padded(best) + (outlook.discards(best) if discards <= 0 else [])
    choices = [best, *outlook.scored([p for p in others if set(p) != set(best.positions)])]
    if len(choices) == 1:
        return "play", best.positions
    this_play = np.array([[as_float(play.mean)] for play in choices])
    next_play = outlook.after_swaps([play.positions for play in choices])
    choice = int(worths_of(this_play + next_play, needed, is_last=plays <= 2).argmax())
    return "play", outlook.in_best_order(choices[choice]).positions


def needed_in(view: PlayerView) -> float:
    return math.inf if view.target is None else as_float(view.target - view.total)


def _is_enough(play: Candidate, view: PlayerView) -> bool:
    return view.target is not None and play.mean >= view.target - view.total


def _discards_to_use(view: PlayerView) -> int:
    """Without a limit it would never have to stop, so it allows itself three for each play."""
    if view.discards_left is not None:
        return view.discards_left
    played, used = view.facts.get("hands_played", 0), view.facts.get("discards_used", 0)
    return int(3 * (played + 1) - used)


def worths_of(scores: Array, needed: float, is_last: bool) -> Array:
    """The mean of each row of scores. More than is needed is worth no more."""
    worths: Array = np.minimum(scores, needed).mean(axis=1)
    if is_last and needed < math.inf:  # Only reaching it counts.
        worths += _WEIGHT_OF_WINNING * needed * (scores >= needed).mean(axis=1)
    return worths
