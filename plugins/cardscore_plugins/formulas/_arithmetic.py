"""Exact arithmetic, on numbers of a bounded length."""

import ast
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from cardscore_core import Amount

MOST_DIGITS = 1_000
_TOO_LARGE = 10**MOST_DIGITS
WHOLE_POWERS = "a power must be a whole number, so that the result is exact"
_TOO_LONG = f"it makes a number of more than {MOST_DIGITS:,} digits"


def bounded(number: Amount) -> Amount:
    if type(number) is int and abs(number) < _TOO_LARGE:
        return number
    top, bottom = number.as_integer_ratio()
    if abs(top) >= _TOO_LARGE or bottom >= _TOO_LARGE:
        raise OverflowError(_TOO_LONG)
    return top if bottom == 1 else number


def decimal_in(text: str) -> Amount:
    """A number with a point or an exponent, exactly as it is written."""
    exponent = text.lower().partition("e")[2]
    if abs(int(exponent or 0)) > 2 * MOST_DIGITS:
        raise OverflowError(_TOO_LONG)
    return bounded(Fraction(Decimal(text)))


def exact_fact(number: float) -> Amount:
    """A fact is JSON data, so a third is kept as the nearest float."""
    simple = Fraction(number).limit_denominator(10_000)
    return bounded(simple if float(simple) == number else Fraction(repr(number)))


def _power(base: Amount, exponent: Amount) -> Amount:
    if exponent.denominator != 1:
        raise ArithmeticError(WHOLE_POWERS)
    bits = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
    if bits * abs(exponent.numerator) > _TOO_LARGE.bit_length():
        raise OverflowError(_TOO_LONG)
    return Fraction(base) ** int(exponent)


OPERATIONS: dict[type, Callable[[Amount, Amount], Amount]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}


def problem_in(error: ArithmeticError) -> str:
    return "it divides by zero" if isinstance(error, ZeroDivisionError) else str(error)
