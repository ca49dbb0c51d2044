"""The best order of the classifiers, with the best play under it."""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple, TypeVar

from ..._base.errors import ConfigError, InputError, PlayError, unknown
from ..._engine.engine import Engine
from ..._engine.internals import context_for, ruleset_of, score_in, scorer_of, with_entries
from ..._engine.measures import worth
from ..._engine.result import Result
from ..._model.cards import Cards, CardsLike
from ..._model.chances import Luck
from .._shared.candidates import Candidate, allowed, other_orders, rest_of
from .._shared.setting import Setting, holding
from .._shared.workers import Progress
from .plays import Way, dealt_cards, ranked_candidates, setting_to_choose_in

T = TypeVar("T", bound=Hashable)

MOST_ORDERS = 720
"""Of classifiers, or of held cards, that are all tried. More are improved one move at a time."""
_MOST_MOVES_TRIED, _MOST_JOINT_ORDERS = 1_500, 5_040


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


class _Found(NamedTuple):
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
    The classifiers whose ids are in `fixed` keep their places.
    """
    setting = Setting(engine, context_for(engine, None, history, facts, state, luck, seed))
    ids = [listed.id for listed in engine.plugins[1:]]
    for id in set(fixed) - set(ids):
        raise InputError(unknown("listed classifier", id, ids))
    movable = tuple(place for place, id in enumerate(ids) if id not in fixed)
    search = _Search(setting_to_choose_in(setting, by), dealt_cards(engine, cards), by, reorder)
    expected, tried = min(math.factorial(min(len(movable), 7)), _MOST_MOVES_TRIED), 0

    def places(order: Sequence[int]) -> list[int]:
        moved = dict(zip(movable, order, strict=True))
        return [moved.get(place, place) for place in range(len(ids))]

    def best_under(order: tuple[int, ...]) -> _Found | None:
        nonlocal tried
        tried += 1
        if progress:
            progress(min(tried, expected), expected)
        try:
            return search.best(search.engine_in(places(order)))
        except (ConfigError, PlayError):
            if order == movable:
                raise
            return None

    order, found, is_exhaustive = _best_arrangement(movable, best_under)
    ordered = search.engine_in(places(order))
    result = score_in(ordered, found.cards, holding(setting.context, found.held))
    names = tuple(ids[place] for place in places(order))
    return BestOrder(names, result, ordered, is_exhaustive and search.is_exhaustive)


class _Search:
    def __init__(self, setting: Setting, dealt: Cards, by: str | None, reorder: bool) -> None:
        self._setting, self._dealt, self._by, self._reorder = setting, dealt, by, reorder
        self.is_exhaustive = True

    def engine_in(self, places: Sequence[int]) -> Engine:
        engine = self._setting.engine
        entries = ruleset_of(engine).config.classifiers
        return with_entries(engine, [entries[place] for place in places])

    def best(self, engine: Engine) -> _Found:
        setting, dealt = Setting(engine, self._setting.context), self._dealt
        found = ranked_candidates(setting, dealt, self._by, self._reorder, only_best=True)
        is_by_rank = (self._by or engine.rules.compare_by) == "rank"
        if self._reorder and setting.bulk.looks_at_held and not is_by_rank:
            return max((self._with_held(setting, o) for o in found), key=lambda found: found.worth)
        candidate = max(found, key=lambda candidate: candidate.worth)
        return _Found(candidate.worth, candidate.total.cards, rest_of(dealt, candidate.positions))

    def _with_held(self, setting: Setting, candidate: Candidate) -> _Found:
        """A candidate in the best order of its held cards."""
        held = rest_of(self._dealt, candidate.positions)
        active = setting.bulk.held_whose_order_counts(candidate.total, held)
        if len({held[index] for index in active}) < 2:
            return _Found(candidate.worth, candidate.total.cards, held)
        as_dealt = tuple(sorted(candidate.positions))
        first = next(iter(allowed(setting, self._dealt, [as_dealt])), None)
        orders = [as_dealt, *other_orders(setting, as_dealt, first)]
        if len(orders) * math.factorial(len(active)) > _MOST_JOINT_ORDERS:
            orders, self.is_exhaustive = [candidate.positions], False
        plays = [tuple(self._dealt[place] for place in order) for order in orders]

        def best_with(order: Cards) -> _Found | None:
            moved = dict(zip(active, order, strict=True))
            arranged = tuple(moved.get(index, card) for index, card in enumerate(held))
            return max(
                _scored(setting, plays, arranged), key=lambda found: found.worth, default=None
            )

        _, found, is_exhaustive = _best_arrangement(tuple(held[i] for i in active), best_with)
        self.is_exhaustive &= is_exhaustive
        return found


def _scored(setting: Setting, plays: Iterable[Cards], held: Cards) -> Iterator[_Found]:
    scorer, context = scorer_of(setting.engine), holding(setting.context, held)
    for play in plays:
        try:
            yield _Found(worth(scorer, scorer.total(play, context), context), play, held)
        except PlayError:
            continue


def _best_arrangement(
    start: tuple[T, ...], judge: Callable[[tuple[T, ...]], _Found | None]
) -> tuple[tuple[T, ...], _Found, bool]:
    """The best order of some things, what it gives, and whether every order was tried."""
    best, found, tried = start, judge(start), {start}
    assert found is not None
    is_exhaustive = len(start) < 10 and math.factorial(len(start)) <= MOST_ORDERS
    improved = True
    while improved:
        improved = False
        for order in permutations(start) if is_exhaustive else _one_move_from(best):
            if order in tried:
                continue
            if len(tried) >= _MOST_MOVES_TRIED:
                break
            tried.add(order)
            if (other := judge(order)) and other.worth > found.worth:
                best, found, improved = order, other, not is_exhaustive
    return best, found, is_exhaustive


def _one_move_from(order: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    for origin, thing in enumerate(order):
        others = order[:origin] + order[origin + 1 :]
        for place in range(len(order)):
            yield (*others[:place], thing, *others[place:])
