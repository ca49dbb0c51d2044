"""Checking the promises of views and pots that a function looks at just one side of the cards.

Two plays that look alike from that side must get the same answer. Nothing here goes through the
engine's tables, which rely on those promises.
"""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from cardscore_core import Calculation, Card, Play, PlayError, View
from cardscore_core.model import Cards, Tie
from cardscore_core.pipeline import ask_validators, modified, try_to_find_hand

from .._ruleset.ruleset import ConfiguredRuleset
from ._rare_plays import Lookalikes

_TRIES_FOR_PURITY = 20
_WRONG_SEES = (
    'the strength in the pot "{subject}" differs between {one} and {other}, which its `sees` '
    "takes for the same. Correct `sees`, or leave it out."
)
_WRONG_READS = (
    'the hand "{subject}" is found otherwise in {one} than in {other}, which look the same to its '
    "view. Correct the hand's `reads` or leave it out, or let the view see more."
)
_WRONG_BASE = (
    "calculate gives {one} and {other} a different {subject}, but the views find the same hands "
    "in both. Let a view tell them apart, or correct a Pattern's `plain_rules`."
)
_WRONG_SCORING = (
    'the views and calculate disagree on the hand "{subject}" in {one}. Make them find the same '
    "scoring cards, each worth rules.card_value(card), or correct a Pattern's `plain_rules`."
)
_WRONG_SETTLES = (
    'the hand "{subject}" has another strength or other wild ranks in {one} than in {other}, '
    "which look the same to the view that `settles` it. Correct that, or its Pattern's `reads`."
)


class Claim(NamedTuple):
    """What a play shows of one promise. Claims with the same key must have the same answers."""

    key: Hashable
    answers: Mapping[str, Any]
    """By their subject, such as a hand's name."""
    complaint: str
    lookalikes: Lookalikes | None = None
    """Makes other plays with this key."""


class Side:
    """One side of the cards, such as their ranks."""

    def __init__(
        self,
        ruleset: ConfiguredRuleset,
        seen: Callable[[Card], Card],
        sees: Callable[[Card], Hashable],
    ) -> None:
        self._seen, self._sees = seen, cache(sees)
        self.lookalikes = Lookalikes(ruleset.rules, self._of_given_card)

    def of(self, cards: Iterable[Card]) -> Hashable:
        """All that it shows of some modified cards, which have no order."""
        return frozenset(Counter(map(self._sees, cards)).items())

    def _of_given_card(self, card: Card) -> Hashable:
        try:
            return self._sees(self._seen(card))
        except PlayError:
            return card


