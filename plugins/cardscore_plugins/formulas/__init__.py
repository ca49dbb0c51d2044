"""Formulas: a small part of Python's expressions, which a config may hold and which runs no code.

docs/formulas.md has the language. The modules here turn a formula's text into nested functions.
"""

from collections.abc import Mapping
from typing import Any

from cardscore_core import Amount

from ._compiler import Compiler
from ._names import Vocabulary
from ._source import FormulaPlace, Source

__all__ = ["Formula", "FormulaPlace"]


class Formula:
    """A formula for a number, about facts alone. `option` names it in error messages.

    A mistake in the text raises a ConfigError, and a division by zero a RuleError.
    """

    def __init__(self, text: str, option: str = "formula") -> None:
        self.text, self._option = text, option
        self._compiler = Compiler(Source(option, text), Vocabulary(None))
        self._read = self._compiler.number().read

    def check_facts(self, known: Mapping[str, type]) -> None:
        """Refuse it, with a ConfigError, if it reads a fact other than these."""
        self._compiler.mentions.check_facts(known)

    def value(self, facts: Mapping[str, Any]) -> Amount:
        number: Amount = self._read({"facts": facts}, None)
        return int(number) if number.denominator == 1 else number

    def __reduce__(self) -> tuple[object, ...]:
        return Formula, (self.text, self._option)

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"
