"""Setting a game up: register the plugins, let them arrange the list, and settle the rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import ConfigError, Hint, InputError
from ..model.cards import Card
from ..model.listed import Listed
from ..model.rules import Rules
from ..numbers import Amount, exact
from .hook import Hook
from .manager import PluginManager


class RuleChange(NamedTuple):
    plugin: str
    before: Rules
    after: Rules


class Ruleset:
    """A calculator, its classifiers in the user's order, and the rules that they make."""

    def __init__(self, plugins: Sequence[Listed]) -> None:
        self.listed = tuple(plugins)
        self.manager = PluginManager(self.listed)
        self.listed_hooks = self.manager.hooks
        """The hooks of the list as it was given."""
        _check_roles(self.listed[0], self.listed_hooks)
        self.arranged = _arranged(self.listed, self.listed_hooks["arrange_plugins"])
        if self.arranged != self.listed:
            self.manager = PluginManager(self.arranged)
            _check_roles(self.listed[0], self.manager.hooks)
        self.hooks = self.manager.hooks
        _check_ids(self.listed, self.hooks)

        self.rules = self.base_rules()
        self.rule_changes: list[RuleChange] = []
        for hook in self.hooks["preprocess_rules"]:
            if changed := self.changed_rules(hook):
                self.rule_changes.append(RuleChange(hook.listed.id, self.rules, changed))
                self.rules = changed
        for hook in self.hooks["validate_rules"]:
            self.validate_rules(hook)
        declared = self.rules.hands if len(self.hooks["calculate"]) == 1 else ()
        self.hand_names = frozenset(hand.name for hand in declared)
        """The hands that a play can make. If it is empty, any name will do."""

    def base_rules(self) -> Rules:
        hook = self.hooks["base_rules"][0]
        rules = hook.ask({}, Rules, "the game's Rules")
        if rules is None:
            raise hook.broken("it returned None", "Return the game's Rules.")
        return rules

    def changed_rules(self, hook: Hook) -> Rules | None:
        """What a rule modifier makes of the rules so far."""
        return hook.ask({"rules": self.rules}, type(self.rules), "rules.replace(...) or None")

    def validate_rules(self, hook: Hook) -> None:
        if reason := hook.ask({"rules": self.rules}, str, "the reason as text, or None"):
            raise hook.misfit(InputError(reason))

    def card_value(self, card: Card) -> Amount:
        """What a card adds to the points when it scores."""
        return self.hooks["calculate"][0].guard(lambda: exact(self.rules.card_value(card)))


def _check_roles(calculator: Listed, hooks: Mapping[str, tuple[Hook, ...]]) -> None:
    for name in ("base_rules", "calculate"):
        if not any(hook.listed is calculator for hook in hooks[name]):
            reason = f'"{calculator.id}" is not a calculator, as it has no {name} hook'
            raise ConfigError(reason, hint="List it among the classifiers.")
    for hook in hooks["base_rules"] + hooks["views"]:
        if hook.listed is not calculator:
            reason = f'"{hook.listed.id}" is a calculator, not a classifier'
            raise ConfigError(reason, hint=Hint("Choose it as the calculator.", "is-calculator"))


def _arranged(plugins: tuple[Listed, ...], hooks: Sequence[Hook]) -> tuple[Listed, ...]:
    for hook in hooks:
        answer = hook.ask({"plugins": plugins}, object, "")
        if answer is None:
            continue
        if not isinstance(answer, list | tuple) or not all(isinstance(p, Listed) for p in answer):
            raise hook.broken("it returned something else than plugins", "Return a list of Listed.")
        if not answer or answer[0] is not plugins[0]:
            raise hook.broken("it moved the calculator", "Keep plugins[0] first.")
        plugins = tuple(answer)
    return plugins


def _check_ids(plugins: Sequence[Listed], hooks: Mapping[str, tuple[Hook, ...]]) -> None:
    """An id labels steps and keys state, so only stateless copies of one plugin may share it."""
    names: dict[str, str] = {}
    for listed in plugins:
        if names.setdefault(listed.id, listed.name) != listed.name:
            both = f"both {names[listed.id]} and {listed.name} have it"
            reason = f'the id "{listed.id}" is ambiguous: {both}'
            raise ConfigError(reason, hint="Give each its own id.")
    keepers: dict[str, Listed] = {}
    for hook in (hook for name in hooks if name != "describe" for hook in hooks[name]):
        listed = hook.listed
        keeps_state = "state" in hook.names and not listed.state_id
        if keeps_state and keepers.setdefault(listed.id, listed) is not listed:
            raise ConfigError(
                f'"{listed.id}" keeps state and is listed twice, so each needs its own id',
                hint=Hint('Add id = "second" to one of them.', "needs-id"),
            )
