"""The ranks that wild cards take. Any pattern works with them, as every rank is tried."""

import functools
import math
from collections.abc import Iterable
from itertools import combinations_with_replacement, cycle, islice
from typing import Any, NamedTuple, TypeAlias

from cardscore_core import Calculation, Card, PlayError

from ._finding import find_hands, main_and_kickers, plain_calculation, ties
from ._patterns import Cards, PokerHand
from ._rules import LadderRules

Ranks: TypeAlias = tuple[int, ...]

MOST_WAYS = 200_000
_NO_RANK = -(10**12)  # Stands for None where ranks are sorted.


class _Best(NamedTuple):
    ties: list[int]
    ranks: Ranks


@functools.lru_cache(maxsize=4096)
def _with_rank(card: Card, rank: int) -> Card:
    return card.replace(rank=rank)


@functools.lru_cache(maxsize=256)
def _suitless(rank: int) -> Card:
    return Card(None if rank == _NO_RANK else rank, ())


def with_ranks(cards: Cards, ranks: Iterable[int]) -> Cards:
    """The wild cards take these ranks, from left to right."""
    left = iter(ranks)
    return tuple([_with_rank(card, next(left)) if card.is_wild else card for card in cards])


def calculation_of(cards: Cards, rules: LadderRules) -> Calculation | None:
    if rules._definitions:
        check_choices(len(cards), rules)
    for card in cards:
        if card.is_wild:
            taken = with_ranks(cards, Wilds.of(rules._for_finding).best_ranks(cards))
            stands_for = {index: card for index, card in enumerate(taken) if card.is_wild}
            return plain_calculation(taken, rules, stands_for)
    return plain_calculation(cards, rules, {})


def check_choices(size: int, rules: LadderRules, ways: int = 1) -> None:
    """Refuse a play in which the written hands would try too many choices of cards."""
    if ("choices", size) not in rules._cache:
        rules._cache["choices", size] = sum(each.count(size) for each in rules._definitions)
    if ways * rules._cache["choices", size] > MOST_WAYS:
        wild = ", with each rank for the wild ones" if ways > 1 else ""
        raise PlayError(
            f"the hands would try over {MOST_WAYS:,} choices among {size} cards{wild}",
            hint="Play fewer cards, or give the hands fewer sizes.",
        )


def has_odd_face(card: Card) -> bool:
    """Whether a modifier has made its `is_face` differ from what its rank says."""
    return "is_face" in card.unusual_fields()


