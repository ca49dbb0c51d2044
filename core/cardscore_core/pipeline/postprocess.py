"""Phase 3: the score modifiers. At the start, for each scoring and held card, and at the end."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

from ..host.hook import Hook
from ..model.calculation import Calculation
from ..model.changes import ChangeCard, Void
from ..model.effects import Effect, Points, Repeat
from ..numbers import Amount, exact
from .changes import Spot, Zones
from .ledger import Source
from .move import Move
from .steps import NOWHERE


def postprocess(move: Move, calculation: Calculation) -> None:
    about_hand = {
        "hand": calculation.hand,
        "contains": calculation.contains,
        "size": len(move.played),
        "times_played": move.history.get(calculation.hand, 0) + 1,
    }
    if _start(move, about_hand):
        _score_cards(move, about_hand)
        _finish(move, about_hand)


def _start(move: Move, about_hand: dict[str, Any]) -> bool:
    """Ask the start hooks, each about the cards as the last one left them. False if one voids."""
    for hook in move.ruleset.hooks["postprocess_start"]:
        changes = move.ask(hook, {**about_hand, "play": move.play()}, _in_play(move))
        if any(isinstance(change.effect, Void) for change in changes):
            move.ledger.apply(Source(hook, {}), Points(-move.ledger.points, "void"))
            move.values = {}
            return False
        move.act_at_once(changes)
    move.end_phase()
    return True


def _score_cards(move: Move, about_hand: dict[str, Any]) -> None:
    hooks, changes_before = move.ruleset.hooks, len(move.ledger.changes)
    shared = {"rules": move.ruleset.rules, "facts": move.facts, "state": move.state}
    arguments = {**about_hand, **shared, "play": move.play()}
    for index, value in move.values.items():
        _score_card(move, move.played[index], value, hooks["postprocess_card"], arguments, index)
    if held_hooks := hooks["postprocess_held"]:
        for index, spot in enumerate(move.held):
            _score_card(move, spot, None, held_hooks, arguments, index)
    move.discard_those(move.ledger.changes[changes_before:])


def _score_card(
    move: Move,
    spot: Spot,
    value: Amount | None,
    hooks: Sequence[Hook],
    arguments: dict[str, Any],
    index: int,
) -> None:
    """Gather a card's effects once, then apply its value and those effects for each trigger."""
    card, ledger = move.seen[spot.zone][spot.position], move.ledger
    place = move.place_of(spot) if ledger.explains else NOWHERE
    if card.is_disabled:
        if value is not None:
            ledger.write(move.ruleset.listed[0].id, "card", "disabled, so it gives nothing", place)
        return
    arguments = {**arguments, "card": card, "index": index}
    gathered = [(Source(h, spot, place), effect) for h in hooks for effect in h.effects(arguments)]
    effects = [(source, effect) for source, effect in gathered if not isinstance(effect, Repeat)]
    extra = 0 if value is None else card.extra
    if not (value or extra or effects):
        return
    own = Source(move.ruleset.hooks["base_rules"][0], spot, place)
    for again in _triggers(gathered):
        changes_before = len(ledger.changes)
        if again:
            ledger.apply(*again)
        if value:
            ledger.apply(own, Points(value))
        if extra:
            ledger.apply(own, Points(extra, "extra"))
        for source, effect in effects:
            if not (again and effect.happens_once):
                ledger.apply(source, effect)
        for change in ledger.changes[changes_before:]:
            if value is not None and isinstance(change.effect, ChangeCard):
                extra += exact(change.effect.extra)


def _triggers(gathered: Sequence[tuple[Source, Effect]]) -> Iterator[tuple[Source, Effect] | None]:
    """None for the first trigger, and then the Repeat behind each further one."""
    yield None
    for source, effect in gathered:
        if isinstance(effect, Repeat):
            yield from repeat((source, effect), effect.amount)


def _finish(move: Move, about_hand: dict[str, Any]) -> None:
    arguments = {**about_hand, "play": move.play(), "tally": move.ledger.counts()}
    changes = []
    for hook in move.ruleset.hooks["postprocess_hand"]:
        changes += move.ask(hook, arguments, _in_play(move))
    move.end_phase()
    move.discard_those(changes)


def _in_play(move: Move) -> Zones:
    return {"played": move.played, "held": move.held}
