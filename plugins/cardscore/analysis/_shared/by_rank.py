"""Rules that compare plays by rank, where a score doesn't say how good a play is."""

from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np

from cardscore_core import InputError, Rules
from cardscore_core.model import Cards

from ..._tables.bulk import Array
from .setting import Setting


def check_no_board(rules: Rules) -> None:
    if rules.board_use:
        raise InputError(
            f"a play here takes {rules.board_use}, but this question has no board. "
            "Use `equity`, or leave out the rule that needs a board."
        )


def check_one_pot(rules: Rules) -> None:
    if len(rules.pots) > 1:
        raise InputError(
            "these rules split the pot, and the best cards to keep differ from pot to pot. "
            "Use `equity` on a hand, or leave out the rule that splits it."
        )


def tiers_of(strengths: Sequence[Any], lowest_wins: bool) -> Array:
    """A number for each strength: the higher the better, and 0 for None."""
    order = [n for n, strength in enumerate(strengths) if strength is not None]
    order.sort(key=strengths.__getitem__, reverse=lowest_wins)
    tiers, tier = np.zeros(len(strengths), np.uint16 if len(strengths) < 2**16 else np.int32), 0
    for place, outcome in enumerate(order):
        if place == 0 or strengths[outcome] != strengths[order[place - 1]]:
            tier += 1
        tiers[outcome] = tier
    return tiers


def showdown_points(setting: Setting, deck: Cards, size: int) -> Array | None:
    """For each play in the dense table: 2 for every play that it beats, and 1 for every tie."""
    rules = setting.engine.rules

    def make() -> Array | None:
        pot = next(pot for pot in rules.pots if not pot.strength)
        dense, strengths = setting.bulk.strengths(deck, size, pot) or (None, [])
        if dense is None:
            return None
        tiers = tiers_of(strengths, rules.lowest_wins).take(dense.outcomes)
        ties = np.bincount(tiers)
        beaten = np.cumsum(ties) - ties
        points: Array = (2 * beaten + ties).astype(np.int32).take(tiers)
        return points

    return setting.bulk.derived(("showdown points", deck, size), make)


def most_points(deck: Cards, size: int) -> int:
    """The `showdown_points` for beating every play."""
    return 2 * comb(len(deck), size)
