from dataclasses import dataclass

from cardscore import hookimpl
from cardscore_plugins.poker import PokerRules

RANKS = (1, *range(6, 14), 1)


@dataclass(frozen=True)
class ShortDeck:
    """Sixes and up. A 6 7 8 9 is a straight, and a flush beats a full house."""

    @hookimpl
    def preprocess_rules(self, rules: PokerRules) -> PokerRules:
        deck = [card for card in rules.deck if card.rank in RANKS]
        rules = rules.replace(deck=deck, straight_order=RANKS)
        # The two hands swap their points as well as their places.
        flush, full_house = rules.hand("flush"), rules.hand("full-house")
        return (
            rules.move_hand("flush", above="full-house")
            .change_hand("flush", points=full_house.points)
            .change_hand("full-house", points=flush.points)
        )
