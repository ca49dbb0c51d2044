"""A program written against a release keeps working."""

import json

import pytest

from helpers import DATA
from project.api_snapshot import snapshot

RELEASES = sorted(DATA.glob("api-*.json"))
# None now stands for the rules' own way, which is "score" under every ruleset of that release.
SAME_MEANING = {("by", "'score'"): "None"}
# advise's 50 rounds were too few for a right answer. None stands for as many as that takes.
SAME_MEANING["samples", "50"] = "None"


def breaks(old, new):
    """What a caller of the old parameters would trip over."""
    by_name = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if name not in by_name:
            yield f"{name} is gone"
            continue
        new_place, new_kind, new_default = by_name.pop(name)
        if kind.startswith("POSITIONAL") and (new_place, new_kind) != (place, kind):
            yield f"{name} has moved"
        if default is not None and new_default not in (
            default,
            SAME_MEANING.get((name, default), default),
        ):
            yield f"the default of {name} has changed"
    for name, (_, kind, default) in by_name.items() if old else ():
        if default is None and not kind.startswith("VAR"):
            yield f"{name} is new and has no default"


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_released_is_gone_or_changed(release):
    old, new = json.loads(release.read_text("utf-8")), snapshot()
    assert len(old) > 500
    assert old.keys() - new.keys() == set()
    assert [(name, problem) for name in old for problem in breaks(old[name], new[name])] == []


def test_the_guard_sees_a_break():
    one, other = ["a", "POSITIONAL_OR_KEYWORD", "1"], ["b", "POSITIONAL_OR_KEYWORD", None]
    assert RELEASES
    assert list(breaks([one], [other, one])) == ["a has moved", "b is new and has no default"]
    assert list(breaks([one], [[*one[:2], "2"]])) == ["the default of a has changed"]
