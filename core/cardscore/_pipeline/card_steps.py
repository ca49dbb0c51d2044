"""The steps before any score: what became of the cards and of the rules."""

from typing import NamedTuple

from .._host.calculators import Proposal
from .._model.cards import Card, is_joker
from .changes import Spot
from .ledger import Place
from .modifiers import forms_of
from .move import Move
from .rule_changes import describe_changes


class _Form(NamedTuple):
    plugin: str | None
    spot: Spot
    before: Card
    after: Card


def modify_cards(move: Move) -> None:
    """Change the cards. The steps list card modifiers, then rule modifiers and what they did."""
    if not move.ledger.explains:
        move.modify_cards()
        return
    forms = []
    for spot in (*move.played, *move.held):
        cards = move.seen[spot.zone]
        for plugin, card in forms_of(move.ruleset, cards[spot.position]):
            forms.append(_Form(plugin, spot, cards[spot.position], card))
            cards[spot.position] = card

    for form in forms:
        if form.plugin:
            _write(move, form.plugin, form)
    merger = move.ruleset.listed[0].id
    for plugin, old, new in move.ruleset.rule_changes:
        if old.suit_groups != new.suit_groups:
            merger = plugin
        for text in describe_changes(old, new):
            move.ledger.write(plugin, "rule", text)
    for form in forms:
        if not (form.plugin or is_joker(form.after)):
            _write(move, merger, form)


def explain_stand_ins(move: Move, final: Proposal) -> None:
    for index, card in sorted(final.calculation.stands_for.items()) if move.ledger.explains else ():
        form = _Form(None, move.played[index], move.seen["played"][index], card)
        _write(move, final.hook.listed.id, form)


def _write(move: Move, plugin: str, form: _Form) -> None:
    show = move.ruleset.rules.notation.format
    before, after = form.before, form.after
    text = f"{show(before)} → {show(after)}"
    if before.is_wild != after.is_wild:
        text += ", wild" if after.is_wild else ", not wild"
    if before.is_face != after.is_face and not after.is_wild:
        text += ", a face" if after.is_face else ", no face"
    zone, position = form.spot
    place = Place(zone, (position,), "held" if zone == "held" else "")
    move.ledger.write(plugin, "card", text, place, forms=(before, after))
