"""A rule's state: its counter, exactly, as JSON data.

It is a number, or text such as "1/3". A retired rule's is {"retired": true, "counter": ...}.
"""

from fractions import Fraction
from typing import Any

from cardscore_core import Amount, Remember, RuleError
from cardscore_core.numbers import exact

from ..formulas._arithmetic import bounded

_LARGEST_DECIMAL = 10**12


def counter_in(state: Any, at_first: Amount) -> Amount:
    if type(state) is int:
        return state
    if state is None:
        return at_first
    if isinstance(state, str):
        top, bottom = state.split("/")
        return Fraction(int(top), int(bottom))
    return counter_in(state["counter"], 0) if is_retired(state) else exact(state)


def is_retired(state: Any) -> bool:
    return type(state) is dict and state["retired"] is True


def remembering(counter: Amount, retires: bool = False) -> Remember:
    try:
        number = bounded(counter)
    except OverflowError as error:
        raise RuleError.of(error).at("set_counter") from None
    data: Any = number
    if type(number) is Fraction:
        is_decimal = abs(number) < _LARGEST_DECIMAL and exact(float(number)) == number
        data = float(number) if is_decimal else f"{number.numerator}/{number.denominator}"
    return Remember({"retired": True, "counter": data} if retires else data)
