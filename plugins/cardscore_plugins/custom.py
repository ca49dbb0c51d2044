from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from cardscore import Card, Effect, Listed, Mult, Play, Points, Rules, Times, hookimpl


@dataclass(frozen=True)
class Custom:
    """A rule written as data: conditions, and an effect for each card or once for the hand."""

    id: str
    ranks: tuple[int | str, ...] | None = None
    suits: tuple[str, ...] | None = None
    tags: tuple[str, ...] | None = None
    faces: bool | None = None
    hands: tuple[str, ...] | None = None
    sizes: tuple[int, ...] | None = None
    per: Literal["card", "hand"] | None = None
    points: int | float | None = None
    mult: int | float | None = None
    times: int | float | None = None

    def __post_init__(self) -> None:
        if (self.points, self.mult, self.times) == (None, None, None):
            raise ValueError("it needs an effect: points, mult or times")
        for name in ("ranks", "suits", "tags", "hands", "sizes"):
            if getattr(self, name) == ():
                raise ValueError(f"{name} is empty, so it would never apply. Leave it out for any.")

    @hookimpl
    def arrange_plugins(self, plugins: tuple[Listed, ...]) -> list[Listed] | None:
        """Only "once, if any card matches" needs the whole play, so only it pays for that."""
        if not (self.per == "hand" and self._about_cards):
            return None
        return [p.replace(plugin=_AnyCard(self)) if p.plugin is self else p for p in plugins]

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        for rank in self.ranks or ():
            rules.rank(rank)
        for suit in self.suits or ():
            rules.suit(suit)
        for hand in self.hands or ():
            rules.hand(hand)
        if tags := {tag.lower() for tag in self.tags or ()} - rules.tags:
            return f'no tag "{min(tags)}". Declare it with `tags` under [deck].'
        if sizes := set(self.sizes or ()) - set(rules.sizes):
            return f"a play can't have {min(sizes)} cards"
        return None

    @hookimpl
    def postprocess_card(self, card: Card, hand: str, size: int, rules: Rules) -> Iterator[Effect]:
        if self._per_card and self._matches(card, rules):
            yield from self._effects(hand, size)

    @hookimpl
    def postprocess_hand(self, hand: str, size: int) -> Iterator[Effect]:
        if not self._per_card:
            yield from self._effects(hand, size)

    @property
    def _about_cards(self) -> bool:
        return (self.ranks, self.suits, self.tags, self.faces) != (None, None, None, None)

    @property
    def _per_card(self) -> bool:
        return self.per == "card" if self.per else self._about_cards

    def _matches(self, card: Card, rules: Rules) -> bool:
        return (
            (not self.ranks or card.rank in [rules.rank(rank) for rank in self.ranks])
            and (not self.suits or not card.suits.isdisjoint(map(rules.suit, self.suits)))
            and (not self.tags or not card.tags.isdisjoint(map(str.lower, self.tags)))
            and self.faces in (None, card.is_face)
        )

    def _effects(self, hand: str, size: int) -> Iterator[Effect]:
        if hand in (self.hands or [hand]) and size in (self.sizes or [size]):
            for effect, amount in ((Points, self.points), (Mult, self.mult), (Times, self.times)):
                if amount is not None:
                    yield effect(amount)


@dataclass(frozen=True)
class _AnyCard:
    rule: Custom

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        return self.rule.validate_rules(rules)

    @hookimpl
    def postprocess_hand(self, hand: str, size: int, play: Play, rules: Rules) -> Iterator[Effect]:
        if any(self.rule._matches(card, rules) for card in play.scoring_cards):
            yield from self.rule._effects(hand, size)
