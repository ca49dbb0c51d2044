"""Jokers that react to a discard."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from cardscore import Card, Effect, Effects, OneOf, Points, RemoveCard, Rules, Times, hookimpl

from .._joker import Facts, Joker, money
from ._counted import Counted, new_target, target_in

Cards = tuple[Card, ...]


def _alive(cards: Cards) -> list[Card]:
    return [card for card in cards if not card.is_disabled]


class Ramen(Counted):
    """×counter mult (default 2): 0.01 less for each discarded card, and gone at 1."""

    rarity, start, _can_go, _needs_own_id = "uncommon", 2, True, False

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effect:
        return Times(max(self.before(state), 1))

    @hookimpl
    def on_discard(self, cards: Cards, state: Any) -> Effects:
        return self.used(state, Fraction(len(cards), 100), least=1)

    def _is_gone(self, state: Any) -> bool:
        return self.before(state) <= 1


@dataclass(frozen=True)
class Yorick(Counted):
    """×counter mult (default 1): 1 more at each 23rd discarded card. `discarded` count already."""

    rarity, start, _needs_own_id = "legendary", 1, False
    discarded: int = field(default=0, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.discarded < 23:
            raise ValueError(f"discarded must be from 0 to 22, not {self.discarded}")

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effect:
        return Times(self.before(state))

    @hookimpl
    def on_discard(self, cards: Cards, state: Any) -> Effect | None:
        gained, left = divmod((state["cards"] if state else self.discarded) + len(cards), 23)
        return self.moved(state, gained, cards=left)


@dataclass(frozen=True)
class Castle(Counted):
    """+counter points: 3 more for each discarded card of its suit, which changes each round."""

    rarity, _needs_own_id = "uncommon", False
    suit: str | None = field(default=None, kw_only=True)

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        if self.suit is not None:
            rules.suit(self.suit)
        return super().validate_rules(rules)

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effect:
        return Points(self.before(state))

    @hookimpl
    def on_discard(self, cards: Cards, rules: Rules, state: Any) -> Effect | None:
        if self.suit is None:
            return None
        suit = rules.suit(target_in(state, self.suit))
        return self.moved(state, 3 * sum(suit in card.suits for card in _alive(cards)))

    @hookimpl
    def on_round_end(self, deck: Cards, state: Any) -> Effect | None:
        suits = [suit for card in deck for suit in sorted(card.suits)] if self.suit else []
        choices = {suit: self.moved(state, 0, target=suit, aimed=self.suit) for suit in set(suits)}
        return OneOf([choices[suit] for suit in suits]) if suits else None

    def _now(self, rules: Rules, state: Any) -> list[str]:
        suit = [rules.suit(target_in(state, self.suit))] if self.suit else []
        return [*super()._now(rules, state), *suit]


class HitTheRoad(Counted):
    """×counter mult (default 1): 0.5 more for each jack discarded, and back to 1 after a round."""

    rarity, start, _needs_own_id = "rare", 1, False

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effect:
        return Times(self.before(state))

    @hookimpl
    def on_discard(self, cards: Cards, state: Any) -> Effect | None:
        return self.moved(state, Fraction(sum(card.rank == 11 for card in _alive(cards)), 2))

    @hookimpl
    def on_round_end(self, state: Any) -> Effect:
        return self.remember(1, state)


@dataclass(frozen=True)
class MailInRebate(Joker):
    """$5 for each discarded card of its rank, which changes each round."""

    _needs_own_id = False
    rank: int | str | None = field(default=None, kw_only=True)

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        if self.rank is not None:
            rules.rank(self.rank)
        return super().validate_rules(rules)

    @hookimpl
    def on_discard(self, cards: Cards, rules: Rules, state: Any) -> Effect | None:
        if self.rank is None:
            return None
        rank = rules.rank(target_in(state, self.rank))
        return money(5 * sum(card.rank == rank for card in _alive(cards)))

    @hookimpl
    def on_round_end(self, deck: Cards) -> Effect | None:
        return new_target([card.rank for card in deck if card.rank], self.rank)

    def _now(self, rules: Rules, state: Any) -> list[str]:
        return [] if self.rank is None else [f"rank {target_in(state, self.rank)}"]


class FacelessJoker(Joker):
    """$5 for a discard with three or more face cards."""

    @hookimpl
    def on_discard(self, cards: Cards) -> Effect | None:
        return money(5) if sum(card.is_face for card in _alive(cards)) >= 3 else None


class TradingCard(Joker):
    """If a round's first discard is one card, that is destroyed, for $3."""

    rarity, copyable = "uncommon", False

    @staticmethod
    def destroys(cards: Cards, facts: Facts) -> bool:
        return len(cards) == 1 and facts.get("discards_used") == 0

    @hookimpl
    def on_discard(self, cards: Cards, facts: Facts) -> Effects:
        return (RemoveCard(index=0), money(3)) if self.destroys(cards, facts) else None


class BurntJoker(Joker):
    """The hand that a round's first discard makes gains a level."""

    rarity = "rare"
