"""Jokers whose counter moves as hands are played, and is kept in their state."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardscore import Amount, Effect, Effects, Mult, Play, Points, Remember, Repeat, Times, hookimpl

from .._joker import LUCKY_HIT, SCORING_TWO, Joker
from ._counters import Counted, Kind


class _Growing(Counted):
    def before(self, state: Any) -> Amount:
        """The counter before this play. Giving a new `counter` overrules what was remembered."""
        remembered = state is not None and self.counter in (None, state["given"])
        return Points(state["counter"] if remembered else self.given).amount

    def remember(self, counter: Amount, state: Any) -> Effect:
        given = state["given"] if state and self.counter is None else self.counter
        number = int(counter) if counter.denominator == 1 else float(counter)
        return Remember({"counter": number, "given": given})

    def grown(self, kind: Kind, state: Any, growth: Amount, reset: bool = False) -> Effects:
        """Grow first, and then give the new amount."""
        counter = self.start if reset else self.before(state) + growth
        return kind(counter), self.remember(counter, state)


class GreenJoker(_Growing):
    """+counter mult, which first grows by 1 on every play."""

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effects:
        return self.grown(Mult, state, 1)


class RideTheBus(_Growing):
    """+counter mult, which first grows by 1, or drops to 0 if a face card scores."""

    @hookimpl
    def postprocess_hand(self, state: Any, play: Play) -> Effects:
        return self.grown(Mult, state, 1, reset=any(card.is_face for card in play.scoring_cards))


class Runner(_Growing):
    """+counter points, which first grows by 15 if the play contains straight."""

    @hookimpl
    def postprocess_hand(self, state: Any, contains: frozenset[str]) -> Effects:
        return self.grown(Points, state, 15 * ("straight" in contains))


class SquareJoker(_Growing):
    """+counter points, which first grows by 4 if exactly four cards are played."""

    @hookimpl
    def postprocess_hand(self, state: Any, size: int) -> Effects:
        return self.grown(Points, state, 4 * (size == 4))


class SpareTrousers(_Growing):
    """+counter mult, which first grows by 2 if the play contains two-pair."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_hand(self, state: Any, contains: frozenset[str]) -> Effects:
        return self.grown(Mult, state, 2 * ("two-pair" in contains))


class Obelisk(_Growing):
    """×counter mult, which first grows by 0.2, or drops to 1 if no hand was played more often."""

    rarity = "rare"
    start = 1

    @hookimpl
    def postprocess_hand(self, state: Any, hand: str, play: Play) -> Effects:
        is_favourite = play.history.get(hand, 0) >= max(play.history.values(), default=0)
        return self.grown(Times, state, Fraction(1, 5), reset=is_favourite)


class WeeJoker(_Growing):
    """+counter points, which first grows by 8 for each trigger of a scoring 2."""

    rarity = "rare"

    @hookimpl
    def postprocess_hand(self, state: Any, tally: Mapping[str, int]) -> Effects:
        return self.grown(Points, state, 8 * tally[SCORING_TWO])


class LuckyCat(_Growing):
    """×counter mult, which first grows by 0.25 each time a lucky card hits."""

    rarity = "uncommon"
    start = 1

    @hookimpl
    def postprocess_hand(self, state: Any, tally: Mapping[str, int]) -> Effects:
        hits = tally[LUCKY_HIT]
        return self.grown(Times, state, hits and Fraction(hits, 4))


class IceCream(_Growing):
    """+counter points (default 100), which shrinks by 5 after each play."""

    start = 100

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effects:
        counter = self.before(state)
        return Points(counter), self.remember(max(counter - 5, 0), state)


class Seltzer(_Growing):
    """Each scoring card triggers once more, for the next counter plays (default 10)."""

    rarity = "uncommon"
    start = 10

    @hookimpl
    def postprocess_card(self, state: Any) -> Effect | None:
        return Repeat(1) if self.before(state) else None

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effect:
        return self.remember(max(self.before(state) - 1, 0), state)


@dataclass(frozen=True)
class LoyaltyCard(Joker):
    """×4 mult on every sixth play of a session, unless the option active says yes or no."""

    rarity = "uncommon"
    active: bool | None = None

    @hookimpl
    def postprocess_hand(self, state: int | None) -> Effects:
        plays = (state or 0) + 1
        active = plays == 6 if self.active is None else self.active
        return Times(4) if active else None, Remember(0 if active else plays % 6)
