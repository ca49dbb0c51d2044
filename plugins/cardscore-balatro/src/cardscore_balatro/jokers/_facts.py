"""Jokers that act once, on a fact about the round or the run."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from cardscore import Effect, Mult, Points, Times, hookimpl

from .._joker import Joker, count, define, is_last_hand


class _OnFact(Joker):
    gives: ClassVar[Callable[[Mapping[str, Any]], Effect | None]]

    @hookimpl
    def postprocess_hand(self, facts: Mapping[str, Any]) -> Effect | None:
        return type(self).gives(facts)


# fmt: off
define(_OnFact, "banner", "common", "+30 points for each of the fact discards_left.",
       gives=lambda facts: Points(30 * count(facts, "discards_left")))
define(_OnFact, "mystic-summit", "common", "+15 mult when the fact discards_left is 0.",
       gives=lambda facts: None if count(facts, "discards_left") else Mult(15))
define(_OnFact, "acrobat", "uncommon", "×3 mult when the fact hands_left is 1.",
       gives=lambda facts: Times(3) if is_last_hand(facts) else None)
define(_OnFact, "card-sharp", "uncommon", "×3 mult when the fact played_this_round is true.",
       gives=lambda facts: Times(3) if facts["played_this_round"] else None)
define(_OnFact, "bull", "uncommon", "+2 points for each 1 of the fact money.",
       gives=lambda facts: Points(2 * max(facts["money"], 0)))
define(_OnFact, "bootstraps", "uncommon", "+2 mult for each full 5 of the fact money.",
       gives=lambda facts: Mult(2 * (max(facts["money"], 0) // 5)))
# fmt: on
