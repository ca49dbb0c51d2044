"""Jokers that depend on the other jokers. `_lineup` does the work for the first four."""

from collections.abc import Mapping
from typing import Any

from cardscore import Effect, Mult, Times, hookimpl

from .._joker import Joker, count


class Copier(Joker):
    rarity = "rare"

    def target(self, place: int) -> int:
        """The place of the joker that this one copies, given its own."""
        raise NotImplementedError


class Blueprint(Copier):
    """Acts as the joker on its right."""

    def target(self, place: int) -> int:
        return place + 1


class Brainstorm(Copier):
    """Acts as the leftmost joker."""

    def target(self, place: int) -> int:
        return 0


class BaseballCard(Joker):
    """×1.5 mult after each uncommon joker."""

    rarity = "rare"


class Chicot(Joker):
    """No boss has an effect."""

    rarity, copyable = "legendary", False


class AbstractJoker(Joker):
    """+3 mult for each joker."""

    @hookimpl
    def postprocess_hand(self) -> Effect:
        return self._effect({}, 0, 0)

    def _effect(self, facts: Mapping[str, Any], gone: int, slots_gone: int) -> Effect:
        return Mult(3 * (len(self.lineup) - gone))


class JokerStencil(Joker):
    """×1 mult for each of the fact joker_slots that is empty or holds a stencil."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_hand(self, facts: Mapping[str, Any]) -> Effect:
        return self._effect(facts, 0, 0)

    def _effect(self, facts: Mapping[str, Any], gone: int, slots_gone: int) -> Effect:
        empty = max(count(facts, "joker_slots") - slots_gone - len(self.lineup) + gone, 0)
        return Times(empty + sum(isinstance(joker, JokerStencil) for joker in self.lineup))
