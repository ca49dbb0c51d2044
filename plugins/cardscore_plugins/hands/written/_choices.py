"""Trying each choice of a play's cards against a hand's formulas."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from cardscore_core import Amount, Card, RuleError, Rules
from cardscore_core.memo import Memo

from ...formulas._terms import Reader, Scope
from .._patterns import Cards

_MOST_CACHED = 100_000
_UNKNOWN: Any = object()


class Choice(NamedTuple):
    """Some of a play's cards that fit a hand."""

    indexes: tuple[int, ...]
    points: Amount = 0
    mult: Amount = 1
    """What the hand's formulas give for them, if it has any."""


Amounts = tuple[Amount, Amount]
Judge = Callable[[Scope], Amounts | None]
"""Gives the amounts of the scope's `cards`, or None if they don't fit."""

_enabled = Memo[Card, Card](lambda card: card.replace(is_disabled=False)).__getitem__


def scope_of(cards: Cards, rules: Rules) -> Scope:
    """A disabled card makes hands like any other, though formulas would pass over it."""
    played = tuple(map(_enabled, cards))
    return {"played": played, "cards": played, "rules": rules}


def value_of(read: Reader, scope: Scope, card: Card | None = None) -> Hashable:
    """For telling cards or plays apart. An error shows only where the whole formula meets it."""
    try:
        value: Hashable = read(scope, card)
    except RuleError:
        return RuleError
    return value


def values_of(terms: Iterable[Reader], card: Card, rules: Rules) -> Hashable:
    return tuple([value_of(term, {"rules": rules}, _enabled(card)) for term in terms])


class Search:
    """A judge under some rules. It is asked once about all the choices whose terms are alike."""

    def __init__(
        self, judge: Judge, terms: Sequence[Reader], reads_played: bool, rules: Rules
    ) -> None:
        self._judge, self._reads_played, self._rules = judge, reads_played, rules
        self._known: dict[Hashable, Amounts | None] = {}
        kinds, numbers = dict[Hashable, int](), itertools.count()
        width = max(rules.sizes).bit_length()

        def counter_of(card: Card) -> int:
            values = values_of(terms, card, rules)
            if values not in kinds:
                kinds.setdefault(values, 1 << width * next(numbers))
            return kinds[values]

        self._counter_of = Memo(counter_of).__getitem__
        """The sum of some cards' counters says how many there are of each kind."""

    def fitting(self, cards: Cards, sizes: Iterable[int]) -> Iterator[list[Choice]]:
        """For each size at which some choices fit, those choices, leftmost first."""
        counters, known = list(map(self._counter_of, cards)), self._known
        played = sum(counters) if self._reads_played else 0
        scope: Scope = {}
        for size in sizes:
            found = []
            codes = map(sum, combinations(counters, size))
            for indexes, code in zip(combinations(range(len(cards)), size), codes, strict=True):
                key = (code, played) if played else code
                if (amounts := known.get(key, _UNKNOWN)) is _UNKNOWN:
                    scope = scope or scope_of(cards, self._rules)
                    scope["cards"] = tuple([scope["played"][index] for index in indexes])
                    if len(known) >= _MOST_CACHED:
                        known.clear()
                    amounts = known[key] = self._judge(scope)
                if amounts:
                    found.append(Choice(indexes, *amounts))
            if found:
                yield found
