"""A card of the colour game."""

from collections.abc import Iterable, Sequence
from functools import total_ordering
from typing import ClassVar, Self

from cardscore import CardError

from ._calculator import NUMBERS, POINTS


@total_ordering
class Card:
    """A colour and a number. `<` and `>` order by colour, then by number."""

    color_list: ClassVar[list[str]] = list(POINTS)
    number_list: ClassVar[list[int]] = list(NUMBERS)
    _color_order: ClassVar[list[str]] = list(POINTS)

    def __init__(self, color: str, number: int) -> None:
        if type(number) is not int or number not in self.number_list:
            low, high = min(self.number_list), max(self.number_list)
            raise CardError(f"a card's number is from {low} to {high}, not {number!r}")
        self._color, self._number = self._legal(color), number

    @property
    def color(self) -> str:
        return self._color

    @property
    def number(self) -> int:
        return self._number

    @classmethod
    def full_deck(cls) -> list[Self]:
        return [cls(color, number) for color in cls.color_list for number in cls.number_list]

    @classmethod
    def set_color_order(cls, colors: Iterable[str]) -> None:
        """Change the order that `<` and `>` use. Colours left out go last, as they stood."""
        cls._color_order = cls._order_with(colors)

    @classmethod
    def _order_with(cls, colors: Iterable[str]) -> list[str]:
        first = [cls._legal(color) for color in ([colors] if isinstance(colors, str) else colors)]
        if len(set(first)) < len(first):
            raise CardError(f"a colour is listed twice in {first}")
        return list(dict.fromkeys([*first, *cls._color_order, *cls.color_list]))

    @classmethod
    def _legal(cls, color: str) -> str:
        if not isinstance(color, str) or color.lower() not in cls.color_list:
            raise CardError(f"no colour {color!r}. Choose from: {', '.join(cls.color_list)}.")
        return color.lower()

    def _place(self, order: Sequence[str]) -> tuple[int, int]:
        return order.index(self._color), self._number

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        order = self._order_with(())
        return self._place(order) < other._place(order)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and (self.color, self.number) == (other.color, other.number)

    def __hash__(self) -> int:
        return hash((self._color, self._number))

    def __repr__(self) -> str:
        return f"Card({self._color!r}, {self._number})"

    def __str__(self) -> str:
        return f"{self._color} {self._number}"
