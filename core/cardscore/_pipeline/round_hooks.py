"""Asking the hooks of a round: at its start, on a discard and at its end."""

from typing import Any, NamedTuple

from .._base.errors import RuleError, placed
from .._host.ruleset import Ruleset
from .._model.cards import Cards
from .._model.context import Context
from .changes import Zones, spots
from .ledger import Ledger
from .luck import rolling
from .move import Modify, Move


class RoundHooks(NamedTuple):
    """Each method gives the ledger of what the hooks said."""

    ruleset: Ruleset
    modify: Modify

    def has(self, name: str) -> bool:
        return bool(self.ruleset.hooks[name])

    def start(self, deck: Cards, context: Context, seed: str) -> Ledger:
        move = self._begin((), deck, context, seed)
        sees: Zones = {"deck": spots("deck", len(deck))}
        return self._ask_all(move, "on_round_start", {"deck": tuple(move.seen["deck"])}, sees)

    def discard(self, cards: Cards, context: Context, seed: str) -> Ledger:
        move = self._begin(cards, (), context, seed)
        try:
            move.discard(move.played)
        except RuleError as error:
            text = self.ruleset.rules.notation.format_all(cards)
            raise placed(error, f"The discard was {text}") from None
        return move.ledger

    def end(self, deck: Cards, won: bool, context: Context, seed: str) -> Ledger:
        move = self._begin((), deck, context, seed)
        arguments = {"held": move.cards_at(move.held), "deck": tuple(move.seen["deck"]), "won": won}
        sees: Zones = {"held": move.held, "deck": spots("deck", len(deck))}
        return self._ask_all(move, "on_round_end", arguments, sees)

    def _begin(self, cards: Cards, deck: Cards, context: Context, seed: str) -> Move:
        ledger = Ledger(self.ruleset.rules, context.facts, rolling(seed), explains=False)
        move = Move(self.ruleset, cards, context, ledger, deck, self.modify)
        move.modify_cards()
        return move

    def _ask_all(self, move: Move, name: str, arguments: dict[str, Any], sees: Zones) -> Ledger:
        changes = []
        try:
            for hook in self.ruleset.hooks[name]:
                changes += move.ask(hook, arguments, sees)
            move.end_phase()
            move.discard_those(changes)
        except RuleError as error:
            stage = "starting" if name == "on_round_start" else "ending"
            raise placed(error, f"The round was {stage}") from None
        return move.ledger
