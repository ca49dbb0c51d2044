"""One play through the core's pipeline, in a context."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from cardscore_core import Calculation, Card
from cardscore_core.host import Ruleset
from cardscore_core.model import Cards
from cardscore_core.pipeline import Ledger, Move, Spot, Zones, modified, score_play

from .context import Context
from .luck import decider

Modify: TypeAlias = Callable[[Card], Card]
"""Gives a card as the modifiers leave it, for a caller who has those answers cached."""


class Trace(NamedTuple):
    """All that the pipeline found out about a play."""

    calculation: Calculation
    scoring: tuple[int, ...]
    ledger: Ledger


class GameMove(Move):
    """A move that asks `on_discard` about each discard, also one that a play's change forces."""

    def discarded(self, leaving: Sequence[Spot], forced: bool = True) -> None:
        cards, held = self.cards_at(leaving), self.cards_at(self.held)
        sees: Zones = {"played": leaving, "held": self.held}
        changes = []
        for hook in self.ruleset.hooks["on_discard"]:
            changes += self.ask(hook, {"cards": cards, "held": held, "forced": forced}, sees)
        self.end_phase()
        self.act_at_once(changes)


def new_ledger(ruleset: Ruleset, cards: Cards, context: Context, explains: bool) -> Ledger:
    decide = decider(ruleset.rules.notation, cards, context)
    return Ledger(ruleset.rules, context.facts, decide, explains)


def trace_play(
    ruleset: Ruleset,
    cards: Cards,
    context: Context,
    ledger: Ledger | None = None,
    modify: Modify | None = None,
    known: Calculation | None = None,
) -> Trace:
    """Score a valid play. A caller who has its calculation at hand gives it as `known`."""
    ledger = ledger or new_ledger(ruleset, cards, context, explains=True)
    modify = modify or partial(modified, ruleset)
    move = GameMove(ruleset, ledger, modify, cards, context.held, context.history, context.state)
    return Trace(score_play(move, known), tuple(move.values), ledger)
