from dataclasses import dataclass
from typing import Literal

from cardscore_core import hookimpl
from cardscore_plugins.poker import FLUSH, STRAIGHT, PokerRules


@dataclass(frozen=True)
class Lowball:
    """The lowest hand wins: 5 4 3 2 A, or with kind=deuce-to-seven, 7 5 4 3 2."""

    kind: Literal["ace-to-five", "deuce-to-seven"] = "ace-to-five"

    @hookimpl
    def describe(self) -> str:
        best = "5 4 3 2 A" if self.kind == "ace-to-five" else "7 5 4 3 2"
        return f"The lowest hand wins, and {best} is the best"

    @hookimpl
    def preprocess_rules(self, rules: PokerRules) -> PokerRules:
        rules = rules.replace(lowest_wins=True, compare_by="rank")
        if self.kind == "deuce-to-seven":
            order = rules.straight_order
            ace_only_high = order[1:] if order[0] == order[-1] else order
            return rules.replace(straight_order=ace_only_high, allows_wilds=False)
        ace_low = [1, *(rank for rank in rules.rank_order if rank != 1)]
        hands = [hand for hand in rules.hands if {STRAIGHT, FLUSH}.isdisjoint(hand.patterns)]
        return rules.replace(rank_order=ace_low, hands=hands)
