"""What passes between the engine and a calculator."""

import dataclasses
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..numbers import Amount, exact
from ..words import quote
from .cards import Card


class Play(NamedTuple):
    """The whole play, with its cards as the card modifiers and the rules left them."""

    cards: tuple[Card, ...]
    scoring: tuple[int, ...]
    """The indexes of the cards that score; still empty in `calculate`."""
    held: tuple[Card, ...]
    facts: Mapping[str, Any]
    history: Mapping[str, int]

    @property
    def scoring_cards(self) -> tuple[Card, ...]:
        return tuple([self.cards[index] for index in self.scoring])


@dataclass(frozen=True)
class Part:
    """A labelled share of the base points, such as cribbage's "fifteen two"."""

    label: str
    points: Amount
    indexes: tuple[int, ...] = ()
    """The played cards that make it."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", exact(self.points))
        object.__setattr__(self, "indexes", tuple(self.indexes))


@dataclass(frozen=True)
class Calculation:
    """The hand that a calculator found, and what it is worth before any score modifier."""

    hand: str
    scoring: Mapping[int, Amount] = field(default_factory=dict)
    """The value of each scoring card, by its index in the play."""
    points: Amount = 0
    mult: Amount = 1
    parts: Sequence[Part] = ()
    """Points on top of `points`, explained one by one."""
    strength: Any = None
    """Orders plays in a showdown by rank. By default, the calculation's own total does."""
    summary: str = ""
    """The strength in words, such as "K K, then A 9 2"."""
    contains: frozenset[str] = frozenset()
    """Every hand that the play holds, this one included."""
    stands_for: Mapping[int, Card] = field(default_factory=dict)
    """What each wild card counts as, by its index. Score hooks see that card."""

    def __post_init__(self) -> None:
        if not isinstance(self.hand, str):
            raise TypeError(f"a hand's name is text, not {quote(self.hand)}")
        if not isinstance(self.scoring, Mapping):
            raise TypeError(f"scoring maps indexes to values, unlike {quote(self.scoring)}")
        if not all(isinstance(part, Part) for part in self.parts):
            raise TypeError(f"parts is a list of Part, unlike {quote(self.parts)}")
        if not all(isinstance(card, Card) for card in self.stands_for.values()):
            raise TypeError(f"stands_for maps indexes to cards, unlike {quote(self.stands_for)}")
        vars(self).update(
            scoring={index: exact(self.scoring[index]) for index in sorted(self.scoring)},
            points=exact(self.points),
            mult=exact(self.mult),
            parts=tuple(self.parts),
            contains=frozenset(self.contains) | {self.hand},
        )

    @property
    def total(self) -> Amount:
        """The score without any score modifier, before it is rounded down."""
        parts = sum(part.points for part in self.parts)
        return exact((self.points + parts + sum(self.scoring.values())) * self.mult)

    def replace(self, **changes: Any) -> "Calculation":
        """Return a copy with these fields changed."""
        return dataclasses.replace(self, **changes)


@dataclass(frozen=True)
class Tie:
    """A view's answer where its side leaves several choices of scoring cards, all of one size.

    The cards with the highest total value score, then the highest by `height`, then the leftmost.
    With no choices, only `calculate` can tell.
    """

    choices: Sequence[Sequence[Card]] = ()
    height: Callable[[Card], int] | None = None


@dataclass(frozen=True)
class View:
    """One side of the cards, such as their ranks, from which the engine builds a table.

    `sees(card)` is that side of one card. `finds(cards)` looks at nothing else, not even their
    order, and maps the name of each hand that this side allows to the cards it would score: or
    to a `Tie`, or to None where only `calculate` can tell whether the play holds that hand.
    """

    sees: Callable[[Card], Hashable]
    finds: Callable[[tuple[Card, ...]], Mapping[str, Iterable[Card] | Tie | None]]
    settles: Collection[str] = ()
    """The hands whose strength, and the ranks of whose wild cards, depend on this side alone."""
