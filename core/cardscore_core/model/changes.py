"""Changes: the effects that a move leaves behind. Only a round makes them last."""

import functools
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, fields
from fractions import Fraction
from typing import Any, ClassVar, Literal, TypeAlias, get_args

from ..numbers import Amount, exact, for_json
from ..words import quote
from .cards import Card, names_of
from .effects import Effect
from .notation import Notation

Zone: TypeAlias = Literal["played", "held", "deck"]


class Lasting(Effect):
    """The base of the changes."""

    kind: ClassVar[str]
    note: str


@dataclass(frozen=True, init=False)
class Adjust(Lasting):
    """Add to a numeric fact, such as `money`. A missing one starts at 0."""

    kind = "adjust"
    fact: str
    amount: Amount
    note: str = ""

    def __init__(self, fact: str, amount: float | Fraction, note: str = "") -> None:
        if not (isinstance(fact, str) and fact):
            raise TypeError(f"Adjust takes a fact's name first, not {quote(fact)}")
        vars(self).update(fact=str.__str__(fact), amount=exact(amount), note=note)


@dataclass(frozen=True)
class Void(Lasting):
    """`postprocess_start` only: the play counts and scores 0, and no later hook is asked."""

    kind = "void"
    reason: str = ""
    note: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.reason, str):
            raise TypeError(f"Void takes its reason as text, not {quote(self.reason)}")


@dataclass(frozen=True)
class Retire(Lasting):
    """The plugin is used up, and gives nothing from here on. A game may take it off its list."""

    kind = "retire"
    note: str = ""


@dataclass(frozen=True)
class Gain(Lasting):
    """The player gets the thing of this name. That is up to a game that has such things."""

    kind = "gain"
    name: str
    note: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise TypeError(f"Gain takes a name, not {quote(self.name)}")


@dataclass(frozen=True, kw_only=True)
class CardChange(Lasting):
    """A change of one card: a card hook's own, or else the one at `index` in `zone`."""

    index: int | None = None
    zone: Zone | None = None
    note: str = ""

    def __post_init__(self) -> None:
        if self.index is not None and (type(self.index) is not int or self.index < 0):
            raise ValueError(f"index is a whole number from 0 up, not {quote(self.index)}")
        if self.zone is not None and self.zone not in get_args(Zone):
            raise ValueError(f"zone is played, held or deck, not {quote(self.zone)}")

    @property
    def needs_card(self) -> bool:
        return True


@dataclass(frozen=True)
class ChangeCard(CardChange):
    """Change a card as it lies in the deck, not as modifiers left it. `extra` is added."""

    kind = "change-card"
    extra: float | Fraction = 0
    rank: int | None = None
    suits: str | Iterable[str] | None = None
    add_tags: str | Iterable[str] = ()
    remove_tags: str | Iterable[str] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rank is not None and type(self.rank) is not int:
            raise TypeError(f"a rank is a whole number, not {quote(self.rank)}")
        vars(self).update(
            extra=exact(self.extra),
            suits=None if self.suits is None else tuple(sorted(names_of(self.suits, "suits"))),
            add_tags=tuple(sorted(names_of(self.add_tags, "tags"))),
            remove_tags=tuple(sorted(names_of(self.remove_tags, "tags"))),
        )

    def applied_to(self, card: Card) -> Card:
        """The card after this change."""
        return _changed(card, self)


@functools.lru_cache(maxsize=1024)  # A player tries the same change on the same card many times.
def _changed(card: Card, change: ChangeCard) -> Card:
    return card.replace(
        rank=card.rank if change.rank is None else change.rank,
        suits=card.suits if change.suits is None else change.suits,
        tags=card.tags.difference(change.remove_tags).union(change.add_tags),
        extra=card.extra + change.extra,
    )


@dataclass(frozen=True)
class AddCard(CardChange):
    """A card joins the deck, or with `to="hand"` the held cards too.

    Without `card` it is a copy of the card concerned, as that lies in the deck.
    """

    kind = "add-card"
    card: Card | str | None = None
    to: Literal["deck", "hand"] = "deck"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.card, Card | str | None):
            raise TypeError(f"AddCard takes a Card or its text, not {quote(self.card)}")
        if self.to not in ("deck", "hand"):
            raise ValueError(f'a card is added to "deck" or "hand", not {quote(self.to)}')

    @property
    def needs_card(self) -> bool:
        return self.card is None


@dataclass(frozen=True)
class RemoveCard(CardChange):
    """A card leaves the deck. Its chance is rolled once for a card, however often that triggers."""

    kind = "remove-card"
    happens_once = True


@dataclass(frozen=True)
class DiscardCard(CardChange):
    """A held card is discarded. `on_discard` is asked, and no discard is spent."""

    kind = "discard-card"


@dataclass(frozen=True)
class Change:
    """A change that a move made, with the plugin that made it and the card that it concerns."""

    plugin: str
    effect: Lasting
    _: KW_ONLY
    zone: Zone | None = None
    index: int | None = None
    """The card's position in its zone as the move began. Added cards follow the held ones."""

    @property
    def kind(self) -> str:
        """adjust, change-card, add-card, remove-card, discard-card, void, retire or gain."""
        return self.effect.kind

    def to_dict(self, notation: Notation | None = None) -> dict[str, Any]:
        """JSON data: `plugin`, `kind`, `zone`, `index` and the effect's own fields."""
        data = {"plugin": self.plugin, "kind": self.kind, "zone": self.zone, "index": self.index}
        effect: Any = self.effect
        for field in fields(effect):
            value = getattr(effect, field.name)
            if isinstance(value, Card):
                value = notation.format(value) if notation else str(value)
            elif isinstance(value, Fraction):
                value = for_json(value)
            elif isinstance(value, tuple):
                value = list(value)
            if field.name != "note" or value:
                data.setdefault(field.name, value)
        return data


CHANGES: tuple[type[Lasting], ...]
CHANGES = (Adjust, ChangeCard, AddCard, RemoveCard, DiscardCard, Void, Retire, Gain)
