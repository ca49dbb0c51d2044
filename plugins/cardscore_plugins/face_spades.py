from dataclasses import dataclass

from cardscore_core import Card, PlayingCards, Rules, hookimpl


@dataclass(frozen=True)
class FaceSpades:
    """Jacks, queens and kings are spades, and no longer their printed suit."""

    suit: str = "spades"

    @hookimpl
    def describe(self, rules: Rules) -> str:
        return f"Jacks, queens and kings are {rules.suit(self.suit)}"

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        if not isinstance(rules.notation, PlayingCards):
            return "this game has no face cards"
        rules.suit(self.suit)
        return None

    @hookimpl
    def preprocess_card(self, card: Card, rules: Rules) -> Card | None:
        return card.replace(suits=rules.suit(self.suit)) if card.is_face else None
