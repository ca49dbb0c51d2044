"""The names that a formula may use, and at which moments."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from numbers import Rational
from typing import Any, Literal, TypeAlias

from cardscore_core import Amount, Card, FactError, Hint
from cardscore_core.numbers import exact
from cardscore_core.words import nearest

from ._arithmetic import exact_fact
from ._terms import Kind, Reader, Scope, Term, constant

Moment: TypeAlias = Literal[
    "play", "start", "held", "discard", "round-start", "round-end", "use", "buy", "sell", "reroll",
    "add", "remove",
]  # fmt: skip

CONSTANTS = {"true": True, "false": False, "ace": 1, "jack": 11, "queen": 12, "king": 13}
_RESERVED_FUNCTIONS = (
    "count", "total", "lowest", "highest", "distinct", "min", "max", "floor", "abs",
)  # fmt: skip
FUNCTIONS = (*_RESERVED_FUNCTIONS, "same", "groups", "run")
"""The last three are special only where they are called, so a fact may have such a name."""


def _term(read: Reader, needs: str, kind: Kind = "number", **more: bool) -> Term:
    return Term(read, kind, frozenset(needs.split()), **more)


def _argument(name: str, kind: Kind = "number", is_list: bool = False) -> Term:
    return _term(lambda scope, card: scope[name], name, kind, is_list=is_list)


def _value(scope: Scope, card: Card) -> Amount:
    return exact(scope["rules"].card_value(card))


def _round_hands(scope: Scope, card: None) -> list[str]:
    hands = scope["facts"].get("round_hands", [])
    if type(hands) is not list or not all(type(hand) is str for hand in hands):
        raise FactError('the fact "round_hands" to be a list of hands, such as ["pair"]')
    return hands


# fmt: off
OF_A_CARD = {
    "rank": _term(lambda scope, card: card.rank, "card", "rank", may_lack=True),
    "high_rank": _term(lambda s, card: 14 if card.rank == 1 else card.rank, "card", may_lack=True),
    "value": _term(_value, "card rules"),
    "suits": _term(lambda scope, card: card.suits, "card", "suit", is_list=True),
    "tags": _term(lambda scope, card: card.tags, "card", "tag", is_list=True),
    "is_face": _term(lambda scope, card: card.is_face, "card"),
}
OF_A_SCORING_CARD = {
    "is_first": _term(lambda s, card: s["index"] == s["play"].scoring[0], "card index play"),
    "is_last": _term(lambda s, card: s["index"] == s["play"].scoring[-1], "card index play"),
}
RUNNING = {"points": _argument("points"), "mult": _argument("mult")}
_OF_THE_ROUND = {
    "round_hands": _term(_round_hands, "facts", "hand", is_list=True),
    "last_hand": _term(lambda s, card: (_round_hands(s, card) or [""])[-1], "facts", "hand"),
}
_IN_A_PLAY = {
    "hand": _argument("hand", "hand"),
    "contains": _argument("contains", "hand", is_list=True),
    "size": _argument("size"),
    "times_played": _argument("times_played"),
    "played": _term(lambda scope, card: scope["play"].cards, "play", "card", is_list=True),
    "scoring": _term(lambda scope, card: scope["play"].scoring_cards, "play", "card", is_list=True),
    "held": _term(lambda scope, card: scope["play"].held, "play", "card", is_list=True),
    **RUNNING,
}
_HELD, _DECK = _argument("held", "card", is_list=True), _argument("deck", "card", is_list=True)
_SIZE = _term(lambda scope, card: len(scope["cards"]), "cards")
_AT: dict[str, dict[str, Term]] = {
    "play": _IN_A_PLAY | OF_A_SCORING_CARD,
    "start": _IN_A_PLAY | OF_A_SCORING_CARD,
    "held": _IN_A_PLAY,
    "discard": {
        "discarded": _argument("cards", "card", is_list=True),
        "size": _SIZE,
        "held": _HELD,
    },
    "round-start": {"deck": _DECK},
    "round-end": {"held": _HELD, "deck": _DECK, "won": _argument("won")},
    "use": {"size": _SIZE, "held": _HELD, "deck": _DECK},
    **{moment: {"deck": _DECK} for moment in ("buy", "sell", "reroll", "add", "remove")},
}
# fmt: on
COUNTER = _argument("counter")
# These names are special only in their own places, so elsewhere a fact may have one.
OF_A_USE = {"chosen": _argument("cards", "card", is_list=True)}
OF_AN_OFFER = {
    "deck": _DECK,
    "run_hands": _argument("run_hands", "hand", is_list=True),
    **OF_A_CARD,
}
OF_A_HAND = {
    "cards": _argument("cards", "card", is_list=True),
    "played": _argument("played", "card", is_list=True),
    "size": _SIZE,
    **OF_A_CARD,
}
RESERVED = frozenset(
    {*CONSTANTS, *_RESERVED_FUNCTIONS, *OF_A_CARD, *_OF_THE_ROUND, "counter"}.union(*_AT.values())
)


@dataclass(frozen=True)
class Vocabulary:
    """The names of one clause's formulas. Without a moment, it has facts and constants alone."""

    moment: Moment | None
    numbers: Mapping[str, Amount] = field(default_factory=dict)
    counter: Term | None = None
    adjusted: Collection[str] = ()
    """The facts that the rule itself adjusts, which start at 0."""
    only: Mapping[str, Term] | None = None
    """For a formula that reads no fact: every name but the constants."""
    own: Mapping[str, Term] = field(default_factory=dict)
    """Further names, which only this formula's place has."""

    def term(self, name: str) -> Term | None:
        """None for a fact, and for a name of another moment."""
        if name in CONSTANTS or name in self.numbers:
            return constant(CONSTANTS[name] if name in CONSTANTS else self.numbers[name])
        if self.only is not None:
            return self.only.get(name)
        if name == "counter":
            return self.counter
        of_moment = OF_A_CARD | _AT[self.moment] if self.moment else {}
        return self.own.get(name) or of_moment.get(name) or _OF_THE_ROUND.get(name)

    def why_not(self, name: str) -> str:
        """For a name that can't be a fact, and is not of this moment."""
        if name in FUNCTIONS:
            return f"{name} is a function, so it needs brackets: {name}(…)"
        if self.only is not None:
            hint = nearest(name, self.only) or f"Its names are {', '.join(self.only)}."
            return f"this formula goes by the cards alone, and has no {name}. {hint}"
        homes = " or ".join(f'"{moment}"' for moment, names in _AT.items() if name in names)
        if self.moment is None:
            return f"{name} is known only to a rule's formulas"
        return f'there is no {name} with on = "{self.moment}". It needs on = {homes}'

    def fact(self, name: str) -> Term:
        def read(scope: Scope, card: Card | None) -> Any:
            try:
                value = scope["facts"][name]
            except (FactError, KeyError):
                if name not in self.adjusted:
                    raise self._missing(name) from None
                value = 0
            if type(value) is float:
                value = exact_fact(value)
            if "gains" in scope and name in scope["gains"] and isinstance(value, Rational):
                return value + scope["gains"][name]
            return value

        return _term(read, "facts", "any")

    def _missing(self, name: str) -> FactError:
        if name in ("target", "discards_left"):
            reason = f'the fact "{name}", which a round has only where it has that limit'
        else:
            meant = nearest(name, [*RESERVED, *self.numbers, *self.adjusted], likeness=0.75)
            reason = f'the fact "{name}"' + (meant and f". {meant}")
        hint = Hint(f'Give it with facts={{"{name}": ...}}.', "missing-fact", name)
        return FactError(reason, hint=hint)
