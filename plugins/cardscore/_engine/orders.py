"""The best order of a play's cards, found by trying only the orders that can score otherwise."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from cardscore_core import CardscoreError, PlayError
from cardscore_core.model import Cards

from .._moves.context import Context
from .._tables.folds import CHANCY, ESTIMATED, NEEDS_PIPELINE
from .._tables.hands import Match
from .._tables.kinds import PLAIN
from .._tables.scorer import Scorer
from .._tables.totals import Total, is_by_pipeline

T = TypeVar("T", bound=Hashable)

MOST_ORDERS, MOST_SHIFTS = 720, 1_500
"""Up to 720 orders are all tried. Beyond that, one item at a time is shifted, up to 1,500 times."""
USUAL_WORK = 100_000
"""For the plays of one hand, in scores by table."""
_PIPELINE_WORK, _ESTIMATED_WORK = 20, 200

Order: TypeAlias = tuple[int, ...]
"""Indexes into a play's cards."""
WorthOf: TypeAlias = Callable[[Total, Context], Any]


class _HasWorth(Protocol):
    @property
    def worth(self) -> Any: ...


F = TypeVar("F", bound=_HasWorth)


class Ordered(NamedTuple):
    worth: Any
    total: Total
    order: Order


class _Movable(NamedTuple):
    labels: dict[int, Hashable]
    """The cards whose places may matter, by index. Swapping two of one label changes nothing."""
    is_doubtful: bool = False
    """Whether the order is suspected only because the tables can't follow the play."""


class Orders:
    """Puts the plays of one engine in their best orders.

    With no `most_work`, every order that may score otherwise is tried. With `trusts_hooks`, the
    plugins that could see the order are taken to ignore it.
    """

    def __init__(
        self, scorer: Scorer, most_work: int | None = USUAL_WORK, trusts_hooks: bool = False
    ) -> None:
        self._scorer, self._played, self.most_work = scorer, scorer.planner.played, most_work
        self.hooks_see_order = scorer.hooks_see_order and not trusts_hooks
        self.hooks_see_every_place = self.hooks_see_order and scorer.hooks_see_every_place
        self.work = 0
        self.is_exhaustive = True

    def may_count(self, total: Total) -> bool:
        """A quick test. If it fails, no other order of a play that was just scored is better."""
        return bool(
            self.hooks_see_order or self._played.mixes or total.source or total.flags & CHANCY
        )

    def best(
        self, cards: Cards, as_dealt: Ordered | None, context: Context, worth_of: WorthOf
    ) -> Ordered | None:
        """The first of the best orders. None stands for a play that is refused."""

        def scored(order: Order) -> Ordered | None:
            try:
                total = self._scorer.total(tuple([cards[index] for index in order]), context)
            except PlayError:
                self.work += 1
                return None
            self.work += _work_of(total)
            return Ordered(worth_of(total, context), total, order)

        labels, is_doubtful = self._movable(cards, as_dealt and as_dealt.total, context)
        count = _count_of(labels)
        if count < 2:
            return as_dealt
        idle = [index for index in range(len(cards)) if index not in labels]
        if self.most_work is not None:
            if as_dealt and is_doubtful:
                probes = (scored(_merged(order, idle)) for order in turned(tuple(labels)))
                if all(probe and probe.worth == as_dealt.worth for probe in probes):
                    return as_dealt
            if count > MOST_ORDERS:
                self.is_exhaustive = False
                return shifted(tuple(labels), as_dealt, lambda o: scored(_merged(o, idle)))[1]
        best, others = as_dealt, _other_orders(labels, idle)
        if as_dealt and self.most_work and count * _work_of(as_dealt.total) > self.most_work:
            self.is_exhaustive = False
            others = [_merged(order, idle) for order in turned(tuple(labels))]
        for order in others:
            if (other := scored(order)) and (best is None or other.worth > best.worth):
                best = other
        return best

    def others(self, cards: Cards, as_dealt: Total | None, context: Context) -> list[Order]:
        """The orders that might score otherwise than the dealt one, those nearest to it first."""
        labels = self._movable(cards, as_dealt, context).labels
        return _other_orders(labels, [index for index in range(len(cards)) if index not in labels])

    def count(self, total: Total, context: Context) -> int:
        """How many orders of a play might score differently, its own included."""
        return _count_of(self._movable(total.cards, total, context).labels)

    def _movable(self, cards: Cards, total: Total | None, context: Context) -> _Movable:
        scorer, every_card = self._scorer, dict[int, Hashable](enumerate(cards))
        if self.hooks_see_every_place:
            return _Movable(every_card)
        if total is None or not scorer.ruleset.views:
            return _Movable({})
        match, needs_pipeline = scorer.finder.match(cards), bool(total.flags & NEEDS_PIPELINE)
        if match is None:
            return _Movable(every_card, is_doubtful=True)
        scoring = scorer.indexes(cards, match.scoring_mask or 0)
        by_kind = self._by_kind(cards, scoring, match, context)
        is_doubtful = not (self.hooks_see_order or by_kind)
        if needs_pipeline and scorer.may_change_by_place:
            return _Movable(every_card, is_doubtful)
        wilds = [i for i, card in enumerate(scorer.finder.as_seen(cards)) if card.is_wild]
        if by_kind is None or self.hooks_see_order or needs_pipeline or len(wilds) > 1:
            # Wild cards take their ranks in order.
            return _Movable({i: cards[i] for i in sorted({*scoring, *wilds})}, is_doubtful)
        return _Movable(by_kind)

    def _by_kind(
        self, cards: Cards, scoring: Sequence[int], match: Match, context: Context
    ) -> dict[int, Hashable] | None:
        """The cards that act on the multiplier, if any two don't commute. None if it is unknown."""
        planner = self._scorer.planner
        may_miss_state = planner.per_play and planner.start.hooks and "state" in self._played.names
        if self._played.by_index or may_miss_state:
            return None
        plan, seen = (
            planner.plan_for(match, context),
            self._scorer.finder.as_seen(cards, match.ranks),
        )
        try:
            kinds = {index: plan.played.kinds[seen[index]] for index in scoring}
        except CardscoreError:  # A start hook has kept the card from being asked about.
            return None
        if any(plan.played[seen[index]].fold.flags & NEEDS_PIPELINE for index in scoring):
            return None
        if all(a.commutes_with(b) for a, b in combinations(set(kinds.values()), 2)):
            return {}
        return {index: kind for index, kind in kinds.items() if kind != PLAIN}


