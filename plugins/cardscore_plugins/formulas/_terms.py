"""A term is a part of a formula, as a function, with what is known of its value in advance."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

Scope: TypeAlias = dict[str, Any]
"""A hook's arguments by name, with these keys beside them:

- `counter`: the rule's own, as the earlier clauses left it.
- `gains`: what the earlier clauses have added to facts.
- `place`: where a hook goes through cards itself, the index that a change of this one must give.
- `inner`: the values of functions over cards that stand inside another.
"""
Reader: TypeAlias = Callable[[Scope, Any], Any]
"""Gives a value from the scope and from the card concerned, if there is one."""
Kind: TypeAlias = Literal["number", "rank", "text", "hand", "suit", "tag", "card", "any"]
"""True and false are numbers. Of a fact, only "any" is known."""

NUMBERS: tuple[Kind, ...] = ("number", "rank")
TEXTS: tuple[Kind, ...] = ("text", "hand", "suit", "tag")


class Term(NamedTuple):
    read: Reader
    kind: Kind = "number"
    needs: frozenset[str] = frozenset()
    """The keys of the scope that it reads, and "card" if it reads that."""
    is_list: bool = False
    """If so, `kind` is that of the items."""
    may_lack: bool = False
    """Whether it is None for a card without a rank."""

    @property
    def is_constant(self) -> bool:
        return not self.needs

    @property
    def value(self) -> Any:
        """That of a constant."""
        return self.read({}, None)

    @property
    def is_number(self) -> bool:
        return self.kind in NUMBERS and not self.is_list

    @property
    def is_unknown(self) -> bool:
        return self.kind == "any" and not self.is_list

    @property
    def noun(self) -> str:
        if self.is_list:
            return "a group of cards" if self.kind == "card" else "a list"
        return "a number" if self.is_number else "text"


def constant(value: Any, kind: Kind = "number", is_list: bool = False) -> Term:
    return Term(lambda scope, card: value, kind, is_list=is_list)


def made_of(read: Reader, *parts: Term, kind: Kind = "number", is_list: bool = False) -> Term:
    return Term(read, kind, frozenset().union(*(part.needs for part in parts)), is_list)


def applying(function: Callable[..., Any], *parts: Term) -> Term:
    """A number that a function makes of numbers. If one of them is lacking, so is the result."""
    readers = [part.read for part in parts]
    first, last = readers[0], readers[-1]
    if any(part.may_lack for part in parts):

        def unless_lacking(scope: Scope, card: Any) -> Any:
            values = [read(scope, card) for read in readers]
            return None if None in values else function(*values)

        return made_of(unless_lacking, *parts)._replace(may_lack=True)
    if len(parts) == 2 and parts[0].is_constant:
        one = parts[0].value
        return made_of(lambda scope, card: function(one, last(scope, card)), *parts)
    if len(parts) == 2 and parts[1].is_constant:
        other = parts[1].value
        return made_of(lambda scope, card: function(first(scope, card), other), *parts)
    if len(parts) == 2:
        return made_of(lambda scope, card: function(first(scope, card), last(scope, card)), *parts)
    return made_of(lambda scope, card: function(*[read(scope, card) for read in readers]), *parts)


def go_together(one: Kind, other: Kind) -> bool:
    """Whether values of these kinds can ever be equal."""
    kinds = {one, other}
    is_quoted_name = "text" in kinds and kinds <= set(TEXTS)
    return one == other or "any" in kinds or is_quoted_name or kinds <= set(NUMBERS)


def common_kind(*parts: Term) -> Kind:
    """The kind of a value that may be any of these, which go together."""
    kinds = {part.kind for part in parts}
    if kinds == set(NUMBERS):
        return "number"
    named = kinds - {"text"} or kinds
    return named.pop() if len(named) == 1 else "any"
