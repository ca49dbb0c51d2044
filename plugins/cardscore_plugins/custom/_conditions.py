"""A clause's condition: all that must hold for it to act."""

import functools
from collections.abc import Iterator
from typing import Any

from cardscore_core import Card, ConfigError, Rules

from ..formulas._mentions import UNDECLARED_TAG
from ..formulas._terms import Reader, Scope, Term, constant, made_of
from ._formulas import Formulas
from ._options import Options


def condition_of(options: Options, formulas: Formulas) -> Term:
    for name in ("ranks", "suits", "tags", "hands", "sizes"):
        if getattr(options, name) == ():
            raise ValueError(f"{name} is empty, so it would never apply. Leave it out for any.")
    tests = list(_tests(options, formulas))
    return functools.reduce(_both, tests) if tests else constant(True)


def _both(one: Term, other: Term) -> Term:
    first, second = one.read, other.read
    return made_of(lambda scope, card: first(scope, card) and second(scope, card), one, other)


def _tests(options: Options, formulas: Formulas) -> Iterator[Term]:
    """`when` comes last, so the others can keep it from a division by zero."""
    hands, sizes, size = options.hands, options.sizes, formulas.vocabulary.term("size")
    if hands:
        yield _test(lambda scope, card: scope["hand"] in hands, "hand")
    if sizes and size:
        yield made_of(lambda scope, card: size.read(scope, card) in sizes, size)
    if options.faces is not None:
        yield _test(lambda scope, card: card.is_face == options.faces, "card")
    if options.tags:
        tags = {tag.lower() for tag in options.tags}
        yield _test(lambda scope, card: not tags.isdisjoint(card.tags), "card")
    if options.ranks or options.suits:
        yield _test(_RanksAndSuits(options).matches, "card", "rules")
    if options.when is not None:
        yield formulas.test("when", options.when)


def _test(read: Reader, *needs: str) -> Term:
    return Term(read, needs=frozenset(needs))


class _RanksAndSuits:
    """Only the rules know what "K" and "H" mean. The last rules' reading is cached."""

    def __init__(self, options: Options) -> None:
        self._ranks, self._suits = options.ranks or (), options.suits or ()
        self._reading: tuple[Any, set[int], set[str]] = None, set(), set()

    def matches(self, scope: Scope, card: Card) -> bool:
        rules, ranks, suits = self._reading
        if rules is not scope["rules"]:
            rules = scope["rules"]
            ranks, suits = set(map(rules.rank, self._ranks)), set(map(rules.suit, self._suits))
            self._reading = rules, ranks, suits
        return (not ranks or card.rank in ranks) and not (suits and suits.isdisjoint(card.suits))


def check_condition(options: Options, rules: Rules) -> None:
    for rank in options.ranks or ():
        rules.rank(rank)
    for suit in options.suits or ():
        rules.suit(suit)
    for hand in options.hands or ():
        rules.hand(hand)
    check_tags(options.tags or (), rules)
    if sizes := set(options.sizes or ()) - set(rules.sizes):
        raise ValueError(f"a play can't have {min(sizes)} cards")


def check_tags(tags: tuple[str, ...], rules: Rules) -> None:
    if strange := {tag.lower() for tag in tags} - rules.tags:
        raise ConfigError.unknown("tag", min(strange), rules.tags, UNDECLARED_TAG)
