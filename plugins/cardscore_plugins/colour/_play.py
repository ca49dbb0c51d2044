"""`cardscore play colour`."""

from dataclasses import dataclass
from typing import Any, ClassVar

from cardscore.games import Table

from ._game import Game


@dataclass(frozen=True)
class PlayColour:
    """Players take turns to draw a card, and the highest total wins."""

    calculator: ClassVar[str] = "colour-points"
    players: int | tuple[str, ...] = 2
    rounds: int = 3

    def play(self, table: Table) -> dict[str, Any]:
        game = Game(self.players, seed=table.seed, engine=table.engine)
        winners = [hand.name for hand in game.play(self.rounds)]
        rounds: list[dict[str, Any]] = [{"round": n + 1, "cards": {}} for n in range(self.rounds)]
        for entry in game.game_log:
            if entry.card:
                if not (drawn := rounds[entry.round - 1]["cards"]):
                    table.say(f"Round {entry.round}")
                drawn[entry.player] = str(entry.card)
                table.say(f"  {entry.player} draws", table.engine.parse(str(entry.card)))
        results = {hand.name: hand.result() for hand in game.players}
        table.say("Totals")
        for name, result in results.items():
            table.say(f"  {name}:", result.cards, f"= {result.score}")
        table.announce(winners)
        hands = {name: result.to_dict() for name, result in results.items()}
        return {"winners": winners, "rounds": rounds, "hands": hands}
