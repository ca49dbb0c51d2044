"""Exact amounts, and how they are shown."""

import math
from decimal import Context, Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import TypeAlias

from .errors import quote

Amount: TypeAlias = int | Fraction


def exact(number: float | Fraction) -> Amount:
    """Return an int or a Fraction. A float counts as its decimal to 12 significant digits."""
    if type(number) is int:
        return number
    value: object = number
    if isinstance(value, Fraction):
        fraction = value
    elif isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"an amount must be a number, not {quote(value)}")
    elif isinstance(value, Integral):
        return int(value)
    elif math.isfinite(value):
        fraction = Fraction(f"{float(value):.12g}")
    else:
        raise ValueError(f"an amount must be a finite number, not {value}")
    return fraction.numerator if fraction.denominator == 1 else fraction


def digits(number: int) -> str:
    """Every digit of an int. `str` refuses those of more than 4,300."""
    return str(Decimal(number))


def readable(number: Amount) -> str:
    """Show an amount to a person: 817, 20.25, 1,048,576 or 1.23457e+320."""
    size = abs(int(number))
    if isinstance(number, int) and size < 10**18:
        return f"{number:,}" if size >= 10**6 else str(number)
    context = Context(prec=6 if size >= 10**18 else 12, Emax=10**9, Emin=-(10**9))
    decimal = context.divide(number.numerator, number.denominator).normalize(context)
    if not -6 <= decimal.adjusted() < 18:
        return f"{decimal:e}"
    return f"{decimal:,f}" if size >= 10**6 else f"{decimal:f}"


def for_json(number: Amount) -> int | float:
    """The nearest JSON number. From 2**53 up, the nearest int is closer than any float."""
    if isinstance(number, int):
        return number
    return round(number) if number.denominator == 1 or abs(number) >= 2**53 else float(number)
