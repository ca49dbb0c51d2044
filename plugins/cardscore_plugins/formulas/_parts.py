"""The parts of one formula, each compiled once, and checked for the place in which it stands."""

import ast
from abc import ABC, abstractmethod
from numbers import Rational
from typing import Any

from cardscore_core import ConfigError, RuleError

from ._mentions import Mentions
from ._names import Vocabulary
from ._source import Source
from ._terms import Scope, Term, constant, made_of


class Parts(ABC):
    def __init__(self, source: Source, vocabulary: Vocabulary) -> None:
        self.source, self.vocabulary = source, vocabulary
        self.mentions = Mentions(source, vocabulary.numbers)
        self.groups_open = 0
        """How many functions over cards lie around the part that is being compiled."""
        self._terms: dict[ast.expr, Term] = {}

    @abstractmethod
    def _compiled(self, node: ast.expr) -> Term: ...

    def term_at(self, node: ast.expr) -> Term:
        """A part that needs nothing is worked out now, so that its errors show on loading."""
        if node not in self._terms:
            term = self._compiled(node)
            try:
                term = constant(term.value, term.kind, term.is_list) if term.is_constant else term
            except RuleError as error:
                raise ConfigError.of(error) from None
            self._terms[node] = term
        return self._terms[node]

    def inside(self, node: ast.expr) -> list[ast.expr]:
        """The parts of which a compiled part is made."""
        inner = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
        return [child for child in inner if child in self._terms]

    def number_at(self, node: ast.expr) -> Term:
        return self.as_number(self.term_at(node), node)

    def as_number(self, term: Term, node: ast.expr) -> Term:
        if term.is_unknown:
            if isinstance(node, ast.Name):
                self.mentions.facts_as.append(("number", node))
            return self._checked(term, node, (int, Rational), "a number")._replace(kind="number")
        if not term.is_number:
            advice = ". To count it, write count(…)" if term.is_list else ""
            advice = ". Write numbers without commas" if isinstance(node, ast.Tuple) else advice
            raise self.source.mistake(node, f"this is {term.noun}, not a number{advice}")
        return term

    def as_list(self, term: Term, node: ast.expr) -> Term:
        if term.is_unknown:
            read = self._checked(term._replace(may_lack=False), node, (list, dict), "a list").read

            def items(scope: Scope, card: Any) -> list[Any]:
                return [item for item in read(scope, card) if isinstance(item, str | int | float)]

            return made_of(items, term, kind="any", is_list=True)
        if not term.is_list:
            raise self.source.mistake(node, f"this is {term.noun}, not a list")
        return term

    def single(self, term: Term, node: ast.expr) -> Term:
        """A fact that must be no list or table."""
        return self._checked(term, node, (int, str, Rational), "a number or text")

    def _checked(self, term: Term, node: ast.expr, types: tuple[type, ...], noun: str) -> Term:
        """What a fact is shows only in a move."""
        read = term.read

        def read_checked(scope: Scope, card: Any) -> Any:
            value = read(scope, card)
            if isinstance(value, types) or (value is None and term.may_lack):
                return value
            raise self.source.failure(node, f"this must be {noun}, but is {value!r:.60}")

        return term._replace(read=read_checked)

    def test_at(self, node: ast.expr) -> Term:
        term = self.term_at(node)
        if isinstance(node, ast.Constant) and term.kind == "text":
            problem = "text alone is always true. Compare it, as in hand == 'pair'"
            raise self.source.mistake(node, problem)
        if isinstance(node, ast.Name) and node.id in ("hand", "contains"):
            problem = "this alone is always true. Write hand == 'pair', or 'pair' in contains"
            raise self.source.mistake(node, problem)
        if isinstance(node, ast.Name) and term.is_unknown:
            self.mentions.facts_as += [("hand", node), ("suit", node)]
        return term
