"""The card."""

import threading
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias, final
from weakref import WeakValueDictionary

from ..errors import CardError
from ..numbers import Amount, exact
from ..words import quote
from . import spelling

_FIELDS = ("rank", "suits", "tags", "is_face", "extra", "is_disabled", "is_wild")

_made: "WeakValueDictionary[object, Card]" = WeakValueDictionary()
_making = threading.Lock()


@final
class Card:
    """An immutable card.

    `rank` is 1 (ace) to 13 (king), a plain number, or None. `suits` holds every suit that the
    card counts as, so that a plugin can't forget merged or wild ones. `is_face` follows the rank
    unless it is given.
    """

    # Equal cards are one object, so they hash and compare at C speed as keys.
    __slots__ = ("__weakref__", *_FIELDS)

    rank: int | None
    suits: frozenset[str]
    tags: frozenset[str]
    is_face: bool
    extra: Amount
    """Points that this card adds to its value, on each trigger."""
    is_disabled: bool
    """A disabled card makes hands, but has no value, and no card or held hook sees it."""
    is_wild: bool
    """A wild card counts as every suit, and the calculator chooses its rank."""

    def __new__(
        cls,
        rank: int | None,
        suits: str | Iterable[str],
        tags: str | Iterable[str] = (),
        *,
        is_face: bool | None = None,
        extra: float | Fraction = 0,
        is_disabled: bool = False,
        is_wild: bool = False,
    ) -> "Card":
        if rank is not None and type(rank) is not int:
            raise CardError(f"a card's rank is a whole number or None, not {quote(rank)}")
        try:
            points = exact(extra)
        except (TypeError, ValueError):
            raise CardError(f"a card's extra is a number, not {quote(extra)}") from None
        face = _is_court(rank) if is_face is None else bool(is_face)
        names = names_of(suits, "suits"), names_of(tags, "tags")
        key = (rank, *names, face, points, bool(is_disabled), bool(is_wild))
        with _making:
            card = _made.get(key)
            if card is None:
                card = object.__new__(cls)
                for name, value in zip(_FIELDS, key, strict=True):
                    object.__setattr__(card, name, value)
                _made[key] = card
        return card

    @property
    def rank_and_suits(self) -> tuple[int | None, frozenset[str]]:
        """What the deck knows a card by. Tags and points don't make it another."""
        return self.rank, self.suits

    @property
    def is_joker(self) -> bool:
        return self.is_wild and self.rank is None

    def unusual_fields(self) -> dict[str, Any]:
        """The keyword arguments that make this card out of its rank and suits."""
        fields: dict[str, Any] = {}
        if self.tags:
            fields["tags"] = sorted(self.tags)
        if self.is_face != _is_court(self.rank):
            fields["is_face"] = self.is_face
        for name in ("extra", "is_disabled", "is_wild"):
            if value := getattr(self, name):
                fields[name] = value
        return fields

    def replace(self, **changes: Any) -> "Card":
        """Return a copy with these fields changed."""
        return Card(**{"rank": self.rank, "suits": self.suits, **self.unusual_fields(), **changes})

    def __setattr__(self, name: str, value: object) -> NoReturn:
        name = "suits" if name == "suit" else name
        raise AttributeError(f"a Card is immutable; return the copy card.replace({name}=...)")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Card is immutable")

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.rank, sorted(self.suits), self.unusual_fields())

    def __repr__(self) -> str:
        others = "".join(f", {name}={value!r}" for name, value in self.unusual_fields().items())
        return f"Card({self.rank}, {sorted(self.suits)}{others})"

    def __str__(self) -> str:
        if self.is_joker:
            face = spelling.JOKER_WORD
        elif self.suits <= spelling.STANDARD_SUITS:
            face = spelling.playing_face(self.rank, self.suits)
        else:
            face = spelling.plain_face(self.rank, self.suits)
        return face + spelling.suffixes(self.tags, self.extra, self.is_disabled)


Cards: TypeAlias = tuple[Card, ...]
CardsLike: TypeAlias = str | Card | Iterable[str | Card]


def names_of(given: str | Iterable[str], field: str) -> frozenset[str]:
    if type(given) is tuple and not given:
        return frozenset()
    names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(name, str) for name in names):
        raise CardError(f"a card's {field} are names, not {quote(given)}")
    return frozenset(map(str.__str__, names))


def _restore(rank: int | None, suits: list[str], fields: dict[str, Any]) -> Card:
    return Card(rank, suits, **fields)


def _is_court(rank: int | None) -> bool:
    return rank in (11, 12, 13)


JOKER = Card(None, (), is_wild=True)
