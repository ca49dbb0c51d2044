"""The best order of some items."""

import functools
from collections.abc import Sequence
from itertools import permutations

from .model import GameModel

_MOST_SEARCHED, _PLAYS = 8, 12


def best_order(model: GameModel, names: Sequence[str]) -> tuple[str, ...]:
    """Items that add go before those that multiply. One that minds its place tries each."""
    order = tuple(sorted(names, key=lambda name: model.rule(name).sort_key()))
    if len(order) > _MOST_SEARCHED or not any(model.rule(name).minds_its_place for name in order):
        return order
    return _improved(model, order)


@functools.lru_cache(maxsize=4096)
def _improved(model: GameModel, order: tuple[str, ...]) -> tuple[str, ...]:
    """By moving such an item anywhere, or any item to either end, for as long as that helps."""

    @functools.cache
    def power(names: tuple[str, ...]) -> float:
        return model.mean_score(list(map(model.rule, names)), 1, _PLAYS)

    while True:
        moves = (
            (start, end)
            for start, end in permutations(range(len(order)), 2)
            if model.rule(order[start]).minds_its_place or end in (0, len(order) - 1)
        )
        best = max([order, *(_moved(order, *move) for move in moves)], key=power)
        if best == order:
            return order
        order = best


def _moved(order: tuple[str, ...], start: int, end: int) -> tuple[str, ...]:
    rest = order[:start] + order[start + 1 :]
    return *rest[:end], order[start], *rest[end:]
