"""What the engine checks before it scores: the play, and the history, facts and state with it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from types import MappingProxyType
from typing import Any, NoReturn, get_args

from .._base.errors import FactError, InputError, PlayError, plural, quote, unknown
from .._base.json import json_copy
from .._host.hook import Hook
from .._model.cards import Card
from .._model.effects import Luck
from .._model.rules import Rules


def check_size(rules: Rules, size: int) -> None:
    if size in rules.sizes:
        return
    low, high = min(rules.sizes), max(rules.sizes)
    allowed = " or ".join(map(str, rules.sizes))
    if len(rules.sizes) == high - low + 1 > 2:
        allowed = f"{low} to {high:,}"
    found = f"has {plural(size, 'card')}" if size else "is empty"
    raise PlayError(f"the play {found}, but a play is {allowed} card{'s' * (allowed != '1')}")


def check_copies(rules: Rules, cards: Sequence[Card]) -> None:
    if rules.any_copies:
        return
    for key, count in Counter((card.rank, card.suits) for card in cards).items():
        if count > (copies := rules._copies[key]):
            card = quote(rules.notation.format(Card(*key)))
            raise PlayError(f"{card} appears {_times(count)}, but the deck has it {_times(copies)}")


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def check_validators(hooks: Iterable[Hook], **arguments: Any) -> None:
    for hook in hooks:
        if reason := hook.ask(arguments, str, "the reason as text, or None"):
            raise PlayError(f'"{hook.listed.id}" refuses the play: {reason}')


def no_hand() -> PlayError:
    return PlayError("the play makes none of this game's hands")


def checked_history(hands: frozenset[str], history: Mapping[str, int]) -> dict[str, int]:
    checked = as_dict(history, "history")
    for hand, count in checked.items():
        if hands and hand not in hands:
            raise InputError("history: " + unknown("hand", hand, sorted(hands)))
        if type(count) is not int or count < 0:
            if not _is_whole(count) or int(count) < 0:
                raise InputError(f"history: {hand} needs a count from 0 up, not {quote(count)}")
            checked[hand] = int(count)
    return checked


def _is_whole(value: object) -> bool:
    """numpy's integers count, and so does 2.0, as a data frame writes 2."""
    if isinstance(value, float):
        return value.is_integer() and abs(value) <= 2**53
    return isinstance(value, Integral) and not isinstance(value, bool)


class _Facts(dict[str, Any]):
    def __missing__(self, name: str) -> NoReturn:
        raise FactError(
            f'the fact "{name}". Give it with --fact {name}=VALUE, or facts={{"{name}": ...}}.'
        )


def checked_facts(rules: Rules, facts: Mapping[str, Any] | None) -> Mapping[str, Any]:
    checked = _Facts()
    for name, value in as_dict(facts, "facts").items():
        if rules.facts and name not in rules.facts:
            raise FactError(unknown("fact", name, rules.facts))
        kind = rules.facts.get(name, object)
        if type(value) is not int and (kind is int or isinstance(value, Integral)):
            value = int(value) if _is_whole(value) else value
        fits = isinstance(value, Real if kind is float else kind)
        if not fits or (isinstance(value, bool) and kind in (int, float)):
            words = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}
            wanted = words.get(kind, f"a {kind.__name__}")
            raise FactError(f'the fact "{name}" must be {wanted}, not {quote(value)}')
        checked[name] = _json(value, f'the fact "{name}"')
    return MappingProxyType(checked)


def checked_state(state: Mapping[str, Any] | None) -> dict[str, Any]:
    checked: dict[str, Any] = _json(as_dict(state, "state"), "state")
    return checked


def check_luck(luck: object) -> None:
    if luck not in get_args(Luck):
        raise InputError(unknown("luck", luck, get_args(Luck)))


def as_dict(given: Mapping[str, Any] | None, name: str) -> dict[str, Any]:
    if type(given) is dict or isinstance(given, Mapping | None):
        return dict(given or {})
    raise InputError(f"{name} must be a mapping from names to values, unlike {quote(given)}")


def _json(value: Any, name: str) -> Any:
    try:
        return json_copy(value)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: {error}") from None
