"""Finding a play's hand by table. `calculate` is asked once for each set of the views' findings."""

from typing import Any, NamedTuple

from cardscore_core import Calculation, Card, Play
from cardscore_core.memo import Memo
from cardscore_core.model import Cards
from cardscore_core.pipeline import try_to_find_hand, with_wilds_ranked

from .._base.cache import Cache
from .._ruleset.ruleset import ConfiguredRuleset
from .folds import NOTHING, Fold, base_fold
from .views import Finding, Tied, ViewTable

_LIMIT = 250_000
_EVERY_CARD = -1


class Shape:
    """A hand without its cards: all that a hook knows unless it names `play`. Interned."""

    __slots__ = ("base", "contains", "hand", "size")

    def __init__(
        self, hand: str, contains: frozenset[str], size: int, base: Fold = NOTHING
    ) -> None:
        self.hand, self.contains, self.size, self.base = hand, contains, size, base


def base_of(calculation: Calculation) -> Fold:
    points = calculation.points + sum(part.points for part in calculation.parts)
    return base_fold(points, calculation.mult)


class Match:
    """A play's shape, and which cards score. Interned."""

    __slots__ = ("ranks", "scoring_mask", "shape")

    def __init__(
        self, shape: Shape, scoring_mask: int | None, ranks: tuple[int | None, ...] = ()
    ) -> None:
        self.shape = shape
        self.scoring_mask = scoring_mask
        """A card scores if its code shares a bit with this. None where `calculate` must tell."""
        self.ranks = ranks
        """The rank that each wild card takes, from left to right."""


class TiedMatch(NamedTuple):
    """A play whose shape is known, and whose scoring cards are for its own cards to settle."""

    match: Match
    """With a mask under which every card scores."""
    sure_mask: int
    """That of the cards which score whichever choice counts."""
    view: int
    tied: Tied


class Guess(NamedTuple):
    """A match that is good enough for an estimate. Any play that makes a hand has one."""

    shape: Shape
    scoring_mask: int
    scoring_cards: int


