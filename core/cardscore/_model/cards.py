"""The card."""

import threading
from collections.abc import Iterable
from typing import Any, NoReturn, final
from weakref import WeakValueDictionary

from .._base.errors import CardError, quote

_made: "WeakValueDictionary[object, Card]" = WeakValueDictionary()
_making = threading.Lock()


@final
class Card:
    """An immutable card.

    `rank` is 1 (ace) to 13 (king), a plain number, or None. `suits` holds every suit that the
    card counts as, so that a plugin can't forget merged or wild ones. `is_face` follows the rank
    unless it is given.
    """

    # Equal cards are one object, so they hash and compare at C speed in the engine's tables.
    __slots__ = ("__weakref__", "is_face", "rank", "suits", "tags")

    rank: int | None
    suits: frozenset[str]
    tags: frozenset[str]
    is_face: bool

    def __new__(
        cls,
        rank: int | None,
        suits: str | Iterable[str],
        tags: str | Iterable[str] = (),
        *,
        is_face: bool | None = None,
    ) -> "Card":
        if rank is not None and type(rank) is not int:
            raise CardError(f"a card's rank is a whole number or None, not {quote(rank)}")
        face = _is_court(rank) if is_face is None else bool(is_face)
        key = (rank, _names(suits, "suits"), _names(tags, "tags"), face)
        with _making:
            card = _made.get(key)
            if card is None:
                card = object.__new__(cls)
                for name, value in zip(("rank", "suits", "tags", "is_face"), key, strict=True):
                    object.__setattr__(card, name, value)
                _made[key] = card
        return card

    def replace(self, **changes: Any) -> "Card":
        """Return a copy with another `rank`, `suits`, `tags` or `is_face`."""
        face = None if self.is_face == _is_court(self.rank) else self.is_face
        fields: dict[str, Any] = {"rank": self.rank, "suits": self.suits, "tags": self.tags}
        return Card(**{**fields, "is_face": face, **changes})

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a Card is immutable; use card.replace({name}=...)")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Card is immutable")

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.rank, sorted(self.suits), sorted(self.tags), self.is_face)

    def __repr__(self) -> str:
        tags = f", tags={sorted(self.tags)}" if self.tags else ""
        face = f", is_face={self.is_face}" if self.is_face != _is_court(self.rank) else ""
        return f"Card({self.rank}, {sorted(self.suits)}{tags}{face})"

    def __str__(self) -> str:
        from .playing_cards import format_without_rules

        return format_without_rules(self)


def _restore(rank: int | None, suits: list[str], tags: list[str], is_face: bool) -> Card:
    return Card(rank, suits, tags, is_face=is_face)


def _is_court(rank: int | None) -> bool:
    return rank in (11, 12, 13)


def _names(given: str | Iterable[str], field: str) -> frozenset[str]:
    names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(name, str) for name in names):
        raise CardError(f"a card's {field} are names, not {quote(given)}")
    return frozenset(names)