def turned(order: tuple[T, ...]) -> list[tuple[T, ...]]:
    """A few other orders, in which each item has each place, and each two are swapped."""
    rotations = [order[step:] + order[:step] for step in range(1, len(order))]
    return list(dict.fromkeys([order[::-1], *rotations]))


def shifted(
    start: tuple[T, ...], found: F | None, outcome_of: Callable[[tuple[T, ...]], F | None]
) -> tuple[tuple[T, ...], F | None]:
    """Shift one item at a time while that raises the outcome's `worth`. `found` is the start's."""
    best, tried, improved = start, {start}, True
    while improved:
        improved = False
        for order in _one_shift_from(best):
            if len(tried) >= MOST_SHIFTS:
                break
            if order not in tried:
                tried.add(order)
                if (other := outcome_of(order)) and (found is None or other.worth > found.worth):
                    best, found, improved = order, other, True
    return best, found


def _one_shift_from(order: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    for origin, item in enumerate(order):
        others = order[:origin] + order[origin + 1 :]
        for place in range(len(order)):
            yield (*others[:place], item, *others[place:])


def _work_of(total: Total) -> int:
    if total.flags & ESTIMATED:
        return _ESTIMATED_WORK
    return _PIPELINE_WORK if is_by_pipeline(total) else 1


def _count_of(labels: dict[int, Hashable]) -> int:
    alike = Counter(labels.values()).values()
    return math.factorial(len(labels)) // math.prod(map(math.factorial, alike))


def _other_orders(labels: dict[int, Hashable], idle: list[int]) -> list[Order]:
    return sorted(_merged(order, idle) for order in _distinct_orders(labels))[1:]


def _distinct_orders(labels: dict[int, Hashable]) -> Iterable[Order]:
    """Every order of the indexes in which those of one label stay ascending."""
    if len(set(labels.values())) == len(labels):
        return permutations(labels)
    firsts = {label: index for index, label in reversed(labels.items())}
    return [
        (first, *rest)
        for first in firsts.values()
        for rest in _distinct_orders({i: label for i, label in labels.items() if i != first})
    ]


def _merged(order: Sequence[int], idle: list[int]) -> Order:
    """Put each idle card, one whose place doesn't matter, as far left as its index allows."""
    merged: list[int] = []
    waiting = idle[::-1]
    for index in order:
        while waiting and waiting[-1] < index:
            merged.append(waiting.pop())
        merged.append(index)
    return (*merged, *reversed(waiting))
