"""What one side of the cards, the ranks or the suits, tells of a written hand."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from cardscore_core import Card, RuleError
from cardscore_core.model import Tie

from ...formulas._terms import Scope
from .._patterns import Cards, RankedRules
from ._choices import Amounts, Choice, Search, scope_of, value_of, values_of
from ._definition import Definition
from ._formula import Piece


class Seen(NamedTuple):
    """A side's verdict on a hand that it doesn't rule out."""

    scoring: Sequence[Card] | Tie | None
    """As a view gives it. None where only `calculate` can tell whether the play has the hand."""
    note: str = ""
    """Anything else on this side that the hand or its amounts depend on."""


_NO_SAY, _UNSURE = Seen(()), Seen(None)


class Sight:
    """Of a hand that reads only the other side."""

    def sees(self, card: Card) -> Hashable:
        return None

    def of(self, cards: Cards) -> Seen | None:
        """None if this side rules the hand out."""
        return _NO_SAY


def sight_of(definition: Definition, side: str, rules: RankedRules) -> Sight:
    if len(definition.sides) > 1:
        return _Partial(definition, side, rules)
    return _Whole(definition, side, rules) if _belongs(definition.sides, side) else Sight()


def _belongs(sides: frozenset[str], side: str) -> bool:
    """What reads neither side goes with the suits, which have the fewer kinds of card."""
    return (sides or {"suits"}) == {side}


class _Whole(Sight):
    """Of a hand that reads only this side."""

    def __init__(self, definition: Definition, side: str, rules: RankedRules) -> None:
        self._definition, self._rules = definition, rules
        self._sees_merit = side == "ranks" and bool(definition.sizes)

    def sees(self, card: Card) -> Hashable:
        value = self._rules.card_value(card) if self._sees_merit else None
        return value, values_of(self._definition.terms, card, self._rules)

    def of(self, cards: Cards) -> Seen | None:
        definition = self._definition
        try:
            choices = definition.candidates(cards, self._rules)
        except RuleError:  # Another of the hand's patterns may spare `calculate` the question.
            return _UNSURE
        if not choices:
            return None
        if definition.adds == "each":
            indexes = {index for choice in choices for index in choice.indexes}
            note = f"{len(choices)} for {sum(choice.points for choice in choices)}"
            return Seen([cards[index] for index in indexes], note)
        if len(choices) > 1 and self._sees_merit:
            merits = [definition.merit(choice, cards, self._rules) for choice in choices]
            choices = [c for c, merit in zip(choices, merits, strict=True) if merit == max(merits)]
        if len({choice[1:] for choice in choices}) > 1:
            return _UNSURE
        note = "{} × {}".format(*choices[0][1:]) if definition.has_formulas else ""
        return Seen(() if definition.within else self._scoring(choices, cards), note)

    def _scoring(self, choices: list[Choice], cards: Cards) -> Sequence[Card] | Tie:
        options = [[cards[index] for index in choice.indexes] for choice in choices]
        if len(options) == 1:
            return options[0]
        return (
            Tie(options, self._rules.height) if self._definition.mult_of(choices[0]) > 0 else Tie()
        )


class _Partial(Sight):
    """Of a hand that reads both sides. The tests of `when` that read only this one can rule it out.

    Where the hand takes the whole play, the values of its one-sided parts settle the rest.
    """

    def __init__(self, definition: Definition, side: str, rules: RankedRules) -> None:
        self._definition, self._rules = definition, rules
        tests = definition.when.tests if definition.when else []
        self._tests = [test for test in tests if _belongs(test.sides, side)]
        parts = [part for formula in definition.formulas for part in formula.one_sided]
        self._can_settle = not (definition.within or definition.adds or None in parts)
        self._parts: list[Piece] = []
        if self._can_settle and (not definition.sizes or {*definition.sizes} & {*rules.sizes}):
            self._parts = [part for part in parts if part and _belongs(part.sides, side)]
        self._terms = [term for piece in (*self._tests, *self._parts) for term in piece.terms]
        self._search = Search(self._judge, self._terms, "played" in definition.names, rules)

    def sees(self, card: Card) -> Hashable:
        return values_of(self._terms, card, self._rules)

    def of(self, cards: Cards) -> Seen | None:
        sizes = [size for size in self._definition.sizes or [len(cards)] if size <= len(cards)]
        if not any(self._search.fitting(cards, sizes)):
            return None
        if not (self._can_settle and sizes == [len(cards)]):
            return _UNSURE
        scope = scope_of(cards, self._rules)
        return Seen(cards, repr([value_of(part.read, scope) for part in self._parts]))

    def _judge(self, scope: Scope) -> Amounts | None:
        return (0, 1) if all(value_of(test.read, scope) for test in self._tests) else None
