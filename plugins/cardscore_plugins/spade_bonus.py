from dataclasses import dataclass

from cardscore_core import Card, Effect, Points, Rules, hookimpl


@dataclass(frozen=True)
class SpadeBonus:
    """Each scoring spade gives extra points."""

    points: int = 10
    suit: str = "spades"

    @hookimpl
    def describe(self, rules: Rules) -> str:
        return f"Each scoring {rules.suit(self.suit).removesuffix('s')}: {self.points:+} points"

    @hookimpl
    def validate_rules(self, rules: Rules) -> None:
        rules.suit(self.suit)

    @hookimpl
    def postprocess_card(self, card: Card, rules: Rules) -> Effect | None:
        return Points(self.points) if rules.suit(self.suit) in card.suits else None
