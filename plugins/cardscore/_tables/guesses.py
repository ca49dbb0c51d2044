"""The hands that estimates go by. They depend on the rules alone, so engines share them."""

from collections.abc import Hashable

import numpy as np

from cardscore_core.model import Cards

from .._base.cache import Cache
from .card_terms import FIRST, SCORED, WORTH, CardTerms
from .hands import Guess, HandTable, Shape
from .match_arrays import Matches
from .multisets import Subsets
from .sets import Array


class Guesses:
    """The guess for each play of some kinds of card. Each array has an entry for each guess."""

    def __init__(self, table: HandTable, kinds: Cards, size: int) -> None:
        self.matches = Matches(table, kinds, size, table.guess)
        self.would_score = np.zeros((0, len(kinds)), bool)
        """Whether a card of each kind would score."""
        self.scoring_cards = np.zeros(0, np.intp)
        self.shapes: list[tuple[Shape, int] | None] = []
        """Each with its number of scoring cards. None stands for plays that make no hand."""
        self.shape_of = np.zeros(0, np.intp)
        self._averages = Cache(limit=32)

    @classmethod
    def of(cls, table: HandTable, cards: Cards, size: int) -> "tuple[Guesses, Array] | None":
        """With the kind of each card. Cards are of one kind if the views can't tell them apart."""
        codes = [table.views.codes[card] for card in cards]
        numbers = {code: number for number, code in enumerate(dict.fromkeys(codes))}
        kinds = tuple(table.views.examples[code] for code in numbers)

        def make() -> Guesses | None:
            return cls(table, kinds, size) if Matches.fit(table, kinds, size) else None

        guesses = table.arrays.get(("guesses", kinds, size), make)
        return (guesses, np.array([numbers[code] for code in codes])) if guesses else None

    def of_subsets(self, hands: Array, subsets: Subsets) -> Array:
        numbers = self.matches.of_subsets(hands, subsets)
        if len(self.matches.found) > len(self.shape_of):
            self._note(self.matches.found[len(self.shape_of) :])
        return numbers

    def averages(self, key: Hashable, cards: CardTerms, kind_of: Array) -> Array:
        """The mean terms of the cards that would score: as SCORED, and as FIRST."""

        def average() -> Array:
            would_score = self.would_score.take(kind_of, axis=1)
            shares = would_score / np.maximum(would_score.sum(axis=1, keepdims=True), 1)
            means: Array = np.einsum("wtc,gc->wtg", cards.terms[[SCORED, FIRST], :WORTH], shares)
            means[1, 2, ~would_score.any(axis=1)] = 1  # With no card, nothing multiplies.
            return means

        return self._averages.get((key, len(self.shape_of)), average)

    def _note(self, new: list[Guess | None]) -> None:
        codes = self.matches.codes
        rows = [[bool(guess and code & guess.scoring_mask) for code in codes] for guess in new]
        self.would_score = np.vstack([self.would_score, rows])
        shapes = [(guess.shape, guess.scoring_cards) if guess else None for guess in new]
        self.shapes = list(dict.fromkeys([*self.shapes, *shapes]))
        counts = [guess.scoring_cards if guess else 0 for guess in new]
        self.scoring_cards = np.append(self.scoring_cards, counts)
        self.shape_of = np.append(self.shape_of, list(map(self.shapes.index, shapes)))
