"""A ruleset as data: its entries, and how a later layer goes over an earlier one."""

import copy
import importlib
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any

from cardscore_core import Card, ConfigError
from cardscore_core.words import quote

from .._base import limits
from .hands import merged_hands
from .options import Typed

DEFAULT_CALCULATOR, DEFAULT_RULE = "poker", "custom"
FACT_KINDS = {"integer": int, "number": float, "boolean": bool, "text": str, "list": list}


@dataclass(frozen=True)
class _Module:
    """Unpickles as a module, which itself can't be pickled."""

    module: ModuleType

    def __reduce__(self) -> tuple[object, ...]:
        return importlib.import_module, (self.module.__name__,)


@dataclass(frozen=True)
class Entry:
    """One plugin as a user lists it."""

    target: Any
    """An installed plugin's name, or the plugin itself."""
    options: Mapping[str, Any] = field(default_factory=dict)
    own_id: str | None = None
    source: str = ""
    """Where it was written, for an error's place."""
    role: str = ""

    @classmethod
    def of(cls, given: Any, source: str = "") -> "Entry":
        if isinstance(given, Entry):
            return given
        options = dict(given) if isinstance(given, Mapping) else {"name": given}
        target, own_id = options.pop("name", None), options.pop("id", None)
        if not isinstance(role := options.pop("as", ""), str):
            raise ConfigError(f'"as" is some text, unlike {quote(role)}').at(source)
        is_data = type(target).__module__ in ("builtins", "datetime")
        if is_data and not isinstance(target, str | type | ModuleType):
            raise ConfigError(
                f'a plugin is a name, or a table with a "name", unlike {quote(given)}'
            ).at(source)
        if own_id is not None and not (isinstance(own_id, str) and own_id.strip()):
            raise ConfigError(f"an id is some text, unlike {quote(own_id)}").at(source)
        return cls(target, _frozen(options), own_id, source, role)

    def __reduce__(self) -> tuple[object, ...]:
        target = _Module(self.target) if isinstance(self.target, ModuleType) else self.target
        return Entry, (target, self.options, self.own_id, self.source, self.role)

    @property
    def name(self) -> str:
        if isinstance(self.target, str):
            return self.target.partition("@")[0]
        named = self.target if isinstance(self.target, type | ModuleType) else type(self.target)
        last = named.__name__.rpartition(".")[2].strip("_")
        return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_", "-", last).lower()

    @property
    def id(self) -> str:
        return self.own_id or self.name


