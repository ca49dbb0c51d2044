"""The functions: those over a group of cards, and min, max, floor and abs."""

import ast
import math
from collections import Counter
from collections.abc import Callable, Iterable
from numbers import Rational
from typing import Any

from cardscore_core import Card, ConfigError

from ._names import FUNCTIONS
from ._parts import Parts
from ._source import EQUALS
from ._suits import largest_groups, merged_suits, most_suits
from ._terms import Reader, Scope, Term, applying, made_of

_MOST_CARDS_CACHED = 4096
_USES = {
    "count": ((1, 2), "count(cards), or count(cards, test)"),
    "total": ((2,), "total(cards, x), as in total(scoring, value)"),
    "lowest": ((2,), "lowest(cards, x), as in lowest(held, rank)"),
    "highest": ((2,), "highest(cards, x), as in highest(scoring, rank)"),
    "distinct": ((1, 2), "distinct(cards, x), or distinct(list)"),
    "same": ((2,), "same(cards, x), as in same(played, rank)"),
    "groups": ((2,), "groups(cards, x), as in groups(played, rank) == [3, 2]"),
    "run": ((2,), "run(cards, x), as in run(played, rank)"),
    "floor": ((1,), "floor(x)"),
    "abs": ((1,), "abs(x)"),
}
_KNOWN_AS = {"len": "count", "sum": "total", "int": "floor", "round": "floor", "any": "count"}
_OF_NUMBERS: dict[str, Callable[..., Any]]
_OF_NUMBERS = {"min": min, "max": max, "floor": math.floor, "abs": abs}
_BY_VALUE = ("distinct", "same", "groups")
_LEFT_OUT = {"count": False, "same": ...}
"""What stands for a disabled card, where that is not None."""


def _are_same(values: Iterable[Any], scope: Scope) -> bool:
    found = {*values} - {...}
    return len(found) == 1 and None not in found


def _share_an_item(lists: Iterable[Any], scope: Scope) -> bool:
    found = {*lists} - {...}
    return bool(found and frozenset.intersection(*found))


def _longest_run(values: Iterable[Any], scope: Scope) -> int:
    lengths: dict[Any, int] = {}
    for value in sorted({*values} - {None}):
        lengths[value] = lengths.get(value - 1, 0) + 1
    return max(lengths.values(), default=0)


def _group_sizes(values: Iterable[Any], scope: Scope) -> tuple[int, ...]:
    return tuple(sorted(Counter(v for v in values if v is not None).values(), reverse=True))


# Each gets one value for each card. That is None for a card that lacks the value.
_OVER_CARDS: dict[str, Callable[[Iterable[Any], Scope], Any]] = {
    "count": lambda values, scope: sum(values),
    "total": lambda values, scope: sum(filter(None, values)),
    "lowest": lambda values, scope: min([v for v in values if v is not None], default=0),
    "highest": lambda values, scope: max([v for v in values if v is not None], default=0),
    "distinct": lambda values, scope: len({*values} - {None}),
    "distinct items": lambda lists, scope: len(frozenset().union(*filter(None, lists))),
    "distinct suits": lambda lists, scope: most_suits(lists, scope["rules"].suit_groups),
    "same": _are_same,
    "same items": _share_an_item,
    "same suits": _share_an_item,  # A card has every suit that is merged with its own.
    "groups": _group_sizes,
    "groups items": lambda lists, scope: largest_groups(lists, ()),
    "groups suits": lambda lists, scope: largest_groups(lists, scope["rules"].suit_groups),
    "run": _longest_run,
}


def compiled(parts: Parts, node: ast.Call) -> Term:
    name, mistake = getattr(node.func, "id", None), parts.source.mistake
    if name is None:
        raise mistake(node.func, f"only these can be called: {', '.join(FUNCTIONS)}")
    if name in _KNOWN_AS:
        raise mistake(node.func, f'there is no function "{name}". Use {_KNOWN_AS[name]}')
    if name not in FUNCTIONS:
        raise mistake(node.func, ConfigError.unknown("function", name, FUNCTIONS))
    if node.keywords:
        raise mistake(node, EQUALS)
    counts, use = _USES.get(name, (range(1, 1000), f"{name}(a, b)"))
    if len(node.args) not in counts:
        raise mistake(node, f"write {use}")
    if name in _OVER_CARDS:
        is_over_cards = len(node.args) == 2
        return (_over_cards if is_over_cards else _over_a_list)(parts, name, node)
    if name in ("min", "max") and (len(node.args) == 1 or parts.term_at(node.args[0]).is_list):
        return _extreme_of_a_list(parts, name, node)
    return applying(_OF_NUMBERS[name], *map(parts.number_at, node.args))


