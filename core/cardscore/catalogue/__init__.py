"""What is known about each installed plugin. A broken one is described as such."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from importlib_metadata import EntryPoint

from .._base.errors import CardscoreError
from .._host import discovery
from .._host.manager import Manager
from .._host.options import REQUIRED, defaults_of
from .._model.listed import Listed, description_of

GROUPS = {
    "base_rules": "calculator",
    "validate_play": "check",
    "preprocess_card": "card",
    "preprocess_rules": "rule",
    "calculate": "calculation",
    "postprocess_start": "start score",
    "postprocess_card": "card score",
    "postprocess_held": "held score",
    "postprocess_hand": "hand score",
}
"""The group that each hook puts a plugin in, in the order in which they run."""


@dataclass
class About:
    name: str
    package: str
    groups: list[str] = field(default_factory=list)
    description: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    """Each option's default."""
    required: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    active: bool = False
    broken: str | None = None


def groups_of(listed: Listed) -> list[str]:
    hooks = Manager([listed]).hooks
    groups = [group for hook, group in GROUPS.items() if hooks[hook]]
    return ["calculator"] if "calculator" in groups else groups


def turn_of(groups: list[str]) -> int:
    """A sort key: the place of the first of these groups to run. Having none comes last."""
    order = list(GROUPS.values())
    return min(map(order.index, groups), default=len(order))


def plain(value: Any) -> Any:
    """An option's value as JSON data, with text for whatever JSON lacks."""
    return json.loads(json.dumps(value, default=str))


def catalogue(group: str) -> list[About]:
    """Everything in an entry-point group. Where packages clash, each name is `name@package`."""
    found: dict[tuple[str, str], About] = {}
    # Of several names for one plugin, the longest is its name and the others are aliases.
    for point, name in sorted(_points(group), key=lambda pair: -len(pair[1])):
        package = discovery.package_of(point)
        if twin := found.get((package, point.value)):
            twin.aliases.append(name)
        else:
            found[package, point.value] = _about(point, About(name, package))
    return sorted(found.values(), key=lambda about: (about.package, about.name))


def _points(group: str) -> Iterator[tuple[EntryPoint, str]]:
    for name, claims in discovery.installed(group).items():
        for point in claims:
            yield point, name if len(claims) == 1 else f"{name}@{discovery.package_of(point)}"


def _about(point: EntryPoint, about: About) -> About:
    try:
        target = discovery.load(point)
        about.description = description_of(target)
        defaults = defaults_of(target)
        about.required = [name for name, default in defaults.items() if default is REQUIRED]
        defaults |= dict.fromkeys(about.required)
        about.options = plain(defaults)
        if point.group == discovery.PLUGINS:
            # Its hooks can be read without its options, some of which may have no default.
            plugin = object.__new__(target) if isinstance(target, type) else target
            about.groups = groups_of(Listed(about.name, about.name, plugin, _entry_point=point))
    except Exception as error:
        own = isinstance(error, CardscoreError)
        about.broken = str(error) if own else f"{type(error).__name__}: {error}"
    return about