class HandTable:
    """Finds matches. It takes cards already modified, so engines with the same rules share it."""

    def __init__(self, ruleset: ConfiguredRuleset) -> None:
        self._ruleset = ruleset
        self.views = ViewTable.of(ruleset)
        self.card_bits = {face: 1 << i for i, face in enumerate(ruleset.rules.deck_counts)}
        self.settling_view = self.views.settling_view
        self.settled_hands = frozenset(
            () if self.settling_view is None else ruleset.views[self.settling_view].settles
        )
        self.matches: dict[Finding, Any] = {}
        """Nested one level for each view, with a Match or None at the bottom."""
        self.with_rank = Memo[tuple[Card, int | None], Card](lambda k: k[0].replace(rank=k[1]))
        self.arrays = Cache(limit=16)
        """The arrays that are filled from this table."""
        self._shapes_found: dict[object, Shape | None] = {}
        self._shared: dict[object, Any] = {}
        self._writes = 0

    def with_ranks(self, cards: Cards, ranks: tuple[int | None, ...]) -> Cards:
        """The cards, with these ranks for the wild ones."""
        left = iter(ranks)
        return tuple([self.with_rank[c, next(left)] if c.is_wild else c for c in cards])

    def match_for(self, calculation: Calculation, size: int) -> Match:
        """A match without a scoring mask, for a play that `calculate` had to judge."""
        return self.match_of(self.shape(calculation.hand, calculation.contains, size), None)

    def match(self, cards: Cards, code: int) -> Match | None:
        """The hand and scoring cards, or None where only `calculate` can tell."""
        return self._match(cards, self.views.findings(cards, code))

    def _match(self, cards: Cards, findings: list[Finding]) -> Match | None:
        with self.views.lock:
            self._writes += 1
            if self._writes > _LIMIT:
                self._writes = 0
                self._shapes_found.clear()
                self.matches.clear()
            node: Any = self.matches
            for finding in findings[:-1]:
                node = node.setdefault(finding, {})
            if findings[-1] not in node:
                node[findings[-1]] = self._new_match(cards, findings)
            match: Match | None = node[findings[-1]]
        return match

    def match_or_tie(self, cards: Cards, code: int) -> Match | TiedMatch | None:
        """`match`, for a caller who can break a tie between choices of scoring cards."""
        findings = self.views.findings(cards, code)
        if match := self._match(cards, findings):
            return match
        if _is_unsure(findings) or any(card.is_wild for card in cards):
            return None
        shape = self._shapes_found.get(_allowed(cards, findings))
        if shape is None:
            return None
        tying = [view for view, finding in enumerate(findings) if shape.hand in finding.ties]
        others = [finding for view, finding in enumerate(findings) if view not in tying]
        if len(tying) != 1 or (sure_mask := _joint_mask(others, shape.hand)) is None:
            return None
        tied = findings[tying[0]].ties[shape.hand]
        return TiedMatch(self.match_of(shape, _EVERY_CARD), sure_mask, tying[0], tied)

    def guess(self, cards: Cards, code: int) -> Guess | None:
        """None if the cards make no hand, or if their findings are not enough to tell."""
        if self.settling_view is None and any(card.is_wild for card in cards):
            return None
        findings = self.views.findings(cards, code)
        if match := self._match(cards, findings):
            shape, scoring_mask = match.shape, match.scoring_mask
        elif _is_unsure(findings):
            return self._sure_part(findings, len(cards))
        elif calculation := self._calculate(cards):
            shape = self._shape_of(calculation, len(cards))
            scoring_mask = _joint_mask(findings, shape.hand)
        else:
            return None
        return self._guess_of(shape, scoring_mask, findings)

    def _sure_part(self, findings: list[Finding], size: int) -> Guess | None:
        """The best hand that no view doubts. `calculate` would speak for one play alone."""
        for hand in self._ruleset.rules.hands:
            if all(hand.name in f.scoring_masks and hand.name not in f.unsure for f in findings):
                base = base_fold(hand.points, hand.mult)
                shape = self.shape(hand.name, frozenset([hand.name]), size, base)
                return self._guess_of(shape, _joint_mask(findings, hand.name), findings)
        return None

    def _guess_of(self, shape: Shape, scoring_mask: int | None, findings: list[Finding]) -> Guess:
        if scoring_mask is None or self._ruleset.rules.all_cards_score:
            return Guess(shape, _EVERY_CARD, shape.size)
        count = max(finding.counts.get(shape.hand, 0) for finding in findings)
        return Guess(shape, scoring_mask, count)

    def _new_match(self, cards: Cards, findings: list[Finding]) -> Match | None:
        wilds = [index for index, card in enumerate(cards) if card.is_wild]
        if (wilds and self.settling_view is None) or _is_unsure(findings):
            return None
        allowed = _allowed(cards, findings)
        calculation, ranks = None, tuple[int | None, ...]()
        if wilds or allowed not in self._shapes_found:
            calculation = self._calculate(cards)
            shape = self._shape_of(calculation, len(cards)) if calculation else None
        else:
            shape = self._shapes_found[allowed]
        scoring_mask = None if shape is None else _joint_mask(findings, shape.hand)
        if calculation and scoring_mask is not None:
            taken = with_wilds_ranked(cards, calculation)
            ranks = tuple([taken[index].rank for index in wilds])
            if wilds and calculation.hand not in self.settled_hands:
                return None
            if taken != self.with_ranks(cards, ranks):
                return None
            self._check(calculation, cards, taken, scoring_mask)
        if not wilds:
            self._shapes_found[allowed] = shape
        if self._ruleset.rules.all_cards_score and (scoring_mask is not None or not wilds):
            scoring_mask = _EVERY_CARD
        if shape is None or scoring_mask is None:
            return None
        return self.match_of(shape, scoring_mask, ranks)

    def _calculate(self, seen: Cards) -> Calculation | None:
        return try_to_find_hand(self._ruleset, Play(seen, (), (), {}, {}))

    def _check(self, calculation: Calculation, cards: Cards, seen: Cards, mask: int) -> None:
        values = {
            index: self._ruleset.card_value(seen[index])
            for index, card in enumerate(cards)
            if self.views.codes[card] & mask
        }
        if calculation.scoring != values:
            raise self._ruleset.hooks["views"][0].broken(
                f"the views and calculate disagree on {' '.join(map(str, cards))}",
                "Make them find the same scoring cards, each worth rules.card_value(card).",
            )

    def _shape_of(self, calculation: Calculation, size: int) -> Shape:
        return self.shape(calculation.hand, calculation.contains, size, base_of(calculation))

    def shape(self, hand: str, contains: frozenset[str], size: int, base: Fold = NOTHING) -> Shape:
        key = hand, contains, size, base
        return self._shared.get(key) or self._share(key, Shape(*key))  # type: ignore[no-any-return]

    def match_of(
        self, shape: Shape, scoring_mask: int | None, ranks: tuple[int | None, ...] = ()
    ) -> Match:
        key = shape, scoring_mask, ranks
        return self._shared.get(key) or self._share(key, Match(*key))  # type: ignore[no-any-return]

    def _share(self, key: object, thing: object) -> Any:
        if len(self._shared) > _LIMIT:
            self._shared.clear()
        return self._shared.setdefault(key, thing)


def _allowed(cards: Cards, findings: list[Finding]) -> object:
    """All that a play's shape depends on."""
    return len(cards), *(frozenset(finding.scoring_masks) for finding in findings)


def _is_unsure(findings: list[Finding]) -> bool:
    """Whether a view can't tell if the play has some hand, and no other rules that hand out."""
    return any(
        all(hand in other.scoring_masks for other in findings)
        for finding in findings
        for hand in finding.unsure
    )


def _joint_mask(findings: list[Finding], hand: str) -> int | None:
    scoring_mask = 0
    for finding in findings:
        if (mask := finding.scoring_masks.get(hand, 0)) is None:
            return None
        scoring_mask |= mask
    return scoring_mask
