"""Which use of a consumable is best. Each is imagined, and the position after it is estimated."""

import contextlib
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from cardscore import Card, InputError, PlayError
from cardscore.analysis import estimate_hands
from cardscore.rounds import PlayerView

from .._round.view import RunView
from .._shop.stall import Move
from .deck import card_values, pool_of, random_hands

ELASTICITY = {"hands_left": (1, 0), "hand_size": (0.9, 1), "discards_left": (0.3, 1)}
"""A round's total goes with about this power of each fact, once this offset is added to it."""
_COIN = 0.02
"""What one of the fact `money` adds to the logarithm of later totals."""
_MOST_SETS, _TYPICAL_HANDS = 12, 48


class Use(NamedTuple):
    move: Move
    this_round: float
    """What it adds to the logarithm of this round's total, against what is needed."""
    later_rounds: float
    """The same for each later round."""


def best_use(view: RunView, weight_of_later: float = 3) -> Use | None:
    """Of each single card, some sets of cards, and then sets of the best single cards."""

    def value(use: Use) -> float:
        return use.this_round + weight_of_later * use.later_rounds

    candidates = list[Use]()
    for place, moves in groupby(view.legal_uses(), key=lambda move: move[1]):
        legal = list(moves)
        small, large = [m for m in legal if len(m[2]) <= 1], [m for m in legal if len(m[2]) > 1]
        judge = _Judge(view)
        step = max(len(large) // _MOST_SETS, 1)
        uses = judge.uses([*small, *large[::-step]])  # The largest sets are listed last.
        singles = sorted((use for use in uses if len(use.move[2]) == 1), key=value, reverse=True)
        ranked = [use.move[2][0] for use in singles]
        sets = [("use", place, tuple(sorted(ranked[:n]))) for n in range(2, len(ranked) + 1)]
        candidates += uses + judge.uses(move for move in sets if move in large)
    return max(candidates, key=value, default=None)


class _Judge:
    def __init__(self, view: RunView) -> None:
        self._view, self._pool = view, pool_of(view)
        self._typical = random_hands(view, len(self._pool), _TYPICAL_HANDS)
        ((self._best, self._usual),) = self._estimates([view])
        self._values: dict[Card, float] = {}

    def uses(self, moves: Iterable[Move]) -> list[Use]:
        groups = defaultdict[object, dict[Move, PlayerView]](dict)
        for move in moves:
            with contextlib.suppress(InputError):
                after = self._view.after(move)
                groups[after.engine, repr(after.context()), len(after.hand)][move] = after
        afters = [after for group in groups.values() for after in group.values()]
        cards = {card: None for after in afters for card in pool_of(after)}
        is_changed = any(Counter(pool_of(after)) != Counter(self._pool) for after in afters)
        if is_changed and not self._values.keys() >= cards.keys():
            self._values = card_values(self._view, list(cards))
        found: list[Use] = []
        for group in groups.values():
            with contextlib.suppress(PlayError):  # These uses leave too few cards for a play.
                found += self._in_one_context(group)
        return found

    def _in_one_context(self, afters: dict[Move, PlayerView]) -> Iterator[Use]:
        before, estimates = self._view, self._estimates(list(afters.values()))
        for (move, after), (best, usual) in zip(afters.items(), estimates, strict=True):
            this_round = _outlook(after, best, usual) - _outlook(before, self._best, self._usual)
            cards = Counter(pool_of(after))
            cards.subtract(self._pool)
            later = sum(count * self._values[card] for card, count in cards.items() if count)
            later += _COIN * (after.facts["money"] - before.facts["money"])
            yield Use(move, this_round, later + math.log(usual / self._usual))

    def _estimates(self, views: Sequence[PlayerView]) -> list[tuple[float, float]]:
        """For positions in one context, the best score in hand and that of a typical hand."""
        cards = tuple(dict.fromkeys([*self._pool, *(c for view in views for c in view.hand)]))
        place_of = {card: place for place, card in enumerate(cards)}
        hands = np.array([[place_of[card] for card in view.hand] for view in views], np.intp)
        typical = np.array([place_of[card] for card in self._pool]).take(self._typical)
        usual = max(float(estimate_hands(views[0], cards, typical).mean()), 1e-9)
        return [(best, usual) for best in estimate_hands(views[0], cards, hands).tolist()]


def _outlook(view: PlayerView, best: float, usual: float) -> float:
    """The logarithm of what the rest of the round may bring, over what is needed."""
    total = max(best, 0) + max(view.hands_left - 1, 0) * usual
    gain = math.log(total + 1) - math.log(max((view.target or 1) - view.total, 1))
    for name in "hand_size", "discards_left":
        power, offset = ELASTICITY[name]
        gain += power * math.log(max(view.facts[name] + offset, 0.01))
    return gain
