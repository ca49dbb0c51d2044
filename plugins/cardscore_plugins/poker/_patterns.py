"""The patterns of which poker hands are made: sets of a rank, runs and flushes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from cardscore_core import Card

from ..hands._patterns import Cards, Pattern, RankedRules

_FLUSH_ORDER = {"spades": 0, "hearts": 1, "clubs": 2, "diamonds": 3}


@dataclass(frozen=True, kw_only=True, repr=False)
class PatternRules(RankedRules):
    """The rules that these patterns read."""

    straight_length: int = 5
    straight_gap: int = 0
    """How many ranks each step of a straight may skip."""
    straight_order: Sequence[int] = (*range(1, 14), 1)
    """The ranks from low to high, with the ace at both ends."""
    flush_length: int = 5

    @cached_property
    def _by_rank(self) -> Callable[[Cards], list[list[Card]]]:
        """The cards of each rank: the largest set first, and then the highest."""
        height_of_rank = lru_cache(self.height_of_rank)

        @lru_cache(maxsize=1)  # Most patterns ask for the same cards, one after the other.
        def by_rank(cards: Cards) -> list[list[Card]]:
            sets: dict[int, list[Card]] = {}
            for card in cards:
                if card.rank is not None:
                    sets.setdefault(card.rank, []).append(card)
            ranks = sorted(sets, key=height_of_rank, reverse=True)
            return sorted(map(sets.__getitem__, ranks), key=len, reverse=True)

        return by_rank

    @cached_property
    def _as_high_card(self) -> Callable[[Card], tuple[int, bool]]:
        """Of two equal cards, a natural one goes before a wild one."""
        return lru_cache(lambda card: (self.height(card), not card.is_wild))


def of_a_kind(*sizes: int) -> Pattern:
    """Sets of different ranks, each at least as large as its size: (3, 2) is a full house."""

    def find(cards: Cards, rules: PatternRules) -> list[Card] | None:
        sets = rules._by_rank(cards)
        if len(sets) < len(sizes) or (sizes and len(sets[0]) < sizes[0]):
            return None
        found = []
        for place, size in enumerate(sizes):
            if len(sets[place]) < size:
                return None
            found += sets[place]
        return found

    return Pattern(find, "ranks", plain_rules=True)


def _find_high_card(cards: Cards, rules: PatternRules) -> list[Card]:
    ranked = [card for card in cards if card.rank is not None]
    return [max(ranked, key=rules._as_high_card)] if ranked else []


def _best_run(cards: Sequence[Card], rules: PatternRules) -> list[int]:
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


def _find_straight(cards: Cards, rules: PatternRules) -> list[Card] | None:
    if len(rules._by_rank(cards)) < rules.straight_length:
        return None
    run = [rules.straight_order[place] for place in _best_run(cards, rules)]
    return [card for rank in run for card in cards if card.rank == rank] or None


def _straight_ties(cards: Sequence[Card], rules: PatternRules) -> list[int]:
    run = _best_run(cards, rules)
    return [len(run), *run]


def _find_flush(cards: Cards, rules: PatternRules) -> list[Card] | None:
    suits: dict[str, list[Card]] = {}
    for card in cards:
        for suit in card.suits:
            suits.setdefault(suit, []).append(card)
    long_enough = [suit for suit in suits if len(suits[suit]) >= rules.flush_length]
    if not long_enough:
        return None
    best = min(long_enough, key=lambda suit: (-len(suits[suit]), _FLUSH_ORDER.get(suit, 4), suit))
    return rules.highest_first(suits[best])


def _flush_ties(cards: Sequence[Card], rules: PatternRules) -> list[int]:
    return [len(cards), *map(rules.height, cards)]


HIGH_CARD = Pattern(_find_high_card, "ranks", plain_rules=True)
STRAIGHT = Pattern(_find_straight, "ranks", _straight_ties, plain_rules=True)
FLUSH = Pattern(_find_flush, "suits", _flush_ties, plain_rules=True)
