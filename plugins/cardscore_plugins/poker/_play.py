"""`cardscore play poker`."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from cardscore import Card, CardError, Engine, InputError, PlayError, Session
from cardscore.games import Table

from ._patterns import highest_first

_HAND_SIZE = 8
_HELP = 'Type cards to play them, "discard" and cards to swap them, or "quit".'


@dataclass(frozen=True)
class PlayPoker:
    """A solo game for trying a ruleset by hand: hold eight cards, and play up to five at a time."""

    calculator: ClassVar[str] = "poker"
    players: int | tuple[str, ...] = 1
    rounds: int = 4
    facts: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if (self.players if isinstance(self.players, int) else len(self.players)) != 1:
            raise ValueError("it is a solo game, for exactly 1 player")
        if self.rounds < 1:
            raise ValueError(f"rounds must be 1 or more, not {self.rounds}")

    def play(self, table: Table) -> dict[str, Any]:
        session, cards = Session(table.engine), _Cards(table.engine, random.Random(table.seed))
        rounds: list[dict[str, Any]] = []
        table.say(_HELP)
        while len(rounds) < self.rounds:
            table.say()
            table.say(f"Play {len(rounds) + 1} of {self.rounds}. You hold:", cards.hand)
            answer = table.ask("> ")
            if answer is None or answer.strip().lower() in ("quit", "exit"):
                break
            try:
                discarding, chosen, held = cards.choose(answer)
                if not discarding:
                    options = {"facts": self.facts, "luck": "roll", "seed": table.seed}
                    result = session.play(chosen, held=held, **options)
                    table.explain(result)
                    rounds.append({"round": len(rounds) + 1, **result.to_dict()})
                cards.replace(chosen, held)
            except (CardError, PlayError) as error:
                table.say(f"Try again: {error}")
        table.say()
        table.say(f"Total: {session.total}, from {len(rounds)} of {self.rounds} plays")
        name = "Player 1" if isinstance(self.players, int) else self.players[0]
        winners = [name] if len(rounds) == self.rounds else []
        return {"winners": winners, "rounds": rounds, "total": session.total}


class _Cards:
    """The hand and the piles. The used cards are shuffled back in when the draw pile runs out."""

    def __init__(self, engine: Engine, dice: random.Random) -> None:
        if len(engine.deck) < _HAND_SIZE:
            raise InputError(
                f"a hand needs {_HAND_SIZE} cards, but the deck has {len(engine.deck)}"
            )
        self._engine, self._dice = engine, dice
        self.hand: list[Card] = []
        self.pile: list[Card] = []
        self.used: list[Card] = []
        self.replace(list(engine.deck), [])

    def choose(self, answer: str) -> tuple[bool, list[Card], list[Card]]:
        """Whether an answer discards, the cards that it names, and the rest of the hand."""
        verb, rest = [*answer.lower().split(maxsplit=1), "", ""][:2]
        chosen: list[Card] = []
        held = list(self.hand)
        for named in self._engine.parse(rest if verb in ("play", "discard") else answer):
            same = [card for card in held if (card.rank, card.suits) == (named.rank, named.suits)]
            if not same:
                again = "another " * any(card.replace(tags=named.tags) is named for card in chosen)
                raise PlayError(f"you don't hold {again}{self._engine.format(named)}")
            chosen.append(named if named in same else same[0])
            held.remove(chosen[-1])
        most = max(self._engine.rules.sizes)
        if not chosen or (verb == "discard" and len(chosen) > most):
            raise PlayError(f"choose 1 to {most} cards. {_HELP}")
        return verb == "discard", chosen, held

    def replace(self, chosen: list[Card], held: list[Card]) -> None:
        self.used += chosen
        while len(held) < _HAND_SIZE:
            if not self.pile:
                self.pile, self.used = self._dice.sample(self.used, len(self.used)), []
            held.append(self.pile.pop())
        self.hand = highest_first(held)