def _over_a_list(parts: Parts, name: str, node: ast.Call) -> Term:
    items = parts.as_list(parts.term_at(node.args[0]), node.args[0])
    read = items.read
    if name == "count":
        return made_of(lambda scope, card: len(read(scope, card)), items)
    if items.kind == "card":
        raise parts.source.mistake(node, "say what is to differ, as in distinct(scoring, rank)")
    if items.kind == "suit":
        return Term(
            lambda scope, card: len(merged_suits(read(scope, card), scope["rules"].suit_groups)),
            needs=items.needs | {"rules"},
        )
    return made_of(lambda scope, card: len(set(read(scope, card))), items)


def _extreme_of_a_list(parts: Parts, name: str, node: ast.Call) -> Term:
    items = parts.term_at(node.args[0])
    are_numbers = items.is_list and items.kind in ("number", "rank", "any")
    if len(node.args) > 1 or not (are_numbers or items.is_unknown):
        for_cards = "lowest" if name == "min" else "highest"
        problem = f"write {name}(a, b), or for cards, {for_cards}(cards, x)"
        raise parts.source.mistake(node, problem)
    read_items = parts.as_list(items, node.args[0]).read

    def read(scope: Scope, card: Card | None) -> Any:
        values = read_items(scope, card)
        if not (values and all(isinstance(value, Rational) for value in values)):
            raise parts.source.failure(node, "it needs a list of one or more whole numbers")
        return _OF_NUMBERS[name](values)

    return made_of(read, items)


def _over_cards(parts: Parts, name: str, node: ast.Call) -> Term:
    group_node, each_node = node.args
    group, only = parts.term_at(group_node), parts.vocabulary.only
    if group.kind != "card":
        groups = "played, scoring, held, discarded or deck"
        problem = f"this is not a group of cards: {'cards or played' if only else groups}"
        raise parts.source.mistake(group_node, problem)
    parts.groups_open += 1
    each = _for_each_card(parts, name, each_node)
    parts.groups_open -= 1
    if "card" in group.needs and parts.groups_open:
        raise parts.source.mistake(group_node, "an inner group can't depend on the outer card")
    needs = group.needs | (each.needs - {"card"})
    if name in _BY_VALUE and each.is_list and each.kind == "suit":
        name, needs = f"{name} suits", needs | {"rules"}
    elif name in _BY_VALUE and each.is_list:
        name = f"{name} items"
    read = _reader(name, group.read, each, is_inner=parts.groups_open > 0)
    return Term(read, needs=needs, is_list=name.startswith("groups"))


def _for_each_card(parts: Parts, name: str, node: ast.expr) -> Term:
    if name == "count":
        test = parts.test_at(node)
        return made_of(lambda scope, card: bool(test.read(scope, card)), test)
    if name not in _BY_VALUE:
        return parts.number_at(node)
    term = parts.term_at(node)
    if term.is_unknown:
        return parts.single(term, node)
    if term.is_list:
        return term._replace(read=lambda scope, card: frozenset(term.read(scope, card)))
    return term


def _reader(name: str, cards: Reader, each: Term, is_inner: bool) -> Reader:
    combine, value_of = _OVER_CARDS[name], each.read

    def afresh(scope: Scope, card: Card | None) -> Any:
        group = cards(scope, card)
        if not is_inner:
            scope["inner"] = {}
        return combine([value_of(scope, one) for one in group if not one.is_disabled], scope)

    def once(scope: Scope, card: Card | None) -> Any:
        """Worked out for each outer card, functions inside functions could take years."""
        if once not in scope["inner"]:
            scope["inner"][once] = afresh(scope, card)
        return scope["inner"][once]

    if each.needs <= {"card"}:
        known = _ByCard(value_of, _LEFT_OUT.get(name.split()[0])).__getitem__
        return lambda scope, card: combine(map(known, cards(scope, card)), scope)
    return once if is_inner else afresh


class _ByCard(dict[Card, Any]):
    """The values of a term that depends on the card alone."""

    def __init__(self, read: Reader, if_disabled: object) -> None:
        self._read, self._if_disabled = read, if_disabled

    def __missing__(self, card: Card) -> Any:
        if len(self) >= _MOST_CARDS_CACHED:
            self.clear()
        value = self[card] = self._if_disabled if card.is_disabled else self._read({}, card)
        return value
