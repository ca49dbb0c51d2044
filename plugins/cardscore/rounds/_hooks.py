"""Asking the hooks of a round: at its start, on a discard, at its end, and at other moments."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardscore_core import Card, RuleError
from cardscore_core.model import Cards
from cardscore_core.pipeline import Ledger, Spot, Zones, preprocess_cards, spots

from .._engine.engine import Engine
from .._engine.internals import modifier_of, ruleset_of
from .._moves.context import Context
from .._moves.luck import rolling
from .._moves.trace import GameMove


@dataclass(frozen=True)
class Moment:
    """An occasion on which the game around a round asks a hook of its own."""

    hook: str
    plugins: Collection[str]
    """The ids of those to ask."""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    """Beside `rules`, `facts`, `facts_now`, `state`, `deck`, `cards`, `held` and `card`."""
    chosen: Sequence[int] | None = None
    """The positions in the hand of the hook's `cards`, which stay there. Without any such choice,
    its changes concern the deck."""
    card: Card | None = None
    """For a hook about one card. Its changes concern the last such card of the deck."""
    occasion: str = ""
    """Tells its luck from that of the round's other moments."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """The hook is shown these in place of the round's."""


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

    def other(
        self, moment: Moment, cards: Cards, deck: Cards, context: Context, seed: str | None
    ) -> Ledger:
        """Without a seed, nothing is rolled: the steps show the most that each chance may do."""
        decide = rolling(seed) if seed else lambda gamble: max(gamble.outcomes, key=len)
        ledger = Ledger(self.ruleset.rules, context.facts, decide, explains=not seed)
        move = GameMove(self.ruleset, ledger, lambda c: c, cards, context.held, state=context.state)
        move.given["deck"] = move.seen["deck"] = list(deck)
        sees: Zones = {"deck": spots("deck", len(deck))}
        if moment.chosen is not None:
            sees = {"played": move.played, "held": move.held, **sees}
        shown = {"cards": cards, "held": context.held, "deck": deck, "card": moment.card}
        changes = []
        for hook in self.ruleset.hooks[moment.hook]:
            if hook.listed.id in moment.plugins:
                scope = Spot("played", 0) if moment.card else sees
                changes += move.ask(hook, {**shown, **moment.arguments}, scope)
        move.end_phase()
        move.discard_those(changes)
        return ledger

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
