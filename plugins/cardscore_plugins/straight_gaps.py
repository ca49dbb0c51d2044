from dataclasses import dataclass

from cardscore import Rules, hookimpl


@dataclass(frozen=True)
class StraightGaps:
    """Each step of a straight may skip one rank."""

    gap: int = 1

    def __post_init__(self) -> None:
        if self.gap < 0:
            raise ValueError(f"gap must be 0 or more, not {self.gap}")

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        return rules.replace(straight_gap=self.gap)
