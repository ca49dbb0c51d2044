"""Asking the hooks of a round: at its start, on a discard and at its end."""

from typing import Any

from .._host.ruleset import Ruleset
from .._model.cards import Cards
from .._model.context import Context
from .changes import Zones, spots
from .ledger import Ledger
from .luck import rolling
from .move import Move


def round_start(ruleset: Ruleset, deck: Cards, context: Context, seed: str) -> Ledger:
    move = _begin(ruleset, (), deck, context, seed)
    sees: Zones = {"deck": spots("deck", len(deck))}
    return _ask_all(move, "on_round_start", {"deck": tuple(move.seen["deck"])}, sees)


def discard(ruleset: Ruleset, cards: Cards, context: Context, seed: str) -> Ledger:
    move = _begin(ruleset, cards, (), context, seed)
    move.discard(move.played)
    return move.ledger


def round_end(ruleset: Ruleset, deck: Cards, won: bool, context: Context, seed: str) -> Ledger:
    move = _begin(ruleset, (), deck, context, seed)
    arguments = {"held": move.cards_at(move.held), "deck": tuple(move.seen["deck"]), "won": won}
    sees: Zones = {"held": move.held, "deck": spots("deck", len(deck))}
    return _ask_all(move, "on_round_end", arguments, sees)


def _begin(ruleset: Ruleset, cards: Cards, deck: Cards, context: Context, seed: str) -> Move:
    ledger = Ledger(ruleset.rules, context.facts, rolling(seed), explains=False)
    move = Move(ruleset, cards, context, ledger, deck)
    move.modify_cards()
    return move


def _ask_all(move: Move, name: str, arguments: dict[str, Any], sees: Zones) -> Ledger:
    changes = []
    for hook in move.ruleset.hooks[name]:
        changes += move.ask(hook, arguments, sees)
    move.end_phase()
    move.discard_those(changes)
    return move.ledger
