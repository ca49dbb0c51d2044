"""Formulas: a small part of Python's expressions, which a config may hold and which runs no code.

docs/formulas.md has the language. The modules here turn a formula's text into nested functions.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from cardscore_core import Amount, Card, Rules

from ._compiler import Compiler
from ._names import OF_A_CARD, OF_AN_OFFER, Vocabulary
from ._source import FormulaPlace, Source

__all__ = ["Condition", "Formula", "FormulaPlace"]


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


class Condition:
    """A formula for a test, about facts, the `deck`, and the `run_hands` played so far.

    One of the `own_facts` goes on being a fact, even if it has such a name.
    """

    def __init__(self, text: str, option: str = "when", own_facts: Collection[str] = ()) -> None:
        own = {name: term for name, term in OF_AN_OFFER.items() if name not in own_facts}
        self._compiler = Compiler(Source(option, text), Vocabulary(None, own=own))
        self._read = self._compiler.test().read
        problem = "there is no card here. Go over the cards, as in count(deck, {} …)"
        self._compiler.refuse(lambda name: name in OF_A_CARD and name in own, problem)

    def check(self, facts: Mapping[str, type], rules: Rules) -> None:
        """Refuse it, with a ConfigError, if it names what these facts and rules lack."""
        self._compiler.mentions.check_facts(facts)
        self._compiler.mentions.check(rules.replace(any_facts=True))

    def holds(
        self, facts: Mapping[str, Any], deck: Sequence[Card], hands: Sequence[str], rules: Rules
    ) -> bool:
        return bool(
            self._read({"facts": facts, "deck": deck, "run_hands": hands, "rules": rules}, None)
        )
