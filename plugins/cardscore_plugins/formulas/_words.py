"""A formula in words, for a rule that describes itself."""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from cardscore_core import Amount, PlayingCards, Rules

from ._compiler import Compiler
from ._names import CONSTANTS

_NAMES = {
    "hand": "the hand",
    "size": "the number of cards",
    "times_played": "the times that this hand has been played",
    "rank": "its rank",
    "high_rank": "its rank (ace high)",
    "value": "its value",
    "is_face": "it is a face card",
    "is_first": "it scores first",
    "is_last": "it scores last",
    "points": "the points so far",
    "mult": "the mult so far",
    "counter": "its counter",
    "last_hand": "the last hand",
    "round_hands": "this round's hands",
    "hands_left": "plays left",
    "hands_played": "plays made",
    "won": "the round is won",
    "is_boss": "this round has a boss",
    "item_count": "the number of items",
}
_DENIALS = {
    "is_first": "it doesn't score first",
    "is_last": "it doesn't score last",
    "won": "the round is lost",
    "is_boss": "this round has no boss",
}
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "×", ast.Div: "/", ast.FloorDiv: "/"}
_SIGNS |= {ast.Mod: "mod", ast.Pow: "to the power of"}
_RELATIONS = {
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.Lt: "is under",
    ast.LtE: "is at most",
    ast.Gt: "is over",
    ast.GtE: "is at least",
    ast.In: "is among",
    ast.NotIn: "is not among",
}
_RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


def number_in_words(number: Amount) -> str:
    """As a decimal if that is short and exact, or if the fraction would be long."""
    if number.denominator == 1:
        return f"{int(number):,}" if abs(int(number)) >= 10_000 else str(int(number))
    if 10_000 % number.denominator and number.denominator <= 100:
        return str(Fraction(number))
    whole, rest = divmod(abs(round(number * 10_000)), 10_000)
    return f"{'-' * (number < 0)}{whole}.{rest:04}".rstrip("0").rstrip(".")


def one_of(words: Iterable[str], joiner: str = "or") -> str:
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def rank_in_words(rank: Any, rules: Rules) -> str:
    is_named = isinstance(rules.notation, PlayingCards) and rank in _RANKS
    return _RANKS[rank] if is_named else number_in_words(rank)


def hand_in_words(hand: str) -> str:
    words = hand.replace("-", " ")
    is_counted = words.split(" ")[0] in ("two", "three", "four", "five", "high", "nothing")
    return words if is_counted else f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def parts_of(test: ast.expr) -> list[ast.expr]:
    """The tests that must all hold."""
    is_and = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And)
    return [p for value in test.values for p in parts_of(value)] if is_and else [test]  # type: ignore[attr-defined]


@dataclass
class CardKind:
    """Which cards are meant, as in "gold king of hearts"."""

    adjectives: list[str] = field(default_factory=list)
    ranks: str = ""
    suits: Sequence[str] = ()

    def in_words(self, group: str, many: bool = False) -> str:
        s = "s" if many else ""
        noun = f"card{s}"
        if self.ranks:
            noun = " ".join(
                w if w in ("or", "to") else _with_ending(w, s) for w in self.ranks.split()
            )
            noun += f" of {one_of(self.suits)}" if self.suits else ""
        elif self.suits and all(suit.endswith("s") for suit in self.suits):
            noun = one_of(suit.removesuffix("s") + s for suit in self.suits)
        elif self.suits:
            noun = f"{one_of(self.suits)} {noun}"
        words = " ".join([*self.adjectives, noun])
        group = group.removesuffix("cards")
        return f"{words} in the deck" if group == "deck" else f"{group} {words}".strip()


def _with_ending(word: str, ending: str) -> str:
    return f"{word[:-1]}{ending}," if word.endswith(",") else word + ending


