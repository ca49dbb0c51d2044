"""From a hook's change to a `Change`: which card it concerns, and whether the rules can hold it."""

import dataclasses
import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from .. import limits
from ..errors import CardError, FactError, PlayError
from ..host.hook import Hook
from ..model.cards import Card
from ..model.changes import (
    AddCard,
    Adjust,
    CardChange,
    Change,
    ChangeCard,
    DiscardCard,
    Gain,
    Lasting,
    RemoveCard,
    Retire,
    Void,
    Zone,
)
from ..model.notation import Notation
from ..model.rules import Rules
from ..numbers import Amount, exact, for_json, from_json, readable, signed
from ..words import plural, quote


class Spot(NamedTuple):
    """Where a card lay as the move began."""

    zone: Zone
    position: int


Zones: TypeAlias = Mapping[Zone, Sequence[Spot]]
"""The spot of each card that a hook sees, zone by zone. The first zone is the hook's default."""


@functools.lru_cache(maxsize=64)
def spots(zone: Zone, count: int) -> Sequence[Spot]:
    return tuple([Spot(zone, position) for position in range(count)])


def located(hook: Hook, effect: Lasting, rules: Rules, where: Spot | Zones) -> Change:
    """`where` is a card hook's own card, or else all that the hook sees."""
    try:
        effect = _checked(effect, rules)
    except CardError as error:
        raise error.at(f'"{hook.listed.id}" makes a card that this game can\'t hold') from None
    if not (isinstance(effect, CardChange) and effect.needs_card):
        return Change(hook.listed.id, effect)
    zone, index = _spot(hook, effect, where)
    if isinstance(effect, DiscardCard) and zone != "held":
        raise hook.broken(f"DiscardCard is for a held card, not a {zone} one")
    return Change(hook.listed.id, effect, zone=zone, index=index)


def _spot(hook: Hook, effect: CardChange, where: Spot | Zones) -> Spot:
    name = type(effect).__name__
    if isinstance(where, Spot):
        if effect.index is not None or effect.zone is not None:
            raise hook.broken(f"its {name} concerns its own card", "Leave out index and zone.")
        return where
    if effect.index is None:
        raise hook.broken(f"its {name} names no card", "Give it index= and zone=.")
    zone = effect.zone or ("held" if isinstance(effect, DiscardCard) else next(iter(where)))
    if zone == "deck" and zone not in where:  # Only a round knows how large its deck is.
        return Spot(zone, effect.index)
    seen = where.get(zone, ())
    if effect.index >= len(seen):
        cards = plural(len(seen), f"{zone} card")
        raise hook.broken(f"its {name} has index {effect.index}, but it sees {cards}")
    return seen[effect.index]


def _checked(effect: Lasting, rules: Rules) -> Lasting:
    if isinstance(effect, ChangeCard):
        _check_parts(rules, effect.rank, effect.suits or (), effect.add_tags)
    elif isinstance(effect, AddCard) and effect.card is not None:
        cards = rules.parse_any(effect.card)
        if len(cards) != 1:
            raise CardError(f"{quote(effect.card)} is not exactly one card")
        check_card(rules, cards[0])
        return dataclasses.replace(effect, card=cards[0])
    return effect


def check_card(rules: Rules, card: Card) -> None:
    """Refuse a card whose rank, suits or tags mean nothing in this game."""
    if (card.rank, card.suits) in rules.deck_counts:
        _check_parts(rules, None, (), card.tags)
    elif len(card.suits) > 1:
        raise CardError(f"{quote(str(card))} has several suits, as only modifiers make them")
    elif card.is_wild and not rules.allows_wilds:
        raise CardError("these rules have no wild cards")
    elif card.rank is None and not card.is_joker:
        raise CardError(f"{quote(str(card))} has no rank")
    else:
        _check_parts(rules, card.rank, card.suits, card.tags)


def _check_parts(rules: Rules, rank: int | None, suits: Iterable[str], tags: Iterable[str]) -> None:
    if rank is not None and (abs(rank) > 10**9 or rules.notation.read_rank(str(rank)) != rank):
        raise CardError(f"no rank {quote(rank)}")
    for suit in suits:
        if suit not in rules.notation.suits:
            raise CardError.unknown("suit", suit, rules.notation.suits)
    for tag in tags:
        if tag not in rules.tags:
            raise rules.unknown_tag(tag)


def adjusted(facts: dict[str, Any], plugin: str, effect: Adjust, rules: Rules) -> dict[str, Any]:
    """The facts after an adjustment."""
    name, value = effect.fact, facts.get(effect.fact, 0)
    try:
        kind = rules.fact_type(name)
    except FactError as error:
        raise error.at(f'"{plugin}" adjusts a fact that the rules lack') from None
    if type(value) not in (int, float) or kind not in (int, float, object):
        found = f"is {quote(value)}" if name in facts else f"is a {kind.__name__}"
        raise FactError(f'"{plugin}" adjusts the fact "{name}", which {found} and not a number')
    total = _plus(value, effect.amount)
    if kind is int and type(total) is not int:
        amount = readable(effect.amount)
        raise FactError(f'"{plugin}" adjusts the fact "{name}", a whole number, by {amount}')
    return facts | {name: total}


def _plus(value: float, amount: Amount) -> int | float:
    """The sum as JSON data."""
    if isinstance(value, int):
        return for_json(value + amount)
    total = for_json(from_json(value) + amount)
    # `Adjust("money", -facts["money"])` takes it all, though its amount has only 12 digits.
    is_nearly_gone = abs(total) < abs(value) * 1e-11
    return 0 if is_nearly_gone and amount == -exact(value) else total


def check_count(changes: int) -> None:
    if changes > limits.CHANGES:
        raise PlayError(f"one move can make at most {limits.CHANGES:,} changes")


def in_words(effect: Lasting, notation: Notation) -> str:
    match effect:
        case Adjust(fact, amount):
            return f"{signed(amount)} {fact}"
        case ChangeCard():
            return f"{', '.join(_alterations(effect)) or 'stays as it is'} for good"
        case AddCard(card, to):
            what = notation.format(card) if isinstance(card, Card) else "a copy"
            return f"{what} joins the {to}"
        case RemoveCard():
            return "leaves the deck"
        case DiscardCard():
            return "is discarded"
        case Retire():
            return "is used up"
        case Gain(name):
            return f"brings {name}, if there is room"
        case Void(reason):
            return f"the play is void: {reason}" if reason else "the play is void"
    raise TypeError(f"unknown change {effect!r}")


def _alterations(effect: ChangeCard) -> Iterable[str]:
    if effect.extra:
        yield f"{signed(exact(effect.extra))} extra"
    if effect.rank is not None:
        yield f"becomes rank {effect.rank}"
    if effect.suits is not None:
        yield f"becomes {'/'.join(effect.suits) or 'suitless'}"
    if effect.add_tags:
        yield f"gains {', '.join(effect.add_tags)}"
    if effect.remove_tags:
        yield f"loses {', '.join(effect.remove_tags)}"
