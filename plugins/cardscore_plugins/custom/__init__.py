"""The `custom` classifier: a rule written as data. docs/formulas.md is its manual.

A rule is one or more clauses, and a clause is a trigger, a condition and some effects.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

from cardscore import Card, Effect, Listed, Rules, hookimpl

from ._options import Number, Options
from ._rule import Rule
from ._stand_in import stand_in_for

__all__ = ["Custom"]

_PLAIN_HOOKS = {
    "postprocess_card": ("card", "hand", "size", "rules"),
    "postprocess_hand": ("hand", "size"),
}


@dataclass(frozen=True)
class _Identified:
    id: str


@dataclass(frozen=True)
class Custom(Options, _Identified):
    """A rule written as data: a moment, conditions, and effects whose amounts may be formulas."""

    _: KW_ONLY
    counter: Number = 0
    numbers: Mapping[str, Number] | None = None
    also: tuple[Mapping[str, Any], ...] = ()
    text: str | None = None

    def __post_init__(self) -> None:
        self._rule  # noqa: B018 - Its mistakes show on loading.

    @cached_property
    def _rule(self) -> Rule:
        return Rule(self, self.also, self.counter, self.numbers or {}, self.text)

    def __getstate__(self) -> dict[str, Any]:
        """What it has made of its options holds functions, which can't be pickled."""
        return {k: v for k, v in vars(self).items() if k not in ("_rule", "_arranged")}

    @hookimpl
    def arrange_plugins(self, plugins: tuple[Listed, ...]) -> list[Listed] | None:
        """A stand-in with just the hooks and arguments that it needs acts for it."""
        if type(self) is not Custom and self._rule.fits(_PLAIN_HOOKS):
            return None  # A subclass may have hooks of its own.
        return [self._stand_in(listed) if listed.plugin is self else listed for listed in plugins]

    def _stand_in(self, listed: Listed) -> Listed:
        """The same entry each time, so that engines can share its answers."""
        entry, stand_in = vars(self).get("_arranged", (None, listed))
        if entry is not listed:
            stand_in = listed.replace(plugin=stand_in_for(self._rule))
            vars(self)["_arranged"] = listed, stand_in
        return stand_in  # type: ignore[no-any-return]

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        return self._rule.misfit(rules)

    @hookimpl
    def describe(self, rules: Rules, state: Any) -> str:
        return self._rule.in_words(rules, state)

    @hookimpl
    def postprocess_card(self, card: Card, hand: str, size: int, rules: Rules) -> list[Effect]:
        scope = {"card": card, "hand": hand, "size": size, "rules": rules}
        return self._rule.effects("postprocess_card", scope)

    @hookimpl
    def postprocess_hand(self, hand: str, size: int) -> list[Effect]:
        return self._rule.effects("postprocess_hand", {"hand": hand, "size": size})
