"""`cardscore play lucky`."""

from dataclasses import dataclass
from typing import Any, ClassVar

from cardscore import Card, InputError
from cardscore.games import Table, player_names

from ._deals import deal, read_deal, shuffle
from ._game import check_deal, play_game


@dataclass(frozen=True)
class PlayLucky:
    """Are you lucky? Each player turns a card, the highest wins the round, and most rounds wins."""

    calculator: ClassVar[str] = "suit-rank"
    players: int | tuple[str, ...] | None = None
    rounds: int | None = None
    deal: str | None = None
    encoding: str | None = None

    def play(self, table: Table) -> dict[str, Any]:
        outcome = play_game(self._hands(table), table.engine)
        rounds = []
        for number, played in enumerate(outcome.rounds, 1):
            table.say(f"Round {number}")
            for name, result in played.results.items():
                verdict = "  wins the round" * (name in played.winners)
                table.say(f"  {name} plays", result.cards, f"= {result.score}{verdict}")
            cards = {name: table.engine.format(r.cards) for name, r in played.results.items()}
            scores = {name: result.score for name, result in played.results.items()}
            rounds.append(
                {"round": number, "cards": cards, "scores": scores, "winners": played.winners}
            )
        table.say("Rounds won:", ", ".join(f"{name}: {n}" for name, n in outcome.wins.items()))
        table.announce(outcome.winners)
        return {"winners": outcome.winners, "rounds": rounds, "wins": outcome.wins}

    def _hands(self, table: Table) -> dict[str, list[Card]]:
        if self.deal is None:
            if self.encoding is not None:
                raise InputError("--encoding goes with --deal")
            players = player_names(4 if self.players is None else self.players)
            cards = shuffle(table.engine.deck, seed=table.seed)
            return deal(cards, players, 5 if self.rounds is None else self.rounds)
        # A program's own table may override `read` without that argument.
        options = {} if self.encoding is None else {"encoding": self.encoding}
        text = table.read(self.deal, **options)
        try:
            return self._adjusted(read_deal(text, table.engine), table)
        except InputError as error:
            raise error.at(f"{self.deal}") from None

    def _adjusted(self, hands: dict[str, list[Card]], table: Table) -> dict[str, list[Card]]:
        """A written deal, under the names and for the rounds that were asked for."""
        check_deal(hands, table.engine)
        names = (
            list(hands) if self.players in (None, len(hands)) else player_names(self.players or 0)
        )
        if len(names) != len(hands):
            raise InputError(f"it has {len(hands)} players, not {len(names)}")
        each = len(next(iter(hands.values())))
        if self.rounds is not None and not 1 <= self.rounds <= each:
            raise InputError(f"it has cards for 1 to {each} rounds, not {self.rounds}")
        return {n: cards[: self.rounds] for n, cards in zip(names, hands.values(), strict=True)}
