"""One JSON object as edits of another, so that a log need not repeat what stays the same."""

import operator
from collections.abc import Iterator
from typing import Any

from cardscore_core import InputError
from cardscore_core.words import quote


def edits_between(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[dict[str, Any]]:
    """The edits that turn `old` into `new`. Each has the keys that lead to its place."""
    if type(old) is type(new) is dict and old.keys() <= new.keys():
        for key in sorted(new):
            if key in old:
                yield from edits_between(old[key], new[key], (*path, key))
            else:
                yield {"at": [*path, key], "set": new[key]}
    elif type(old) is type(new) is list and _is_same(old, new[: len(old)]):
        if added := new[len(old) :]:
            yield {"at": list(path), "append": added}
    elif not _is_same(old, new):
        yield {"at": list(path), "set": new}


def _is_same(one: Any, other: Any) -> bool:
    """Stricter than `==`, to which 1, 1.0 and True are the same."""
    if type(one) is not type(other) or one != other:
        return False
    if type(one) is dict:
        return all(_is_same(one[key], other[key]) for key in one)
    if type(one) is list:
        return all(map(operator.is_, one, other)) or all(map(_is_same, one, other))
    return True


def edited(old: Any, edit: dict[str, Any], depth: int = 0) -> Any:
    """The data after one edit. It shares the rest with `old`, which stays as it is."""
    if depth < len(edit["at"]):
        key = edit["at"][depth]
        if type(key) is not str:
            raise InputError(f"an edit's place is a list of keys, unlike {quote(edit['at'])}")
        return old | {key: edited(old.get(key), edit, depth + 1)}
    return edit["set"] if "set" in edit else old + edit["append"]
