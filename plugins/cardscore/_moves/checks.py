"""Checking what a caller gives as a play's context: facts, history, state, luck and seed."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, get_args

from cardscore_core import FactError, InputError, Rules
from cardscore_core.model import json_copy
from cardscore_core.numbers import LARGEST_EXACT_FLOAT
from cardscore_core.words import quote

from .._ruleset.ruleset import ConfiguredRuleset
from ..numbers import checked_seed
from .context import NO_CONTEXT, Context, Luck

_LUCKS = {luck: luck for luck in get_args(Luck)}
_KINDS = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


def checked_context(
    ruleset: ConfiguredRuleset,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: object = "worst",
    seed: int | None = None,
) -> Context:
    """A context with copies of what the caller gave, as yet without held cards or history."""
    if not isinstance(luck, str) or luck not in _LUCKS:
        raise InputError.unknown("luck", luck, _LUCKS)
    return Context(
        (),
        NO_CONTEXT.history,
        NO_CONTEXT.facts if facts is None else checked_facts(ruleset.rules, facts),
        NO_CONTEXT.state if state is None else checked_state(state),
        _LUCKS[luck],
        checked_seed(seed) if luck == "roll" else None,
    )


def checked_history(hands: frozenset[str], history: Mapping[str, int]) -> dict[str, int]:
    checked = _with_names(history, "history")
    for hand, count in checked.items():
        if hands and hand not in hands:
            raise InputError.unknown("hand", hand, sorted(hands)).at("history")
        if type(count) is not int or count < 0:
            if not _is_whole(count) or int(count) < 0:
                raise InputError(f"history: {hand} needs a count from 0 up, not {quote(count)}")
            checked[hand] = int(count)
    return checked


def checked_facts(rules: Rules, facts: Mapping[str, Any] | None) -> dict[str, Any]:
    checked = _with_names(facts, "facts")
    for name, value in checked.items():
        kind = rules.fact_type(name)
        if type(value) is not int or (kind is not int and kind is not object):
            checked[name] = _checked_fact(name, value, kind)
    return checked


def _checked_fact(name: str, value: Any, kind: type) -> Any:
    if (kind is int or isinstance(value, Integral)) and _is_whole(value):
        value = int(value)
    if kind is list and isinstance(value, tuple):
        value = list(value)
    fits = isinstance(value, Real if kind is float else kind)
    if not fits or (isinstance(value, bool) and kind in (int, float)):
        wanted = _KINDS.get(kind, f"a {kind.__name__}")
        raise FactError(f"the fact {quote(name)} must be {wanted}, not {quote(value)}")
    try:
        return json_copy(value)
    except ValueError as error:
        raise InputError.of(error).at(f"the fact {quote(name)}") from None


def checked_state(state: Mapping[str, Any] | None) -> dict[str, Any]:
    checked = _with_names(state, "state")
    try:
        return {id: json_copy(value) for id, value in checked.items()}
    except ValueError as error:
        raise InputError.of(error).at("state") from None


def _is_whole(value: object) -> bool:
    """numpy's integers count, and so does 2.0, as a data frame writes 2."""
    if isinstance(value, float):
        return value.is_integer() and abs(value) <= LARGEST_EXACT_FLOAT
    return isinstance(value, Integral) and not isinstance(value, bool)


def _with_names(given: Mapping[str, Any] | None, name: str) -> dict[str, Any]:
    """A copy of a mapping, with plain text for keys."""
    if type(given) is not dict and not isinstance(given, Mapping | None):
        raise InputError(f"it must map names to values, unlike {quote(given)}").at(name)
    copy = dict(given or ())
    for key in copy:
        if type(key) is not str:
            try:
                return dict(zip(json_copy(dict.fromkeys(copy)), copy.values(), strict=True))
            except ValueError as error:
                raise InputError.of(error).at(name) from None
    return copy
