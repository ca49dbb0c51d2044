"""Jokers that make cards trigger again."""

from collections.abc import Mapping
from typing import Any

from cardscore import Card, Effect, Play, Repeat, hookimpl

from .._joker import Joker, gold_cards, is_last_hand, money


class Hack(Joker):
    """Each scoring 2, 3, 4 or 5 triggers once more."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_card(self, card: Card) -> Effect | None:
        return Repeat(1) if card.rank in (2, 3, 4, 5) else None


class SockAndBuskin(Joker):
    """Each scoring face card triggers once more."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_card(self, card: Card) -> Effect | None:
        return Repeat(1) if card.is_face else None


class HangingChad(Joker):
    """The first scoring card triggers twice more."""

    ignores_idle_order = True

    @hookimpl
    def postprocess_card(self, index: int, play: Play) -> Effect | None:
        return Repeat(2) if index == play.scoring[0] else None


class Dusk(Joker):
    """Each scoring card triggers once more when the fact hands_left is 1."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_card(self, facts: Mapping[str, Any]) -> Effect | None:
        return Repeat(1) if is_last_hand(facts) else None


class Mime(Joker):
    """Each held card triggers once more."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_held(self) -> Effect:
        return Repeat(1)

    @hookimpl
    def on_round_end(self, held: tuple[Card, ...], won: bool) -> Effect | None:
        return money(3 * len(gold_cards(held)), "gold") if won else None
