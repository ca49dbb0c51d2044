"""The plugin that acts for a rule. The engine keeps a hook's answers by the arguments it names,
so this one has only the hooks that the rule needs, and each names only what it reads."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from cardscore import Card, Effects, Rules, hookimpl

from ._rule import Rule

_CARD_HOOKS = ("postprocess_card", "postprocess_held")


class _StandIn:
    ignores_idle_order = True  # No formula can tell where a card that doesn't score lies.

    def __init__(self, rule: Rule) -> None:
        self.rule, self.changes_score = rule, rule.changes_score
        self.acts = {hook: clauses.quickest() for hook, clauses in rule.hooks.items()}

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        return self.rule.misfit(rules)

    @hookimpl
    def caveats(self, rules: Rules) -> str | None:
        return self.rule.caveat(rules)


class _Disabling(_StandIn):
    @hookimpl
    def preprocess_card(self, card: Card, rules: Rules) -> Card | None:
        return self.rule.disabled(card, rules)


def stand_in_for(rule: Rule) -> object:
    hooks = tuple((hook, tuple(clauses.needs)) for hook, clauses in rule.hooks.items())
    return _class_with(_Disabling if rule.disabling else _StandIn, hooks)(rule)


@functools.lru_cache(maxsize=1024)
def _class_with(base: type, hooks: tuple[tuple[str, tuple[str, ...]], ...]) -> type:
    """Rules of one shape share a class, whose hooks the engine then checks only once."""
    methods = {hook: _method(hook, needs) for hook, needs in hooks}
    return type("Custom", (base,), {**methods, "__module__": __name__})


def _method(hook: str, needs: tuple[str, ...]) -> Any:
    method = _with_scope(hook, needs)
    facts = "facts" if hook in _CARD_HOOKS else "facts_now"
    names = ["self", *(facts if need == "facts" else need for need in needs)]
    parameters = [inspect.Parameter(n, inspect.Parameter.POSITIONAL_OR_KEYWORD) for n in names]
    method.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return hookimpl(method)


def _with_scope(hook: str, needs: tuple[str, ...]) -> Callable[..., Effects]:
    """It makes a scope of its arguments. `dict(zip(…))` would double a short hook's time."""
    match needs:
        case [a]:
            return lambda self, x: self.acts[hook]({a: x})
        case [a, b]:
            return lambda self, x, y: self.acts[hook]({a: x, b: y})
        case [a, b, c]:
            return lambda self, x, y, z: self.acts[hook]({a: x, b: y, c: z})
    return lambda self, *values: self.acts[hook](dict(zip(needs, values, strict=True)))
