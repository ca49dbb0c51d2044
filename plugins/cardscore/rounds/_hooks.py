"""Asking the hooks of a round: at its start, on a discard and at its end."""

from typing import Any

from cardscore_core import RuleError
from cardscore_core.model import Cards
from cardscore_core.pipeline import Ledger, Zones, preprocess_cards, spots

from .._engine.engine import Engine
from .._engine.internals import modifier_of, ruleset_of
from .._moves.context import Context
from .._moves.luck import rolling
from .._moves.trace import GameMove


class RoundHooks:
    """Each method gives the ledger of what the hooks said."""

    def __init__(self, engine: Engine) -> None:
        self.ruleset, self._modify = ruleset_of(engine), modifier_of(engine)

    def has(self, name: str) -> bool:
        return bool(self.ruleset.hooks[name])

    def start(self, deck: Cards, context: Context, seed: str) -> Ledger:
        move = self._begin((), deck, context, seed)
        sees: Zones = {"deck": spots("deck", len(deck))}
        return self._ask_all(move, "on_round_start", {"deck": tuple(move.seen["deck"])}, sees)

    def discard(self, cards: Cards, context: Context, seed: str) -> Ledger:
        move = self._begin(cards, (), context, seed)
        try:
            move.discarded(move.played, forced=False)
        except RuleError as error:
            text = self.ruleset.rules.notation.format_all(cards)
            raise error.with_remark(f"The discard was {text}.") from None
        return move.ledger

    def end(self, deck: Cards, won: bool, context: Context, seed: str) -> Ledger:
        move = self._begin((), deck, context, seed)
        arguments = {"held": move.cards_at(move.held), "deck": tuple(move.seen["deck"]), "won": won}
        sees: Zones = {"held": move.held, "deck": spots("deck", len(deck))}
        return self._ask_all(move, "on_round_end", arguments, sees)

    def _begin(self, cards: Cards, deck: Cards, context: Context, seed: str) -> GameMove:
        ledger = Ledger(self.ruleset.rules, context.facts, rolling(seed), explains=False)
        move = GameMove(
            self.ruleset, ledger, self._modify, cards, context.held, state=context.state
        )
        move.given["deck"] = list(deck)
        preprocess_cards(move)
        return move

    def _ask_all(self, move: GameMove, name: str, arguments: dict[str, Any], sees: Zones) -> Ledger:
        changes = []
        try:
            for hook in self.ruleset.hooks[name]:
                changes += move.ask(hook, arguments, sees)
            move.end_phase()
            move.discard_those(changes)
        except RuleError as error:
            stage = "starting" if name == "on_round_start" else "ending"
            raise error.with_remark(f"The round was {stage}.") from None
        return move.ledger
