"""Checking and rounding numbers, for cardscore and the runs. It is no part of the public API."""

import math
import os
from fractions import Fraction

from cardscore_core import Amount, InputError
from cardscore_core.numbers import exact, readable
from cardscore_core.words import quote

LARGEST = 10**60
"""Estimates stop here, so that the product of a few is still a float."""
LARGEST_FLOAT = float(LARGEST)


def check_whole(name: str, value: object, least: int = 1, most: int | None = None) -> None:
    """Refuse an argument that is no whole number in this range."""
    if type(value) is not int or value < least or (most is not None and value > most):
        limit = "up" if most is None else f"to {most:,}"
        raise InputError(f"{name} must be a whole number from {least} {limit}, not {quote(value)}")


def checked_seed(seed: int | None) -> int:
    """The seed that was given, or else a new one."""
    if seed is None:
        return int.from_bytes(os.urandom(4))
    if type(seed) is not int or seed < 0:
        raise InputError(f"a seed is a whole number from 0 up, not {quote(seed)}")
    if seed.bit_length() > 10_000:
        raise InputError("a seed can have at most 3,000 digits")
    return seed


def as_float(amount: Amount) -> float:
    """The nearest float, up to LARGEST either way."""
    try:
        number = float(amount)
    except OverflowError:
        number = math.inf if amount > 0 else -math.inf
    return number if abs(number) < LARGEST_FLOAT else math.copysign(LARGEST_FLOAT, number)


def roughly(amount: Amount) -> str:
    """To two decimal places."""
    return readable(exact(round(Fraction(amount), 2)))
