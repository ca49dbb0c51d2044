"""The poker calculator."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardscore_core import Calculation, View, hookimpl

from ..hands._patterns import Cards
from ..hands._views import views_of
from ..hands._wilds import calculation_of
from ._rules import PokerRules


@dataclass(frozen=True)
class Poker:
    """Poker: the hand's base points, plus the value of each scoring card."""

    points: Mapping[str, int] = field(default_factory=dict)

    @hookimpl
    def base_rules(self) -> PokerRules:
        rules = PokerRules(compare_by="auto")
        for name, points in self.points.items():
            if points != rules.hand(name).points:
                rules = rules.change_hand(name, points=points).replace(compare_by="score")
        return rules

    @hookimpl
    def calculate(self, cards: Cards, rules: PokerRules) -> Calculation | None:
        return calculation_of(cards, rules)

    @hookimpl
    def views(self, rules: PokerRules) -> list[View] | None:
        return views_of(rules)
