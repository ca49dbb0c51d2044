"""Plays that show rare hands, which random ones would miss."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain, combinations, product
from typing import NamedTuple

from cardscore_core import Card, Rules
from cardscore_core.model import Cards


def sizes_to_try(rules: Rules) -> list[int]:
    return [size for size in rules.sizes if size <= 8] or [min(rules.sizes)]


class _Narrowing(NamedTuple):
    """Plays of `size` cards, out of so many ranks and suits and so many copies of each card."""

    size: int
    ranks: int
    suits: int
    copies: int


class NarrowPlays:
    """A play from each smallest choice of ranks and suits that has enough cards for one.

    So a hand such as "five red faces", whose cards all have certain ranks and suits, comes up.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules, self._by_face = rules, defaultdict[Hashable, list[Card]](list)
        natural = [card for card in rules.deck if not card.is_joker]
        for card in natural:
            self._by_face[card.rank_and_suits].append(card)
        self._ranks = list(dict.fromkeys(card.rank for card in natural))
        self._suits = list(dict.fromkeys(card.suits for card in natural))

    def up_to(self, most: int, rng: random.Random) -> Iterator[Cards]:
        """If there are more choices than that, each narrowing gets an equal number of them."""
        narrowings = list(self._narrowings())
        if sum(map(self._count, narrowings)) > most:
            most //= len(narrowings)
        for narrowing in narrowings:
            for chosen in self._choices(narrowing, most, rng):
                alike = (self._by_face[face][: narrowing.copies] for face in product(*chosen))
                pool = list(chain(*alike)) * (narrowing.copies if self._rules.any_copies else 1)
                if len(pool) >= narrowing.size:
                    places = sorted(rng.sample(range(len(pool)), narrowing.size))
                    yield tuple(pool[place] for place in places)

    def _narrowings(self) -> Iterator[_Narrowing]:
        most_copies = max(self._rules.deck_counts.values())
        for size in sizes_to_try(self._rules):
            for suits in range(1, min(size, len(self._suits)) + 1):
                for copies in sorted({1, size if self._rules.any_copies else most_copies}):
                    ranks = min(math.ceil(size / suits / copies), len(self._ranks))
                    yield _Narrowing(size, ranks, suits, copies)

    def _count(self, narrowing: _Narrowing) -> int:
        of_ranks = math.comb(len(self._ranks), narrowing.ranks)
        return of_ranks * math.comb(len(self._suits), narrowing.suits)

    def _choices(
        self, narrowing: _Narrowing, most: int, rng: random.Random
    ) -> Iterator[tuple[Sequence[int | None], Sequence[frozenset[str]]]]:
        ranks, suits = narrowing.ranks, narrowing.suits
        if self._count(narrowing) <= most:
            yield from product(combinations(self._ranks, ranks), combinations(self._suits, suits))
        else:
            for _ in range(most):
                yield rng.sample(self._ranks, ranks), rng.sample(self._suits, suits)


class Lookalikes:
    """Makes plays that look like a given one from one side, and are random otherwise."""

    def __init__(self, rules: Rules, side_of: Callable[[Card], Hashable]) -> None:
        self._rules, self._side_of, self._tags = rules, side_of, sorted(rules.tags)
        self._by_side = defaultdict[Hashable, list[Card]](list)
        for card in rules.deck:
            self._by_side[side_of(card)].append(card)

    def of(self, play: Cards, rng: random.Random) -> Iterator[Cards]:
        cards: list[Card] = []
        for side, count in Counter(map(self._side_of, play)).items():
            alike = self._by_side[side] * (count if self._rules.any_copies else 1)
            if len(alike) < count:
                return
            cards += rng.sample(alike, count)
        rng.shuffle(cards)
        yield tuple(cards)
        if self._tags and rng.random() < 0.2:
            tag, share = rng.choice(self._tags), rng.choice([0.5, 1])
            yield tuple(card.replace(tags=tag) if rng.random() < share else card for card in cards)
