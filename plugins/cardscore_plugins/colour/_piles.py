"""Lists of colour cards: piles and hands."""

import functools
import itertools
import random
from collections.abc import Iterable, Iterator
from typing import Self

from cardscore import CardError, Engine, InputError, Result, Session

from ._card import Card


@functools.cache
def _plain_engine() -> Engine:
    return Engine(calculator="colour-points")


class CardList:
    """Cards in order. `<` and `>` compare lists by their value."""

    def __init__(self, card_list: Iterable[Card] | None = None) -> None:
        self._list = [_checked(card) for card in card_list or ()]
        self._session: Session | None = None
        """Set by a game, whose rules and history then count in the value."""

    @property
    def _cards(self) -> list[Card]:
        return self._list

    @_cards.setter
    def _cards(self, cards: Iterable[Card]) -> None:
        self._list = [_checked(card) for card in cards]

    def shuffle(self, rng: random.Random | None = None) -> Self:
        (rng or random).shuffle(self._list)
        return self

    def sort(self, colors: Iterable[str] | None = None) -> Self:
        """Order by these colours, or else by the class's order, with numbers ascending."""
        order = Card._order_with(colors or ())
        self._list.sort(key=lambda card: card._place(order))
        return self

    def is_empty(self) -> bool:
        return not self._list

    def value(self) -> int:
        """The cards' total, through the engine."""
        return self.result().score

    def result(self) -> Result:
        """The value with its explanation."""
        cards = [str(card) for card in self._list]
        return self._session.preview(cards) if self._session else _plain_engine().score(cards)

    def receive_card(self, card: Card) -> None:
        self._list.append(_checked(card))

    def __len__(self) -> int:
        return len(self._list)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._list)

    def __lt__(self, other: "CardList") -> bool:
        return self.value() < other.value() if isinstance(other, CardList) else NotImplemented

    def __gt__(self, other: "CardList") -> bool:
        return self.value() > other.value() if isinstance(other, CardList) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._list})"

    def __str__(self) -> str:
        return ", ".join(map(str, self._list))


class CardDeck(CardList):
    """A draw pile or a discard pile: the given cards, or else full sets. The first is the top."""

    def __init__(self, card_list: Iterable[Card] | None = None, decks: int = 1) -> None:
        if type(decks) is not int or decks < 0:
            raise InputError(f"decks must be a whole number from 0 up, not {decks!r}")
        super().__init__(Card.full_deck() * decks if card_list is None else card_list)

    def draw(self) -> Card:
        if not self._list:
            raise IndexError("can't draw from an empty pile")
        return self._list.pop(0)

    def top(self) -> Card | None:
        return self._list[0] if self._list else None

    def receive_card(self, card: Card) -> None:
        self._list.insert(0, _checked(card))


class Hand(CardList):
    """A player's cards, kept sorted."""

    _numbers = itertools.count(1)

    def __init__(self, name: str | None = None) -> None:
        super().__init__()
        self.name = f"Player_{next(Hand._numbers)}" if name is None else name

    def receive_card(self, card: Card) -> None:
        super().receive_card(card)
        self.sort()

    def __repr__(self) -> str:
        return f"<Hand {self.name!r}: {super().__str__() or 'no cards'}>"

    def __str__(self) -> str:
        return f"{self.name}: {super().__str__() or 'no cards'}"


def _checked(card: Card) -> Card:
    if not isinstance(card, Card):
        raise CardError(f"expected a colour Card, such as Card('red', 1), not {card!r}")
    return card
