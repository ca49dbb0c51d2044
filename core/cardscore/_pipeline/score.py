"""The definition of a score: one valid play through every hook, with nothing kept or skipped.

Faster paths give the same numbers. This is what explains them, and what tests hold them to.
"""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from .._base.errors import RuleError, placed
from .._base.numbers import Amount, exact
from .._host.calculators import Proposal
from .._host.hook import Hook
from .._host.ruleset import Ruleset
from .._model.calculation import Calculation
from .._model.cards import Cards
from .._model.chances import happens_once
from .._model.changes import ChangeCard, Void
from .._model.context import Context
from .._model.effects import Effect, Points, Repeat, Times
from . import card_steps
from .changes import Spot, Zones
from .ledger import NOWHERE, Ledger, Place, Source, as_points
from .luck import decider
from .modifiers import calculate, scoring_values, stood_for
from .move import Modify, Move


class Trace(NamedTuple):
    """All that the pipeline found out about a play."""

    calculation: Calculation
    scoring: tuple[int, ...]
    ledger: Ledger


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
    """A caller who has the play's calculation at hand gives it as `known`."""
    ledger = ledger or new_ledger(ruleset, cards, context, explains=True)
    move = Move(ruleset, cards, context, ledger, modify=modify)
    card_steps.modify_cards(move)
    calculation = _find_hand(move, known)
    about_hand = {
        "hand": calculation.hand,
        "contains": calculation.contains,
        "size": len(cards),
        "times_played": context.history.get(calculation.hand, 0) + 1,
    }
    try:
        if _start(move, about_hand):
            _score_cards(move, about_hand)
            _finish(move, about_hand)
    except RuleError as error:
        raise placed(error, f"The play was {ruleset.rules.notation.format_all(cards)}") from None
    return Trace(calculation, tuple(move.values), move.ledger)


def _find_hand(move: Move, known: Calculation | None) -> Calculation:
    proposals = [Proposal(move.ruleset.hooks["calculate"][0], known)] if known else None
    *overruled, final = proposals or calculate(move.ruleset, move.play())
    cards = stood_for(tuple(move.seen["played"]), final.calculation)
    card_steps.explain_stand_ins(move, final)
    move.seen["played"] = list(cards)
    move.values = dict(scoring_values(move.ruleset, cards, final.calculation))
    _enter_hand(move.ledger, overruled, final)
    return final.calculation


def _enter_hand(ledger: Ledger, overruled: Sequence[Proposal], final: Proposal) -> None:
    for hook, found in overruled:
        place = Place("played", tuple(found.scoring))
        ledger.write(hook.listed.id, "calculation", f"finds {found.hand}, changed below", place)
    hook, found = final
    place = Place("played", tuple(found.scoring), found.hand)
    ledger.points = found.points
    ledger.write(hook.listed.id, "hand", as_points(found.points), place, found.points)
    if found.mult != 1:
        ledger.apply(Source(hook, {}, place), Times(found.mult))
    for part in found.parts:
        ledger.apply(
            Source(hook, {}, Place("played", part.indexes, part.label)), Points(part.points)
        )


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
            if not (again and happens_once(effect)):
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
