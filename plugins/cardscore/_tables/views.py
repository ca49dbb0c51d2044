"""What each of the calculator's views finds in a play.

Each card has an integer code: one bit for the card itself, and a 1 in one counter for each view
(the counter of kings, the counter of hearts). A play's code is the sum of its cards', so masking
it gives what a view sees, whatever the order. Each view is asked once per masked code.
"""

import threading
from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from cardscore_core import Card, View
from cardscore_core.memo import Memo
from cardscore_core.model import Cards, Tie

from .._base import limits
from .._base.cache import Cache
from .._ruleset.caches import Identity
from .._ruleset.ruleset import ConfiguredRuleset

_LIMIT = 250_000
_is_wild = attrgetter("is_wild")


class Tied(NamedTuple):
    """A view's `Tie`, with each choice as the sum of its cards' counters."""

    codes: frozenset[int]
    size: int
    height: Callable[[Card], int]


_Found: TypeAlias = tuple[tuple[str, int | Tied | None, int | None], ...]
"""Each hand with its scoring mask or its tie, and its count. An unsure hand has no count."""


class Finding:
    """The hands that one view finds in a play. Interned, so they compare by identity."""

    __slots__ = ("counts", "scoring_masks", "ties", "unsure")

    def __init__(self, found: _Found) -> None:
        self.scoring_masks = {hand: mask if type(mask) is int else None for hand, mask, _ in found}
        """For each hand, its scoring cards' counters; None if a non-scoring card may share one."""
        self.counts = {hand: count or 0 for hand, _, count in found}
        """For each hand, how many cards it scores."""
        self.ties = {hand: tied for hand, tied, _ in found if isinstance(tied, Tied)}
        self.unsure = [hand for hand, _, count in found if count is None]
        """The hands of which only `calculate` can tell whether the play has them."""


class ViewTable:
    """The views' findings, for cards already modified. Engines with equal views share one."""

    def __init__(
        self, views: Sequence[View], guard: Callable[[Any], Any], most_cards: int, card_bits: int
    ) -> None:
        self._views, self._guard = views, guard
        self.lock = threading.RLock()
        """The lock of this table, and of all that is filled from it."""
        self._width = most_cards.bit_length()
        self.counter_mask = (1 << self._width) - 1
        """Of one counter's bits, once they are shifted to the right."""
        # The spare bits take the carries, when a play has a card several times.
        self._next_bit = card_bits + (2 * limits.CARDS).bit_length()
        self.card_mask = (1 << self._next_bit) - 1
        self._counters: list[dict[Hashable, int]] = [{} for _ in views]
        self.by_view: list[tuple[int, dict[int, Finding]]] = [(0, {}) for _ in views]
        """For each view: the mask of its counters, and its finding for each masked code."""
        self.settling_view = next((n for n, view in enumerate(views) if view.settles), None)
        """The index of the view with `View.settles`, which decides strengths and wild ranks."""
        self.codes = Memo(self._encode, _LIMIT)
        """The part of each card's code that the views read."""
        self.examples: dict[int, Card] = {}
        """A card for each such code. The views can't tell it from the others."""
        self.arrays = Cache(limit=32)
        self._findings: dict[object, Finding] = {}

    @classmethod
    def of(cls, ruleset: ConfiguredRuleset) -> "ViewTable":
        views, rules = ruleset.caches.interned(tuple(ruleset.views)), ruleset.rules
        guard = ruleset.hooks["views" if views else "calculate"][0].guard
        sizes = max(rules.sizes), len(rules.deck_counts)
        key = Identity(views), *sizes
        return ruleset.caches.tables.get(key, lambda: cls(views, guard, *sizes))

    def _encode(self, card: Card) -> int:
        with self.lock:
            code = sum(self._counter(number, view, card) for number, view in enumerate(self._views))
            self.examples.setdefault(code, card)
        return code

    def _counter(self, number: int, view: View, card: Card) -> int:
        counters = self._counters[number]
        counter: int = self._guard(
            lambda: counters.setdefault((view.sees(card), card.is_wild), 1 << self._next_bit)
        )
        if counter == 1 << self._next_bit:
            self._next_bit += self._width
            mask, findings = self.by_view[number]
            self.by_view[number] = mask | (1 << self._next_bit) - counter, findings
        return counter

    def finding(self, number: int, cards: Cards, code: int) -> Finding:
        """What one view finds in a play."""
        mask, findings = self.by_view[number]
        if known := findings.get(code & mask):
            return known
        view, counters = self._views[number], [self.codes[card] & mask for card in cards]
        found = self._guard(lambda: _found_by(view, cards, counters))
        has_wilds = any(map(_is_wild, cards))
        # What wild cards stand for depends on all that the view sees, so that is part of the key.
        view_code = code & mask if has_wilds and number == self.settling_view else None
        key = len(cards), has_wilds, view_code, found
        with self.lock:
            if len(findings) >= _LIMIT:
                findings.clear()
                self._findings.clear()
            finding = self._findings.get(key) or self._findings.setdefault(key, Finding(found))
            findings[code & mask] = finding
        return finding

    def findings(self, cards: Cards, code: int) -> list[Finding]:
        return [self.finding(number, cards, code) for number in range(len(self.by_view))]


def _found_by(view: View, cards: Cards, counters: list[int]) -> _Found:
    counter_of = dict(zip(cards, counters, strict=True)).__getitem__
    found: list[tuple[str, int | Tied | None, int | None]] = []
    for hand, answer in view.finds(cards).items():
        if answer is None:
            found.append((hand, None, None))
        elif not isinstance(answer, Tie):
            scoring = list(map(counter_of, answer))
            distinct, count = set(scoring), len(scoring)
            is_whole = count == sum(map(counters.count, distinct))
            found.append((hand, sum(distinct) if is_whole else None, count))
        elif answer.choices and answer.height:
            codes = frozenset(sum(map(counter_of, choice)) for choice in answer.choices)
            size = len(answer.choices[0])
            found.append((hand, Tied(codes, size, answer.height), size))
        else:
            found.append((hand, None, len(cards)))
    return tuple(found)
