"""A clause's effects. Each is a term whose value is an effect, or None."""

import contextlib
import functools
import math
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from cardscore_core import (
    AddCard,
    Adjust,
    Amount,
    Card,
    CardError,
    ChangeCard,
    DiscardCard,
    Effect,
    Gain,
    Mult,
    OneOf,
    Points,
    RemoveCard,
    Repeat,
    Rules,
    Times,
    Void,
)
from cardscore_core.model import ROUND_FACTS
from cardscore_core.numbers import exact
from cardscore_core.pipeline import check_card

from ..formulas._names import RESERVED
from ..formulas._terms import Scope, Term, applying, constant
from ._conditions import check_tags
from ._formulas import Formulas
from ._options import CardChanges, Computed, Options, changes_in

SCORING = ("points", "mult", "times")
CARD_EFFECTS = ("repeat", "extra", "change", "copy", "discard", "remove")
STATE_EFFECTS = ("set_counter", "retire")
EFFECTS = (*SCORING, "adjust", *CARD_EFFECTS, "add", "gain", "void", *STATE_EFFECTS)
MOST_REPEATS = 10_000
_PLAIN_CHANCE = re.compile(r"\s*[-+]?[\d_.]{1,50}\s*(/\s*[-+]?[\d_]{1,50}\s*|in \d+)?")


def effects_of(options: Options, formulas: Formulas) -> Iterator[Term]:
    """All but those that set the rule's state, which `Rule` gives for a whole moment."""
    for name, kind in zip(SCORING, (Points, Mult, Times), strict=True):
        if (value := getattr(options, name)) is not None:
            yield _with_amount(formulas.amount(name, value), kind)
    for fact, value in (options.adjust or {}).items():
        yield _adjustment(fact, value, formulas)
    if options.extra is not None:
        yield _extra(formulas.amount("extra", options.extra))
    if options.change:
        yield _change(changes_in(options), formulas)
    for name, change in ("copy", AddCard), ("discard", DiscardCard), ("remove", RemoveCard):
        if getattr(options, name):
            yield _of_the_card(change)
    if options.repeat is not None:
        yield _repeat(options.repeat, formulas)
    if options.add is not None:
        yield constant(_one_of("add", [AddCard(card) for card in cards_added(options)]))
    if options.gain is not None:
        yield constant(_one_of("gain", [Gain(name) for name in names_in(options.gain)]))
    if options.void is not None:
        yield constant(Void(options.void))


def cards_added(options: Options) -> list[str]:
    given = options.add
    return list(map(str, given if isinstance(given, tuple) else [] if given is None else [given]))


def _one_of(option: str, effects: list[Effect]) -> Effect:
    if not effects:
        raise ValueError(f"{option} is empty. Give one, or several of which chance picks one.")
    return OneOf(effects, f"one of {len(effects)}") if len(effects) > 1 else effects[0]


def chance_of(value: Computed, formulas: Formulas) -> Term:
    """A number or a plain fraction that is no probability is refused. A formula is held to one."""
    if isinstance(value, str) and not _PLAIN_CHANCE.fullmatch(value):
        return applying(lambda odds: min(max(odds, 0), 1), formulas.amount("chance", value))
    with contextlib.suppress(ValueError, ZeroDivisionError):
        top, _, bottom = str(value).partition("/")
        odds = Fraction(top) / int(bottom or 1) if isinstance(value, str) else exact(value)
        if 0 <= odds <= 1:
            return constant(odds)
    raise ValueError(f"chance must be from 0 to 1, such as 0.25 or 1/4, not {value}")


def _with_amount(amount: Term, make: Callable[[Any], Effect | None]) -> Term:
    """True counts as 1. An amount that a card without a rank lacks gives no effect."""
    read = amount.read

    def effect(scope: Scope, card: Card | None) -> Effect | None:
        number = read(scope, card)
        return None if number is None else make(+number if type(number) is bool else number)

    return constant(effect({}, None)) if amount.is_constant else Term(effect, needs=amount.needs)


