from dataclasses import dataclass

from cardscore_core import Card, Rules, hookimpl


@dataclass(frozen=True)
class WildCards:
    """Makes some of the deck's cards wild: the twos, unless ranks, cards or tags say which."""

    ranks: tuple[int | str, ...] | None = None
    cards: str | tuple[str, ...] | None = None
    tags: tuple[str, ...] | None = None

    @hookimpl
    def describe(self, rules: Rules) -> str:
        kinds = [f"rank {rank}" for rank in sorted(self._ranks(rules))]
        kinds += map(rules.notation.format, rules.parse(self.cards or ()))
        kinds += [f"{tag} cards" for tag in self.tags or ()]
        return f"Wild: {', '.join(kinds)}"

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules | None:
        return rules.replace(tags=rules.tags.union(self.tags)) if self.tags else None

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        if not rules.allows_wilds:
            return "this game has no wild cards"
        if missing := self._ranks(rules) - {card.rank for card in rules.deck}:
            return f"the deck has no card of rank {min(missing)}"
        names_some = self._ranks(rules) or rules.parse(self.cards or ()) or self.tags
        return None if names_some else "it names no card"

    @hookimpl
    def preprocess_card(self, card: Card, rules: Rules) -> Card | None:
        is_named = any(
            card.rank == named.rank and named.suits <= card.suits and named.tags <= card.tags
            for named in rules.parse(self.cards or ())
        )
        is_tagged = any(tag.lower() in card.tags for tag in self.tags or ())
        is_wild = card.rank in self._ranks(rules) or is_named or is_tagged
        return card.replace(is_wild=True) if is_wild else None

    def _ranks(self, rules: Rules) -> set[int]:
        if (self.ranks, self.cards, self.tags) == (None, None, None):
            return {2}
        return set(map(rules.rank, self.ranks or ()))
