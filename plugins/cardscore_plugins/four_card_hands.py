from dataclasses import dataclass

from cardscore_core import Rules, hookimpl


@dataclass(frozen=True)
class FourCardHands:
    """Four cards are enough for a straight or a flush."""

    length: int = 4

    def __post_init__(self) -> None:
        if not 3 <= self.length <= 5:
            raise ValueError(f"length must be from 3 to 5, not {self.length}")

    @hookimpl
    def describe(self) -> str:
        return f"{self.length} cards are enough for a straight or a flush"

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        return rules.replace(straight_length=self.length, flush_length=self.length)
