"""Jokers whose counter moves as hands are played, and is kept in their state."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from cardscore import Effect, Effects, Mult, Play, Points, Remember, Repeat, Times, hookimpl

from .._joker import LUCKY_HIT, SCORING_TWO, Joker
from ._counted import Counted


class GreenJoker(Counted):
    """+counter mult, which first grows by 1 on every play, and shrinks by 1 on every discard."""

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effects:
        return self.grown(Mult, state, 1)

    @hookimpl
    def on_discard(self, state: Any) -> Effect | None:
        return self.moved(state, -1)


class RideTheBus(Counted):
    """+counter mult, which first grows by 1, or drops to 0 if a face card scores."""

    ignores_idle_order = True

    @hookimpl
    def postprocess_hand(self, state: Any, play: Play) -> Effects:
        has_face = any(card.is_face and not card.is_disabled for card in play.scoring_cards)
        return self.grown(Mult, state, 1, reset=has_face)


class Runner(Counted):
    """+counter points, which first grows by 15 if the play contains straight."""

    @hookimpl
    def postprocess_hand(self, state: Any, contains: frozenset[str]) -> Effects:
        return self.grown(Points, state, 15 * ("straight" in contains))


class SquareJoker(Counted):
    """+counter points, which first grows by 4 if exactly four cards are played."""

    @hookimpl
    def postprocess_hand(self, state: Any, size: int) -> Effects:
        return self.grown(Points, state, 4 * (size == 4))


class SpareTrousers(Counted):
    """+counter mult, which first grows by 2 if the play contains two-pair."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_hand(self, state: Any, contains: frozenset[str]) -> Effects:
        return self.grown(Mult, state, 2 * ("two-pair" in contains))


class Obelisk(Counted):
    """×counter mult, which first grows by 0.2, or drops to 1 if no hand was played more often."""

    rarity = "rare"
    start = 1
    ignores_idle_order = True

    @hookimpl
    def postprocess_hand(self, state: Any, hand: str, play: Play) -> Effects:
        is_favourite = play.history.get(hand, 0) >= max(play.history.values(), default=0)
        return self.grown(Times, state, Fraction(1, 5), reset=is_favourite)


class WeeJoker(Counted):
    """+counter points, which first grows by 8 for each trigger of a scoring 2."""

    rarity = "rare"

    @hookimpl
    def postprocess_hand(self, state: Any, tally: Mapping[str, int]) -> Effects:
        return self.grown(Points, state, 8 * tally[SCORING_TWO])


class LuckyCat(Counted):
    """×counter mult, which first grows by 0.25 each time a lucky card hits for mult or money."""

    rarity = "uncommon"
    start = 1

    @hookimpl
    def postprocess_hand(self, state: Any, tally: Mapping[str, int]) -> Effects:
        hits = tally[LUCKY_HIT]
        return self.grown(Times, state, hits and Fraction(hits, 4))


class _UsedUp(Counted):
    """Each play uses some of it, even a void one, and at 0 it is gone."""

    _can_go = True
    use: ClassVar[int]

    def _is_gone(self, state: Any) -> bool:
        return not self.before(state)

    def _on_void(self, state: Any) -> Effects:
        return self.used(state, self.use)


class IceCream(_UsedUp):
    """+counter points (default 100), which shrinks by 5 after each play. At 0 it is gone."""

    start, use = 100, 5

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effects:
        return Points(self.before(state)), *self.used(state, self.use)


class Seltzer(_UsedUp):
    """Each scoring card triggers once more, for the next counter plays (default 10)."""

    rarity = "uncommon"
    start, use = 10, 1

    @hookimpl
    def postprocess_card(self, state: Any) -> Effect | None:
        return Repeat(1) if self.before(state) else None

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effects:
        return self.used(state, self.use)


@dataclass(frozen=True)
class LoyaltyCard(Joker):
    """×4 mult on every sixth play of a session, unless the option active says yes or no."""

    rarity = "uncommon"
    active: bool | None = None

    @hookimpl
    def postprocess_hand(self, state: int | None) -> Effects:
        return Times(4) if self._is_due(state) else None, self._count_play(state)

    def _on_void(self, state: int | None) -> Effects:
        return self._count_play(state)

    def _is_due(self, earlier: int | None) -> bool:
        return earlier == 5 if self.active is None else self.active

    def _count_play(self, earlier: int | None) -> Effect:
        return Remember(0 if self._is_due(earlier) else ((earlier or 0) + 1) % 6)
