from dataclasses import dataclass

from cardscore_core import Effect, Points, hookimpl


@dataclass(frozen=True)
class ShortPlayBonus:
    """Extra points when fewer than four cards are played."""

    points: int = 20
    below: int = 4

    def __post_init__(self) -> None:
        if self.below < 1:
            raise ValueError(f"below must be 1 or more, not {self.below}")

    @hookimpl
    def describe(self) -> str:
        return f"Fewer than {self.below} cards played: {self.points:+} points"

    @hookimpl
    def postprocess_hand(self, size: int) -> Effect | None:
        return Points(self.points) if size < self.below else None
