"""Jokers that alter, add or destroy cards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from cardscore import AddCard, ChangeCard, Effect, OneOf, Play, RemoveCard, Times, hookimpl

from .._joker import Facts, Joker, is_first_hand
from .._rules import STANDARD_DECK, TAGS
from ._counted import Counted

_ENHANCEMENTS = TAGS["enhancement"]
_FIVE_MORE = ChangeCard(extra=5)


class Hiker(Counted):
    """Each scoring card gains 5 points for good, on each trigger."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_card(self) -> Effect:
        return _FIVE_MORE


class Dna(Counted):
    """If a round's first play is one card, a copy of it joins the deck and the held cards."""

    rarity = "rare"

    @hookimpl
    def postprocess_start(self, size: int, facts: Facts) -> Effect | None:
        return AddCard(to="hand", index=0) if size == 1 and is_first_hand(facts) else None


class MidasMask(Counted):
    """Each scoring face card becomes gold before it scores."""

    rarity, copyable, ignores_idle_order = "uncommon", False, True

    @hookimpl
    def postprocess_start(self, play: Play) -> Iterator[Effect]:
        for index, card in zip(play.scoring, play.scoring_cards, strict=True):
            if card.is_face and not card.is_disabled and "gold" not in card.tags:
                yield ChangeCard(
                    add_tags="gold", remove_tags=card.tags & _ENHANCEMENTS, index=index
                )


class Vampire(Counted):
    """×counter mult (default 1). It first eats each scoring card's enhancement, for 0.1 more."""

    rarity, start, _needs_own_id = "uncommon", 1, False

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effect:
        return Times(self.before(state))

    def _parts(self) -> Iterable[object]:
        return [_Bites(self)]


@dataclass(frozen=True)
class _Bites:
    ignores_idle_order = True
    joker: Vampire

    @hookimpl
    def postprocess_start(self, play: Play, state: Any) -> list[Effect | None]:
        bites = [
            ChangeCard(remove_tags=card.tags & _ENHANCEMENTS, index=index)
            for index, card in zip(play.scoring, play.scoring_cards, strict=True)
            if card.tags & _ENHANCEMENTS and not card.is_disabled
        ]
        return [*bites, self.joker.moved(state, Fraction(len(bites), 10))]


class MarbleJoker(Joker):
    """A stone card joins the deck as each round starts."""

    rarity = "uncommon"

    @hookimpl
    def on_round_start(self) -> Effect:
        return _any_stone_card()


@cache
def _any_stone_card() -> Effect:
    return OneOf(AddCard(card.replace(tags="stone")) for card in STANDARD_DECK)


class Certificate(Joker):
    """A random card with a random seal joins the first hand of each round, and the deck."""

    rarity = "uncommon"

    @hookimpl
    def on_round_start(self) -> Effect:
        return _any_sealed_card()


@cache
def _any_sealed_card() -> Effect:
    cards = (card.replace(tags=seal) for card in STANDARD_DECK for seal in sorted(TAGS["seal"]))
    return OneOf(AddCard(card, to="hand") for card in cards)


class SixthSense(Joker):
    """A lone 6 as a round's first play is destroyed. Partly modelled: no spectral card comes."""

    rarity, copyable, ignores_idle_order = "uncommon", False, True
    _round_caveat = "it makes no spectral card"

    @hookimpl
    def postprocess_card(self, card: Any, size: int, facts: Facts) -> Effect | None:
        is_known = "hands_played" in facts or "round_hands" in facts
        is_due = size == 1 and card.rank == 6 and is_known and is_first_hand(facts)
        return RemoveCard() if is_due else None
