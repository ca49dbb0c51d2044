"""The best order of the classifiers, with the best play under it."""

import math
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple, TypeVar

from ..._base.errors import ConfigError, InputError, PlayError, unknown
from ..._engine.engine import Engine
from ..._engine.internals import ruleset_of, score_in, with_entries
from ..._engine.result import Result
from ..._model.cards import Cards, CardsLike
from ..._model.chances import Luck
from .._shared.candidates import Candidate, allowed, best_among, other_orders, rest_of
from .._shared.setting import Setting, holding
from .._shared.workers import Progress
from .plays import Way, dealt_cards, ranked_candidates, setting_to_choose_in, shortlist

T = TypeVar("T", bound=Hashable)

MOST_ORDERS = 720
"""Up to so many orders are all tried. Beyond that, one item at a time is shifted."""
_MOST_ORDERS_TRIED, _MOST_JOINT_ORDERS = 1_500, 5_040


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
    reorder: bool = False,
    by: Way | None = None,
    fixed: Collection[str] = (),
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck = "worst",
    seed: int | None = None,
    progress: Progress | None = None,
) -> BestOrder:
    """The order of the classifiers that gives the best play. The listed order wins ties.

    With `reorder`, the played cards and the held ones that have an effect are ordered too.
    The classifiers whose ids are in `fixed` keep their places. By "estimate", only the plays that
    are likeliest under the listed order are tried.
    """
    setting = Setting.of(engine, None, history, facts, state, luck, seed)
    ids = [listed.id for listed in engine.plugins[1:]]
    if unlisted := set(fixed) - set(ids):
        raise InputError(unknown("listed classifier", unlisted.pop(), ids))
    movable = tuple(place for place, id in enumerate(ids) if id not in fixed)
    finder = _PlayFinder(setting_to_choose_in(setting, by), dealt_cards(engine, cards), by, reorder)
    expected, tried = min(math.factorial(len(movable)), _MOST_ORDERS_TRIED), 0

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

    def __init__(self, setting: Setting, dealt: Cards, by: str | None, reorder: bool) -> None:
        self._setting, self._dealt, self._by, self._reorder = setting, dealt, by, reorder
        self._plays = shortlist(setting, dealt) if by == "estimate" else None
        self.is_exhaustive = True

    def best(self, engine: Engine) -> _Play:
        setting, dealt = Setting(engine, self._setting.context), self._dealt
        found = ranked_candidates(setting, dealt, self._by, self._reorder, True, self._plays)
        is_by_rank = (self._by or engine.rules.compare_by) == "rank"
        if self._reorder and setting.bulk.looks_at_held and not is_by_rank:
            return max((self._with_held(setting, o) for o in found), key=lambda found: found.worth)
        candidate = max(found, key=lambda candidate: candidate.worth)
        return _Play(candidate.worth, candidate.total.cards, rest_of(dealt, candidate.positions))

    def _with_held(self, setting: Setting, candidate: Candidate) -> _Play:
        """A candidate in the best order of its held cards."""
        held = rest_of(self._dealt, candidate.positions)
        movable = setting.bulk.held_whose_order_counts(candidate.total, held)
        if len({held[index] for index in movable}) < 2:
            return _Play(candidate.worth, candidate.total.cards, held)
        as_dealt = tuple(sorted(candidate.positions))
        first = next(iter(allowed(setting, self._dealt, [as_dealt])), None)
        orders = [as_dealt, *other_orders(setting, as_dealt, first)]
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
    best, found, tried = start, play_under(start), {start}
    assert found is not None
    is_exhaustive = math.factorial(len(start)) <= MOST_ORDERS
    improved = True
    while improved:
        improved = False
        for order in permutations(start) if is_exhaustive else _one_shift_from(best):
            if order in tried:
                continue
            if len(tried) >= _MOST_ORDERS_TRIED:
                break
            tried.add(order)
            if (other := play_under(order)) and other.worth > found.worth:
                best, found, improved = order, other, not is_exhaustive
    return best, found, is_exhaustive


def _one_shift_from(order: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    for origin, item in enumerate(order):
        others = order[:origin] + order[origin + 1 :]
        for place in range(len(order)):
            yield (*others[:place], item, *others[place:])
