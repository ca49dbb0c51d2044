"""Setting a game up, once per engine: load the plugins, arrange them and settle the rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from .._base.errors import ConfigError, unknown
from .._model.calculation import View
from .._model.listed import Listed
from .._model.rules import Rules
from . import discovery
from .calculators import Calculators
from .config import DEFAULT_CALCULATOR, Config, Entry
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
        self.listed = tuple(self._loaded())
        """The plugins as the user listed them, the calculator first."""
        hooks = hooks_of(self.listed)
        _check_roles(self.listed, hooks)
        arranged = _arranged(self.listed, hooks)
        self.hooks = hooks if arranged == self.listed else hooks_of(arranged)
        self.lasting = {*self.listed, *self.family.met_before(arranged)}
        """The entries that later engines may share, unlike one that is arranged anew each time."""
        self.calculators = Calculators(self.hooks["calculate"])
        _check_ids(self.listed, self.hooks)

        self.rule_changes: list[RuleChange] = []
        self.rules = self._settle_rules(config)
        self.views = self._views(self.rules)
        declared = self.rules.hands if len(self.hooks["calculate"]) == 1 else ()
        self.hands = frozenset(hand.name for hand in declared)
        """The hands that a history may name. If it is empty, any name will do."""

    def __reduce__(self) -> tuple[object, ...]:
        return Ruleset, (self.config,)

    def _loaded(self) -> Iterator[Listed]:
        config, names = self.config, Counter[str]()
        calculator = config.calculator or Entry(DEFAULT_CALCULATOR)
        for place, entry in enumerate((calculator, *config.classifiers)):
            kind = "classifier" if place else "calculator"
            load = partial(load_entry, entry, kind, local=config.local)
            yield self.family.plugin(entry, names[entry.id], load)
            names[entry.id] += 1

    def notes(self, in_round: bool) -> Iterator[str]:
        for entry in (self.config.calculator, *self.config.classifiers):
            if entry and isinstance(entry.target, str) and entry.target not in self.config.local:
                for package in discovery.yielding(discovery.PLUGINS, entry.target):
                    yield (
                        f'"{entry.name}" is an installed package\'s own. '
                        f'For the built-in one, write "{entry.name}@{package}"'
                    )
        for hook in self.hooks["caveats"]:
            if text := hook.ask({"rules": self.rules, "in_round": in_round}, str, "text, or None"):
                yield f'"{hook.listed.id}": {text}'

    def _settle_rules(self, config: Config) -> Rules:
        maker = self.hooks["base_rules"][0].listed, snapshot(config.deck)
        rules = self.family.rules(maker, None, self._base_rules)
        for hook in self.hooks["preprocess_rules"]:
            ask = partial(hook.ask, {"rules": rules}, type(rules), "rules.replace(...) or None")
            if changed := self.family.rules(hook.listed, rules, ask):
                self.rule_changes.append(RuleChange(hook.listed.id, rules, changed))
                rules = changed
        for hook in self.hooks["validate_rules"]:
            if reason := hook.ask({"rules": rules}, str, "the reason as text, or None"):
                raise hook.misfit(reason)
        if strange := {tag for card in rules.deck for tag in card.tags} - rules.tags:
            problem = unknown("tag", min(strange), rules.tags)
            raise ConfigError(f"{config.deck_source}deck: {problem}")
        if not rules.allows_wilds and any(card.is_wild for card in rules.deck):
            raise ConfigError(f"{config.deck_source}deck: these rules have no place for wild cards")
        return rules

    def _base_rules(self) -> Rules:
        hook = self.hooks["base_rules"][0]
        rules = hook.ask({}, Rules, "the game's Rules")
        if rules is None:
            raise hook.broken("it returned None. Return the game's Rules.")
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


def _check_ids(listed: Sequence[Listed], hooks: Hooks) -> None:
    names: dict[str, str] = {}
    for entry in listed:
        if names.setdefault(entry.id, entry.name) != entry.name:
            raise ConfigError(
                f'the id "{entry.id}" is ambiguous: both {names[entry.id]} and {entry.name} '
                "have it. Give each its own id."
            )
    keepers: dict[str, Listed] = {}
    for found in hooks.values():
        for keeper in (h.listed for h in found if "state" in h.names and not h.listed.state_id):
            if keepers.setdefault(keeper.id, keeper) is not keeper:
                raise ConfigError(
                    f'"{keeper.id}" keeps state and is listed twice, so each needs its own id: '
                    f'{{ name = "{keeper.name}", id = "second" }} or --with {keeper.name}:id=second'
                )
