"""What is checked before a play is scored: the cards, and their context."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any, get_args

from .._base.errors import FactError, InputError, PlayError, either, plural, quote, unknown
from .._base.json import json_copy, plain_text
from .._base.numbers import LARGEST_EXACT_FLOAT
from .._host.ruleset import Ruleset
from .._model.cards import Card, Cards, face_of
from .._model.chances import Luck
from .._model.context import NO_CONTEXT, ROUND_FACTS, Context
from .._model.rules import Rules, copies_in

_LUCKS = {luck: luck for luck in get_args(Luck)}
_KINDS = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


def check_size(rules: Rules, size: int) -> None:
    if size in rules.sizes:
        return
    allowed = either(rules.sizes)
    found = f"has {plural(size, 'card')}" if size else "is empty"
    problem = f"the play {found}, but a play is {allowed} card{'' if allowed == '1' else 's'}"
    if size > max(rules.sizes):
        problem += ". `cardscore best` finds the best play among more cards."
    raise PlayError(problem)


def check_copies(rules: Rules, cards: Sequence[Card]) -> None:
    if rules.any_copies:
        return
    for face, count in Counter(map(face_of, cards)).items():
        if count > (copies := copies_in(rules)[face]):
            example = next(card for card in cards if face_of(card) == face)
            card = quote(rules.notation.format(Card(*face, is_wild=example.is_wild)))
            raise PlayError(f"{card} appears {_times(count)}, but the deck has it {_times(copies)}")


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def ask_validators(ruleset: Ruleset, cards: Cards, held: Cards) -> None:
    arguments = {"cards": cards, "size": len(cards), "held": held, "rules": ruleset.rules}
    for hook in ruleset.hooks["validate_play"]:
        if reason := hook.ask(arguments, str, "the reason as text, or None"):
            raise PlayError(f'"{hook.listed.id}" refuses the play: {reason}')


def checked_context(
    ruleset: Ruleset,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: object = "worst",
    seed: int | None = None,
) -> Context:
    """A context with copies of what the caller gave, as yet without held cards or history."""
    if not isinstance(luck, str) or luck not in _LUCKS:
        raise InputError(unknown("luck", luck, _LUCKS))
    return Context(
        (),
        NO_CONTEXT.history,
        NO_CONTEXT.facts if facts is None else checked_facts(ruleset.rules, facts),
        NO_CONTEXT.state if state is None else checked_state(state),
        _LUCKS[luck],
        checked_seed(seed) if luck == "roll" else None,
    )


def checked_seed(seed: int | None) -> int:
    """The seed that was given, or else a new one."""
    if seed is None:
        return int.from_bytes(os.urandom(4))
    if type(seed) is not int or seed < 0:
        raise InputError(f"a seed is a whole number from 0 up, not {quote(seed)}")
    if seed.bit_length() > 10_000:
        raise InputError("a seed can have at most 3,000 digits")
    return seed


def checked_history(hands: frozenset[str], history: Mapping[str, int]) -> dict[str, int]:
    checked = _with_names(history, "history")
    for hand, count in checked.items():
        if hands and hand not in hands:
            raise InputError("history: " + unknown("hand", hand, sorted(hands)))
        if type(count) is not int or count < 0:
            if not _is_whole(count) or int(count) < 0:
                raise InputError(f"history: {hand} needs a count from 0 up, not {quote(count)}")
            checked[hand] = int(count)
    return checked


def checked_facts(rules: Rules, facts: Mapping[str, Any] | None) -> dict[str, Any]:
    checked = _with_names(facts, "facts")
    for name, value in checked.items():
        kind = fact_type(rules, name)
        if type(value) is not int or (kind is not int and kind is not object):
            checked[name] = _checked_fact(name, value, kind)
    return checked


def fact_type(rules: Rules, name: str) -> type:
    if not rules.facts:
        return object
    if kind := rules.facts.get(name) or ROUND_FACTS.get(name):
        return kind
    if rules.any_facts:
        return object
    raise FactError(unknown("fact", name, rules.facts))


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
        raise InputError(f"the fact {quote(name)}: {error}") from None


def checked_state(state: Mapping[str, Any] | None) -> dict[str, Any]:
    checked = _with_names(state, "state")
    try:
        return {id: json_copy(value) for id, value in checked.items()}
    except ValueError as error:
        raise InputError(f"state: {error}") from None


def _is_whole(value: object) -> bool:
    """numpy's integers count, and so does 2.0, as a data frame writes 2."""
    if isinstance(value, float):
        return value.is_integer() and abs(value) <= LARGEST_EXACT_FLOAT
    return isinstance(value, Integral) and not isinstance(value, bool)


def _with_names(given: Mapping[str, Any] | None, name: str) -> dict[str, Any]:
    """A copy of a mapping, with plain text for keys."""
    if type(given) is not dict and not isinstance(given, Mapping | None):
        raise InputError(f"{name} must be a mapping from names to values, unlike {quote(given)}")
    copy = dict(given or ())
    for key in copy:
        if type(key) is not str:
            try:
                return {plain_text(key, given): value for key, value in copy.items()}
            except ValueError as error:
                raise InputError(f"{name}: {error}") from None
    return copy
