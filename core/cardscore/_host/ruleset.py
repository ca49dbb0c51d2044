"""Setting a game up, once per engine: load the plugins, arrange them and settle the rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

from .._base.errors import ConfigError, unknown
from .._model.calculation import View
from .._model.listed import Listed, description_of
from .._model.rules import Rules
from . import discovery
from .calculators import Calculators
from .config import DEFAULT_CALCULATOR, DEFAULT_RULE, FACT_KINDS, Config, Entry
from .deck import with_deck
from .family import Family, Identity, snapshot
from .hook import Hook
from .loading import load_entry
from .manager import hooks_of

T = TypeVar("T")
Hooks: TypeAlias = Mapping[str, tuple[Hook, ...]]


class RuleChange(NamedTuple):
    plugin: str
    before: Rules
    after: Rules


class Ruleset:
    """The plugins and the finished rules of one engine."""

    def __init__(self, config: Config, family: Family | None = None) -> None:
        self.config, self.family = config, family or Family()
        if family is None:
            self._check_definitions()
        self.given = (config.calculator or Entry(DEFAULT_CALCULATOR), *config.classifiers)
        """The entries as the user listed them, the calculator first."""
        self.entries = tuple(map(config.defined, self.given))
        """The same, with each named rule spelt out."""
        self.listed = tuple(self._loaded())
        """The plugin of each entry."""
        hooks = hooks_of(self.listed)
        self._describers = {hook.listed: hook for hook in hooks["describe"]}
        _check_roles(self.listed, hooks)
        arranged = _arranged(self.listed, hooks)
        self.hooks = hooks if arranged == self.listed else hooks_of(arranged)
        self.lasting = {*self.listed, *self.family.met_before(arranged)}
        """The entries that later engines may share, unlike one that is arranged anew each time."""
        self.calculators = Calculators(self.hooks["calculate"])
        _check_ids(self.given, self.hooks)

        self.rule_changes: list[RuleChange] = []
        self.rules = self._settle_rules(config)
        self.views = self._views(self.rules)
        declared = self.rules.hands if len(self.hooks["calculate"]) == 1 else ()
        self.hands = frozenset(hand.name for hand in declared)
        """The hands that a history may name. If it is empty, any name will do."""

    def __reduce__(self) -> tuple[object, ...]:
        return Ruleset, (self.config,)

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

    def _load(self, entry: Entry, kind: str, twins_before: int = 0) -> Listed:
        defined = () if str(entry.target) in self.config.rules else self.config.rules
        load = partial(load_entry, entry, kind, local=self.config.local, defined=defined)
        return self.family.plugin(entry, twins_before, load)

    def descriptions(self, state: Mapping[str, Any]) -> dict[str, str]:
        texts: dict[str, str] = {}
        for listed in self.listed:
            hook, arguments = self._describers.get(listed), {"rules": self.rules, "state": state}
            text = hook.ask(arguments, str, "text, or None") if hook else None
            texts.setdefault(listed.id, text or description_of(listed.plugin))
        return texts

    def notes(self, in_round: bool) -> Iterator[str]:
        for entry in self.entries:
            if isinstance(entry.target, str) and entry.target not in self.config.local:
                for package in discovery.yielding(discovery.PLUGINS, entry.target):
                    yield (
                        f'"{entry.name}" is an installed package\'s own. '
                        f'For the built-in one, write "{entry.name}@{package}"'
                    )
        for hook in self.hooks["caveats"]:
            if text := hook.ask({"rules": self.rules, "in_round": in_round}, str, "text, or None"):
                yield f'"{hook.listed.id}": {text}'

    def _settle_rules(self, config: Config) -> Rules:
        maker = self.hooks["base_rules"][0].listed, snapshot(config.deck), snapshot(config.facts)
        rules = self.family.rules(maker, None, self._base_rules)
        for hook in self.hooks["preprocess_rules"]:
            ask = partial(hook.ask, {"rules": rules}, type(rules), "rules.replace(...) or None")
            if changed := self.family.rules(hook.listed, rules, ask):
                self.rule_changes.append(RuleChange(hook.listed.id, rules, changed))
                rules = changed
        for hook in self.hooks["validate_rules"]:
            self._validate(hook, rules)
        if strange := {tag for card in rules.deck for tag in card.tags} - rules.tags:
            problem = unknown("tag", min(strange), rules.tags)
            raise ConfigError(f"{config.deck_source}deck: {problem}")
        if not rules.allows_wilds and any(card.is_wild for card in rules.deck):
            raise ConfigError(f"{config.deck_source}deck: these rules have no place for wild cards")
        return rules

    def _validate(self, hook: Hook, rules: Rules) -> None:
        try:
            if reason := hook.ask({"rules": rules}, str, "the reason as text, or None"):
                raise hook.misfit(reason)
        except ConfigError as error:
            source = next((e.source for e in self.entries if e.id == hook.listed.id), "")
            raise ConfigError(f"{source}{error}") from error.__cause__

    def _base_rules(self) -> Rules:
        hook = self.hooks["base_rules"][0]
        rules = hook.ask({}, Rules, "the game's Rules")
        if rules is None:
            raise hook.broken("it returned None. Return the game's Rules.")
        if declared := {name: FACT_KINDS[kind] for name, kind in self.config.facts.items()}:
            any_facts = rules.any_facts or not rules.facts
            rules = rules.replace(facts={**declared, **rules.facts}, any_facts=any_facts)
        return with_deck(rules, self.config.deck, self.config.deck_source)

    def shared(self, hook_names: Sequence[str], make: Callable[[], T]) -> T:
        """Something that depends on the rules and these hooks alone, made once for the family."""
        plugins = [tuple(hook.listed for hook in self.hooks[name]) for name in hook_names]
        return self.family.tables.get((Identity(self.rules), *hook_names, *plugins), make)

    def _views(self, rules: Rules) -> Sequence[View]:
        """The calculator's views, unless something else has a say in the calculation."""
        calculators = self.hooks["calculate"]
        if len(calculators) > 1 or "play" in calculators[0].names or not self.hooks["views"]:
            return ()
        hook = self.hooks["views"][0]
        answer = hook.ask({"rules": rules}, object, "") or ()
        if not isinstance(answer, list | tuple) or not all(isinstance(v, View) for v in answer):
            raise hook.broken("it returned something else than views. Return a list of View.")
        return answer

    def viewless_because(self) -> str:
        """The id of the rule modifier that cost the calculator its views, or else its own."""
        culprits = (c.plugin for c in reversed(self.rule_changes) if self._views(c.before))
        return next(culprits, self.listed[0].id)