class Wording:
    def __init__(self, compiler: Compiler, rules: Rules) -> None:
        self._compiler, self._rules = compiler, rules
        self._known: dict[tuple[ast.expr, bool], str] = {}

    def sort_out(self, test: ast.expr, kind: CardKind) -> list[str]:
        """Put what a test says of a card into `kind`, and return the rest in words."""
        return [self._test(part) for part in parts_of(test) if not self._fits_in(part, kind)]

    def _group(self, node: ast.expr) -> str:
        """The name of a group of cards, or else nothing."""
        is_group = self._compiler.term_at(node).kind == "card"
        return node.id if is_group and isinstance(node, ast.Name) else ""

    def _test(self, node: ast.expr, is_inner: bool = True) -> str:
        """A part of which it matters only whether it is true."""
        match node:
            case ast.Call(ast.Name("count"), [first, *test]) if group := self._group(first):
                return f"there are {self._cards(group, test)}"
            case ast.UnaryOp(ast.Not(), ast.Call(ast.Name("count"), [ast.Name(group), *test])):
                return f"there are no {self._cards(group, test)}"
            case ast.Call(ast.Name("same")):
                pass
            case ast.BinOp() | ast.Call():
                return f"{self.of(node)} is not 0"
        return self.of(node, is_inner)

    def _cards(self, group: str, test: Sequence[ast.expr]) -> str:
        kind = CardKind()
        rest = self.sort_out(test[0], kind) if test else []
        return kind.in_words(group, many=True) + (f" where {' and '.join(rest)}" if rest else "")

    def _fits_in(self, test: ast.expr, kind: CardKind) -> bool:
        match test:
            case ast.Name("is_face"):
                kind.adjectives.append("face")
            case ast.UnaryOp(ast.Not(), ast.Name("is_face")):
                kind.adjectives.append("non-face")
            case ast.Compare(ast.Constant(str(tag)), [ast.In()], [ast.Name("tags")]):
                kind.adjectives.insert(0, tag)
            case ast.Compare(ast.Constant(str(suit)), [ast.In()], [ast.Name("suits")]):
                if kind.suits:
                    return False
                kind.suits = [suit]
            case _:
                if kind.ranks or not (ranks := self._ranks_in(test)):
                    return False
                kind.ranks = ranks
        return True

    def _ranks_in(self, test: ast.expr) -> str:
        match test:
            case ast.Compare(ast.Name("rank"), [ast.Eq() | ast.In()], [ranks]):
                return one_of(found) if (found := self._rank_names(ranks)) else ""
            case ast.Compare(low, [ast.LtE(), ast.LtE()], [ast.Name("rank"), high]):
                ends = self._rank_names(low) + self._rank_names(high)
                return " to ".join(ends) if len(ends) == 2 else ""
        return ""

    def _rank_names(self, node: ast.expr) -> list[str]:
        term = self._compiler.term_at(node)
        if not term.is_constant:
            return []
        ranks = term.value if term.is_list else [term.value]
        return [rank_in_words(rank, self._rules) for rank in ranks]

    def of(self, node: ast.expr, is_inner: bool = False) -> str:
        """`is_inner` brackets what could be misread beside other words."""
        if (node, is_inner) not in self._known:
            self._known[node, is_inner] = self._of(node, is_inner)
        return self._known[node, is_inner]

    def _of(self, node: ast.expr, is_inner: bool) -> str:
        term = self._compiler.term_at(node)
        if isinstance(node, ast.Name) and node.id in CONSTANTS:
            return node.id
        if term.is_constant:
            values = term.value if term.is_list else [term.value]
            return one_of(
                v or "nothing" if isinstance(v, str) else number_in_words(v) for v in values
            )
        match node:
            case ast.Name(name):
                return f"the {self._cards(name, ())}" if self._group(node) else _name_in_words(name)
            case ast.List(items) | ast.Tuple(items):
                return one_of(map(self._operand, items))
            case ast.UnaryOp(ast.Not(), ast.Name(name)) if name in _DENIALS:
                return _DENIALS[name]
            case ast.UnaryOp(ast.Not(), operand):
                return f"not ({self.of(operand)})"
            case ast.UnaryOp(sign, operand):
                return "-" * isinstance(sign, ast.USub) + self._operand(operand)
            case ast.BinOp():
                return self._operation(node)
            case ast.BoolOp(joiner, parts):
                word = "or" if isinstance(joiner, ast.Or) else "and"
                joined = f" {word} ".join(self.of(part, True) for part in parts)
                return f"({joined})" if is_inner else joined
            case ast.IfExp(test, yes, no):
                words = self._operand(yes), self._test(test, is_inner=False), self._operand(no)
                return "{} if {}, or else {}".format(*words)
            case ast.Compare(left, signs, others):
                pairs = zip([left, *others], signs, others, strict=False)
                return " and ".join(self._relation(*pair) for pair in pairs)
        assert isinstance(node, ast.Call)
        return self._call(self._compiler.source.piece(node.func), node.args)

    def _operand(self, node: ast.expr) -> str:
        is_compound = isinstance(node, ast.BinOp | ast.BoolOp | ast.IfExp | ast.Compare)
        is_compound |= isinstance(node, ast.Call) and bool(re.search(",| where ", self.of(node)))
        is_compound = is_compound and not self._compiler.term_at(node).is_constant
        return f"({self.of(node)})" if is_compound else self.of(node)

    def _operation(self, node: ast.BinOp) -> str:
        is_sum = isinstance(node.op, ast.Add | ast.Sub)
        inner = getattr(node.left, "op", None)
        binds = isinstance(inner, ast.Mult) or (is_sum and isinstance(inner, ast.Add | ast.Sub))
        is_plain = binds and not isinstance(node.op, ast.Pow)
        left = self.of(node.left) if is_plain else self._operand(node.left)
        is_product = is_sum and isinstance(getattr(node.right, "op", None), ast.Mult | ast.Div)
        right = self.of(node.right) if is_product else self._operand(node.right)
        words = f"{left} {_SIGNS[type(node.op)]} {right}"
        return f"{words}, rounded down" if isinstance(node.op, ast.FloorDiv) else words

    def _relation(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> str:
        denies = isinstance(sign, ast.NotEq | ast.NotIn)
        one, other = self._compiler.term_at(left), self._compiler.term_at(right)
        is_not = "is not" if denies else "is"
        if isinstance(sign, ast.Eq) and (idiom := self._idiom(left, right)):
            return idiom
        match left, right:
            case ast.Constant(str(hand)), ast.Name("contains") if hand:
                return f"the hand {'lacks' if denies else 'contains'} {hand_in_words(hand)}"
            case ast.Constant(str(name)), ast.Name("suits" | "tags"):
                return f"it {is_not} {name}"
            case ast.Name("hand"), ast.Name("round_hands"):
                return f"the hand {'is new' if denies else 'was played before'} in this round"
            case _ if other.is_constant and one.kind == "hand":
                hands = other.value if other.is_list else [other.value]
                words = one_of(hand_in_words(hand) if hand else "nothing" for hand in hands)
                return f"{self.of(left)} {is_not} {words}"
        relation = is_not if other.is_constant and other.is_list else _RELATIONS[type(sign)]
        return f"{self.of(left, True)} {relation} {self.of(right, True)}"

    def _idiom(self, left: ast.expr, right: ast.expr) -> str:
        """Plainer words for some common equations."""
        match left, right:
            case ast.BinOp(number, ast.Mod(), ast.Constant(2)), ast.Constant(0 | 1 as rest):
                return f"{self._operand(number)} is {'odd' if rest else 'even'}"
            case ast.Call(ast.Name("groups")), ast.List(sizes) | ast.Tuple(sizes):
                return f"{self.of(left)} is {one_of(map(self.of, sizes), 'and')}"
            case ast.Name("size"), ast.Constant(int(size)) if self._compiler.vocabulary.moment:
                return f"the move has {size} card{'' if size == 1 else 's'}"
            case ast.Name("hands_played"), ast.Constant(0):
                return "it is the round's first play"
            case ast.Name("hands_left"), ast.Constant(1):
                return "it is the round's last play"
        return ""

    def _call(self, name: str, arguments: list[ast.expr]) -> str:
        first, last = arguments[0], arguments[-1]
        group = self._group(first)
        if name == "count" and group:
            return f"the number of {self._cards(group, arguments[1:])}"
        cards = f"the {CardKind().in_words(group, many=True)}" if group else self._operand(first)
        each = self._operand(last).replace("its ", "")
        if name == "count":
            return f"the number of {cards}" + (
                f" where {self.of(last)}" if first is not last else ""
            )
        if name == "distinct" and first is last:
            return f"the number of kinds among {cards}"
        if name == "distinct":
            return f"the number of different {each.removesuffix('s')}s among {cards}"
        if name == "same":
            return f"{cards} have one {each.removesuffix('s')}"
        if name == "groups":
            return f"the grouping of {cards} by {each.removesuffix('s')}"
        if name == "run":
            return f"the longest run of {cards} by {each}"
        if name in ("total", "lowest", "highest"):
            return f"the {name} {each} of {cards}"
        if name == "floor":
            return f"{self.of(first)}, rounded down"
        if name == "abs":
            return f"{self._operand(first)}, without its sign"
        if len(arguments) == 2 and self._compiler.term_at(last).is_constant:
            return f"{self.of(first)}, at {'most' if name == 'min' else 'least'} {self.of(last)}"
        among = one_of(map(self._operand, arguments), "and")
        return f"the {'least' if name == 'min' else 'greatest'} of {among}"


def _name_in_words(name: str) -> str:
    return _NAMES.get(name) or name.replace("_", " ")
