"""The description of a game, which a calculator provides and classifiers change."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal, Self

from .. import limits
from ..errors import CardError, ConfigError, FactError, Hint
from ..numbers import Amount, exact, readable
from ..words import quote
from .cards import Card, Cards, CardsLike
from .data import ROUND_FACTS
from .notation import Notation
from .playing_cards import STANDARD_DECK, PlayingCards
from .pots import BoardUse, Pot

_NO_JOKERS = Hint('List the classifier "jokers", or put it among the deck\'s cards.', "no-jokers")


@dataclass(frozen=True)
class HandType:
    """A hand that a game knows, with its base points and multiplier."""

    name: str
    points: Amount = 0
    mult: Amount = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", exact(self.points))
        object.__setattr__(self, "mult", exact(self.mult))

    def __str__(self) -> str:
        return f"{self.name} is {readable(self.points)} × {readable(self.mult)}"


def _worthless(card: Card) -> Amount:
    return 0


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """An immutable description of a game. A calculator subclasses it for fields of its own."""

    deck: Sequence[Card] = STANDARD_DECK
    """Every card, as often as the deck has it."""
    any_copies: bool = False
    """Whether a play may hold a card more often than the deck does."""
    dice: bool = False
    """Whether each card dealt is a fresh roll of the deck's faces."""
    notation: Notation = field(default_factory=PlayingCards)
    sizes: Collection[int] = range(1, 6)
    """How many cards a play may have."""
    usual_size: int | None = None
    """The size that `odds` assumes; by default the largest."""
    hands: Sequence[HandType] = ()
    """The hands, best first."""
    locked_hands: frozenset[str] = frozenset()
    """Further hands that plugins may name, as another plugin may bring them."""
    card_value: Callable[[Card], Amount] = _worthless
    """What a card adds to the points when it scores."""
    tags: frozenset[str] = frozenset()
    facts: Mapping[str, type] = field(default_factory=dict)
    """The type of each fact. While there are none, any fact is accepted."""
    any_facts: bool = False
    """Whether other facts are accepted beside those."""
    suit_groups: Sequence[Collection[str]] = ()
    """Suits that count as one."""
    all_cards_score: bool = False
    allows_wilds: bool = False
    """Whether the calculator gives a wild card its rank."""
    lowest_wins: bool = False
    """Whether the lowest score, and the lowest strength, is the best."""
    compare_by: Literal["score", "rank", "auto"] = "score"
    """How plays are compared unless the caller says otherwise.

    "auto" is by score, except in a showdown where nothing changes the points or the multiplier.
    """
    board_use: BoardUse | None = None
    """How a player's cards and the board make a play; by default, any of them."""
    pots: Sequence[Pot] = (Pot("pot"),)

    def __post_init__(self) -> None:
        facts = self.facts if isinstance(self.facts, Mapping) else dict.fromkeys(self.facts, object)
        frozen = {
            "deck": _all_of(Card, self.deck, "deck"),
            "any_copies": self.any_copies or self.dice,
            "sizes": tuple(sorted(set(_all_of(int, self.sizes, "sizes")))),
            "hands": _all_of(HandType, self.hands, "hands"),
            "tags": frozenset(tag.lower() for tag in _all_of(str, self.tags, "tags")),
            "facts": MappingProxyType(dict(facts)),
            "suit_groups": _joined(self.suit_groups),
            "pots": _all_of(Pot, self.pots, "pots"),
        }
        for name, value in frozen.items():
            object.__setattr__(self, name, value)
        if not 0 < len(self.deck) <= limits.CARDS:
            raise ConfigError(f"a deck has 1 to {limits.CARDS:,} cards, not {len(self.deck):,}")
        if not self.sizes or min(self.sizes) < 0:
            raise ConfigError("sizes must hold at least one size, and none below 0")
        if self.compare_by not in ("score", "rank", "auto"):
            raise ConfigError(f"compare_by is score, rank or auto, not {quote(self.compare_by)}")
        if all(pot.strength for pot in self.pots):
            raise ConfigError("one of the pots must be without a strength, so that someone wins")
        object.__setattr__(self, "notation", self.notation.knowing(self.suits, self.tags))

    def replace(self, **changes: Any) -> Self:
        """Return a copy with these fields changed."""
        fields = [field.name for field in dataclasses.fields(self)]
        for name in changes:
            if name not in fields:
                raise AttributeError(ConfigError.unknown("rule", name, fields), name=name, obj=self)
        return dataclasses.replace(self, **changes)

    @cached_property
    def suits(self) -> tuple[str, ...]:
        """The deck's suits, in its order."""
        return tuple(dict.fromkeys(suit for card in self.deck for suit in sorted(card.suits)))

    def suit(self, name: str) -> str:
        """The suit that a user means by `spades`, `Spade` or `S`, or a ConfigError."""
        if suit := self.notation.read_suit(name.strip().lower()):
            return suit
        raise ConfigError.unknown("suit", name, self.notation.suits)

    def rank(self, name: str | int) -> int:
        """The rank that a user means by `13`, `K` or `king`, or a ConfigError."""
        rank = self.notation.read_rank(str(name).strip().lower())
        if rank is None:
            raise ConfigError(f"no rank {quote(name)}", hint=self.notation.hint())
        return rank

    def hand(self, name: str) -> HandType:
        """The hand of this name, or a ConfigError."""
        for hand in self.hands:
            if hand.name == name:
                return hand
        if name in (locked := sorted(self.locked_hands)):
            return HandType(name)
        raise ConfigError.unknown("hand", name, [*(h.name for h in self.hands), *locked])

    def parse(self, cards: CardsLike) -> Cards:
        """Read cards from text or from a list, and check that this game has each of them."""
        read = self.parse_any(cards)
        for card in read:
            if (card.rank, card.suits) not in self.deck_counts:
                hint = _NO_JOKERS if card.is_joker and self.allows_wilds else None
                text = quote(self.notation.format(card))
                raise CardError(f"{text} is not in the deck", hint=hint)
        return read

    def parse_any(self, cards: CardsLike) -> Cards:
        """Like `parse`, but the deck need not have the cards."""
        read = self.notation.parse_items(cards)
        for card in read:
            if card.tags and (strange := card.tags - self.tags):
                raise self.unknown_tag(min(strange)).at(quote(self.notation.format(card)))
        return read

    def unknown_tag(self, tag: str) -> CardError:
        hint = "" if self.tags else "No active plugin declares any."
        return CardError.unknown("tag", tag, sorted(self.tags), hint)

    def fact_type(self, name: str) -> type:
        """The type of a fact, or a FactError if these rules don't accept it."""
        if not self.facts:
            return object
        if kind := self.facts.get(name) or ROUND_FACTS.get(name):
            return kind
        if self.any_facts:
            return object
        raise FactError.unknown("fact", name, self.facts)

    @cached_property
    def deck_counts(self) -> Counter[tuple[int | None, frozenset[str]]]:
        """How often the deck has each `Card.rank_and_suits`."""
        return Counter(card.rank_and_suits for card in self.deck)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self.deck)} cards, {len(self.hands)} hands>"


def _all_of(kind: type, items: Iterable[Any], field: str) -> tuple[Any, ...]:
    if isinstance(items, Iterable) and not isinstance(items, str):
        items = tuple(items)
        if all(isinstance(item, kind) for item in items):
            return items
    raise TypeError(f"{field} must be a collection of {kind.__name__}, not {quote(items)}")


def _joined(groups: Iterable[Iterable[str]]) -> tuple[frozenset[str], ...]:
    """Make one group of any that share a suit."""
    joined: list[frozenset[str]] = []
    for given in groups:
        group = frozenset(_all_of(str, given, "a suit group"))
        overlapping = [other for other in joined if other & group]
        joined = [other for other in joined if not other & group] + [group.union(*overlapping)]
    return tuple(joined)
