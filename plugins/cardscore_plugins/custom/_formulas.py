"""The formulas of one clause, which share their names."""

from collections.abc import Callable

from cardscore_core import Rules
from cardscore_core.numbers import exact

from ..formulas._compiler import Compiler
from ..formulas._names import Vocabulary
from ..formulas._source import Source
from ..formulas._terms import Term, constant
from ._options import Computed


class Formulas:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.by_option: dict[str, Compiler] = {}

    def amount(self, option: str, value: Computed) -> Term:
        if not isinstance(value, str):
            return constant(exact(value))
        return self._compiler(option, value).number()

    def test(self, option: str, value: bool | str) -> Term:
        return self._compiler(option, value).test() if isinstance(value, str) else constant(value)

    def _compiler(self, option: str, text: str) -> Compiler:
        compiler = self.by_option[option] = Compiler(Source(option, text), self.vocabulary)
        return compiler

    def refuse(self, is_refused: Callable[[str], bool], problem: str, but: str = "") -> None:
        """Refuse some names in every formula, `but` in that of one option."""
        for option, compiler in self.by_option.items():
            if option != but:
                compiler.refuse(is_refused, problem)

    @property
    def names(self) -> set[str]:
        return {name for compiler in self.by_option.values() for name in compiler.names}

    def check(self, rules: Rules) -> None:
        for compiler in self.by_option.values():
            compiler.mentions.check(rules)
