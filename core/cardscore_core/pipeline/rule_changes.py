"""What a rule modifier changed, in words."""

import dataclasses
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ..model.pots import BoardUse
from ..model.rules import Rules


def describe_changes(before: Rules, after: Rules) -> Iterator[str]:
    for field in dataclasses.fields(before):
        old, new = getattr(before, field.name), getattr(after, field.name)
        if field.compare and old != new:
            change = {"deck": _deck, "hands": _hands}.get(field.name, _value)(old, new)
            yield f"{field.name.replace('_', ' ')}: {change}"


def _deck(old: Any, new: Any) -> str:
    return f"{len(old)} → {len(new)} cards" if len(old) != len(new) else "changed"


def _hands(old: Any, new: Any) -> str:
    were, are = ({hand.name: hand for hand in hands} for hands in (old, new))
    changes = [f"adds {name}" for name in are if name not in were]
    changes += [f"removes {name}" for name in were if name not in are]
    old_order, new_order = [n for n in were if n in are], [n for n in are if n in were]
    if moved := [name for name, was in zip(new_order, old_order, strict=True) if name != was]:
        changes.append("now " + " > ".join(moved))
    changes += [str(are[name]) for name in new_order if are[name] != were[name]]
    return ", ".join(changes)


def _value(old: Any, new: Any) -> str:
    if isinstance(new, BoardUse):
        return str(new)
    if callable(new) or dataclasses.is_dataclass(new):
        return "changed"
    if isinstance(old, frozenset | Mapping) and set(old) < set(new):
        return "adds " + _show(set(new) - set(old))
    return f"{_show(old)} → {_show(new)}"


def _show(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return ", ".join(f"{key}={_show(item)}" for key, item in value.items()) or "none"
    if isinstance(value, set | frozenset):
        return " + ".join(sorted(map(_show, value))) or "none"
    if isinstance(value, Collection) and not isinstance(value, str):
        items = [_show(item) for item in value]
        return ", ".join(items if len(items) <= 15 else [*items[:3], "…", items[-1]]) or "none"
    return str(value)
