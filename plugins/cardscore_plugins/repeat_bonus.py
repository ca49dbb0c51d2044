from dataclasses import dataclass

from cardscore_core import Effect, Points, hookimpl


@dataclass(frozen=True)
class RepeatBonus:
    """Extra points for each time this hand has been played, this play included."""

    points: int = 2

    @hookimpl
    def describe(self) -> str:
        return f"{self.points:+} points for each time this hand has been played, this play included"

    @hookimpl
    def postprocess_hand(self, times_played: int) -> Effect:
        return Points(self.points * times_played)
