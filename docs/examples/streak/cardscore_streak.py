from dataclasses import dataclass

from cardscore import Effects, Mult, Play, Remember, hookimpl


@dataclass(frozen=True)
class Streak:
    """+1 mult for each play in a row without a face card, this play included."""

    mult: int = 1

    @hookimpl
    def postprocess_hand(self, play: Play, state: int | None) -> Effects:
        if any(card.is_face for card in play.cards):
            return Remember(0)
        streak = (state or 0) + 1
        return Mult(self.mult * streak, f"{streak} in a row"), Remember(streak)
