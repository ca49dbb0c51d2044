"""Which cards score in many plays at once, where a view leaves a tie between choices of cards."""

import math
from collections.abc import Callable

import numpy as np

from cardscore_core import Card, CardscoreError

from .._ruleset.ruleset import ConfiguredRuleset
from . import sets
from .hands import HandTable, TiedMatch
from .match_arrays import PlayMatches
from .sets import Array

_INT64 = 1 << 62
_MOST_CHOICES = 1_000


class TieBreaker:
    """Plays are columns of indexes into the cards of some matches."""

    def __init__(self, ruleset: ConfiguredRuleset, table: HandTable, matches: PlayMatches) -> None:
        self._ruleset, self._table, self._matches = ruleset, table, matches
        self._size = matches.size
        self._merits: dict[Callable[[Card], int], Array | None] = {}

    def scoring(self, columns: Array, numbers: Array, in_any_order: bool) -> tuple[Array, Array]:
        """Whether each card scores, and for each play whether that is left open.

        With `in_any_order`, a tie that only the cards' places would break is left open.
        """
        scores, is_open = np.zeros(columns.shape, bool), np.ones(len(numbers), bool)
        for number in np.unique(numbers).tolist():
            tied, rows = self._matches.found[number], np.flatnonzero(numbers == number)
            assert isinstance(tied, TiedMatch)
            if found := self._best_choices(tied, columns[:, rows]):
                scores[:, rows], is_open[rows] = found[0], found[1] & in_any_order
        return scores, is_open

    def _best_choices(self, match: TiedMatch, columns: Array) -> tuple[Array, Array] | None:
        """Whether each card scores, and whether a choice further right was as good."""
        size, merit_of = match.tied.size, self._merit_of_cards(match.tied.height)
        if merit_of is None or math.comb(self._size, size) > _MOST_CHOICES:
            return None
        places = sets.subsets(self._size, size)
        leftmost_first = np.lexsort(places[::-1])
        places = places[:, leftmost_first]

        # Each kind of card on the view's side gets a digit, so that a choice is one number.
        mask = self._table.views.by_view[match.view][0]
        counters = [code & mask for code in self._matches.codes]
        digits = {each: (size + 1) ** n for n, each in enumerate(dict.fromkeys(counters))}
        if (size + 1) ** len(digits) >= _INT64:
            return None
        width = self._table.views.counter_mask
        wanted = [
            sum((code // counter & width) * digit for counter, digit in digits.items())
            for code in match.tied.codes
        ]
        kinds = np.array([digits[counter] for counter in counters]).take(columns)
        fits = np.isin(kinds[places].sum(axis=0), wanted)
        merits = np.where(fits, merit_of.take(columns)[places].sum(axis=0), -1)

        chosen = leftmost_first.take(merits.argmax(axis=0))
        is_sure = np.array([bool(code & match.sure_mask) for code in self._matches.codes])
        scores = sets.membership(self._size, size).take(chosen, axis=1) | is_sure.take(columns)
        return scores, (merits == merits.max(axis=0)).sum(axis=0) > 1

    def _merit_of_cards(self, height: Callable[[Card], int]) -> Array | None:
        """Numbers whose sums order choices by value, and then by height. None if none fit."""
        if height not in self._merits:
            try:
                self._merits[height] = self._new_merits(height)
            except CardscoreError:
                self._merits[height] = None
        return self._merits[height]

    def _new_merits(self, height: Callable[[Card], int]) -> Array | None:
        cards, base = self._matches.cards, self._size + 1
        digits = {each: base**n for n, each in enumerate(sorted(set(map(height, cards))))}
        values = list(map(self._ruleset.card_value, cards))
        unit = math.lcm(*(value.denominator for value in values)) * base ** len(digits)
        merits = [
            int((value - min(values)) * unit) + digits[height(card)]
            for card, value in zip(cards, values, strict=True)
        ]
        return np.array(merits, np.int64) if max(merits) * base < _INT64 else None
