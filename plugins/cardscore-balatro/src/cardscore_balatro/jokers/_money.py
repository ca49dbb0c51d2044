"""Jokers that earn money, during a play or as a round is won."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cardscore import Card, Chance, Effect, Effects, Play, Rules, hookimpl

from .._bosses import Boss
from .._joker import BOSS_ACTED, Facts, Joker, money
from .._rules import BalatroRules
from ._counted import Counted, new_target, target_in


class BusinessCard(Joker):
    """$2 for each scoring face card, one time in two."""

    @hookimpl
    def postprocess_card(self, card: Card, rules: BalatroRules) -> Effect | None:
        return Chance(rules.one_in(2), money(2)) if card.is_face else None


class ReservedParking(Joker):
    """$1 for each held face card, one time in two."""

    @hookimpl
    def postprocess_held(self, card: Card, rules: BalatroRules) -> Effect | None:
        return Chance(rules.one_in(2), money(1)) if card.is_face else None


@dataclass(frozen=True)
class ToDoList(Joker):
    """$4 for playing its hand, which changes each round."""

    _needs_own_id = False
    hand: str | None = field(default=None, kw_only=True)

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        if self.hand is not None:
            rules.hand(self.hand)
        return super().validate_rules(rules)

    @hookimpl
    def postprocess_start(self, hand: str, state: Any) -> Effect | None:
        return money(4) if hand == target_in(state, self.hand) else None

    @hookimpl
    def on_round_end(self, rules: Rules, state: Any) -> Effect | None:
        never = {target_in(state, self.hand), "flush-five", "flush-house", "five-of-a-kind"}
        return new_target([hand.name for hand in rules.hands if hand.name not in never], self.hand)

    def _now(self, rules: Rules, state: Any) -> list[str]:
        return [target_in(state, self.hand)] if self.hand else []


class Matador(Joker):
    """$8 for each play that the boss acts on."""

    rarity, _needs_own_id, ignores_idle_order = "uncommon", False, True

    @hookimpl
    def postprocess_hand(self, play: Play, tally: Mapping[str, int]) -> Effect | None:
        debuffs = any(isinstance(piece, Boss) and piece._debuffs_cards for piece in self._acting)
        is_debuffed = debuffs and any(card.is_disabled for card in play.scoring_cards)
        return money(8) if tally[BOSS_ACTED] or is_debuffed else None

    def _on_void(self, state: Any) -> Effects:
        return money(8)


class GoldenJoker(Joker):
    """$4 when a round is won."""

    copyable = False

    @hookimpl
    def on_round_end(self, won: bool) -> Effect | None:
        return money(4) if won else None


class Cloud9(Joker):
    """$1 for each 9 in the deck when a round is won."""

    rarity, copyable = "uncommon", False

    @hookimpl
    def on_round_end(self, won: bool, deck: tuple[Card, ...]) -> Effect | None:
        return money(sum(card.rank == 9 for card in deck)) if won else None


class DelayedGratification(Joker):
    """$2 for each discard left when a round is won, if none was used."""

    copyable = False

    @hookimpl
    def on_round_end(self, won: bool, facts: Facts) -> Effect | None:
        is_due = won and not facts["discards_used"]
        return money(2 * max(facts.get("discards_left", 0), 0)) if is_due else None


class Rocket(Counted):
    """$counter (default 1) when a round is won. It first grows by 2 if that had a boss."""

    rarity, copyable, start, _needs_own_id = "uncommon", False, 1, False

    @hookimpl
    def on_round_end(self, won: bool, state: Any) -> Effects:
        growth = 2 if self._count_acting(Boss) else 0
        return (money(int(self.before(state)) + growth), self.moved(state, growth)) if won else None


class Satellite(Counted):
    """$counter (default 0) when a round is won: 1 for each kind of planet used."""

    rarity, copyable = "uncommon", False

    @hookimpl
    def on_round_end(self, won: bool) -> Effect | None:
        return money(int(self.given)) if won else None
