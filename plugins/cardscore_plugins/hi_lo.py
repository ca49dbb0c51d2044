from dataclasses import dataclass

from cardscore_core import Card, Pot, Rules, hookimpl
from cardscore_plugins.poker import PokerRules

_LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}


@dataclass(frozen=True)
class HiLo:
    """Half the pot goes to the best hand, and half to the best ace-to-five low that qualifies."""

    qualifier: int = 8

    def __post_init__(self) -> None:
        if not 5 <= self.qualifier <= 13:
            raise ValueError(f"qualifier must be from 5 to 13, not {self.qualifier}")

    @hookimpl
    def describe(self) -> str:
        return f"Half the pot goes to the best low hand of {self.qualifier} or better"

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        low = Pot("low", strength=self._strength, summary=self._summary, sees=self._sees)
        return rules.replace(pots=[Pot("high"), low], compare_by="rank")

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        if rules.lowest_wins:
            return "it can't combine with a rule by which the lowest hand wins, such as lowball"
        return None if isinstance(rules, PokerRules) else "this game has no poker hands"

    def _sees(self, card: Card) -> int | str | None:
        if card.is_wild:
            return "wild"
        return card.rank if (card.rank or 0) <= self.qualifier else None

    def _low(self, cards: tuple[Card, ...]) -> list[int] | None:
        """Five different ranks, highest first. A wild card is the lowest that the hand lacks."""
        ranks = {card.rank for card in cards if card.rank and not card.is_wild}
        lacking = [rank for rank in range(1, 14) if rank not in ranks]
        low = sorted([*ranks, *lacking[: sum(card.is_wild for card in cards)]])[:5]
        return low[::-1] if len(low) == 5 and low[-1] <= self.qualifier else None

    def _strength(self, cards: tuple[Card, ...]) -> tuple[int, ...] | None:
        low = self._low(cards)
        return None if low is None else tuple(-rank for rank in low)

    def _summary(self, cards: tuple[Card, ...]) -> str:
        return " ".join(_LETTERS.get(rank, str(rank)) for rank in self._low(cards) or ())
