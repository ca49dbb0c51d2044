"""A game of colours: players draw in turn, and the highest total wins."""

import random
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from cardscore import Engine, InputError, Session
from cardscore.games import player_names

from ._card import Card
from ._piles import CardDeck, Hand


class LogEntry(NamedTuple):
    round: int
    """0 for the initial hands."""
    player: str
    action: Literal["draws", "wins"]
    card: Card | None = None
    value: int | None = None
    """The winning total."""

    def __str__(self) -> str:
        if self.action == "wins":
            return f"{self.player} wins with {self.value}"
        return f"{f'Round {self.round}' if self.round else 'Deal'}: {self.player} draws {self.card}"


class Game:
    """`players` is a count or a list of names. Give `classifiers`, or else a whole `engine`."""

    def __init__(
        self,
        players: int | Iterable[str] = 2,
        initial_hand_size: int = 0,
        *,
        seed: int | None = None,
        classifiers: Iterable[Any] = (),
        engine: Engine | None = None,
    ) -> None:
        if engine and classifiers:
            raise InputError("give either classifiers or an engine, not both")
        engine = engine or Engine(classifiers, calculator="colour-points")
        self.players = [Hand(name) for name in player_names(players, "Player_{}")]
        self.draw_pile = CardDeck(Card(min(card.suits), card.rank or 0) for card in engine.deck)
        self.draw_pile.shuffle(random.Random(seed))
        self.discard_pile = CardDeck([])
        self.rounds_played = 0
        self._log: list[LogEntry] = []
        self._round = 0
        self._unrecorded: list[tuple[Session, list[str]]] = []
        for cards in (*self.players, self.draw_pile, self.discard_pile):
            cards._session = Session(engine)
        self._check_enough("initial_hand_size", initial_hand_size, least=0)
        for player in self.players * initial_hand_size:
            self.turn(player)
        self._round = 1

    @property
    def game_log(self) -> list[LogEntry]:
        return list(self._log)

    @property
    def display_log(self) -> str:
        return "\n".join(map(str, self._log))

    def turn(self, player: Hand | str) -> Card:
        """A player, or the player of that name, draws one card."""
        hand = next((hand for hand in self.players if player in (hand, hand.name)), None)
        if hand is None:
            raise InputError(f"{player!r} is not a player of this game")
        card = self.draw_pile.draw()
        # A showdown enters the history when play goes on, so `value` shows its score till then.
        while self._unrecorded:
            session, cards = self._unrecorded.pop()
            session.play(cards)
        hand.receive_card(card)
        self._log.append(LogEntry(self._round, hand.name, "draws", card))
        return card

    def round(self) -> None:
        """One turn for each player."""
        self._check_enough("rounds", 1)
        for player in self.players:
            self.turn(player)
        self.rounds_played += 1
        self._round += 1

    def play(self, rounds: int = 3) -> list[Hand]:
        """Play the rounds, and return the hands with the highest total."""
        self._check_enough("rounds", rounds, least=0 if any(self.players) else 1)
        for _ in range(rounds):
            self.round()
        values = [hand.value() for hand in self.players]
        best = max(values)
        winners = [hand for hand, value in zip(self.players, values, strict=True) if value == best]
        self._log += [LogEntry(self.rounds_played, w.name, "wins", value=best) for w in winners]
        self._unrecorded = [(h._session, list(map(str, h))) for h in self.players if h._session]
        return winners

    def _check_enough(self, name: str, each: int, least: int = 1) -> None:
        if type(each) is not int or each < least:
            raise InputError(f"{name} must be a whole number from {least} up, not {each!r}")
        if (needed := each * len(self.players)) > len(self.draw_pile):
            raise InputError(
                f"{len(self.players)} players need {needed} cards to draw {each} each, "
                f"but the draw pile has {len(self.draw_pile)}"
            )
