"""Jokers of chance. Each returns its odds as an effect, and the engine settles them."""

from cardscore import Card, Chance, Effect, Mult, OneOf, Tally, Times, hookimpl

from .._joker import LEVEL_UP, Joker
from .._rules import BalatroRules

_MISPRINT = OneOf(Mult(amount) for amount in range(24))


class Misprint(Joker):
    """+0 to +23 mult, each as likely as the others."""

    @hookimpl
    def postprocess_hand(self) -> Effect:
        return _MISPRINT


class Bloodstone(Joker):
    """×1.5 mult for each scoring heart, one time in two."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_card(self, card: Card, rules: BalatroRules) -> Effect | None:
        return Chance(rules.one_in(2), Times(1.5)) if "hearts" in card.suits else None


class SpaceJoker(Joker):
    """The played hand gains a level before it scores, one time in four."""

    rarity = "uncommon"

    @hookimpl
    def postprocess_start(self, hand: str, rules: BalatroRules) -> Effect:
        return Chance(rules.one_in(4), [*rules.levels_up(hand, 1), Tally(LEVEL_UP)], "level up")


class OopsAll6S(Joker):
    """Doubles every chance."""

    rarity = "uncommon"
    copyable = False

    @hookimpl
    def preprocess_rules(self, rules: BalatroRules) -> BalatroRules:
        return rules.replace(chance_factor=2 * rules.chance_factor)
