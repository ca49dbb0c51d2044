"""The flag `--sweep`."""

from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from typing import Any

import click

from cardscore_core import InputError
from cardscore_core.words import quote

from .._base import limits
from .._config.options import Typed
from . import _flags
from ._values import key_and_value, split_at_commas, typed


def sweeps_in(texts: Iterable[str]) -> dict[str, list[Typed]]:
    sweeps: dict[str, list[Typed]] = {}
    for name, values in map(_sweep, texts):
        sweeps.setdefault(name, []).extend(values)
    return sweeps


def _plain_values(context: object, option: object, texts: Iterable[str]) -> dict[str, list[Any]]:
    return {name: [v.readings[0] for v in values] for name, values in sweeps_in(texts).items()}


SWEEP_HELP: dict[str, Any] = {
    "metavar": "ID.OPTION=a,b,c",
    "help": "Try these values of an option, or first:last:step. Repeatable.",
}
sweep_flag = click.option("--sweep", multiple=True, callback=_plain_values, **SWEEP_HELP)


def _sweep(text: str) -> tuple[str, list[Typed]]:
    name, values = key_and_value(text)
    if "." not in name or not values:
        raise InputError(
            f"--sweep takes ID.OPTION=a,b,c or ID.OPTION=10:100:10, unlike {quote(text)}"
        )
    _flags.note_thousands("--sweep", values)
    words = _range(values) or [word.strip() for word in split_at_commas(values)]
    return name, list(map(typed, words))


def _range(values: str) -> list[str] | None:
    """The numbers of `first:last:step`, both ends included. None if it is no range."""
    try:
        numbers = [Decimal(part) for part in values.split(":")]
    except InvalidOperation:
        return None
    if len(numbers) == 1:
        return None
    first, last, stride = [*numbers, Decimal(1)][:3]
    is_sane = len(numbers) <= 3 and all(n.is_finite() and abs(n.adjusted()) < 25 for n in numbers)
    if not is_sane or not stride or (last - first) / stride < 0:
        raise InputError(f"the sweep {quote(values)} doesn't step from its first value to its last")
    count = int((last - first) / stride) + 1
    if count >= limits.VARIANTS:
        raise InputError(
            f"a comparison has at most {limits.VARIANTS:,} rulesets, not {count + 1:,}"
        )
    return [f"{(first + n * stride).normalize():f}" for n in range(count)]
