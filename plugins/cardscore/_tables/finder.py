"""Finding the hand of cards as they were given: through the card modifiers, and then by table."""

from typing import Any

from cardscore_core import Card
from cardscore_core.memo import Memo
from cardscore_core.model import Cards
from cardscore_core.pipeline import modified

from .._ruleset.ruleset import ConfiguredRuleset
from .hands import HandTable, Match

_LIMIT = 250_000


class Finder:
    def __init__(self, ruleset: ConfiguredRuleset) -> None:
        self.table = ruleset.shared(("views", "calculate"), lambda: HandTable(ruleset))
        self.seen = Memo[Card, Card](lambda card: modified(ruleset, card), _LIMIT)
        """Each card as hooks see it."""
        self.codes = Memo(self._encode, _LIMIT)
        self._by_view, self._matches = self.table.views.by_view, self.table.matches

    @classmethod
    def of(cls, ruleset: ConfiguredRuleset) -> "Finder":
        return ruleset.shared(("views", "calculate", "preprocess_card"), lambda: cls(ruleset))

    def find(self, cards: Cards, code: int) -> Match | None:
        """The hand and scoring cards, or None where only `calculate` can tell."""
        node: Any = self._matches if self._by_view else None
        try:
            for mask, findings in self._by_view:
                node = node[findings[code & mask]]
        except KeyError:
            return self.table.match(self.as_seen(cards), code)
        return node  # type: ignore[no-any-return]

    def match(self, cards: Cards) -> Match | None:
        """`find`, for a caller who lacks the play's code."""
        return self.find(cards, sum(map(self.codes.__getitem__, cards)))

    def as_seen(self, cards: Cards, ranks: tuple[int | None, ...] = ()) -> Cards:
        """The cards as score hooks see them, with these ranks for the wild ones."""
        seen = tuple(map(self.seen.__getitem__, cards))
        return self.table.with_ranks(seen, ranks) if ranks else seen

    def _encode(self, card: Card) -> int:
        """A card that the deck lacks, as a round may have one, has no bit of its own."""
        return (
            self.table.card_bits.get(card.rank_and_suits, 0)
            + self.table.views.codes[self.seen[card]]
        )
