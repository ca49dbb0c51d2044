"""Phase 1: the card modifiers, and then the finished rules, make the cards that later hooks see."""

from collections.abc import Iterator
from typing import NamedTuple

from ..errors import PlayError
from ..host.ruleset import Ruleset
from ..model.cards import Card
from ..words import quote
from .changes import Spot
from .move import Move
from .rule_changes import describe_changes
from .steps import Place


class CardEdit(NamedTuple):
    """One change to how a card counts. `plugin` is None where the rules made it."""

    plugin: str | None
    before: Card
    after: Card


def preprocess_cards(move: Move) -> None:
    for zone, cards in move.given.items():
        move.seen[zone] = list(map(move.modify, cards))
    if move.ledger.explains:
        _explain(move)


def modified(ruleset: Ruleset, card: Card) -> Card:
    """A card as hooks see it from `calculate` on."""
    for edit in _edits(ruleset, card):
        card = edit.after
    return card


def _edits(ruleset: Ruleset, card: Card) -> Iterator[CardEdit]:
    rules = ruleset.rules
    for hook in ruleset.hooks["preprocess_card"]:
        changed = hook.ask({"card": card, "rules": rules}, Card, "card.replace(...) or None")
        if changed and changed is not card:
            before, card = card, changed.replace(suits=rules.suits) if changed.is_wild else changed
            yield CardEdit(hook.listed.id, before, card)
    suits = card.suits
    if card.is_wild:
        if not rules.allows_wilds:
            raise PlayError(f"{quote(str(card))} is wild, but these rules have no wild cards")
        suits = frozenset(rules.suits)
    suits = suits.union(*[group for group in rules.suit_groups if not suits.isdisjoint(group)])
    if suits != card.suits:
        yield CardEdit(None, card, card.replace(suits=suits))


def _explain(move: Move) -> None:
    """The steps list the card modifiers, then the rule modifiers, and then what those did."""
    edits = [
        (spot, edit)
        for spot in (*move.played, *move.held)
        for edit in _edits(move.ruleset, move.given[spot.zone][spot.position])
    ]
    for spot, edit in edits:
        if edit.plugin:
            explain_edit(move, edit.plugin, spot, edit.before, edit.after)
    merger = move.ruleset.listed[0].id
    for plugin, old, new in move.ruleset.rule_changes:
        if old.suit_groups != new.suit_groups:
            merger = plugin
        for text in describe_changes(old, new):
            move.ledger.write(plugin, "rule", text)
    for spot, edit in edits:
        if not (edit.plugin or edit.after.is_joker):
            explain_edit(move, merger, spot, edit.before, edit.after)


def explain_edit(move: Move, plugin: str, spot: Spot, before: Card, after: Card) -> None:
    show = move.ruleset.rules.notation.format
    text = f"{show(before)} → {show(after)}"
    if before.is_wild != after.is_wild:
        text += ", wild" if after.is_wild else ", not wild"
    if before.is_face != after.is_face and not after.is_wild:
        text += ", a face" if after.is_face else ", no face"
    place = Place(spot.zone, (spot.position,), "held" if spot.zone == "held" else "")
    move.ledger.write(plugin, "card", text, place, forms=(before, after))
