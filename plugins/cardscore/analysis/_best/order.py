"""The best order of the classifiers, with the best play under it."""

import math
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple, TypeVar

from cardscore_core import ConfigError, InputError, PlayError
from cardscore_core.model import Cards, CardsLike

from ..._engine.engine import Engine
from ..._engine.internals import ruleset_of, score_in, scorer_of, with_entries
from ..._engine.orders import MOST_ORDERS, MOST_SHIFTS, Orders, shifted
from ..._engine.result import Result
from ..._moves.context import Luck
from .._shared.candidates import Candidate, allowed, best_among, rest_of
from .._shared.setting import Setting, holding
from .._shared.workers import Progress
from .plays import Way, dealt_cards, orders_for, ranked_candidates, setting_to_choose_in, shortlist

T = TypeVar("T", bound=Hashable)

_MOST_JOINT_ORDERS = 5_040
_MOST_WORK, _LEAST_WORK = 300_000, 500  # On the cards' orders: in all, and under each order.
_MOST_SLOW_PLAYS = 5_000  # Under all orders, where chance sends them through the pipeline.


@dataclass(frozen=True)
class BestOrder:
    order: tuple[str, ...]
    """The classifiers' ids."""
    result: Result
    """The best play under that order."""
    engine: Engine
    """The ruleset in that order."""
    exhaustive: bool
    """False if only some of the orders were tried, so that a better one may exist."""


class _Play(NamedTuple):
    worth: Any
    cards: Cards
    held: Cards


def best_order(
    engine: Engine,
    cards: CardsLike,
    *,
    reorder: bool | None = None,
    by: Way | None = None,
    fixed: Collection[str] = (),
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> BestOrder:
    """The order of the classifiers that gives the best play. The listed order wins ties.

    Plays are chosen and ordered as by `best_plays`. With `reorder=True`, the held cards that have
    an effect are ordered too. The classifiers whose ids are in `fixed` keep their places. By
    "estimate", or where chance makes the plays slow to score, only those that are likeliest under
    the listed order are tried.
    """
    setting = Setting.of(engine, None, history, facts, state, luck, seed)
    ids = [listed.id for listed in engine.plugins[1:]]
    if unlisted := set(fixed) - set(ids):
        raise InputError.unknown("listed classifier", unlisted.pop(), ids)
    movable = tuple(place for place, id in enumerate(ids) if id not in fixed)
    expected, tried = min(math.factorial(len(movable)), MOST_SHIFTS), 0
    choosing, dealt = setting_to_choose_in(setting, by, luck), dealt_cards(engine, cards)
    finder = _PlayFinder(choosing, dealt, by, reorder, expected)

    def engine_in(order: Sequence[int]) -> Engine:
        entries = ruleset_of(engine).config.classifiers
        return with_entries(engine, _placed(entries, movable, [entries[n] for n in order]))

    def best_under(order: tuple[int, ...]) -> _Play | None:
        nonlocal tried
        tried += 1
        if progress:
            progress(min(tried, expected), expected)
        try:
            return finder.best(engine_in(order))
        except (ConfigError, PlayError):
            if order == movable:
                raise
            return None

    order, found, is_exhaustive = _best_arrangement(movable, best_under)
    ordered = engine_in(order)
    result = score_in(ordered, found.cards, holding(setting.context, found.held))
    names = _placed(ids, movable, [ids[place] for place in order])
    return BestOrder(names, result, ordered, is_exhaustive and finder.is_exhaustive)


class _PlayFinder:
    """Finds the best play of one deal under each order of the classifiers."""

    def __init__(
        self, setting: Setting, dealt: Cards, by: str | None, reorder: bool | None, count: int
    ) -> None:
        """`count` is the number of orders that it will be asked about."""
        self._setting, self._dealt, self._by, self._reorder = setting, dealt, by, reorder
        self._most_work = max(_MOST_WORK // count, _LEAST_WORK)
        self._is_by_rank = (by or setting.engine.rules.compare_by) == "rank"
        self.is_exhaustive = True
        self._plays = shortlist(setting, dealt) if by == "estimate" else None
        if by is None and not self._is_by_rank and count > 1 and self._is_too_slow(count):
            self._plays, self.is_exhaustive = shortlist(setting, dealt), False

    def _is_too_slow(self, count: int) -> bool:
        bulk, found = self._setting.bulk, ranked_candidates(self._setting, self._dealt, None, None)
        slow = sum(bulk.is_slow(play.total, in_groups=False) for play in found)
        return slow * count > _MOST_SLOW_PLAYS

    def best(self, engine: Engine) -> _Play:
        setting, dealt = Setting(engine, self._setting.context), self._dealt
        orders = orders_for(engine, self._reorder, self._most_work)
        orders_held = self._reorder and setting.bulk.looks_at_held and not self._is_by_rank
        found = ranked_candidates(setting, dealt, self._by, orders, not orders_held, self._plays)
        if orders_held:
            return max((self._with_held(setting, o) for o in found), key=lambda found: found.worth)
        candidate = max(found, key=lambda candidate: candidate.worth)
        self.is_exhaustive &= orders is None or orders.is_exhaustive
        return _Play(candidate.worth, candidate.total.cards, rest_of(dealt, candidate.positions))

    def _with_held(self, setting: Setting, candidate: Candidate) -> _Play:
        """A candidate in the best order of its held cards."""
        held = rest_of(self._dealt, candidate.positions)
        movable = setting.bulk.held_whose_order_counts(candidate.total, held)
        if len({held[index] for index in movable}) < 2:
            return _Play(candidate.worth, candidate.total.cards, held)
        as_dealt = tuple(sorted(candidate.positions))
        first = next(iter(allowed(setting, self._dealt, [as_dealt])), None)
        cards, context = tuple(self._dealt[p] for p in as_dealt), holding(setting.context, held)
        others = Orders(scorer_of(setting.engine)).others(cards, first and first.total, context)
        orders = [as_dealt, *(tuple(as_dealt[index] for index in order) for order in others)]
        if len(orders) * math.factorial(len(movable)) > _MOST_JOINT_ORDERS:
            orders, self.is_exhaustive = [candidate.positions], False

        def best_with(order: Cards) -> _Play | None:
            arranged = _placed(held, movable, order)
            with_held = Setting(setting.engine, holding(setting.context, arranged))
            try:
                best = best_among(with_held, self._dealt, orders, hold_rest=False)
            except PlayError:
                return None
            return _Play(best.worth, best.total.cards, arranged)

        _, found, is_exhaustive = _best_arrangement(tuple(held[i] for i in movable), best_with)
        self.is_exhaustive &= is_exhaustive
        return found


def _placed(items: Sequence[T], places: Sequence[int], others: Sequence[T]) -> tuple[T, ...]:
    """The items, with the others in these places."""
    moved = dict(zip(places, others, strict=True))
    return tuple(moved.get(place, item) for place, item in enumerate(items))


def _best_arrangement(
    start: tuple[T, ...], play_under: Callable[[tuple[T, ...]], _Play | None]
) -> tuple[tuple[T, ...], _Play, bool]:
    """The best order of some things, what it gives, and whether every order was tried."""
    best, found = start, play_under(start)
    assert found is not None
    if math.factorial(len(start)) > MOST_ORDERS:
        best, improved = shifted(start, found, play_under)
        return best, improved or found, False
    for order in list(dict.fromkeys(permutations(start)))[1:]:
        if (other := play_under(order)) and other.worth > found.worth:
            best, found = order, other
    return best, found, True
