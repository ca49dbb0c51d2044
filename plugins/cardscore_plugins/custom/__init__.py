"""The `custom` classifier: a rule written as data. docs/formulas.md is its manual.

A rule is one or more clauses, and a clause is a trigger, a condition and some effects.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any

from cardscore_core import Rules, hookimpl

from ._options import Number, Options
from ._rule import Rule

__all__ = ["Custom"]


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
    choose: int | tuple[int, int] | None = None
    _rule: Rule = field(init=False, repr=False, compare=False)

    ignores_idle_order = True  # No formula can tell where a card that doesn't score lies.

    def __post_init__(self) -> None:
        rule = Rule(self, self.also, self.counter, self.numbers or {}, self.text, self.choose)
        vars(self).update(
            rule.hooks(), _rule=rule, changes_score=rule.changes_score, gains=rule.gains
        )

    def __getstate__(self) -> dict[str, Any]:
        """Only the options. What is compiled from them can't be pickled."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.init}

    def __setstate__(self, options: dict[str, Any]) -> None:
        vars(self).update(options)
        self.__post_init__()

    @hookimpl
    def validate_rules(self, rules: Rules) -> None:
        self._rule.check(rules)

    @hookimpl
    def describe(self, rules: Rules, state: Any) -> str:
        return self._rule.in_words(rules, state)

    @hookimpl
    def caveats(self, rules: Rules) -> str | None:
        return self._rule.caveat(rules)
