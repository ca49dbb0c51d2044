"""The best order of some items."""

from collections.abc import Sequence
from itertools import permutations

from .appraisal import Appraisal

_MOST_SEARCHED, _PLAYS = 8, 12


def best_order(appraisal: Appraisal, names: Sequence[str]) -> tuple[str, ...]:
    """Items that add go before those that multiply. One that minds its place tries each."""
    order = tuple(sorted(names, key=lambda name: appraisal.of(name).place()))
    if len(order) > _MOST_SEARCHED or not any(appraisal.of(name).minds_place for name in order):
        return order
    known = appraisal.orders
    if order not in known:
        if len(known) > 10_000:
            known.clear()
        known[order] = _improved(appraisal, order)
    return known[order]


def _improved(appraisal: Appraisal, order: tuple[str, ...]) -> tuple[str, ...]:
    """By moving such an item anywhere, or any item to either end, for as long as that helps."""
    powers: dict[tuple[str, ...], float] = {}

    def power(names: tuple[str, ...]) -> float:
        if names not in powers:
            powers[names] = appraisal.mean_score(list(map(appraisal.of, names)), 1, _PLAYS)
        return powers[names]

    while True:
        moves = (
            (start, end)
            for start, end in permutations(range(len(order)), 2)
            if appraisal.of(order[start]).minds_place or end in (0, len(order) - 1)
        )
        best = max([order, *(_moved(order, *move) for move in moves)], key=power)
        if best == order:
            return order
        order = best


def _moved(order: tuple[str, ...], start: int, end: int) -> tuple[str, ...]:
    rest = order[:start] + order[start + 1 :]
    return *rest[:end], order[start], *rest[end:]
