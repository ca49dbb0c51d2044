"""Checking, reading and rounding numbers."""

from fractions import Fraction

from cardscore_core import Amount, InputError
from cardscore_core.numbers import exact, readable
from cardscore_core.words import quote

from . import limits

_SHORT_DIGITS = 600  # `int` takes a text of this length under any interpreter setting.


def check_whole(name: str, value: object, least: int = 1, most: int | None = None) -> None:
    """Refuse an argument that is no whole number in this range."""
    if type(value) is not int or value < least or (most is not None and value > most):
        limit = "up" if most is None else f"to {most:,}"
        raise InputError(f"{name} must be a whole number from {least} {limit}, not {quote(value)}")


def from_digits(text: str) -> int:
    """An int of any length. `int` refuses long ones, as it takes quadratic time."""
    if len(text) <= _SHORT_DIGITS:
        return int(text)
    if text.startswith("-"):
        return -from_digits(text[1:])
    if len(text) > limits.DIGITS:
        raise InputError(f"a number can have at most {limits.DIGITS:,} digits")
    half = len(text) // 2
    # Ten to a power is five to that power, shifted, which makes the product smaller.
    high: int = from_digits(text[:-half]) * 5**half
    return (high << half) + from_digits(text[-half:])


def roughly(amount: Amount) -> str:
    """To two decimal places."""
    return readable(exact(round(Fraction(amount), 2)))
