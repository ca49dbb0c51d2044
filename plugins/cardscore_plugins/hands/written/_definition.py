"""What makes a written hand, and which of a play's cards count as it."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from cardscore_core import Amount, Card, Rules

from ...formulas._names import OF_A_CARD
from ...formulas._terms import Scope
from .._patterns import Cards, Pattern, RankedRules, Reads, sets_first
from ._choices import Amounts, Choice, Search, scope_of
from ._formula import HandFormula, sides_of
from ._keys import Keys


class Definition:
    """`base` has the hand's amounts where they are numbers.

    A calculator's own hand needs one only for an amount that is a formula. Its cards are then those
    of the patterns `within`.
    """

    def __init__(self, place: str, keys: Keys, base: Amounts, within: Sequence[Pattern]) -> None:
        self.sizes, self.adds, self.within, self._base = keys.sizes, keys.adds, within, base
        self.when = _formula(place, "when", "false" if keys.when is False else keys.when)
        self.points = _formula(place, "points", keys.points)
        self.mult = _formula(place, "mult", keys.mult)
        self.formulas = list(filter(None, (self.when, self.points, self.mult)))
        self.has_formulas = bool(self.points or self.mult)
        """Whether an amount is a formula."""
        self.takes_every_card = not (self.sizes or within)
        self.terms = [term for formula in self.formulas for term in formula.whole.terms]
        self.names = set[str]().union(*(formula.names for formula in self.formulas))
        self.sides = sides_of(formula.whole for formula in self.formulas).union(
            *({pattern.reads} if pattern.reads else {"ranks", "suits"} for pattern in within)
        )

    @cached_property
    def pattern(self) -> Pattern:
        names = self.names & OF_A_CARD.keys()
        reads: Reads = None
        if not self.within and names <= {"suits", "tags"}:
            reads = "suits"
        elif not self.within and names <= {"rank", "high_rank", "is_face"}:
            reads = "ranks"
        return Pattern(self._find, reads, self._ties, definition=self)

    def count(self, cards: int) -> int:
        """The choices that it tries in a play of so many cards."""
        return sum(math.comb(cards, size) for size in self.sizes) if self.sizes else 1

    def check(self, rules: Rules) -> None:
        for formula in self.formulas:
            formula.check(rules)

    def choices(self, cards: Cards, rules: RankedRules) -> list[Choice]:
        """The choice that counts, or for a hand that adds for each, all that fit."""
        if (find := rules._cache.get(self)) is None:
            # A calculation asks about one play a few times over.
            find = rules._cache[self] = lru_cache(1)(lambda cards: self._counting(cards, rules))
        found: list[Choice] = find(cards)
        return found

    def _counting(self, cards: Cards, rules: RankedRules) -> list[Choice]:
        found = self.candidates(cards, rules)
        if self.adds == "each" or len(found) < 2:
            return found
        return [max(found, key=lambda choice: self.merit(choice, cards, rules))]

    def candidates(self, cards: Cards, rules: RankedRules) -> list[Choice]:
        """The largest choices that fit, or for a hand that adds for each, those of every size."""
        if self.within:
            return self._within(cards, rules)
        if (search := rules._cache.get((self, Search))) is None:
            search = Search(self._judge, self.terms, "played" in self.names, rules)
            rules._cache[self, Search] = search
        sizes = self.sizes or [len(cards)]
        if self.adds == "each":
            return [choice for found in search.fitting(cards, sizes[::-1]) for choice in found]
        return next(search.fitting(cards, sizes), [])

    def merit(self, choice: Choice, cards: Cards, rules: RankedRules) -> tuple[Amount, list[int]]:
        """Of two choices of one size, the one worth most counts, and then the highest."""
        chosen = [cards[index] for index in choice.indexes]
        points = self._base[0] + choice.points + sum(map(rules.card_value, chosen))
        return points * self.mult_of(choice), sorted(map(rules.height, chosen), reverse=True)

    def mult_of(self, choice: Choice) -> Amount:
        return self._base[1] * choice.mult

    def _judge(self, scope: Scope) -> Amounts | None:
        if self.when and not self.when.whole.read(scope, None):
            return None
        points = +self.points.whole.read(scope, None) if self.points else 0
        return points, +self.mult.whole.read(scope, None) if self.mult else 1

    def _within(self, cards: Cards, rules: RankedRules) -> list[Choice]:
        found = [pattern.find(cards, rules) for pattern in self.within]
        if None in found:
            return []
        scoring = {card for some in found for card in some or ()}
        indexes = tuple(index for index, card in enumerate(cards) if card in scoring)
        scope = scope_of(cards, rules)
        scope["cards"] = tuple(scope["played"][index] for index in indexes)
        return [Choice(indexes, *self._judge(scope) or ())]

    def _find(self, cards: Cards, rules: RankedRules) -> Sequence[Card] | None:
        if not (choices := self.choices(cards, rules)):
            return None
        if self.within:
            return ()
        indexes = {index for choice in choices for index in choice.indexes}
        return sets_first([cards[index] for index in sorted(indexes)], rules)

    def _ties(self, cards: Sequence[Card], rules: RankedRules) -> list[int]:
        return [len(cards), *map(rules.height, cards)]


def _formula(place: str, key: str, value: Any) -> HandFormula | None:
    return HandFormula(f"{place}.{key}", value, key == "when") if isinstance(value, str) else None