def _check_roles(listed: Sequence[Listed], hooks: Hooks) -> None:
    for name in ("base_rules", "calculate"):
        if not any(hook.listed is listed[0] for hook in hooks[name]):
            raise ConfigError(
                f'"{listed[0].id}" is not a calculator, as it has no {name} hook. '
                "List it among the classifiers."
            )
    for hook in hooks["base_rules"] + hooks["views"]:
        if hook.listed is not listed[0]:
            raise ConfigError(
                f'"{hook.listed.id}" is a calculator, not a classifier. '
                "Choose it with `calculator` or --calculator."
            )


def _arranged(plugins: tuple[Listed, ...], hooks: Hooks) -> tuple[Listed, ...]:
    for hook in hooks["arrange_plugins"]:
        answer = hook.ask({"plugins": plugins}, object, "")
        if answer is None:
            continue
        if not isinstance(answer, list | tuple) or not all(isinstance(p, Listed) for p in answer):
            raise hook.broken("it returned something else than plugins. Return a list of Listed.")
        if not answer or answer[0] is not plugins[0]:
            raise hook.broken("it moved the calculator. Keep plugins[0] first.")
        plugins = tuple(answer)
    return plugins


def _check_ids(entries: Sequence[Entry], hooks: Hooks) -> None:
    names: dict[str, str] = {}
    for entry in entries:
        if names.setdefault(entry.id, entry.name) != entry.name:
            raise ConfigError(
                f'the id "{entry.id}" is ambiguous: both {names[entry.id]} and {entry.name} '
                "have it. Give each its own id."
            )
    keepers: dict[str, Listed] = {}
    for found in (found for name, found in hooks.items() if name != "describe"):
        for keeper in (h.listed for h in found if "state" in h.names and not h.listed.state_id):
            if keepers.setdefault(keeper.id, keeper) is not keeper:
                name = names.get(keeper.id, keeper.name)
                raise ConfigError(
                    f'"{keeper.id}" keeps state and is listed twice, so each needs its own id: '
                    f'{{ name = "{name}", id = "second" }} or --with {name}:id=second'
                )
