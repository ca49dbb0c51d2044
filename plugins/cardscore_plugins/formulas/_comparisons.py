"""Comparisons. One that could never be true is a slip, and is refused."""

import ast
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from ._parts import Parts
from ._terms import NUMBERS, Kind, Scope, Term, go_together, made_of

_ORDERS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_OTHERS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_EXAMPLES = {"suit": "'hearts' in suits", "tag": "'gold' in tags", "hand": "'pair' in contains"}
_ABOUT_CARDS = "To ask about its cards, write count(cards, test), as in count(held, rank == king)"


class _Side(NamedTuple):
    term: Term
    node: ast.expr


def compiled(parts: Parts, node: ast.Compare) -> Term:
    sides = [_Side(parts.term_at(part), part) for part in (node.left, *node.comparators)]
    tests = []
    for place, sign in enumerate(node.ops):
        left, right = sides[place : place + 2]
        _check_aces(parts, left.node, right.node)
        _check_aces(parts, right.node, left.node)
        if type(sign) in _ORDERS:
            sides[place : place + 2] = _ordered(parts, left, right)
        elif isinstance(sign, ast.Eq | ast.NotEq):
            _check_equality(parts, left, right)
        elif isinstance(sign, ast.In | ast.NotIn):
            sides[place : place + 2] = _membership(parts, left, right)
        else:
            raise parts.source.mistake(node, 'write == or !=, in place of "is"')
        tests.append((_ORDERS | _OTHERS)[type(sign)])
    terms = [side.term for side in sides]
    first, *later = [term.read for term in terms]
    if len(tests) == 1 and not any(term.may_lack for term in terms):
        test, second = tests[0], later[0]
        return made_of(lambda scope, card: test(first(scope, card), second(scope, card)), *terms)

    def chain(scope: Scope, card: Any) -> bool:
        one = first(scope, card)
        for test, read in zip(tests, later, strict=True):
            other = read(scope, card)
            if one is None or other is None or not test(one, other):
                return False
            one = other
        return True

    return made_of(chain, *terms)


def _check_aces(parts: Parts, one: ast.expr, other: ast.expr) -> None:
    if isinstance(one, ast.Name) and one.id == "high_rank":
        for node in getattr(other, "elts", [other]):
            if isinstance(node, ast.Name) and node.id == "ace":
                raise parts.source.mistake(node, "ace is 1, but an ace's high_rank is 14. Write 14")


def _ordered(parts: Parts, *sides: _Side) -> list[_Side]:
    if any(side.term.is_number for side in sides):
        _check_kinds(parts, *sides)
    return [_Side(parts.as_number(*side), side.node) for side in sides]


def _check_equality(parts: Parts, left: _Side, right: _Side) -> None:
    if all(term.is_list and term.kind in NUMBERS for term, _ in (left, right)):
        _check_groups(parts, left.node, right.node)
        return
    for term, node in (left, right):
        if term.is_list:
            advice = f'Use "in", as in {_EXAMPLES.get(term.kind, "rank in [2, 3]")}'
            advice = _ABOUT_CARDS if term.kind == "card" else advice
            raise parts.source.mistake(node, f"this is {term.noun}. {advice}")
    _check_kinds(parts, left, right)
    _note(parts, left, right.term.kind)
    _note(parts, right, left.term.kind)


def _check_groups(parts: Parts, *nodes: ast.expr) -> None:
    if not any(isinstance(n, ast.Call) and getattr(n.func, "id", "") == "groups" for n in nodes):
        raise parts.source.mistake(nodes[0], 'this is a list. Use "in", as in rank in [2, 3]')
    for node in nodes:
        term = parts.term_at(node)
        if term.is_constant and list(term.value) != sorted(term.value, reverse=True):
            raise parts.source.mistake(node, "groups has the largest first, as in [3, 2]")


def _membership(parts: Parts, item: _Side, items: _Side) -> list[_Side]:
    mistake = parts.source.mistake
    if items.term.kind == "card":
        raise mistake(items.node, f"this is a group of cards. {_ABOUT_CARDS}")
    if items.term.kind == "hand" and not items.term.is_list:
        problem = "this is one hand. Write hand == 'pair', or 'pair' in contains"
        raise mistake(items.node, problem)
    if item.term.is_list:
        example = _EXAMPLES.get(item.term.kind, "rank in [2, 3]")
        raise mistake(item.node, f"this is {item.term.noun}. Ask for one thing, as in {example}")
    items = _Side(parts.as_list(*items), items.node)
    _check_kinds(parts, item, items)
    _note(parts, item, items.term.kind)
    _note(parts, items, item.term.kind)
    if item.term.is_unknown:
        item = _Side(parts.single(*item), item.node)
    return [item, items]


def _check_kinds(parts: Parts, left: _Side, right: _Side) -> None:
    kinds = left.term.kind, right.term.kind
    if go_together(*kinds) or "card" in kinds:
        return
    text, other = (right, left) if left.term.kind in ("number", "rank") else (left, right)
    if text.term.kind == "text":
        advice = " Ranks are numbers, or ace, jack, queen and king, without quotes."
        advice = advice if "rank" in parts.source.piece(other.node) else ""
        raise parts.source.mistake(text.node, f"text can't be compared with a number.{advice}")
    problem = f"this is not a {text.term.kind}. Write a {text.term.kind}'s name, in quotes"
    raise parts.source.mistake(other.node, problem)


def _note(parts: Parts, side: _Side, kind: Kind) -> None:
    """Note a side that must be a hand, a suit, a tag or a rank of the game, to check it later."""
    if kind not in ("hand", "suit", "tag", "rank"):
        return
    term, node = side
    if isinstance(node, ast.List | ast.Tuple):
        for item in node.elts:
            _note(parts, _Side(parts.term_at(item), item), kind)
    elif term.is_constant:
        values = term.value if term.is_list else [term.value]
        parts.mentions.values += [(kind, value, node) for value in values]
    elif term.is_unknown and isinstance(node, ast.Name):
        parts.mentions.facts_as.append((kind, node))
