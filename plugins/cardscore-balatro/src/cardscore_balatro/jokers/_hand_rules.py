"""Jokers that change what counts as a hand or a face card. They can't be copied."""

from typing import Any, ClassVar

from cardscore import Card, Rules, hookimpl
from cardscore_plugins.all_cards_score import AllCardsScore
from cardscore_plugins.four_card_hands import FourCardHands
from cardscore_plugins.merged_suits import MergedSuits
from cardscore_plugins.straight_gaps import StraightGaps

from .._joker import Joker, Rarity, define


class _BuiltIn(Joker):
    copyable = False
    rule: ClassVar[Any]

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        changed: Rules = self.rule.preprocess_rules(rules)
        return changed


def _built_in(name: str, rarity: Rarity, rule: object) -> None:
    define(_BuiltIn, name, rarity, rule.__doc__ or "", rule=rule)


_built_in("four-fingers", "uncommon", FourCardHands())
_built_in("shortcut", "uncommon", StraightGaps())
_built_in("smeared-joker", "uncommon", MergedSuits())
_built_in("splash", "common", AllCardsScore())


class Pareidolia(Joker):
    """Every card is a face card."""

    rarity = "uncommon"
    copyable = False

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        """The calculator must know before any card modifier, for The Plant."""
        return rules.replace(all_are_faces=True)

    @hookimpl
    def preprocess_card(self, card: Card) -> Card:
        return card.replace(is_face=True)