class SideCheck:
    """Checks a ruleset's views and pots, except those that it has `without` the plugin too."""

    def __init__(self, ruleset: ConfiguredRuleset, without: ConfiguredRuleset | None) -> None:
        self._ruleset, self._seen = ruleset, cache(partial(modified, ruleset))
        self._first: dict[Hashable, tuple[Cards, Claim]] = {}
        views, pots, interned = tuple(ruleset.views), ruleset.rules.pots, ruleset.caches.interned
        if without:
            views = () if interned(tuple(without.views)) is interned(views) else views
            pots = [pot for pot in pots if pot not in without.rules.pots]
        side, hooks = partial(Side, ruleset, self._seen), ruleset.hooks
        self._views = [(view, side(partial(self._view_sees, view))) for view in views]
        self._pot_maker = (hooks["preprocess_rules"] or hooks["base_rules"])[-1]
        self._pots = [
            (pot.name, pot.strength, side(partial(self._ask_pot, pot.sees)))
            for pot in pots
            if pot.sees and pot.strength
        ]

    def first_problem(self, plays: Iterable[Cards], rng: random.Random) -> str | None:
        if not (self._views or self._pots):
            return None
        for play, claim in self._claims_with_lookalikes(plays, rng):
            earlier_play, earlier = self._first.setdefault(claim.key, (play, claim))
            if earlier.answers != claim.answers:
                return self._problem(earlier_play, earlier, play, claim)
        return None

    def _claims_with_lookalikes(
        self, plays: Iterable[Cards], rng: random.Random
    ) -> Iterator[tuple[Cards, Claim]]:
        """A claim with a new key has nothing to be held against, so it gets a second play."""
        for play in plays:
            for claim in self._claims(play):
                is_new = claim.key not in self._first
                yield play, claim
                if is_new and claim.lookalikes:
                    for other in claim.lookalikes.of(play, rng):
                        yield from ((other, each) for each in self._claims(other))

    def _problem(self, one: Cards, first: Claim, other: Cards, second: Claim) -> str:
        text = self._ruleset.rules.notation.format_all
        for play, claim in [(one, first), (other, second)] * _TRIES_FOR_PURITY:
            if claim not in self._claims(play):
                return f"is not pure: it gave two answers for {text(play)}"
        subjects = {**first.answers, **second.answers}
        subject = next(s for s in subjects if first.answers.get(s) != second.answers.get(s))
        complaint = first.complaint.format(subject=subject, one=text(one), other=text(other))
        return f"breaks a promise: {complaint}"

    def _claims(self, play: Cards) -> list[Claim]:
        """A play that the rules refuse has none."""
        try:
            ask_validators(self._ruleset, play, ())
            cards = tuple(map(self._seen, play))
            return [*self._claims_of_pots(cards), *self._claims_of_views(cards)]
        except PlayError:
            return []

    def _claims_of_pots(self, cards: Cards) -> Iterator[Claim]:
        for name, strength, side in self._pots:
            answers = {name: self._ask_pot(strength, cards)}
            yield Claim((side, side.of(cards)), answers, _WRONG_SEES, side.lookalikes)

    def _claims_of_views(self, cards: Cards) -> Iterator[Claim]:
        if not self._views:
            return
        findings = [self._view_finds(view, cards) for view, _ in self._views]
        keys = [(side, side.of(cards)) for _, side in self._views]
        for (_, side), key, finding in zip(self._views, keys, findings, strict=True):
            answers = {hand: some and side.of(some) for hand, some in finding.items()}
            yield Claim(key, answers, _WRONG_READS, side.lookalikes)

        if any(None in finding.values() for finding in findings):
            return  # The views leave something to `calculate`.
        ruleset, names = self._ruleset, tuple(map(frozenset, findings))
        found = try_to_find_hand(ruleset, Play(cards, (), (), {}, {}))
        if not any(card.is_wild for card in cards):
            yield Claim(("base", len(cards), names), _base_of(found), _WRONG_BASE)
            if found:
                yield from self._claims_of_scoring(cards, found, findings)
        for (view, _), key in zip(self._views, keys, strict=True):
            if found and found.hand in view.settles:
                ranks = Counter(card.rank for card in found.stands_for.values())
                strength = found.total if found.strength is None else found.strength
                yield Claim((key, names), {found.hand: (strength, ranks)}, _WRONG_SETTLES)

    def _claims_of_scoring(
        self, cards: Cards, found: Calculation, findings: list[dict[str, Cards | None]]
    ) -> Iterator[Claim]:
        """The scoring cards by calculate, and then by the views, under one key."""
        by_calculate = {cards[index]: value for index, value in found.scoring.items()}
        by_views = {
            card: self._ruleset.card_value(card)
            for finding in findings
            for card in finding.get(found.hand) or ()
        }
        if by_calculate != by_views:
            for values in (by_calculate, by_views):
                yield Claim(("scoring", cards), {found.hand: values}, _WRONG_SCORING)

    def _view_sees(self, view: View, card: Card) -> Hashable:
        return self._ruleset.hooks["views"][0].guard(lambda: (view.sees(card), card.is_wild))

    def _view_finds(self, view: View, cards: Cards) -> dict[str, Cards | None]:
        def ask() -> dict[str, Cards | None]:
            return {
                hand: None if found is None or isinstance(found, Tie) else tuple(found)
                for hand, found in view.finds(cards).items()
            }

        return self._ruleset.hooks["views"][0].guard(ask)

    def _ask_pot(self, function: Callable[[Any], Any], argument: object) -> Any:
        return self._pot_maker.guard(partial(function, argument))


def _base_of(found: Calculation | None) -> dict[str, Any]:
    if found is None:
        return {}
    return {
        "hand": found.hand,
        "number of base points": found.points + sum(part.points for part in found.parts),
        "multiplier": found.mult,
        "`contains`": found.contains,
    }
