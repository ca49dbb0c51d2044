"""Exact amounts, and how they are written at any size."""

import functools
import math
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import TypeAlias

from .words import quote

Amount: TypeAlias = int | Fraction

LARGEST_EXACT_FLOAT = 2**53
_SHORT_BITS = 2000  # `str` takes an int of this length under any interpreter setting.
_FEW_DIGITS = 10  # A decimal this short is not the rounding of any simple fraction.
_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)


def exact(number: float | Fraction) -> Amount:
    """Return an int or a Fraction. A float counts as its decimal to 12 significant digits."""
    if type(number) is int:
        return number
    value: object = number
    if isinstance(value, float):
        return _exact_float(value)
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else value
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"an amount must be a number, not {quote(value)}")
    if isinstance(value, Integral):
        return int(value)
    return _exact_float(float(value))


@functools.lru_cache(maxsize=1024)
def _exact_float(value: float) -> Amount:
    if not math.isfinite(value):
        raise ValueError(f"an amount must be a finite number, not {value}")
    return exact(Fraction(f"{float(value):.12g}"))


@functools.lru_cache(maxsize=1024)
def from_json(number: float) -> Amount:
    """The amount that `for_json` made this float of: a third for 0.3333333333333333.

    It is a fraction that rounds to exactly this float and is no longer to write than the decimal.
    If there is none, it is the decimal, to the 15 digits that every float keeps.
    """
    decimal = Decimal(repr(number))
    if len(decimal.as_tuple().digits) <= _FEW_DIGITS:
        return exact(Fraction(decimal))
    places = len(f"{decimal:f}".partition(".")[2])
    fraction = Fraction(number).limit_denominator(math.isqrt(10**places))
    if places and float(fraction) == number:
        return exact(fraction)
    return exact(Fraction(f"{number:.15g}"))


def digits(number: int) -> str:
    """Every digit of an int. `str` refuses long ones, as it takes quadratic time."""
    return str(number if number.bit_length() <= _SHORT_BITS else _as_decimal(number))


def _as_decimal(number: int) -> Decimal:
    if number.bit_length() <= _SHORT_BITS:
        return Decimal(number)
    half = 1 << (number.bit_length() - 1).bit_length() - 1
    high, low = _as_decimal(number >> half), _as_decimal(number & (1 << half) - 1)
    return _EXACT.fma(high, _power_of_two(half), low)


@functools.cache
def _power_of_two(exponent: int) -> Decimal:
    return _EXACT.power(2, exponent)


def ratio(amount: Amount) -> str:
    return f"{digits(amount.numerator)}/{digits(amount.denominator)}"


def readable(number: Amount) -> str:
    """Show an amount to a person: 817, 20.25, 1,048,576 or 1.23457e+320."""
    if isinstance(number, int) and abs(number) < 10**18:
        return f"{number:,}" if abs(number) >= 10**6 else str(number)
    top, bottom = _leading(number.numerator), _leading(number.denominator)
    size = abs(_context(40).divide(top, bottom))
    context = _context(6 if size >= 10**18 else 12)
    decimal = context.divide(top, bottom).normalize(context)
    if not -6 <= decimal.adjusted() < 18:
        return f"{decimal:e}"
    return f"{decimal:,f}" if size >= 10**6 else f"{decimal:f}"


def signed(amount: Amount) -> str:
    return f"{'+' if amount >= 0 else ''}{readable(amount)}"


def _context(precision: int) -> Context:
    return Context(prec=precision, Emax=MAX_EMAX, Emin=MIN_EMIN)


def _leading(number: int) -> Decimal:
    """An int to 40 digits, in a time that doesn't depend on its length."""
    dropped = number.bit_length() - 160
    if dropped <= 0:
        return Decimal(number)
    context = _context(40)
    return context.multiply(number >> dropped, context.power(2, dropped))


def for_json(number: Amount) -> int | float:
    """The nearest JSON number. From 2**53 up, the nearest int is closer than any float."""
    if isinstance(number, int):
        return number
    if number.denominator == 1 or abs(number) >= LARGEST_EXACT_FLOAT:
        return round(number)
    return float(number)
