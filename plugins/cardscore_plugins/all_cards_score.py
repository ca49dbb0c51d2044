from dataclasses import dataclass

from cardscore_core import Rules, hookimpl


@dataclass(frozen=True)
class AllCardsScore:
    """Every played card scores, part of the hand or not."""

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        return rules.replace(all_cards_score=True)
