"""Setting a game up, once per engine: load the plugins, arrange them and settle the rules."""

from collections.abc import Sequence

from .._base.errors import ConfigError, unknown
from .._model.calculation import View
from .._model.listed import Listed
from .._model.rules import Rules
from .config import DEFAULT_CALCULATOR, Config, Entry
from .deck import with_deck
from .loading import load_entry
from .manager import Manager


class Ruleset:
    """The plugins and the finished rules of one engine."""

    def __init__(self, config: Config) -> None:
        self.config = config
        calculator = load_entry(config.calculator or Entry(DEFAULT_CALCULATOR), "calculator")
        self.listed = (calculator, *(load_entry(e, "classifier") for e in config.classifiers))
        """The plugins as the user listed them, the calculator first."""
        manager = Manager(self.listed)
        _check_roles(self.listed, manager)
        arranged = _arranged(self.listed, manager)
        self.manager = manager if arranged == self.listed else Manager(arranged)
        self.hooks = self.manager.hooks
        _check_ids(self.listed, self.manager)

        self.rule_changes: list[tuple[str, Rules, Rules]] = []
        """Each rule modifier's id, with the rules before and after it."""
        self.rules = self._settle_rules(config)
        self.views = self._views(self.rules)

    def __reduce__(self) -> tuple[object, ...]:
        return Ruleset, (self.config,)

    def _settle_rules(self, config: Config) -> Rules:
        base = self.hooks["base_rules"][0]
        rules = base.ask({}, Rules, "the game's Rules")
        if rules is None:
            raise base.broken("it returned None. Return the game's Rules.")
        rules = with_deck(rules, config.deck, config.deck_source)
        for hook in self.hooks["preprocess_rules"]:
            if changed := hook.ask({"rules": rules}, type(rules), "rules.replace(...) or None"):
                self.rule_changes.append((hook.listed.id, rules, changed))
                rules = changed
        for hook in self.hooks["validate_rules"]:
            if reason := hook.ask({"rules": rules}, str, "the reason as text, or None"):
                raise hook.misfit(reason)
        for tag in sorted({tag for card in rules.deck for tag in card.tags} - rules.tags):
            raise ConfigError(f"{config.deck_source}deck: {unknown('tag', tag, rules.tags)}")
        return rules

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
        culprits = (id for id, before, _ in reversed(self.rule_changes) if self._views(before))
        return next(culprits, self.listed[0].id)


def _check_roles(listed: Sequence[Listed], manager: Manager) -> None:
    for name in ("base_rules", "calculate"):
        if not any(hook.listed is listed[0] for hook in manager.hooks[name]):
            raise ConfigError(
                f'"{listed[0].id}" is not a calculator, as it has no {name} hook. '
                "List it among the classifiers."
            )
    for hook in manager.hooks["base_rules"] + manager.hooks["views"]:
        if hook.listed is not listed[0]:
            raise ConfigError(
                f'"{hook.listed.id}" is a calculator, not a classifier. '
                "Choose it with `calculator` or --calculator."
            )


def _arranged(plugins: tuple[Listed, ...], manager: Manager) -> tuple[Listed, ...]:
    for hook in manager.hooks["arrange_plugins"]:
        answer = hook.ask({"plugins": plugins}, object, "")
        if answer is None:
            continue
        if not isinstance(answer, list | tuple) or not all(isinstance(p, Listed) for p in answer):
            raise hook.broken("it returned something else than plugins. Return a list of Listed.")
        if not answer or answer[0] is not plugins[0]:
            raise hook.broken("it moved the calculator. Keep plugins[0] first.")
        plugins = tuple(answer)
    return plugins


def _check_ids(listed: Sequence[Listed], manager: Manager) -> None:
    names: dict[str, str] = {}
    for entry in listed:
        if names.setdefault(entry.id, entry.name) != entry.name:
            raise ConfigError(
                f'the id "{entry.id}" is ambiguous: both {names[entry.id]} and {entry.name} '
                "have it. Give each its own id."
            )
    keepers: dict[str, Listed] = {}
    for hooks in manager.hooks.values():
        for keeper in (h.listed for h in hooks if "state" in h.names and not h.listed.state_id):
            if keepers.setdefault(keeper.id, keeper) is not keeper:
                raise ConfigError(
                    f'"{keeper.id}" keeps state and is listed twice, so each needs its own id: '
                    f'{{ name = "{keeper.name}", id = "second" }} or --with {keeper.name}:id=second'
                )
