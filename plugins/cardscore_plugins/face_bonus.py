from dataclasses import dataclass

from cardscore_core import Card, Effect, PlayingCards, Points, Rules, hookimpl


@dataclass(frozen=True)
class FaceBonus:
    """Each scoring jack, queen or king gives extra points."""

    points: int = 30

    @hookimpl
    def describe(self) -> str:
        return f"Each scoring face card: {self.points:+} points"

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        return None if isinstance(rules.notation, PlayingCards) else "this game has no face cards"

    @hookimpl
    def postprocess_card(self, card: Card) -> Effect | None:
        return Points(self.points) if card.is_face else None
