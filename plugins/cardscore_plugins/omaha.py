from dataclasses import dataclass

from cardscore_core import BoardUse, Rules, hookimpl


@dataclass(frozen=True)
class Omaha:
    """A player uses exactly two of their four to six cards, and three of the board."""

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        use = BoardUse(own=2, board=3, hand_sizes=range(4, 7), board_sizes=range(3, 6))
        return rules.replace(board_use=use, compare_by="rank")

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        return None if 5 in rules.sizes else "a play can't have five cards"
