"""How unknown cards come: from a pile, or as rolls of dice. A draw is a row of positions."""

import math
from dataclasses import dataclass

import numpy as np

from cardscore_core import Rules

from ..._tables.bulk import Array, sets
from . import sampling


@dataclass(frozen=True)
class Pile:
    """So many cards, of which none is drawn twice."""

    size: int

    def most(self, wanted: int) -> int:
        """How many of the wanted cards can be drawn."""
        return min(wanted, self.size)

    def ways(self, count: int) -> int:
        """The number of equally likely draws of so many cards."""
        return math.comb(self.size, count)

    def listed(self, count: int, numbers: range) -> Array:
        return sets.in_range(self.size, count, numbers).T

    def sampled(self, count: int, numbers: range, seed: int) -> Array:
        return sampling.sampled(self.size, count, numbers, seed)

    def distinct_ways(self, count: int) -> int:
        """The number of draws that differ in more than their order."""
        return self.ways(count)

    def distinct(self, count: int, numbers: range) -> tuple[Array, Array | None]:
        """Such draws, each ascending, and how many `ways` each stands for if that may not be 1."""
        return self.listed(count, numbers), None

    def numbered(self, count: int, numbers: Array) -> Array:
        """The `distinct` draws with these numbers, which may come in any order."""
        return sets.numbered(self.size, count, numbers).T


class Dice(Pile):
    """So many faces, of which each roll may show any."""

    def most(self, wanted: int) -> int:
        return wanted

    def ways(self, count: int) -> int:
        return int(self.size**count)

    def listed(self, count: int, numbers: range) -> Array:
        rolls: Array = np.arange(numbers.start, numbers.stop)[:, None]
        return rolls // self.size ** np.arange(count) % self.size

    def sampled(self, count: int, numbers: range, seed: int) -> Array:
        return sampling.in_blocks(np.full(count, self.size), numbers, seed)

    def distinct_ways(self, count: int) -> int:
        return math.comb(self.size + count - 1, count)

    def numbered(self, count: int, numbers: Array) -> Array:
        """Adding 0, 1, 2 and so on to an ascending roll makes a set, so sets number the rolls."""
        return sets.numbered(self.size + count - 1, count, numbers).T - np.arange(count)

    def distinct(self, count: int, numbers: range) -> tuple[Array, Array]:
        rolls = self.numbered(count, np.arange(numbers.start, numbers.stop))
        orders, repeats = np.ones(len(rolls), np.int64), np.ones(len(rolls), np.int64)
        for place in range(1, count):  # The multinomial coefficient, a die at a time.
            repeats = np.where(rolls[:, place] == rolls[:, place - 1], repeats + 1, 1)
            orders = orders * (place + 1) // repeats
        return rolls, orders


def drawing_of(rules: Rules, unseen: int) -> Pile:
    return Dice(unseen) if rules.dice else Pile(unseen)
