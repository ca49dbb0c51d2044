from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from cardscore import Calculation, Card, HandType, Part, Play, Rules, hookimpl

Found = Iterator[tuple[str, int, Sequence[int]]]
"""Each label, its points, and the cards that make it. The starter is card 4."""


@dataclass(frozen=True)
class Cribbage:
    """The show in cribbage: four cards, with the starter as the held card."""

    crib: bool = False

    @hookimpl
    def base_rules(self) -> Rules:
        return Rules(sizes=[4], hands=[HandType("show")])

    @hookimpl
    def validate_play(self, held: tuple[Card, ...]) -> str | None:
        return None if len(held) == 1 else "give the starter as the one held card"

    @hookimpl
    def calculate(self, play: Play) -> Calculation:
        cards = play.cards + play.held
        ranks = [card.rank or 0 for card in cards]
        parts = [
            Part(
                f"{label} ({' '.join(str(cards[i]) for i in indexes)})",
                points,
                tuple(i for i in indexes if i < 4),
            )
            for found in (fifteens(ranks), pairs(ranks), runs(ranks), suits(cards, self.crib))
            for label, points, indexes in found
        ]
        return Calculation("show", {i: 0 for part in parts for i in part.indexes}, parts=parts)


def fifteens(ranks: Sequence[int]) -> Found:
    sets = (chosen for size in range(2, 6) for chosen in combinations(range(5), size))
    found = (chosen for chosen in sets if sum(min(ranks[i], 10) for i in chosen) == 15)
    for count, chosen in enumerate(found, 1):
        yield f"fifteen {2 * count}", 2, chosen


def pairs(ranks: Sequence[int]) -> Found:
    for one, other in combinations(range(5), 2):
        if ranks[one] == ranks[other]:
            yield "pair", 2, (one, other)


def runs(ranks: Sequence[int]) -> Found:
    """Only the longest runs count, once for each way of making them."""
    for size in (5, 4, 3):
        found = False
        for chosen in combinations(range(5), size):
            run = {ranks[i] for i in chosen}
            if len(run) == size == max(run) - min(run) + 1:
                found = True
                yield f"run of {size}", size, chosen
        if found:
            return


def suits(cards: Sequence[Card], crib: bool) -> Found:
    shared = frozenset.intersection(*(card.suits for card in cards[:4]))
    if shared & cards[4].suits:
        yield "flush", 5, range(5)
    elif shared and not crib:
        yield "flush", 4, range(4)
    for index, card in enumerate(cards[:4]):
        if card.rank == 11 and card.suits & cards[4].suits:
            yield "his nobs", 1, [index]
