"""From a formula's syntax tree to a term. Only the forms that are handled here are accepted."""

import ast
import operator
from collections.abc import Callable, Collection
from typing import Any

from . import _arithmetic, _comparisons, _functions
from ._names import OF_A_CARD, OF_A_SCORING_CARD, RESERVED, Vocabulary
from ._parts import Parts
from ._source import Source
from ._terms import Scope, Term, applying, common_kind, constant, go_together, made_of

_OTHER_OPERATORS = {ast.BitXor: "**", ast.BitAnd: '"and"', ast.BitOr: '"or"'}
_RANK_NAMES = ("ace", "jack", "queen", "king")


class Compiler(Parts):
    """One formula. Call `number` or `test`, once."""

    def __init__(self, source: Source, vocabulary: Vocabulary) -> None:
        super().__init__(source, vocabulary)
        self._names: list[ast.Name] = []

    def number(self) -> Term:
        return self.number_at(self.source.tree)

    def test(self) -> Term:
        return self.test_at(self.source.tree)

    @property
    def names(self) -> set[str]:
        return {node.id for node in self._names}

    def refuse(self, is_refused: Callable[[str], bool], problem: str) -> None:
        """Refuse some names. A card's don't count inside a function. `{}` stands for the name."""
        for node in self._names:
            if is_refused(node.id):
                raise self.source.mistake(node, problem.format(node.id))

    def _compiled(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant():
                return self._literal(node)
            case ast.Name():
                return self._name(node)
            case ast.List(items) | ast.Tuple(items):
                return self._list(items)
            case ast.UnaryOp(ast.Not(), operand):
                test = self.test_at(operand)
                read = test.read
                return made_of(lambda scope, card: not read(scope, card), test)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                signed = operator.neg if isinstance(sign, ast.USub) else operator.pos
                return applying(signed, self.number_at(operand))
            case ast.BinOp():
                return self._operation(node)
            case ast.BoolOp():
                return self._and_or(node)
            case ast.IfExp():
                return self._choice(node)
            case ast.Compare():
                return _comparisons.compiled(self, node)
            case ast.Call():
                return _functions.compiled(self, node)
            case ast.Attribute(attr=name) if name in RESERVED:
                raise self.source.mistake(node, f"a formula has no dots. Write just {name}")
        raise self.source.mistake(node, "a formula can't hold this")

    def _literal(self, node: ast.Constant) -> Term:
        try:
            if isinstance(node.value, str):
                return constant(node.value, "text")
            if isinstance(node.value, int):
                return constant(_arithmetic.bounded(node.value))
            if isinstance(node.value, float):
                return constant(_arithmetic.decimal_in(self.source.piece(node)))
        except OverflowError as error:
            raise self.source.mistake(node, str(error)) from None
        raise self.source.mistake(node, "a formula can't hold this")

    def _name(self, node: ast.Name) -> Term:
        name, term = node.id, self.vocabulary.term(node.id)
        if term is None and (name in RESERVED or self.vocabulary.only is not None):
            raise self.source.mistake(node, self.vocabulary.why_not(name))
        if self.groups_open and name in OF_A_SCORING_CARD:
            raise self.source.mistake(node, f"there is no {name} inside a function over cards")
        if not (self.groups_open and name in OF_A_CARD):
            self._names.append(node)
        if term is None:
            self.mentions.facts.append(node)
        return term or self.vocabulary.fact(name)

    def _list(self, nodes: Collection[ast.expr]) -> Term:
        items = list(map(self.term_at, nodes))
        for node, item in zip(nodes, items, strict=True):
            if item.is_list:
                raise self.source.mistake(node, f"a list can't hold {item.noun}")
            if not go_together(item.kind, items[0].kind):
                raise self.source.mistake(node, "a list holds numbers or text, and not both")
        readers = [
            (self.single(item, node) if item.is_unknown else item).read
            for node, item in zip(nodes, items, strict=True)
        ]

        def read(scope: Scope, card: Any) -> tuple[Any, ...]:
            return tuple([value for read in readers if (value := read(scope, card)) is not None])

        return made_of(read, *items, kind=common_kind(*items), is_list=True)

    def _operation(self, node: ast.BinOp) -> Term:
        operate = _arithmetic.OPERATIONS.get(type(node.op))
        if operate is None:
            meant = _OTHER_OPERATORS.get(type(node.op), "one of + - * / // % **")
            raise self.source.mistake(node, f"a formula lacks this operator. Write {meant}")
        left, right = self.term_at(node.left), self.term_at(node.right)
        if isinstance(node.op, ast.Add) and (left.is_list or right.is_list):
            return self._joined(
                self.as_list(left, node.left), self.as_list(right, node.right), node
            )
        left, right = self.as_number(left, node.left), self.as_number(right, node.right)
        divides = isinstance(node.op, ast.Div | ast.FloorDiv | ast.Mod)
        if divides and right.is_constant and right.value == 0:
            raise self.source.mistake(node, "it divides by zero")
        if isinstance(node.op, ast.Pow) and right.is_constant and right.value.denominator != 1:
            raise self.source.mistake(node, _arithmetic.WHOLE_POWERS)
        bounded = _arithmetic.bounded

        def result(one: Any, other: Any) -> Any:
            try:
                return bounded(operate(one, other))
            except ArithmeticError as error:
                raise self.source.failure(node, _arithmetic.problem_in(error)) from None

        return applying(result, left, right)

    def _joined(self, left: Term, right: Term, node: ast.expr) -> Term:
        are_cards = left.kind == "card", right.kind == "card"
        if not go_together(left.kind, right.kind) or any(are_cards) != all(are_cards):
            raise self.source.mistake(node, "these lists hold different things")

        def read(scope: Scope, card: Any) -> tuple[Any, ...]:
            return (*left.read(scope, card), *right.read(scope, card))

        return made_of(read, left, right, kind=common_kind(left, right), is_list=True)

    def _and_or(self, node: ast.BoolOp) -> Term:
        """As in Python it gives one of its parts, if they are numbers; else true or false."""
        for before, part in zip(node.values, node.values[1:], strict=False):
            is_bare = getattr(part, "id", "") in _RANK_NAMES
            is_bare |= isinstance(part, ast.Constant) and bool(part.value)
            if isinstance(node.op, ast.Or) and isinstance(before, ast.Compare) and is_bare:
                problem = "this alone is always true. For several values, write: x in [a, b]"
                raise self.source.mistake(part, problem)
        parts = list(map(self.test_at, node.values))
        *first, last = [part.read for part in parts]
        stops_at = isinstance(node.op, ast.Or)

        def read(scope: Scope, card: Any) -> Any:
            for read_part in first:
                if bool(value := read_part(scope, card)) is stops_at:
                    return value
            return last(scope, card)

        if not all(part.is_number or part.is_unknown for part in parts):
            return made_of(lambda scope, card: bool(read(scope, card)), *parts)
        may_lack = any(part.may_lack for part in parts)
        return made_of(read, *parts, kind=common_kind(*parts))._replace(may_lack=may_lack)

    def _choice(self, node: ast.IfExp) -> Term:
        test, yes, no = self.test_at(node.test), self.term_at(node.body), self.term_at(node.orelse)
        are_cards = yes.kind == "card", no.kind == "card"
        is_alike = yes.is_list == no.is_list and any(are_cards) == all(are_cards)
        if not (is_alike and go_together(yes.kind, no.kind)):
            raise self.source.mistake(node, f"it gives {yes.noun} or {no.noun}, which are unlike")

        def read(scope: Scope, card: Any) -> Any:
            return (yes if test.read(scope, card) else no).read(scope, card)

        term = made_of(read, test, yes, no, kind=common_kind(yes, no), is_list=yes.is_list)
        return term._replace(may_lack=yes.may_lack or no.may_lack)
