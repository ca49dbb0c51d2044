from dataclasses import dataclass

from cardscore_core import Rules, hookimpl


@dataclass(frozen=True)
class StraightGaps:
    """Each step of a straight may skip one rank."""

    gap: int = 1

    def __post_init__(self) -> None:
        if self.gap < 0:
            raise ValueError(f"gap must be 0 or more, not {self.gap}")

    @hookimpl
    def describe(self) -> str:
        return f"Each step of a straight may skip {self.gap} rank{'' if self.gap == 1 else 's'}"

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        return rules.replace(straight_gap=self.gap)
