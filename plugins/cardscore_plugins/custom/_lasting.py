"""What holds for as long as a rule is listed: how cards count, and changes of the rules."""

import dataclasses
import functools
import typing
from collections.abc import Collection, Sequence
from typing import Any

from cardscore_core import Card, ConfigError, Rules
from cardscore_core.limits import CARDS
from cardscore_core.words import quote

from ..formulas._terms import Scope, Term
from ..hands._rules import LadderRules
from ._effects import check_rank, names_in, rank_term
from ._formulas import Formulas
from ._options import CountsAs, Options, counts_as_in

_KINDS = {
    bool: "true or false",
    int: "a whole number",
    int | None: "a whole number",
    Collection[int]: "a list of whole numbers",
    Sequence[int]: "a list of ranks",
    Sequence[str]: "a list of names",
    Sequence[Collection[str]]: "a list of lists of suits",
}
"""The types of the rules' plain fields."""
_NOT_PLAIN = ("dice", "any_facts")


def modifier_of(options: Options, formulas: Formulas) -> Term:
    """A term whose value is the card as it counts."""
    if options.disable:
        return Term(lambda scope, card: card.replace(is_disabled=True), needs=frozenset({"card"}))
    counts_as = counts_as_in(options)
    if counts_as == CountsAs():
        raise ValueError("counts_as needs rank, suits, add_suits or wild = true")
    rank = rank_term("counts_as.rank", counts_as.rank, formulas)

    def modified(scope: Scope, card: Card) -> Card:
        suit, new_rank = scope["rules"].suit, rank.read(scope, card)
        suits = card.suits if counts_as.suits is None else map(suit, names_in(counts_as.suits))
        return card.replace(
            rank=card.rank if new_rank is None else new_rank,
            suits=[*suits, *map(suit, names_in(counts_as.add_suits))],
            is_wild=card.is_wild or counts_as.wild,
        )

    return Term(modified, needs=rank.needs | {"card"})


def check_counts_as(options: Options, formulas: Formulas, rules: Rules) -> None:
    counts_as = counts_as_in(options)
    check_rank(counts_as.rank, formulas, rules)
    for suit in names_in(counts_as.suits or ()) + names_in(counts_as.add_suits):
        rules.suit(suit)
    if counts_as.wild and not rules.allows_wilds:
        raise ValueError("counts_as.wild: this game has no wild cards")


def changed_rules(options: Options, rules: Rules) -> Rules:
    if options.set_rules:
        try:
            rules = rules.replace(**{k: _value(k, v, rules) for k, v in options.set_rules.items()})
        except ValueError as error:
            raise ConfigError.of(error).at("set_rules") from None
    if not options.set_hands:
        return rules
    if not isinstance(rules, LadderRules):
        raise ConfigError("this game's hands can't be written as data").at("set_hands")
    return rules.with_hands(options.set_hands, "set_hands")


@functools.cache
def _plain_fields(cls: Any) -> dict[str, Any]:
    types = {field.name: field.type for field in dataclasses.fields(cls)}
    return {
        name: kind
        for name, kind in types.items()
        if (kind in _KINDS or typing.get_origin(kind) is typing.Literal) and name not in _NOT_PLAIN
    }


def _value(name: str, given: Any, rules: Rules) -> Any:
    import msgspec

    cls: type = type(rules)
    fields = _plain_fields(cls)
    if name not in fields:
        raise ConfigError.unknown("plain rule", name, fields)
    kind = fields[name]
    try:
        if kind == Sequence[int]:
            return list(map(rules.rank, msgspec.convert(given, list[int | str])))
        value = msgspec.convert(given, kind)
    except msgspec.ValidationError:
        wanted = _KINDS.get(kind) or f"one of {', '.join(typing.get_args(kind))}"
        raise ConfigError(f"{name} must be {wanted}, not {quote(given)}") from None
    if name == "sizes" and not all(1 <= size <= CARDS for size in value):
        raise ConfigError(f"sizes lists how many cards a play may have, from 1 to {CARDS:,}")
    return [set(map(rules.suit, group)) for group in value] if name == "suit_groups" else value
