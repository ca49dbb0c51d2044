"""What is known about each plugin. A broken one is described as such."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from importlib_metadata import EntryPoint

from cardscore_core import CardscoreError, Listed
from cardscore_core.host import PluginManager, discovery

from .._base.descriptions import description_of
from .._engine.engine import Engine
from .._engine.internals import ruleset_of
from ._options import Option, options_of, plain

GAMES = "cardscore.games"
"""The entry-point group of the playable games."""

_GROUP_OF = {
    "base_rules": "calculator",
    "validate_play": "check",
    "preprocess_card": "card",
    "preprocess_rules": "rule",
    "calculate": "calculation",
    "postprocess_start": "start score",
    "postprocess_card": "card score",
    "postprocess_held": "held score",
    "postprocess_hand": "hand score",
    "on_round_start": "round",
    "on_discard": "round",
    "on_round_end": "round",
    **dict.fromkeys(("on_use", "on_buy", "on_sell", "on_reroll", "on_add", "on_remove"), "run"),
}
GROUPS = tuple(dict.fromkeys(_GROUP_OF.values()))
"""The groups that hooks put a plugin in, in the order in which they run."""


@dataclass(frozen=True)
class About:
    name: str
    package: str
    groups: tuple[str, ...] = ()
    description: str = ""
    options: tuple[Option, ...] = ()
    aliases: tuple[str, ...] = ()
    broken: str | None = None
    """Why it can't be used, if it can't."""
    category: str = ""
    """A plugin's own attribute of that name, by which a large package sorts its plugins."""

    def matches(self, *words: str) -> bool:
        """Whether its names, package and description hold all these words."""
        text = " ".join([self.name, *self.aliases, self.package, self.description]).lower()
        return all(word.lower() in text or word.lower().replace("_", "-") in text for word in words)

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, as `cardscore plugins --json` prints it."""
        return vars(self) | {
            "groups": list(self.groups),
            "aliases": list(self.aliases),
            "options": {option.name: option.default for option in self.options},
            "required": [option.name for option in self.options if option.required],
            "fields": [vars(option) | {"choices": list(option.choices)} for option in self.options],
        }


@dataclass(frozen=True)
class Active:
    """An entry of an engine's list."""

    id: str
    name: str
    package: str
    groups: tuple[str, ...]
    options: dict[str, Any] = field(default_factory=dict)
    """The options that were given."""


def plugins(local: Mapping[str, Any] | None = None) -> list[About]:
    """Every installed calculator and classifier, and these local ones, by package and name."""
    found = _installed(discovery.PLUGINS)
    for name, target in (local or {}).items():
        package = Listed(name, name, _uninitialised(target)).package
        found.append(_about(About(name, package), target))
    return sorted(found, key=lambda each: (each.package, each.name))


def about(name: str) -> About | None:
    """One installed plugin, without importing any other. None if there is none of this name."""
    try:
        point = discovery.find(discovery.PLUGINS, name, "plugin")
    except CardscoreError:
        return None
    return _about(About(name, discovery.package_of(point)), point)


def games() -> list[About]:
    """Every game that `cardscore play` can run."""
    return sorted(_installed(GAMES), key=lambda each: (each.package, each.name))


def active(engine: Engine) -> list[Active]:
    """An engine's plugins: by the group in which each first acts, and then as listed."""
    ruleset, found = ruleset_of(engine), []
    for listed, entry in zip(engine.plugins, ruleset.entries, strict=True):
        given = {name: plain(getattr(listed.plugin, name, None)) for name in entry.options}
        groups = _groups_of(listed)
        found.append(Active(listed.id, listed.name, listed.package, groups, given))
    return sorted(found, key=lambda entry: running_place(entry.groups))


def named_rules(engine: Engine) -> list[About]:
    """The rules that an engine's config defines, listed or not, each as it would act there."""
    found, package, ids = [], "the config", {listed.id for listed in engine.plugins}
    for name in ruleset_of(engine).config.rules:
        try:
            with_it = engine if name in ids else engine.replace(add=[name])
            groups = _groups_of(next(p for p in with_it.plugins if p.id == name))
            found.append(About(name, package, groups, with_it.describe()[name]))
        except CardscoreError as error:
            found.append(About(name, package, broken=str(error)))
    return found


def running_place(groups: tuple[str, ...]) -> int:
    """A sort key: the place of the first of these groups to run. Having none comes last."""
    return min(map(GROUPS.index, groups), default=len(GROUPS))


def _groups_of(listed: Listed) -> tuple[str, ...]:
    hooks = PluginManager([listed]).hooks
    groups = tuple(dict.fromkeys(group for hook, group in _GROUP_OF.items() if hooks[hook]))
    return ("calculator",) if "calculator" in groups else groups


def _installed(group: str) -> list[About]:
    found: dict[tuple[str, str], About] = {}
    # Of several names for one plugin, the longest is its name and the others are aliases.
    for point, name in sorted(_points(group), key=lambda pair: -len(pair[1])):
        key = discovery.package_of(point), point.value
        if same_plugin := found.get(key):
            found[key] = replace(same_plugin, aliases=(*same_plugin.aliases, name))
        else:
            found[key] = _about(About(name, discovery.package_of(point)), point)
    return list(found.values())


def _points(group: str) -> Iterator[tuple[EntryPoint, str]]:
    """Where packages clash, each name is `name@package`."""
    for name, claims in discovery.installed(group).items():
        for point in claims:
            yield point, name if len(claims) == 1 else f"{name}@{discovery.package_of(point)}"


def _about(about: About, source: Any) -> About:
    """Fill in the rest, from an entry point or from a local plugin itself."""
    point = source if isinstance(source, EntryPoint) else None
    try:
        target = discovery.load(point) if point else source
        about = replace(about, description=description_of(target), options=options_of(target))
        if isinstance(category := getattr(target, "category", ""), str):
            about = replace(about, category="" if "category" in _names(about) else category)
        if point and point.group != discovery.PLUGINS:
            return about
        return replace(about, groups=_groups_before_use(about, target, point))
    except Exception as error:
        is_own = isinstance(error, CardscoreError)
        return replace(about, broken=str(error) if is_own else f"{type(error).__name__}: {error}")


def _names(about: About) -> set[str]:
    return {option.name for option in about.options}


def _groups_before_use(about: About, target: Any, point: EntryPoint | None) -> tuple[str, ...]:
    """A plugin may set its hooks in `__init__`, so that is called if the defaults suffice."""
    needs_options = any(option.required for option in about.options)
    try:
        can_build = isinstance(target, type) and not needs_options
        plugin = target() if can_build else _uninitialised(target)
    except (Exception, SystemExit):
        plugin, needs_options = _uninitialised(target), True
    try:
        return _groups_of(Listed(about.name, about.name, plugin, entry_point=point))
    except CardscoreError as error:
        if needs_options and error.reason.endswith("has no hooks") and "__init__" in vars(target):
            return ()
        raise


def _uninitialised(target: Any) -> Any:
    return object.__new__(target) if isinstance(target, type) else target
