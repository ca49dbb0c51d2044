"""The `custom` classifier: a rule written as data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from cardscore import (
    Adjust,
    Card,
    Chance,
    ChangeCard,
    Effect,
    Listed,
    Mult,
    Play,
    Points,
    Repeat,
    Rules,
    Times,
    hookimpl,
)

Cards = tuple[Card, ...]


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
    chance: int | float | str | None = None
    repeat: int | None = None
    adjust: Mapping[str, int | float] | None = None
    extra: int | float | None = None
    disable: bool = False
    on: Literal["discard", "round-start", "round-end"] | None = None

    def __post_init__(self) -> None:
        for name in ("ranks", "suits", "tags", "hands", "sizes"):
            if getattr(self, name) == ():
                raise ValueError(f"{name} is empty, so it would never apply. Leave it out for any.")
        effects = self._given("points", "mult", "times", "repeat", "adjust", "extra")
        if not (effects or self.disable):
            raise ValueError(
                "it needs an effect: points, mult, times, repeat, adjust, extra or disable"
            )
        if self.disable:
            advice = "A disabled card gives nothing, in every play. Leave out {}."
            self._refuse("disable", advice, *effects, "hands", "sizes", "per", "chance", "on")
        if self.on:
            advice = 'No hand is scored then. To act on each play instead, leave out "on".'
            self._refuse(f"on={self.on}", advice, "points", "mult", "times", "repeat", "hands")
        if self.on in ("round-start", "round-end"):
            self._refuse(f"on={self.on}", "No cards are played then. Leave out {}.", "sizes")
        if self.per == "hand":
            advice = "Write per=card, and move any effect that is once a hand to another rule."
            self._refuse("per=hand", advice, "repeat", "extra")
        if self.repeat is not None:
            advice = (
                "A repeat always happens. Leave out chance, "
                "or move it to another rule together with the effects that it is for."
            )
            self._refuse("repeat", advice, "chance")
            Repeat(self.repeat)
        if not 0 <= self._probability <= 1:
            raise ValueError(f"chance must be from 0 to 1, such as 0.25 or 1/4, not {self.chance}")

    @hookimpl
    def arrange_plugins(self, plugins: tuple[Listed, ...]) -> list[Listed] | None:
        """Each kind of rule has just the hooks that it needs, so it pays for no others."""
        kind = _KINDS.get("disable" if self.disable else self.on)
        if kind is None and self.per == "hand" and self._about_cards:
            kind = _AnyCard
        if kind is None:
            return None
        return [p.replace(plugin=kind(self)) if p.plugin is self else p for p in plugins]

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

    def _given(self, *names: str) -> list[str]:
        return [name for name in names if getattr(self, name) not in (None, {})]

    def _refuse(self, beside: str, advice: str, *names: str) -> None:
        """Refuse those of the named options that are given. `{}` in the advice stands for them."""
        if given := " and ".join(self._given(*names)):
            raise ValueError(f"{given} can't go with {beside}. {advice.format(given)}")

    @property
    def _probability(self) -> Fraction:
        if not isinstance(self.chance, str):
            return Fraction(Points(1 if self.chance is None else self.chance).amount)
        try:
            top, _, bottom = self.chance[:50].partition("/")
            return Fraction(int(top), int(bottom))
        except (ValueError, ZeroDivisionError):
            return Fraction(-1)

    @property
    def _about_cards(self) -> bool:
        return bool(self._given("ranks", "suits", "tags", "faces"))

    @property
    def _per_card(self) -> bool:
        return (
            self.per == "card"
            if self.per
            else self._about_cards or bool(self._given("repeat", "extra"))
        )

    def _matches(self, card: Card, rules: Rules) -> bool:
        return (
            (not self.ranks or card.rank in [rules.rank(rank) for rank in self.ranks])
            and (not self.suits or not card.suits.isdisjoint(map(rules.suit, self.suits)))
            and (not self.tags or not card.tags.isdisjoint(map(str.lower, self.tags)))
            and self.faces in (None, card.is_face)
            and not card.is_disabled
        )

    def _effects(self, hand: str, size: int, **place: Any) -> list[Effect]:
        if hand not in (self.hands or [hand]) or size not in (self.sizes or [size]):
            return []
        amounts = (Points, self.points), (Mult, self.mult), (Times, self.times)
        effects: list[Effect] = [kind(amount) for kind, amount in amounts if amount is not None]
        effects += [Adjust(fact, amount) for fact, amount in (self.adjust or {}).items()]
        if self.extra is not None:
            effects.append(ChangeCard(extra=self.extra, **place))
        if self.repeat is not None:
            effects.append(Repeat(self.repeat))
        return effects if self.chance is None else [Chance(self._probability, effects)]

    def _for_cards(self, cards: Sequence[Card], rules: Rules) -> Iterator[Effect]:
        """In a round's hook: the effects for each of its cards that matches, or once."""
        matching = [index for index, card in enumerate(cards) if self._matches(card, rules)]
        if self._per_card:
            for index in matching:
                yield from self._effects("", len(cards), index=index)
        elif matching or not self._about_cards:
            yield from self._effects("", len(cards))


@dataclass(frozen=True)
class _Kind:
    rule: Custom

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        return self.rule.validate_rules(rules)


class _AnyCard(_Kind):
    ignores_idle_order = True

    @hookimpl
    def postprocess_hand(self, hand: str, size: int, play: Play, rules: Rules) -> Iterator[Effect]:
        if any(self.rule._matches(card, rules) for card in play.scoring_cards):
            yield from self.rule._effects(hand, size)


class _Disables(_Kind):
    @hookimpl
    def preprocess_card(self, card: Card, rules: Rules) -> Card | None:
        """It goes by every suit that the card is about to count as."""
        groups = [group for group in rules.suit_groups if not card.suits.isdisjoint(group)]
        suits = rules.suits if card.is_wild else card.suits.union(*groups)
        matches = self.rule._matches(card.replace(suits=suits), rules)
        return card.replace(is_disabled=True) if matches else None


class _OnDiscard(_Kind):
    @hookimpl
    def on_discard(self, cards: Cards, rules: Rules) -> Iterator[Effect]:
        return self.rule._for_cards(cards, rules)


class _AtStart(_Kind):
    @hookimpl
    def on_round_start(self, deck: Cards, rules: Rules) -> Iterator[Effect]:
        return self.rule._for_cards(deck, rules)


class _AtEnd(_Kind):
    @hookimpl
    def on_round_end(self, held: Cards, rules: Rules) -> Iterator[Effect]:
        return self.rule._for_cards(held, rules)


_KINDS: dict[str | None, type[_Kind]] = {
    "disable": _Disables,
    "discard": _OnDiscard,
    "round-start": _AtStart,
    "round-end": _AtEnd,
}
