"""A hand's formula, and which side of the cards each of its parts reads.

A formula meets a card only through *terms*, such as the `rank` in `same(cards, rank)`. So cards
whose terms have the same values are alike to it, in any order.
"""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardscore_core import Rules

from ...formulas._compiler import Compiler
from ...formulas._names import OF_A_CARD, OF_A_HAND, Vocabulary
from ...formulas._source import Source
from ...formulas._terms import Reader
from ...formulas._words import CardKind, Wording, parts_of

_VOCABULARY = Vocabulary(None, only=OF_A_HAND)
_OF_THE_RANK = {"rank", "high_rank", "is_face", "value"}


class Piece(NamedTuple):
    """A formula, or a part of one."""

    read: Reader
    terms: tuple[Reader, ...]
    sides: frozenset[str]
    """ "ranks", "suits", both or neither."""


class HandFormula:
    def __init__(self, option: str, text: str, is_test: bool) -> None:
        self._compiler = compiler = Compiler(Source(option, text), _VOCABULARY)
        compiler.test() if is_test else compiler.number()
        problem = "there is no card here. Go over the cards, as in total(cards, {})"
        compiler.refuse(OF_A_CARD.__contains__, problem)
        self._tree = compiler.source.tree
        self.names = _names_in(self._tree)
        self.whole = self._piece(self._tree)
        self.tests = list(map(self._piece, parts_of(self._tree)))
        """The parts that must all be true."""
        self.one_sided = list(self._one_sided(self._tree))
        """The largest parts that read one side. Their values settle that of the whole."""

    def check(self, rules: Rules) -> None:
        self._compiler.mentions.check(rules)

    def in_words(self, rules: Rules) -> str:
        return Wording(self._compiler, rules).of(self._tree)

    def tests_in_words(self, rules: Rules) -> list[str]:
        return Wording(self._compiler, rules).sort_out(self._tree, CardKind())

    def _piece(self, node: ast.expr) -> Piece:
        terms = list(self._terms_in(node))
        readers = tuple(self._compiler.term_at(term).read for term in terms)
        sides = frozenset(filter(None, map(_side_of, terms)))
        return Piece(self._compiler.term_at(node).read, readers, sides)

    def _terms_in(self, node: ast.expr) -> Iterator[ast.expr]:
        if self._compiler.term_at(node).needs - {"rules"} == {"card"}:
            yield node
        else:
            for part in self._compiler.inside(node):
                yield from self._terms_in(part)

    def _one_sided(self, node: ast.expr) -> Iterator[Piece | None]:
        """None stands for a function over cards that reads both sides, and can't be taken apart."""
        piece, term = self._piece(node), self._compiler.term_at(node)
        if "card" in term.needs or term.kind == "card":
            yield None
        elif len(piece.sides) > 1:
            for part in self._compiler.inside(node):
                yield from self._one_sided(part)
        elif piece.terms:
            yield piece


def sides_of(pieces: Iterable[Piece]) -> frozenset[str]:
    return frozenset[str]().union(*(piece.sides for piece in pieces))


def _names_in(node: ast.expr) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _side_of(term: ast.expr) -> str:
    """Either side could see any term, so this only keeps the kinds of card on each side few."""
    names = _names_in(term) & OF_A_CARD.keys()
    if "suits" in names:
        return "suits"
    is_test = isinstance(term, ast.BoolOp | ast.Compare)
    return "ranks" if names <= _OF_THE_RANK or (names != {"tags"} and not is_test) else ""