def _adjustment(fact: str, value: Computed, formulas: Formulas) -> Term:
    amount = formulas.amount(f"adjust.{fact}", value)
    if not fact:
        raise ValueError("adjust needs the name of a fact, as in adjust.money")
    if not isinstance(value, str):
        return constant(Adjust(fact, amount.value))

    def effect(scope: Scope, card: Card | None) -> Effect | None:
        number = amount.read(scope, card) or 0
        if (scope["rules"].facts.get(fact) or ROUND_FACTS.get(fact)) is int:
            number = math.floor(number)
        return Adjust(fact, +number) if number else None

    return Term(effect, needs=amount.needs | {"rules"})


def _extra(amount: Term) -> Term:
    def effect(scope: Scope, card: Card) -> Effect | None:
        number = amount.read(scope, card)
        return None if number is None else ChangeCard(extra=+number, index=scope.get("place"))

    return Term(effect, needs=amount.needs | {"card"})


def _of_the_card(change: Callable[..., Effect]) -> Term:
    return Term(lambda scope, card: change(index=scope.get("place")), needs=frozenset({"card"}))


def _repeat(value: int | str, formulas: Formulas) -> Term:
    def within_bounds(number: Amount) -> Effect | None:
        return Repeat(min(math.floor(number), MOST_REPEATS)) if number >= 1 else None

    if isinstance(value, int) and not 0 <= value <= MOST_REPEATS:
        raise ValueError(f"repeat must be from 0 to {MOST_REPEATS:,}")
    make = within_bounds if isinstance(value, str) else Repeat
    term = _with_amount(formulas.amount("repeat", value), make)
    return term._replace(needs=term.needs | {"card"})


def is_rank_name(rank: int | str, formulas: Formulas) -> bool:
    """As "K" is, unlike the formula "rank + 1"."""
    is_formulas_word = rank in RESERVED or rank in formulas.vocabulary.numbers
    return isinstance(rank, int) or (rank.strip().isalnum() and not is_formulas_word)


def rank_term(option: str, rank: int | str | None, formulas: Formulas) -> Term:
    """A rank that is given by its name or by a formula, or else None."""
    if rank is None:
        return constant(None)
    if is_rank_name(rank, formulas):
        return Term(lambda scope, card: scope["rules"].rank(rank))
    return _computed_rank(option, str(rank), formulas)


def check_rank(rank: int | str | None, formulas: Formulas, rules: Rules) -> None:
    if rank is not None and is_rank_name(rank, formulas):
        rules.rank(rank)


def _change(changes: CardChanges, formulas: Formulas) -> Term:
    rank = rank_term("change.rank", changes.rank, formulas)
    added, removed = (
        [tag.lower() for tag in names_in(tags)] for tags in (changes.add_tags, changes.remove_tags)
    )

    @functools.lru_cache(maxsize=256)
    def change(rank: int | None, suits: tuple[str, ...] | None, place: int | None) -> Effect:
        return ChangeCard(0, rank, suits, added, removed, index=place)

    def effect(scope: Scope, card: Card) -> Effect:
        suits = None
        if changes.suits is not None:
            suits = tuple(map(scope["rules"].suit, names_in(changes.suits)))
        return change(rank.read(scope, card), suits, scope.get("place"))

    return Term(effect, needs=rank.needs | {"card", "rules"})


def _computed_rank(option: str, formula: str, formulas: Formulas) -> Term:
    number = applying(math.floor, formulas.amount(option, formula))
    source = formulas.by_option[option].source

    def rank(scope: Scope, card: Card) -> Any:
        value = number.read(scope, card)
        if value is not None and scope["rules"].notation.read_rank(str(value)) != value:
            problem = f"there is no rank {value}. To go on from king to ace, write rank % 13 + 1"
            raise source.failure(source.tree, problem)
        return value

    return Term(rank, needs=number.needs)


def names_in(names: str | tuple[str, ...]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names


def check_effects(options: Options, formulas: Formulas, rules: Rules) -> None:
    for text in cards_added(options):
        try:
            if len(cards := rules.parse_any(text)) != 1:
                raise CardError(f'"{text}" is not exactly one card')
            check_card(rules, cards[0])
        except CardError as error:
            raise error.at("add") from None
    if options.change:
        changes = changes_in(options)
        check_rank(changes.rank, formulas, rules)
        for suit in names_in(changes.suits or ()):
            rules.suit(suit)
        check_tags(names_in(changes.add_tags) + names_in(changes.remove_tags), rules)