class Wilds:
    def __init__(self, rules: LadderRules) -> None:
        self._rules = rules
        ranks = {card.rank for card in rules.deck if card.rank is not None}
        self._ranks = self._highest_first(ranks)
        patterns = [pattern for hand in rules.hands for pattern in hand.patterns]
        self._values_count = rules.in_written_order and any(map(rules.card_value, rules.deck))
        """Poker's wild cards go by rank, and those of a game from nothing by what they score."""
        amounts_vary = any(each.adds or each.has_formulas for each in rules._definitions)
        are_sided = all(pattern.reads for pattern in patterns)
        self.go_by_sides = are_sided and not (amounts_vary or self._values_count)
        """Whether the ranks and the suits of a play can be judged apart, which is much faster."""
        self._best = functools.lru_cache(maxsize=MOST_WAYS)(self._work_out)

    @classmethod
    def of(cls, rules: LadderRules) -> "Wilds":
        wilds: Wilds = rules._cache.get(cls) or rules._cache.setdefault(cls, cls(rules))
        return wilds

    def best_ranks(self, cards: Cards) -> Ranks:
        """The ranks that make the strongest hand, kickers included, highest first."""
        rules = self._rules
        if rules.lowest_wins:
            return self._lacking(cards, cards, self._ranks[::-1])
        if not self.go_by_sides or (rules._definitions and any(map(has_odd_face, cards))):
            return self._by_trying_all(cards)
        by_hand = self.ranks_by_hand(cards)
        by_suits = find_hands(rules.patterns_reading("suits"), rules, cards)
        hand = next((h for h in rules.hands if h.name in by_hand and h.name in by_suits), None)
        if hand is None:
            return self._lacking(cards, cards, self._ranks)
        return self._unless_flush(hand, cards, by_hand[hand.name])

    def ranks_by_hand(self, cards: Cards) -> dict[str, Ranks]:
        """For each hand that the ranks can allow, the wild cards' best ranks for it."""
        if self._rules.lowest_wins:
            return dict.fromkeys(self._rules.patterns_reading("ranks"), self.best_ranks(cards))
        natural = [_NO_RANK if c.rank is None else c.rank for c in cards if not c.is_wild]
        best = self._best(tuple(sorted(natural)), self._count(cards))
        return {name: self._highest_first(found.ranks) for name, found in best.items()}

    def _count(self, cards: Cards) -> int:
        wilds = sum([card.is_wild for card in cards])
        ways = math.comb(len(self._ranks) + wilds - 1, wilds)
        if ways > MOST_WAYS or wilds > 100:
            raise PlayError(f"{wilds} wild cards can take their ranks in over {MOST_WAYS:,} ways")
        check_choices(len(cards), self._rules, ways)
        return wilds

    def _work_out(self, ranks: Ranks, wilds: int) -> dict[str, _Best]:
        """A wild card at a time, so that plays share the work on the ranks that they end with."""
        rules, best = self._rules, dict[str, _Best]()
        if not wilds:
            cards = tuple(map(_suitless, ranks))
            found = find_hands(rules.patterns_reading("ranks"), rules, cards)
            for hand in rules.hands:
                if hand.name in found:
                    best[hand.name] = _Best(self._ties(hand, cards), ())
            return best
        for rank in self._ranks:
            for name, other in self._best(tuple(sorted((*ranks, rank))), wilds - 1).items():
                if name not in best or other.ties > best[name].ties:
                    best[name] = _Best(other.ties, (rank, *other.ranks))
        return best

    def _ties(self, hand: PokerHand, cards: Cards) -> list[int]:
        rules = self._rules
        if hand.patterns[0].reads == "ranks":
            return ties(hand, *main_and_kickers(hand.patterns[0], cards, rules), rules)
        return sorted(map(rules.height, cards), reverse=True)

    def _by_trying_all(self, cards: Cards) -> Ranks:
        rules, best, found = self._rules, self._lacking(cards, cards, self._ranks), None
        for ranks in combinations_with_replacement(self._ranks, self._count(cards)):
            other = plain_calculation(with_ranks(cards, ranks), rules, {})
            if other and (found is None or self._merit(other) > self._merit(found)):
                best, found = ranks, other
        if found is None:
            return best
        usual = self._unless_flush(rules.hands[rules._place(found.hand)], cards, best)
        other = plain_calculation(with_ranks(cards, usual), rules, {})
        return usual if other and self._merit(other)[:2] == self._merit(found)[:2] else best

    def _unless_flush(self, hand: PokerHand, cards: Cards, ranks: Ranks) -> Ranks:
        """In a hand that is made by its suits, wild cards take the highest ranks that it lacks."""
        if hand.patterns[0].reads != "suits":
            return ranks
        lacking = self._lacking(cards, hand.patterns[0].find(cards, self._rules) or (), self._ranks)
        still = find_hands({hand.name: hand.patterns}, self._rules, with_ranks(cards, lacking))
        return lacking if still else ranks

    def _lacking(self, cards: Cards, present: Iterable[Card], preferred: Ranks) -> Ranks:
        taken = {card.rank for card in present if not card.is_wild}
        order = [rank for rank in preferred if rank not in taken] + list(preferred)
        wilds = sum([card.is_wild for card in cards])
        return self._highest_first(islice(cycle(order), wilds))

    def _highest_first(self, ranks: Iterable[int]) -> Ranks:
        return tuple(sorted(ranks, key=self._rules.height_of_rank, reverse=True))

    def _merit(self, found: Calculation) -> tuple[Any, ...]:
        """The place on the ladder, then the score, then the kickers."""
        points = found.points + sum(part.points for part in found.parts)
        values = sum(found.scoring.values()) if self._values_count else 0
        return found.strength[0], (points + values) * found.mult, found.strength
