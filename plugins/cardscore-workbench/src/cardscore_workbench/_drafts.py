"""Why a written rule is a draft, as data that an editor can put into its own words.

The engine gives only a message, so this tries the rule with parts left out or changed.
"""

import copy
import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

from cardscore import catalogue

from ._faults import MOST_TRIED, Check, Fault, Place, fault_in
from ._requests import Body

_OF_THE_WHOLE_RULE = ("name", "id", "counter", "numbers", "text", "also")
_SETTINGS = ("on", "per")
_TABLES = ("adjust", "change")


class Draft(NamedTuple):
    fault: Fault
    lacks_effect: bool = False
    clashes: tuple[Place, ...] = ()
    """The other parts that bring the fault about, by their keys inside the rule."""
    mends: tuple[tuple[str, str], ...] = ()
    """Each value of `on` or `per` with which those parts are sound."""

    def inside(self, place: Place) -> "Draft":
        return self._replace(fault=self.fault._replace(place=(*place, *self.fault.place)))

    def to_dict(self) -> Body:
        mends = {key: [value for name, value in self.mends if name == key] for key in _SETTINGS}
        why = {"lacks_effect": self.lacks_effect, "clashes": self.clashes, "mends": mends}
        return self.fault.to_dict() | why


def draft_of(rule: Body, check: Check) -> Draft | None:
    if (fault := fault_in(rule, check, ())) is None:
        return None

    def is_otherwise(changed: Body) -> bool:
        return str(check(changed)) != str(fault.error)

    clauses = _clauses(rule)
    for clause in clauses:
        if is_otherwise(_with_effects(rule, [clause])):
            return Draft(fault._replace(place=clause), lacks_effect=True)
    parts = [part for clause in clauses for part in _parts(rule, clause)][:MOST_TRIED]
    involved = [p for p in parts if is_otherwise(_with_effects(_without(rule, [p]), clauses))]
    suspects = [part for part in involved if part[-1] not in _SETTINGS]
    if not suspects or _is_of_the_whole_rule(fault.place):
        return Draft(fault)
    place = _likeliest(rule, suspects, fault)
    bare = _with_effects(_without(rule, [part for part in parts if part not in involved]), clauses)
    mends = tuple(_mends(bare, _clause_of(place), check))
    clashes = tuple(part for part in involved if part != place)
    if not (clashes or mends) and _is_of_its_moment(bare, _clause_of(place), check):
        clashes = ((*_clause_of(place), "on"),)
    return Draft(fault._replace(place=place), clashes=clashes, mends=mends)


def _is_of_the_whole_rule(place: Place) -> bool:
    return bool(place) and place[0] in _OF_THE_WHOLE_RULE and place[0] != "also"


def _likeliest(rule: Body, suspects: list[Place], fault: Fault) -> Place:
    """The formula that the fault points into, if there is one."""
    for part in suspects:
        if fault.points_into(_at(rule, part)):
            return part
    return fault.place if fault.place in suspects else suspects[-1]


def _mends(rule: Body, clause: Place, check: Check) -> Iterator[tuple[str, str]]:
    if check(rule) is None:
        return
    for key, values in _choices().items():
        for value in values:
            if check(_with(rule, clause, key, value)) is None:
                yield key, value


def _is_of_its_moment(rule: Body, clause: Place, check: Check) -> bool:
    """Whether no other moment has this fault. The usual moment is no part, so none shows it."""
    if (error := check(rule)) is None:
        return False
    errors = [str(check(_with(rule, clause, "on", moment))) for moment in _choices()["on"]]
    return errors.count(str(error)) == 1


@functools.cache
def _choices() -> dict[str, list[str]]:
    about = catalogue.about("custom")
    options = about.to_dict()["fields"] if about else []
    return {option["name"]: option["choices"] for option in options if option["name"] in _SETTINGS}


def _clauses(rule: Body) -> list[Place]:
    further = rule["also"][:MOST_TRIED] if isinstance(rule.get("also"), list) else []
    return [(), *(("also", n) for n, clause in enumerate(further) if isinstance(clause, dict))]


def _clause_of(part: Place) -> Place:
    return part[:2] if part[0] == "also" else ()


def _parts(rule: Body, clause: Place) -> Iterator[Place]:
    for key, value in _at(rule, clause).items():
        if key in _TABLES and isinstance(value, dict):
            yield from ((*clause, key, name) for name in value)
        elif key not in _OF_THE_WHOLE_RULE:
            yield *clause, key


def _at(rule: Body, place: Place) -> Any:
    found: Any = rule
    for key in place:
        found = found[key]
    return found


def _with(rule: Body, clause: Place, key: str, value: str) -> Body:
    changed = copy.deepcopy(rule)
    _at(changed, clause)[key] = value
    return changed


def _without(rule: Body, parts: list[Place]) -> Body:
    changed = copy.deepcopy(rule)
    for part in parts:
        del _at(changed, part[:-1])[part[-1]]
    return changed


def _with_effects(rule: Body, clauses: list[Place]) -> Body:
    """With an effect that suits every moment, so that no clause fails for want of one."""
    changed = copy.deepcopy(rule)
    for place in clauses:
        clause = _at(changed, place)
        if not clause.get("disable") and clause.get("adjust", {}) == {}:
            clause["adjust"] = {"money": 0}
    return changed
