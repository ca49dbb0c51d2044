from dataclasses import dataclass

from cardscore_core import Card, Effect, Points, Rules, hookimpl


@dataclass(frozen=True)
class CardHandBonus:
    """A scoring card also earns the base points of a named hand."""

    hand: str = "flush"
    cards: str | tuple[str, ...] | None = None

    @hookimpl
    def describe(self, rules: Rules) -> str:
        named = "card" if self.cards is None else rules.notation.format_all(rules.parse(self.cards))
        points = rules.hand(self.hand).points
        return f"Each scoring {named}: {float(points):+g} points, as for a {self.hand}"

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        rules.hand(self.hand)
        return None if self.cards is None or rules.parse(self.cards) else "cards names no card"

    @hookimpl
    def postprocess_card(self, card: Card, rules: Rules) -> Effect | None:
        if self.cards is None or any(_counts_as(card, named) for named in rules.parse(self.cards)):
            return Points(rules.hand(self.hand).points, note=self.hand)
        return None


def _counts_as(card: Card, named: Card) -> bool:
    return card.rank == named.rank and named.suits <= card.suits and named.tags <= card.tags
