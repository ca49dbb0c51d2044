"""Finding a play's hand by table, through the calculator's views.

Each card has an integer code: one bit for the card itself, and a 1 in one counter for each view
(the counter of kings, the counter of hearts). A play's code is the sum of its cards', so masking
it gives what a view sees, whatever the order. Each view is asked once per distinct sight, and
`calculate` once per combination of hands that the views allow.
"""

import threading
from collections.abc import Hashable
from typing import Any

from .._base import limits
from .._base.memo import Memo
from .._host.ruleset import Ruleset
from .._model.calculation import Calculation, Play, View
from .._model.cards import Card
from .._model.effects import Points, Times
from .._pipeline import run
from .folds import NOTHING, Fold, fold

_LIMIT = 250_000
_EVERY_CARD = -1


class Case:
    """All that tabulated hooks can know of a play's hand. Cases compare by identity."""

    __slots__ = ("base", "contains", "hand", "size")

    def __init__(
        self, hand: str, contains: frozenset[str], size: int, base: Fold = NOTHING
    ) -> None:
        self.hand, self.contains, self.size, self.base = hand, contains, size, base


def base_of(calculation: Calculation) -> Fold:
    points = calculation.points + sum(part.points for part in calculation.parts)
    return fold(NOTHING, [Points(points), Times(calculation.mult)], "worst")


class Finding:
    """What one view finds. Equal findings are one object, and compare by identity."""

    __slots__ = ("picks", "size")

    def __init__(self, size: int, picks: dict[str, int | None]) -> None:
        self.size = size
        self.picks = picks
        """For each hand, the counters of the cards it scores; None if it scores some of a kind."""


class Match:
    """A play's case, and which cards score. Equal matches are one object."""

    __slots__ = ("case", "picks")

    def __init__(self, case: Case, picks: int) -> None:
        self.case = case
        self.picks = picks
        """A card scores if its code shares a bit with this."""


class Finder:
    def __init__(self, game: Ruleset) -> None:
        self._game = game
        self._lock = threading.RLock()
        self._width = max(game.rules.sizes).bit_length()
        self._card_bits = {key: 1 << i for i, key in enumerate(game.rules._copies)}
        # The spare bits take the carries, when a play has a card several times.
        self._next_bit = len(self._card_bits) + (2 * limits.CARDS).bit_length()
        self.card_mask = (1 << self._next_bit) - 1
        self._counters: list[dict[Hashable, int]] = [{} for _ in game.views]
        self.sights: list[tuple[int, dict[int, Finding]]] = [(0, {}) for _ in game.views]
        """For each view: the mask of its counters, and its finding for each sight."""
        self._findings: dict[object, Finding] = {}
        self._cases: dict[object, Case | None] = {}
        self._distinct: dict[tuple[Case, int], Match] = {}
        self._matches: dict[Finding, Any] = {}
        """Nested one level for each view, with a Match or None at the bottom."""
        self._lessons = 0
        self.changed = Memo[Card, Card](lambda card: run.changed_card(game, card), _LIMIT)
        self.codes = Memo(self._encode, _LIMIT)

    def find(self, cards: tuple[Card, ...], code: int) -> Match | None:
        """The hand and scoring cards, or None where only `calculate` can tell."""
        node: Any = self._matches if self.sights else None
        try:
            for mask, findings in self.sights:
                node = node[findings[code & mask]]
        except KeyError:
            return self._learn(cards, code)
        return node  # type: ignore[no-any-return]

    def _encode(self, card: Card) -> int:
        """A card's code. Only a card that the game has gets one."""
        if not isinstance(card, Card):
            raise TypeError(card)
        self._game.rules.parse([card])
        code, changed = self._card_bits[card.rank, card.suits], self.changed[card]
        with self._lock:
            for number, view in enumerate(self._game.views):
                code += self._counter(number, view, changed)
        return code

    def _counter(self, number: int, view: View, card: Card) -> int:
        counters = self._counters[number]
        guard = self._game.hooks["views"][0].guard
        counter = guard(lambda: counters.setdefault(view.sees(card), 1 << self._next_bit))
        if counter == 1 << self._next_bit:
            self._next_bit += self._width
            mask, findings = self.sights[number]
            self.sights[number] = mask | (1 << self._next_bit) - counter, findings
        return counter

    def finding(self, number: int, cards: tuple[Card, ...], code: int) -> Finding:
        """What one view finds in a play."""
        mask, findings = self.sights[number]
        if known := findings.get(code & mask):
            return known
        view, changed = self._game.views[number], tuple([self.changed[card] for card in cards])
        counters = [self.codes[card] & mask for card in cards]
        picks = self._game.hooks["views"][0].guard(lambda: _picks(view, changed, counters))
        key = len(cards), *picks.items()
        with self._lock:
            self._make_room()
            finding = findings[code & mask] = self._findings.setdefault(
                key, Finding(len(cards), picks)
            )
        return finding

    def _learn(self, cards: tuple[Card, ...], code: int) -> Match | None:
        findings = [self.finding(number, cards, code) for number in range(len(self.sights))]
        with self._lock:
            self._make_room()
            node: Any = self._matches
            for finding in findings[:-1]:
                node = node.setdefault(finding, {})
            if findings[-1] not in node:
                node[findings[-1]] = self._match(cards, findings)
            match: Match | None = node[findings[-1]]
        return match

    def _match(self, cards: tuple[Card, ...], findings: list[Finding]) -> Match | None:
        shape = len(cards), *(frozenset(finding.picks) for finding in findings)
        calculation = None
        if shape not in self._cases:
            play = Play(tuple([self.changed[card] for card in cards]), (), (), {}, {})
            trail = self._game.manager.calculate(play.cards, self._game.rules, play)
            self._cases[shape] = None
            if trail:
                calculation = trail[-1][1]
                hand, contains = calculation.hand, calculation.contains
                self._cases[shape] = Case(hand, contains, len(cards), base_of(calculation))
        case, picks = self._cases[shape], 0
        if case is None:
            return None
        for finding in findings:
            if (picked := finding.picks.get(case.hand, 0)) is None:
                return None
            picks |= picked
        if calculation and calculation.scoring != self._values(cards, picks):
            del self._cases[shape]
            raise self._game.hooks["views"][0].broken(
                f"the views and calculate disagree on {' '.join(map(str, cards))}."
                " Make them find the same scoring cards, each worth rules.card_value(card)."
            )
        picks = _EVERY_CARD if self._game.rules.all_cards_score else picks
        return self._distinct.setdefault((case, picks), Match(case, picks))

    def _values(self, cards: tuple[Card, ...], picks: int) -> dict[int, Any]:
        return {
            index: run.card_value(self._game, self.changed[card])
            for index, card in enumerate(cards)
            if self.codes[card] & picks
        }

    def _make_room(self) -> None:
        self._lessons += 1
        if self._lessons > _LIMIT:
            self._lessons = 0
            for table in (self._findings, self._cases, self._distinct, self._matches):
                table.clear()
            for _, findings in self.sights:
                findings.clear()


def _picks(view: View, cards: tuple[Card, ...], counters: list[int]) -> dict[str, int | None]:
    counter_of = dict(zip(cards, counters, strict=True))
    picks: dict[str, int | None] = {}
    for hand, found in view.finds(cards).items():
        picked = [counter_of[card] for card in found]
        mask = sum(set(picked))
        whole = len(picked) == len([counter for counter in counters if counter & mask])
        picks[hand] = mask if whole else None
    return picks
