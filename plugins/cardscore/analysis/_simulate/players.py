"""The built-in players. Each is a function from a `PlayerView` to a move."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

import numpy as np

from cardscore_core import PlayError

from ..._tables.bulk import Array
from ...rounds import PlayerView
from .._shared.candidates import Candidate, Positions
from .best_of_hand import best_of_hand
from .foresight import Foresight, leaves_a_mark
from .outlook import setting_of
from .target_outlook import TargetOutlook
from .winning import winning_move

Move: TypeAlias = tuple[Literal["play", "discard"], Sequence[int]]
Player: TypeAlias = Callable[[PlayerView], Move]

# These were tuned on the win rates of unlike rulesets.
_PRICE_BY_SPREAD, _PRICE_BY_SCORE = 0.3, 0.25
"""A scarce discard must gain these shares of its outcome's spread and of the score in hand."""
_WELL_ON_COURSE = 2
"""A full play that scores so many times its share of what is needed is made without more ado."""
_WITHIN_REACH = 0.4
"""A play that estimates missed may do, if the likeliest scores this part of what is needed."""
_TELLING_GAIN = 0.2
"""If the next play scores so much more or less after this one, other plays are tried too."""
_MOST_FORESEEN = 8  # discards
_WEIGHT_OF_WINNING = 10
"""For the last play, beside the mean score, which then does little more than break ties."""


def greedy(view: PlayerView) -> Move:
    """Make the best play in the hand, and never discard.

    That is the one with the highest mean, unless luck makes another likelier to reach the target.
    """
    positions, has_met_chance = best_of_hand(setting_of(view), view.hand)
    if view.target is None or not has_met_chance:
        return "play", positions
    outlook = TargetOutlook(view, discards=0)
    best = outlook.likeliest_to_win(outlook.scored([positions]))
    if view.hands_left <= 1 and not outlook.is_sure_win(best):
        best = max(best, outlook.very_best(best), key=outlook.chance)
    return "play", best.positions


def sensible(view: PlayerView) -> Move:
    """Play what wins, discard where that promises much more, and else play with an eye ahead.

    It values what each move leaves behind, and with a win in hand, uses the spare moves for that.
    """
    plays, discards = view.hands_left, discards_to_use(view)
    outlook = TargetOutlook(view, discards)
    try:
        best = outlook.best_play()
    except PlayError:
        if discards <= 0:
            raise
        return "discard", outlook.discards(None)[0]
    is_last_move = plays <= 1 and discards <= 0
    is_within_reach = view.target is None or best.float_mean >= _WITHIN_REACH * outlook.needed
    if is_last_move and (is_within_reach or outlook.minds_luck) and not outlook.is_sure_win(best):
        best = outlook.very_best(best)
    is_won = outlook.is_sure_win(best)
    if not view.unseen or (view.is_last_round if is_won else is_last_move):
        return "play", best.positions
    foresight = Foresight(view, outlook.context, best.positions)
    if is_won:
        return winning_move(view, outlook, foresight, best, discards)
    if discards > 0 and (
        discard := _discard_worth_making(view, outlook, foresight, best, discards)
    ):
        return "discard", discard
    if plays <= 1 or _is_well_on_course(view, outlook, best):
        return "play", best.positions
    return "play", _play_with_an_eye_ahead(view, outlook, foresight, best, discards)


def _is_well_on_course(view: PlayerView, outlook: TargetOutlook, best: Candidate) -> bool:
    is_full = len(outlook.scoring(best)) == max(view.engine.rules.sizes)
    share = outlook.needed / max(view.hands_left, 1)
    return is_full and view.hands_left > 1 and outlook.sure_score(best) >= _WELL_ON_COURSE * share


def _discard_worth_making(
    view: PlayerView, outlook: TargetOutlook, foresight: Foresight, best: Candidate, discards: int
) -> Positions | None:
    plays, needed, now = view.hands_left, outlook.needed, outlook.sure_score(best)
    swaps = outlook.discards(best)
    gain = _gain_by_discarding(foresight, swaps[0], discards)
    if gain <= 0 and _is_well_on_course(view, outlook, best):
        return None
    can_spare_a_play = now * (plays - 1) >= needed and not view.is_last_round
    if gain <= 0 and can_spare_a_play and _costs_later(foresight, swaps[0], best):
        return None
    scores = outlook.after_swaps(swaps)
    worths = worths_of(scores, needed, is_last=plays <= 1)
    choice = int(worths.argmax())
    if plays <= 1 and view.target is not None:
        return swaps[choice] if (scores[choice] >= needed).mean() >= outlook.chance(best) else None
    spread, scarcity = np.minimum(scores[choice], needed).std(), (plays - 1) / discards
    price = (_PRICE_BY_SPREAD * spread + _PRICE_BY_SCORE * now) * min(1, scarcity)
    price -= gain * plays * max(worths[choice], now)
    return swaps[choice] if worths[choice] - now > price else None


def _gain_by_discarding(foresight: Foresight, discard: Positions, discards: int) -> float:
    """The share that a discard adds to later plays: at once, or as one of all that are left."""
    if not foresight.scores_vary:
        return 0
    first = last = foresight.after_discard(foresight.now, discard)
    for _ in range(min(discards, _MOST_FORESEEN) - 1):
        last = foresight.after_discard(last, discard)
    at_once, in_all = foresight.gain(first), foresight.gain(last)
    return max(at_once, in_all / discards) if in_all > 0 else at_once


def _costs_later(foresight: Foresight, discard: Positions, best: Candidate) -> bool:
    """Whether the later rounds would lose more by a discard than by a play."""
    now, play = foresight.now, best.positions
    discarded = foresight.after_discard(now, discard)
    if not (foresight.end_reads_round or leaves_a_mark(now, discarded)):
        return False
    by_discard, by_play = (
        foresight.lasting_worth(foresight.after_play(first, play), play)
        for first in (discarded, foresight.after_play(now, play))
    )
    return by_discard < by_play


def _play_with_an_eye_ahead(
    view: PlayerView, outlook: TargetOutlook, foresight: Foresight, best: Candidate, discards: int
) -> Positions:
    """A play may carry idle cards away, or be a discard in all but name."""

    def gain_by(play: Candidate) -> float:
        if not foresight.scores_vary:
            return 0
        return foresight.gain(foresight.after_play(foresight.now, play.positions))

    usual_gain = gain_by(best)
    is_worth_waiting = discards <= 0 or abs(usual_gain) > _TELLING_GAIN
    others = outlook.padded(best) + (outlook.discards(best) if is_worth_waiting else [])
    choices = [best, *outlook.scored([p for p in others if set(p) != set(best.positions)])]
    if len(choices) == 1:
        return best.positions
    this_play = np.array([[outlook.sure_score(play)] for play in choices])
    next_play = outlook.after_plays(choices)
    other_gains = [gain_by(play) if usual_gain else 0 for play in choices[1:]]
    gains = np.array([usual_gain, *other_gains])[:, None]
    totals = this_play + next_play * (1 + gains) + next_play.mean() * gains * (view.hands_left - 2)
    choice = int(worths_of(totals, outlook.needed, is_last=view.hands_left <= 2).argmax())
    return outlook.in_best_order(choices[choice]).positions


def discards_to_use(view: PlayerView) -> int:
    """Without a limit it would never have to stop, so it allows itself three for each play."""
    if not view.unseen:
        return 0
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
