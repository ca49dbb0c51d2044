"""The ruleset that a saved game records, and how another differs from it."""

import dataclasses
import hashlib
import shlex
import sys
from collections import Counter
from typing import Any

from cardscore_core import SessionError

from .._base import store
from .._base.json import json_text, json_value
from .._config.config import Config
from .._config.hands import LOCKED
from .._config.options import defaults_of
from .._engine.engine import Engine
from .._engine.internals import ruleset_of
from .._ruleset.config_data import entry_data, plain


@dataclasses.dataclass
class PluginFile:
    path: str
    sha256: str | None


@dataclasses.dataclass
class SavedRuleset:
    """docs/solo-poker.md describes the fields."""

    calculator: dict[str, Any]
    classifiers: list[dict[str, Any]]
    deck: dict[str, Any]
    files: dict[str, PluginFile]
    nearest_config: str | None = None
    facts: dict[str, str] = dataclasses.field(default_factory=dict)
    hands: dict[str, Any] = dataclasses.field(default_factory=dict)

    @classmethod
    def of(cls, engine: Engine) -> "SavedRuleset":
        """An engine's ruleset, with the listed named rules spelt out and the others left out."""
        ruleset, entries, files = ruleset_of(engine), [], {}
        local, deck = ruleset.config.local, plain(ruleset.config.deck, engine.rules.notation)
        for spelt_out, listed in zip(ruleset.entries, engine.plugins, strict=True):
            given = entry_data(spelt_out, listed)
            entry = dict(given) if isinstance(given, dict) else {"name": given}
            if not isinstance(entry["name"], str) or entry["name"] in local:
                entry["name"] = listed.name
                if path := getattr(sys.modules.get(listed.module), "__file__", None):
                    files[listed.name] = PluginFile(path, store.digest(path))
            entries.append(_without_defaults(entry, type(listed.plugin)))
        calculator, *classifiers = _as_json(entries)
        facts, hands = dict(ruleset.config.facts), dict(plain(ruleset.config.hands))
        present = {hand.name for hand in engine.rules.hands}
        # The named rules that bring these hands are left out, but a listed one may name them.
        hands |= dict.fromkeys(sorted(engine.rules.locked_hands - present - hands.keys()), LOCKED)
        return cls(calculator, classifiers, _as_json(deck), files, None, facts, _as_json(hands))

    @classmethod
    def in_save(cls, data: dict[str, Any]) -> "SavedRuleset | None":
        import msgspec

        try:
            return msgspec.convert(data["ruleset"], cls) if "ruleset" in data else None
        except msgspec.ValidationError as error:
            raise SessionError.of(error).at("its ruleset is corrupt") from None

    def to_dict(self) -> dict[str, Any]:
        data = dataclasses.asdict(self)
        return {key: value for key, value in data.items() if key not in ("facts", "hands") or value}

    def config(self) -> Config:
        """The config, which holds names alone, so that building it loads no file."""
        config = Config.of(self.calculator, self.classifiers, self.deck)
        return config.declaring(self.facts).with_hands(self.hands)

    def plugin_flags(self) -> str:
        """The flags that make its local plugins known."""
        paths = dict.fromkeys(file.path for file in self.files.values())
        return " ".join(f"--plugins {shlex.quote(path)}" for path in paths)

    def difference(self, given: "SavedRuleset") -> str:
        """How the given rules differ from these, in words. Empty if they are the same."""
        saved_parts, given_parts = self.parts(), given.parts()
        if saved_parts == given_parts:
            return ""
        only_saved = ", ".join((Counter(saved_parts) - Counter(given_parts)).elements())
        only_given = ", ".join((Counter(given_parts) - Counter(saved_parts)).elements())
        if only_saved and only_given:
            return f"it has {only_saved}, where these rules have {only_given}"
        if only_saved:
            return f"it has {only_saved}, which these rules lack"
        if only_given:
            return f"these rules add {only_given}"
        if list(self.hands) != list(given.hands):
            return f"its hands are in another order: {', '.join(self.hands)}"
        order = ", ".join(map(self._in_words, self.classifiers))
        return f"its classifiers are in another order: {order}"

    def parts(self) -> list[str]:
        """Each plugin, each setting of the deck and each written hand, in words."""
        return [
            f"the calculator {self._in_words(self.calculator)}",
            *map(self._in_words, self.classifiers),
            *(f"deck.{_setting(key, self.deck[key])}" for key in sorted(self.deck)),
            *(f"hands.{_setting(name, keys)}" for name, keys in self.hands.items()),
        ]

    def _in_words(self, entry: dict[str, Any]) -> str:
        name = str(entry.get("name"))
        options = ",".join(_setting(key, entry[key]) for key in sorted(entry) if key != "name")
        text = f"{name}:{options}" if options else name
        return f"{text} (local)" if name in self.files else text


def config_digest(config: Config) -> str:
    """Changes with what a config says, but not with its layout or its place."""
    entries = map(config.defined, filter(None, [config.calculator, *config.classifiers]))
    listed = [[entry.target, entry.id, entry.options] for entry in entries]
    content = listed, config.deck, *config.hands.items()
    return hashlib.sha256(json_text(content, sort_keys=True, default=str).encode()).hexdigest()


def _without_defaults(entry: dict[str, Any], cls: type) -> dict[str, Any]:
    """An option that is given its default value makes no other rule."""
    defaults = {"id": entry["name"]} | plain(defaults_of(cls))
    return {
        key: value
        for key, value in entry.items()
        if key == "name" or key not in defaults or value != defaults[key]
    }


def _as_json(data: Any) -> Any:
    return json_value(json_text(data, default=str))


def _setting(key: str, value: Any) -> str:
    return f"{key}={json_text(value, sort_keys=True, ensure_ascii=False)}"
