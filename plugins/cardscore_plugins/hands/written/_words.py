"""A hand in words: what makes it, and what it is worth."""

from cardscore_core import Amount, Rules

from ...formulas._words import hand_in_words as name_in_words
from ...formulas._words import number_in_words, one_of
from .._patterns import PokerHand
from ._definition import Definition
from ._formula import HandFormula


def hand_in_words(hand: PokerHand, rules: Rules) -> str:
    definition: Definition | None = hand.definition
    points = _amount(hand.points, definition.points if definition else None, rules)
    worth = f"{points} point{'' if points == '1' else 's'}"
    if (mult := _amount(hand.mult, definition.mult if definition else None, rules)) != "1":
        worth += f" × {mult}"
    if definition is None or definition.within:
        return worth
    if definition.adds:
        worth = f"adds {worth}" + (" for each such choice" if definition.adds == "each" else "")
    made_of = ", ".join(_conditions(hand, definition, rules))
    return f"{made_of[0].upper()}{made_of[1:]}: {worth}"


def _conditions(hand: PokerHand, definition: Definition, rules: Rules) -> list[str]:
    parts = []
    if refines := (hand.written or {}).get("refines"):
        parts.append(name_in_words(refines))
    if sizes := definition.sizes[::-1]:
        cards = f"any {one_of(map(str, sizes))} card{'' if sizes == (1,) else 's'}"
        parts.append(cards + (" (more than a play has)" if sizes[0] > max(rules.sizes) else ""))
    parts = parts or ["the whole play"]
    if definition.when:
        parts.append(f"if {' and '.join(definition.when.tests_in_words(rules))}")
    return parts


def _amount(number: Amount, formula: HandFormula | None, rules: Rules) -> str:
    return f"({formula.in_words(rules)})" if formula else number_in_words(number)
