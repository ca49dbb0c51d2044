"""Jokers that act once, on a fact about the round or the run."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from cardscore import Effect, Mult, Points, Rules, Times, hookimpl

from .._joker import Joker, count, define, is_last_hand, was_played_this_round


class _OnFact(Joker):
    gives: ClassVar[Callable[[Mapping[str, Any]], Effect | None]]

    @hookimpl
    def postprocess_hand(self, facts: Mapping[str, Any]) -> Effect | None:
        return type(self).gives(facts)


class _OnMoney(Joker):
    gives: ClassVar[Callable[[int], Effect]]

    @hookimpl
    def postprocess_hand(self, facts: Mapping[str, Any], facts_now: Mapping[str, Any]) -> Effect:
        # What the play has earned so far is no answer if the money before it is unknown.
        money = (facts_now if "money" in facts else facts)["money"]
        return type(self).gives(max(money, 0))


class CardSharp(Joker):
    """×3 mult if the fact played_this_round is true, or else if round_hands has this hand."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_hand(self, facts: Mapping[str, Any], hand: str, rules: Rules) -> Effect | None:
        return Times(3) if was_played_this_round(facts, hand, rules) else None


# fmt: off
define(_OnFact, "banner", "common", "+30 points for each of the fact discards_left.",
       gives=lambda facts: Points(30 * count(facts, "discards_left")))
define(_OnFact, "mystic-summit", "common", "+15 mult when the fact discards_left is 0.",
       gives=lambda facts: None if count(facts, "discards_left") else Mult(15))
define(_OnFact, "acrobat", "uncommon", "×3 mult when the fact hands_left is 1.",
       gives=lambda facts: Times(3) if is_last_hand(facts) else None)
define(_OnMoney, "bull", "uncommon", "+2 points for each 1 of the fact money by then.",
       gives=lambda money: Points(2 * money))
define(_OnMoney, "bootstraps", "uncommon", "+2 mult for each full 5 of the fact money by then.",
       gives=lambda money: Mult(2 * (money // 5)))
# fmt: on
