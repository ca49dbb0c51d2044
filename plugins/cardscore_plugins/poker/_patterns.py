"""The patterns of which poker hands are made: sets of a rank, runs and flushes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, TypeAlias

from cardscore import Card

if TYPE_CHECKING:
    from ._rules import PokerRules

Cards: TypeAlias = tuple[Card, ...]
Reads: TypeAlias = Literal["ranks", "suits"] | None

_FLUSH_ORDER = {"spades": 0, "hearts": 1, "clubs": 2, "diamonds": 3}


@dataclass(frozen=True, eq=False)
class Pattern:
    """Something that a play may hold."""

    find: Callable[[Cards, "PokerRules"], Sequence[Card] | None]
    """The cards that make it, those that weigh most in a showdown first; or None."""
    reads: Reads = None
    """A promise that `find` looks at nothing else, not even the order of the cards."""
    ties: Callable[[Sequence[Card], "PokerRules"], list[int]] | None = None
    """How two plays with this pattern compare. By default, by the found cards' ranks."""


def height(card: Card) -> int:
    """A card's rank in a showdown, where the ace is highest."""
    return 14 if card.rank == 1 else card.rank or 0


def highest_first(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=height, reverse=True)


@lru_cache(maxsize=1)  # Most patterns ask for the same cards, one after the other.
def _by_rank(cards: Cards) -> list[list[Card]]:
    """The cards of each rank: the largest set first, and then the highest."""
    sets: dict[int, list[Card]] = {}
    for card in cards:
        if card.rank is not None:
            sets.setdefault(14 if card.rank == 1 else card.rank, []).append(card)
    return sorted([sets[rank] for rank in sorted(sets, reverse=True)], key=len, reverse=True)


def of_a_kind(*sizes: int) -> Pattern:
    """Sets of different ranks, each at least as large as its size: (3, 2) is a full house."""

    def find(cards: Cards, rules: "PokerRules") -> list[Card] | None:
        sets, found = _by_rank(cards), []
        if len(sets) < len(sizes):
            return None
        for place, size in enumerate(sizes):
            if len(sets[place]) < size:
                return None
            found += sets[place]
        return found

    return Pattern(find, "ranks")


def _find_high_card(cards: Cards, rules: "PokerRules") -> list[Card]:
    ranked = [same[0] for same in _by_rank(cards)]
    return [max(ranked, key=height)] if ranked else []


def _best_run(cards: Sequence[Card], rules: "PokerRules") -> list[int]:
    """The longest run, then the highest, as places in `rules.straight_order` from the top down."""
    ranks, order = {card.rank for card in cards}, rules.straight_order
    places = [place for place, rank in enumerate(order) if rank in ranks][::-1]
    best: list[int] = []
    for start in range(len(places) - rules.straight_length + 1):
        run = [places[start]]
        for place in places[start + 1 :]:
            # The ace stands at both ends of the order, but one run can't use both.
            if run[-1] - place > rules.straight_gap + 1 or order[place] == order[run[0]]:
                break
            run.append(place)
        if len(run) > len(best):
            best = run
    return best if len(best) >= rules.straight_length else []


def _find_straight(cards: Cards, rules: "PokerRules") -> list[Card] | None:
    if len(_by_rank(cards)) < rules.straight_length:
        return None
    run = [rules.straight_order[place] for place in _best_run(cards, rules)]
    return [card for rank in run for card in cards if card.rank == rank] or None


def _straight_ties(cards: Sequence[Card], rules: "PokerRules") -> list[int]:
    run = _best_run(cards, rules)
    return [len(run), *run]


def _find_flush(cards: Cards, rules: "PokerRules") -> list[Card] | None:
    suits: dict[str, list[Card]] = {}
    for card in cards:
        for suit in card.suits:
            suits.setdefault(suit, []).append(card)
    long_enough = [suit for suit in suits if len(suits[suit]) >= rules.flush_length]
    if not long_enough:
        return None
    best = min(long_enough, key=lambda suit: (-len(suits[suit]), _FLUSH_ORDER.get(suit, 4), suit))
    return highest_first(suits[best])


HIGH_CARD = Pattern(_find_high_card, "ranks")
STRAIGHT = Pattern(_find_straight, "ranks", _straight_ties)
FLUSH = Pattern(_find_flush, "suits", lambda cards, rules: [len(cards), *map(height, cards)])
