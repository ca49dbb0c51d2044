"""Jokers whose amount changes outside a play's scoring. `counter` says where it stands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from cardscore import Card, Effect, Effects, Mult, Points, Rules, Times, hookimpl

from .._bosses import Boss
from .._joker import FACE_BROKE, GLASS_BROKE, WORDING, Facts, Rarity, define, is_first_hand
from .._rules import BalatroRules
from ._cards import Certificate, Dna, MarbleJoker
from ._counted import Counted, Kind
from ._discards import TradingCard


class _Standing(Counted):
    kind: ClassVar[Kind]

    @hookimpl
    def postprocess_hand(self) -> Effect:
        return self.kind(self.given)


def _counter(name: str, rarity: Rarity, kind: Kind, source: str, left_out: str = "") -> None:
    start = int(kind is Times)
    description = f"{WORDING[kind].format('counter')} (default {start}): {source}."
    define(
        _Standing, name, rarity, description, kind=kind, start=start, _round_caveat=left_out or None
    )


_DESTROYS = "it destroys no joker as a round starts, and so doesn't grow"
_counter(
    "ceremonial-dagger", "uncommon", Mult, "twice the sell value of what it destroyed", _DESTROYS
)
_counter("madness", "uncommon", Times, "0.5 more for each small or big blind chosen", _DESTROYS)
_counter("red-card", "common", Mult, "3 for each skipped booster pack")
_counter("fortune-teller", "common", Mult, "1 for each tarot used")
_counter("flash-card", "uncommon", Mult, "2 for each shop reroll")
_counter("swashbuckler", "common", Mult, "the sell values of the other jokers")
_counter("constellation", "uncommon", Times, "0.1 more for each planet used")
_counter("throwback", "uncommon", Times, "0.25 more for each skipped blind")


class _ReadsDeck(Counted):
    """Without a counter it reads the deck: a round's own, or else that of the rules."""

    kind: ClassVar[Kind]

    @hookimpl
    def postprocess_hand(self, facts: Facts, rules: BalatroRules) -> Effect:
        return self.kind(self._amount(facts, rules) if self.counter is None else self.counter)

    def _now(self, rules: Rules, state: Any) -> list[str]:
        return [] if self.counter is None else super()._now(rules, state)

    def _amount(self, facts: Facts, rules: BalatroRules) -> int | Fraction:
        raise NotImplementedError


class BlueJoker(_ReadsDeck):
    """+counter points: by default 2 for each card in the draw pile, where that is known."""

    kind = Points

    @hookimpl
    def caveats(self, rules: BalatroRules, in_round: bool) -> str | None:
        if in_round or self.counter is not None:
            return None
        assumed = "adds nothing" if rules.is_standard else "counts the deck less one dealt hand"
        return f"unless you give its counter or the fact pile_size, it {assumed}"

    def _amount(self, facts: Facts, rules: BalatroRules) -> int:
        if "pile_size" in facts:
            return 2 * max(int(facts["pile_size"]), 0)
        if rules.is_standard and "deck_size" not in facts:
            return 0
        return 2 * max(rules.deck_size(facts) - int(facts.get("hand_size", 8)), 0)


class StoneJoker(_ReadsDeck):
    """+counter points: by default 25 for each stone card in the deck."""

    rarity, kind = "uncommon", Points

    def _amount(self, facts: Facts, rules: BalatroRules) -> int:
        return 25 * rules.tagged(facts, "stone")


class SteelJoker(_ReadsDeck):
    """×counter mult: by default 1, and 0.2 more for each steel card in the deck."""

    rarity, kind, start = "uncommon", Times, 1

    def _amount(self, facts: Facts, rules: BalatroRules) -> Fraction:
        return 1 + Fraction(rules.tagged(facts, "steel"), 5)


class Erosion(_ReadsDeck):
    """+counter mult: by default 4 for each card that the deck has lost."""

    rarity, kind = "uncommon", Mult

    def _amount(self, facts: Facts, rules: BalatroRules) -> int:
        return 4 * max(rules.starting_size - rules.deck_size(facts), 0)


class _Factor(Counted):
    start, _needs_own_id = 1, False

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effect:
        return Times(self.before(state))


class Campfire(_Factor):
    """×counter mult (default 1): 0.25 more for each sale, and back to 1 when a boss is beaten."""

    rarity = "rare"

    @hookimpl
    def on_round_end(self, won: bool, state: Any) -> Effect | None:
        return self.remember(1, state) if won and self._count_acting(Boss) else None


class Hologram(_Factor):
    """×counter mult (default 1): 0.25 more for each card that a joker adds to the deck."""

    rarity = "uncommon"

    @hookimpl
    def on_round_start(self, state: Any) -> Effect | None:
        added = self._count_acting(MarbleJoker) + self._count_acting(Certificate)
        return self.moved(state, Fraction(added, 4))

    def _parts(self) -> Iterable[object]:
        return [_GrowsByDna(self)] if self._count_acting(Dna) else []


@dataclass(frozen=True)
class _GrowsByDna:
    joker: Hologram

    @hookimpl
    def postprocess_start(self, size: int, facts: Facts, state: Any) -> Effect | None:
        copies = self.joker._count_acting(Dna) if size == 1 and is_first_hand(facts) else 0
        return self.joker.moved(state, Fraction(copies, 4))


class _Mourns(_Factor):
    """A joker that grows as cards leave a round's deck, too late for the play at hand."""

    growth: ClassVar[int | Fraction]
    tally: ClassVar[str]

    def _parts(self) -> Iterable[object]:
        return [_GrowsByBreaks(self)]

    @hookimpl
    def on_discard(self, cards: tuple[Card, ...], facts: Facts, state: Any) -> Effect | None:
        is_destroyed = self._count_acting(TradingCard) and TradingCard.destroys(cards, facts)
        return self.moved(state, self.growth) if is_destroyed and self._misses(cards[0]) else None

    def _misses(self, card: Card) -> bool:
        raise NotImplementedError


@dataclass(frozen=True)
class _GrowsByBreaks:
    joker: _Mourns

    @hookimpl
    def postprocess_hand(self, facts: Facts, tally: Mapping[str, int], state: Any) -> Effect | None:
        broken = tally[self.joker.tally] if "deck_size" in facts else 0
        return self.joker.moved(state, broken * self.joker.growth)


class GlassJoker(_Mourns):
    """×counter mult (default 1): 0.75 more for each glass card destroyed."""

    rarity, growth, tally = "uncommon", Fraction(3, 4), GLASS_BROKE

    def _misses(self, card: Card) -> bool:
        return "glass" in card.tags


class Canio(_Mourns):
    """×counter mult (default 1): 1 more for each face card destroyed."""

    rarity, growth, tally = "legendary", 1, FACE_BROKE

    def _misses(self, card: Card) -> bool:
        return card.is_face and not card.is_disabled


class Popcorn(Counted):
    """+counter mult (default 20): 4 less after each round, and gone at 0."""

    start, _can_go, _needs_own_id = 20, True, False

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effect:
        return Mult(self.before(state))

    @hookimpl
    def on_round_end(self, state: Any) -> Effects:
        return self.used(state, 4)

    def _is_gone(self, state: Any) -> bool:
        return not self.before(state)
