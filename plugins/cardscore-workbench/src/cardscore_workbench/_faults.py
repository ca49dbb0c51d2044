"""Finding where in a config a fault lies, by leaving parts out."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from cardscore import CardscoreError, ConfigError
from cardscore_plugins.formulas import FormulaPlace

from ._hints import beside_its_field
from ._requests import Body, Refusal

Place: TypeAlias = tuple[str | int, ...]
"""The keys that lead to a value in a config."""
Check: TypeAlias = Callable[[Any], CardscoreError | None]

MOST_TRIED = 200  # keys of a table
_NAMING = ("name", "id")


class Fault(NamedTuple):
    error: CardscoreError
    place: Place

    def to_dict(self) -> Body:
        """A formula's fault has the `span` of characters that it is about."""
        marked = self._marked()
        span = marked and (marked.start, marked.start + len(marked.piece))
        where = {"place": self.place, "span": span, "reason": beside_its_field(self.error)}
        return Refusal.of(self.error, "config").to_dict() | where

    def points_into(self, formula: object) -> bool:
        marked = self._marked()
        if marked is None or not isinstance(formula, str):
            return False
        return formula.strip().startswith(marked.piece, marked.start)

    def _marked(self) -> FormulaPlace | None:
        in_formulas = (place for place in self.error.place if isinstance(place, FormulaPlace))
        return next((place for place in in_formulas if place.piece), None)


def error_of(build: Callable[[], object]) -> CardscoreError | None:
    try:
        build()
    except CardscoreError as error:
        return error
    except Refusal as refusal:
        cause = refusal.__cause__
        return cause if isinstance(cause, CardscoreError) else ConfigError(str(refusal))
    return None


def fault_in(value: Any, check: Check, place: Place) -> Fault | None:
    """`check` says what is wrong with this value, or with one that lacks some of its parts."""
    if (error := check(value)) is None:
        return None
    return Fault(error, (*place, *_culprit(value, check, str(error))))


def _culprit(value: Any, check: Check, message: str) -> Place:
    """The part without which all is well, or else the first without which the error changes."""
    if isinstance(value, Mapping):
        keys = [key for key in value if key not in _NAMING][:MOST_TRIED]
        errors = {key: check({k: v for k, v in value.items() if k != key}) for key in keys}
        mended = [key for key in reversed(keys) if errors[key] is None]
        changed = [key for key in keys if str(errors[key]) != message]
        for key in (*mended, *changed):
            return key, *_culprit(value[key], lambda part: check({**value, key: part}), message)  # noqa: B023
    elif isinstance(value, list) and value and all(isinstance(each, Mapping) for each in value):
        for end, last in enumerate(value[:MOST_TRIED]):
            if str(check(value[: end + 1])) == message:
                return end, *_culprit(last, lambda part: check([*value[:end], part]), message)  # noqa: B023
    return ()