@dataclass(frozen=True)
class Config:
    """One layer of a ruleset, or several laid over each other."""

    calculator: Entry | None = None
    classifiers: tuple[Entry, ...] = ()
    deck: Mapping[str, Any] = field(default_factory=dict)
    deck_source: str = ""
    local: Mapping[str, Entry] = field(default_factory=dict)
    """Plugins that are known by name without being installed."""
    rules: Mapping[str, Entry] = field(default_factory=dict)
    """The definitions of the named rules."""
    run: Mapping[str, Any] = field(default_factory=dict)
    """Passed on unread."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """The kind of each fact that it declares, as a key of FACT_KINDS."""
    hands: Mapping[str, Any] = field(default_factory=dict)
    """Passed on to the calculator's rules."""
    hands_source: str = ""

    @classmethod
    def of(cls, calculator: Any, classifiers: Any, deck: Any, source: str = "") -> "Config":
        if isinstance(classifiers, str | Mapping) or not isinstance(classifiers, Iterable):
            raise ConfigError(f"classifiers must be a list, unlike {quote(classifiers)}").at(source)
        if isinstance(deck, list | tuple) and deck and all(isinstance(c, Card) for c in deck):
            deck = {"cards": deck}
        if not isinstance(deck, Mapping | None):
            raise ConfigError(f"deck must be a table, unlike {quote(deck)}").at(source)
        entries: list[Entry] = []
        for given in classifiers:
            entries.append(Entry.of(given, source))
            _check_length(entries, source)
        chosen = None if calculator is None else Entry.of(calculator, source)
        return cls(chosen, tuple(entries), _frozen(deck or {}), source)

    def knowing(self, plugins: Mapping[str, Any] | None) -> "Config":
        """The same config, in which these names mean these plugins."""
        if not isinstance(plugins, Mapping | None):
            raise ConfigError(f"plugins maps names to plugins, unlike {quote(plugins)}")
        local = {name: Entry(plugin) for name, plugin in (plugins or {}).items()}
        return replace(self, local={**self.local, **local})

    def declaring(self, facts: Any, source: str = "") -> "Config":
        """The same config, with these facts too."""
        if not isinstance(facts, Mapping | None):
            raise ConfigError(f"facts must be a table, unlike {quote(facts)}").at(source)
        for name, kind in (facts or {}).items():
            if not (isinstance(name, str) and isinstance(kind, str) and kind in FACT_KINDS):
                raise ConfigError.unknown("kind", kind, FACT_KINDS).at(source, f"facts.{name}")
        return replace(self, facts={**self.facts, **facts}) if facts else self

    def with_hands(self, hands: Any, source: str = "") -> "Config":
        """The same config, with this table of hands over its own."""
        if not isinstance(hands, Mapping | None):
            raise ConfigError(f"hands must be a table, unlike {quote(hands)}").at(source)
        if not hands:
            return self
        return replace(self, hands=merged_hands(self.hands, merged({}, hands)), hands_source=source)

    def defined(self, entry: Entry) -> Entry:
        """The entry itself, or if it lists a named rule, the definition with its options on top."""
        definition = self.rules.get(entry.target) if isinstance(entry.target, str) else None
        if definition is None:
            return entry
        source = entry.source if entry.options else definition.source
        options = merged(definition.options, entry.options)
        return Entry(definition.target, options, entry.id, source, entry.role)

    def then(self, later: "Config") -> "Config":
        """Lay another config over this one. An entry whose id is already there keeps its place."""
        entries = list(self.classifiers)
        earlier_ids = {entry.id for entry in entries}
        later_ids = Counter(entry.id for entry in later.classifiers)
        for entry in later.classifiers:
            if entry.id not in earlier_ids:
                entries.append(entry)
            elif later_ids[entry.id] > 1:
                raise _ambiguous(entry.id, entry.source)
            else:
                entries[self._place(entry.id, entry.source)] = entry
            _check_length(entries, entry.source)
        return Config(
            later.calculator or self.calculator,
            tuple(entries),
            {**self.deck, **later.deck},
            later.deck_source if later.deck else self.deck_source,
            {**self.local, **later.local},
            {**self.rules, **later.rules},
            later.run or self.run,
            {**self.facts, **later.facts},
            merged_hands(self.hands, later.hands),
            later.hands_source if later.hands else self.hands_source,
        )

    def without(self, id: str, source: str = "") -> "Config":
        place = self._place(id, source)
        return replace(self, classifiers=self.classifiers[:place] + self.classifiers[place + 1 :])

    def with_deck(self, deck: Mapping[str, Any]) -> "Config":
        """Another deck. Its keys go over the earlier ones, but its `cards` stand alone."""
        kept = dict(self.deck) if deck else {}
        if "cards" in deck:
            kept.pop("ranks", None)
            if kept.get("copies") != "any":
                kept.pop("copies", None)
        elif "ranks" in deck:
            kept.pop("cards", None)
        return replace(self, deck={**kept, **deck}, deck_source="")

    def _place(self, id: str, source: str) -> int:
        ids = [entry.id for entry in self.classifiers]
        if id not in ids:
            raise ConfigError.unknown("listed classifier", id, ids).at(source)
        if ids.count(id) > 1:
            raise _ambiguous(id, source)
        return ids.index(id)


def merged(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """One table over another, key by key, and so for the tables inside them."""
    table = dict(earlier)
    for key, given in later.items():
        value = given.readings[0] if isinstance(given, Typed) else given
        if isinstance(value, Mapping):
            below = table.get(key)
            table[key] = merged(below if isinstance(below, Mapping) else {}, value)
        else:
            table[key] = copy.copy(given) if type(given) is list else given
    return table


def _frozen(table: Mapping[str, Any]) -> dict[str, Any]:
    """A copy that the caller's later edits of its lists and tables don't reach."""
    return {key: copy.copy(v) if type(v) in (list, dict) else v for key, v in table.items()}


def _ambiguous(id: str, source: str) -> ConfigError:
    return ConfigError(
        f'the id "{id}" is ambiguous, as several entries have it. Give each its own id.'
    ).at(source)


def _check_length(entries: list[Entry], source: str) -> None:
    if len(entries) > limits.CLASSIFIERS:
        raise ConfigError(f"at most {limits.CLASSIFIERS:,} classifiers can be listed").at(source)
