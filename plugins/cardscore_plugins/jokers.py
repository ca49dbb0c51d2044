from dataclasses import dataclass

from cardscore_core import Card, Rules, hookimpl


@dataclass(frozen=True)
class Jokers:
    """Adds wild cards, written JOKER, to the deck."""

    count: int = 2

    def __post_init__(self) -> None:
        if not 0 <= self.count <= 1000:
            raise ValueError(f"count must be from 0 to 1,000, not {self.count}")

    @hookimpl
    def describe(self) -> str:
        return f"Adds {self.count} wild JOKER{'' if self.count == 1 else 's'} to the deck"

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        return rules.replace(deck=[*rules.deck, *[Card(None, (), is_wild=True)] * self.count])

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        return None if rules.allows_wilds else "this game has no wild cards"
