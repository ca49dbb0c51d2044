"""What each hand that has been guessed adds to a score, as floats that an estimate can add up."""

from functools import partial
from typing import NamedTuple

import numpy as np

from cardscore_core import CardscoreError
from cardscore_core.memo import Memo
from cardscore_core.model import Cards

from .._moves.context import Context
from ..numbers import LARGEST_FLOAT, as_float
from .card_terms import FIRST, WORTH, CardTerms, card_terms, ratio, row_of
from .folds import CHANCY, NEEDS_PIPELINE, NOTHING, REMEMBERS, VOIDS, Fold
from .guesses import Guesses
from .hands import Shape
from .plans import Phase, Plan
from .scorer import Scorer
from .sets import Array


class HandTerms(NamedTuple):
    """What a hand scores apart from its cards. Each array has an entry for each guess."""

    points: Array
    mult: Array
    """The mult before any card scores."""
    times: Array
    plus: Array
    """After the cards, a mult m becomes `m * times + plus`."""
    first_card: Array
    """Where the terms of its cards begin, as hooks may treat cards by the hand."""
    size: Array
    hand: Array
    scores_held: Array
    is_rough: Array
    is_chancy: Array

    def score(self, points: Array, plus: Array, times: Array) -> Array:
        """The score, given the combined terms of the cards."""
        mult = (self.mult + plus) * times * self.times + self.plus
        score: Array = (self.points + points) * mult
        return score


class _Row(NamedTuple):
    """The `HandTerms` of one guess."""

    points: float = 0
    mult: float = 0
    times: float = 0
    plus: float = 0
    first_card: int = 0
    size: int = 0
    hand: int = -1
    scores_held: bool = False
    is_rough: bool = False
    is_chancy: bool = False

    def score_with(self, points: float) -> float:
        return (self.points + points) * (self.mult * self.times + self.plus)


class GuessTerms:
    """The terms of the shapes that are known so far, in one context, for each of their guesses.

    It asks hooks only as it is made, so it serves every context in which they answer alike.
    """

    def __init__(
        self, scorer: Scorer, context: Context, cards: Cards, guesses: Guesses, kind_of: Array
    ) -> None:
        self._scorer, self._context, self._cards = scorer, context, scorer.finder.as_seen(cards)
        self._guesses, self._kind_of, self._size = guesses, kind_of, guesses.matches.size
        self._hands: dict[str, int] = {}
        self._card_tables: dict[object, tuple[int, CardTerms]] = {}
        self.of_cards = np.zeros((3, 4, len(cards)))
        """`CardTerms.terms` of each card table, end to end. Zeros come first, for no hand."""
        self._by_shape = np.array(list(map(self._hand_terms, guesses.shapes)), float).T
        self.scored_or_held = np.concatenate(self.of_cards[:FIRST, :WORTH], axis=1)
        self._by_guess = self._usual = np.empty(0)

    def of(self, guesses: Array) -> HandTerms:
        return HandTerms(*self._by_guess.take(guesses, axis=1))

    def usual_scores(self, guesses: Array) -> Array:
        """With average cards of the kinds that would score."""
        return self._usual.take(guesses)

    def catch_up(self) -> None:
        """Take in the guesses that are new, which must be of known shapes."""
        guesses, counts = self._guesses, self._guesses.scoring_cards
        if len(self._usual) == len(counts):
            return
        self._by_guess = self._by_shape.take(guesses.shape_of, axis=1)
        terms, average = HandTerms(*self._by_guess), np.zeros((2, 3, len(counts)))
        for key, (first_card, found) in self._card_tables.items():
            of_table = guesses.averages((key, self._cards), found, self._kind_of)
            np.copyto(average, of_table, where=terms.first_card == first_card)
        (points, plus, times), first = average
        with np.errstate(over="ignore", invalid="ignore"):
            scores = terms.score(
                points * counts + first[0], plus * counts + first[1], times**counts * first[2]
            )
        self._usual = bounded(scores)

    def _hand_terms(self, guessed: tuple[Shape, int] | None) -> _Row:
        """The terms of the size that scores most, and of the smallest among equals."""
        if guessed is None:
            return _Row()
        shape, least = guessed
        sizes = [n for n in self._scorer.ruleset.rules.sizes if least <= n <= self._size]
        if "size" not in self._scorer.planner.names:
            return self._terms_at_size(shape, sizes[0])
        by_size = [self._terms_at_size(shape, size) for size in sizes]
        best = max(by_size, key=lambda terms: terms.score_with(10 * least))
        return best._replace(is_chancy=any(terms.is_chancy for terms in by_size))

    def _terms_at_size(self, shape: Shape, size: int) -> _Row:
        scorer, planner, table = self._scorer, self._scorer.planner, self._scorer.finder.table
        match = table.match_of(table.shape(shape.hand, shape.contains, size), None)
        plan = planner.plan_for(match, self._context)
        before_cards = _without_a_play(shape.base, planner.start, plan)
        if before_cards.flags & VOIDS:
            return _Row()
        if before_cards.flags & REMEMBERS:
            plan = planner.after_start(plan, before_cards, self._context)
        after_cards = _without_a_play(NOTHING, planner.end, plan)
        first_card, (_, scores_held, is_rough, is_chancy) = self._card_table(plan)
        is_rough |= bool((before_cards.flags | after_cards.flags) & NEEDS_PIPELINE)
        is_rough |= planner.played.by_index or planner.held.by_index
        return _Row(
            points=as_float(before_cards.points + after_cards.points),
            mult=ratio(before_cards.times + before_cards.plus, before_cards.over),
            times=ratio(after_cards.times, after_cards.over),
            plus=ratio(after_cards.plus, after_cards.over),
            first_card=first_card,
            size=size,
            hand=self._hands.setdefault(shape.hand, len(self._hands)),
            scores_held=scores_held,
            is_rough=is_rough or bool(planner.per_play or scorer.reader.card_validators),
            is_chancy=is_chancy or bool((before_cards.flags | after_cards.flags) & CHANCY),
        )

    def _card_table(self, plan: Plan) -> tuple[int, CardTerms]:
        """The terms of a plan's cards, after the place at which they begin."""
        key, scorer = (plan.played, plan.held), self._scorer
        if key not in self._card_tables:
            cached = scorer.ruleset.caches.answers.get
            rows = cached(key, lambda: Memo(partial(row_of, scorer.planner, plan)))
            found = cached((key, self._cards), lambda: card_terms([rows[c] for c in self._cards]))
            self._card_tables[key] = self.of_cards.shape[2], found
            self.of_cards = np.concatenate([self.of_cards, found.terms], axis=2)
        return self._card_tables[key]


def _without_a_play(fold: Fold, phase: Phase, plan: Plan) -> Fold:
    """`fold`, and then the effects of the phase's hooks, leaving out the per-play ones."""
    for cached in phase.hooks:
        if not (cached.is_per_play or fold.flags & VOIDS):
            try:
                fold = cached.follow(fold, plan.arguments)
            except CardscoreError:
                continue  # A real score will report it.
    return fold


def bounded(scores: Array) -> Array:
    within: Array = np.fmax(np.fmin(scores, LARGEST_FLOAT), -LARGEST_FLOAT)
    return within
