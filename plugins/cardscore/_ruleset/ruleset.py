"""The core's ruleset as a config describes it: with options, a deck, hands and named rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from cardscore_core import ConfigError, Listed, Rules, View
from cardscore_core.host import Hook, Ruleset

from .._base.descriptions import description_of
from .._config.config import DEFAULT_CALCULATOR, DEFAULT_RULE, FACT_KINDS, Config, Entry
from .._config.deck import check_deck, with_deck
from .._config.hands import check_hands, set_by_rules, with_hands
from .._config.loading import load_entry
from .caches import Identity, SharedCaches, snapshot

T = TypeVar("T")


class ConfiguredRuleset(Ruleset):
    """The plugins and the finished rules of one engine."""

    def __init__(self, config: Config, caches: SharedCaches | None = None) -> None:
        self.config, self.caches = config, caches or SharedCaches()
        if caches is None:
            self._check_definitions()
        self.given = (config.calculator or Entry(DEFAULT_CALCULATOR), *config.classifiers)
        """The entries as the user listed them, the calculator first."""
        self.entries = tuple(map(config.defined, self.given))
        """The same, with each named rule spelt out."""
        super().__init__(tuple(self._loaded()))
        check_deck(self.rules, config.deck_source)
        check_hands(self.rules, config.hands_source)
        self.views = self._views(self.rules)

    def __reduce__(self) -> tuple[object, ...]:
        return ConfiguredRuleset, (self.config,)

    def _check_definitions(self) -> None:
        """A data rule's slips show at once, listed or not. No other plugin loads before its use."""
        for definition in self.config.rules.values():
            if definition.target == DEFAULT_RULE:
                self._load(definition, "rule")

    def _loaded(self) -> Iterator[Listed]:
        ids = Counter[str]()
        for place, entry in enumerate(self.entries):
            yield self._load(entry, "classifier" if place else "calculator", ids[entry.id])
            ids[entry.id] += 1

    def _load(self, entry: Entry, kind: str, occurrence: int = 0) -> Listed:
        defined = () if str(entry.target) in self.config.rules else self.config.rules
        load = partial(load_entry, entry, kind, local=self.config.local, defined=defined)
        return self.caches.plugin(entry, occurrence, load)

    def base_rules(self) -> Rules:
        config, calculator = self.config, self.hooks["base_rules"][0].listed
        entries = (*config.rules.values(), *self.entries)
        by_rules = set_by_rules(entry.options for entry in entries)
        tables = config.deck, config.facts, config.hands, by_rules
        key = calculator, *map(snapshot, tables)
        return self.caches.rules(key, None, partial(self._as_configured, by_rules))

    def _as_configured(self, hands_by_rules: Mapping[str, bool]) -> Rules:
        config, rules = self.config, super().base_rules()
        if declared := {name: FACT_KINDS[kind] for name, kind in config.facts.items()}:
            any_facts = rules.any_facts or not rules.facts
            rules = rules.replace(facts={**declared, **rules.facts}, any_facts=any_facts)
        rules = with_deck(rules, config.deck, config.deck_source)
        return with_hands(rules, config.hands, hands_by_rules, config.hands_source)

    def changed_rules(self, hook: Hook) -> Rules | None:
        return self.caches.rules(hook.listed, self.rules, partial(super().changed_rules, hook))

    def validate_rules(self, hook: Hook) -> None:
        try:
            super().validate_rules(hook)
        except ConfigError as error:
            source = next((e.source for e in self.entries if e.id == hook.listed.id), "")
            raise error.at(source) from error.__cause__

    def descriptions(self, state: Mapping[str, Any]) -> dict[str, str]:
        hooks = {hook.listed: hook for hook in self.listed_hooks["describe"]}
        texts: dict[str, str] = {}
        for listed in self.listed:
            hook, arguments = hooks.get(listed), {"rules": self.rules, "state": state}
            text = hook.ask(arguments, str, "text, or None") if hook else None
            texts.setdefault(listed.id, text or description_of(listed.plugin))
        return texts

    def notes(self, in_round: bool) -> Iterator[str]:
        for hook in self.hooks["caveats"]:
            if text := hook.ask({"rules": self.rules, "in_round": in_round}, str, "text, or None"):
                yield f'"{hook.listed.id}": {text}'

    def shared(self, hook_names: Sequence[str], make: Callable[[], T]) -> T:
        """A table that depends on the rules and these hooks alone, from the shared caches."""
        plugins = [tuple(hook.listed for hook in self.hooks[name]) for name in hook_names]
        return self.caches.tables.get((Identity(self.rules), *hook_names, *plugins), make)

    def _views(self, rules: Rules) -> Sequence[View]:
        """The calculator's views, unless something else has a say in the calculation."""
        calculators = self.hooks["calculate"]
        if len(calculators) > 1 or "play" in calculators[0].names or not self.hooks["views"]:
            return ()
        hook = self.hooks["views"][0]
        answer = hook.ask({"rules": rules}, object, "") or ()
        if not isinstance(answer, list | tuple) or not all(isinstance(v, View) for v in answer):
            raise hook.broken("it returned something else than views", "Return a list of View.")
        return answer

    def viewless_because(self) -> str:
        """The id of the rule modifier that cost the calculator its views, or else its own."""
        culprits = (c.plugin for c in reversed(self.rule_changes) if self._views(c.before))
        return next(culprits, self.listed[0].id)
