"""Roughly what the best play of a hand scores, for hundreds of hands at once.

The hand table finds each subset's hand, and the folds give what that hand and each card add. So a
changed ruleset needs no table of scores. Where no hook is per-play, an estimate is the mean score,
except that the cards' multipliers are taken to come after all their additions.
"""

from typing import Any, NamedTuple

import numpy as np

from .._base.errors import CardscoreError
from .._model.cards import Cards
from .._model.context import Context
from . import sets
from .card_terms import (
    FIRST,
    HELD,
    LARGEST_FLOAT,
    NO_TERMS,
    WORTH,
    CardTerms,
    as_float,
    card_terms,
    ratio,
)
from .folds import NEEDS_PIPELINE, NOTHING, REMEMBERS, VOIDS, Fold
from .guesses import Guesses
from .hands import Shape
from .plans import Phase, Plan
from .scorer import Scorer
from .sets import Array


class Estimates(NamedTuple):
    """Each array has a column for each play."""

    scores: Array
    subsets: Array
    """The number of the play among the subsets of its hand, in the order of `sets`."""
    scoring: Array
    """For each card of the hand, whether it scores."""
    holding: Array
    """For each card of the hand, whether the estimate counts on it as a held card."""
    sizes: Array
    """How many cards to play for this score."""
    hands: Array
    """A number that plays of the same hand share."""
    is_rough: Array
    """Whether the estimate leaves out some hook's effects."""


class _HandTerms(NamedTuple):
    """What a hand scores apart from its cards: numbers for one guess, or arrays for many."""

    points: Any = 0
    mult: Any = 0
    """The mult before any card scores."""
    times: Any = 0
    plus: Any = 0
    """After the cards, a mult m becomes `m * times + plus`."""
    first_card: Any = 0
    """Where the terms of its cards begin, as hooks may treat cards by the hand."""
    size: Any = 0
    hand: Any = -1
    scores_held: Any = False
    is_rough: Any = False

    def score(self, points: Any, plus: Any, times: Any) -> Any:
        """The score, given the combined terms of the cards."""
        return (self.points + points) * ((self.mult + plus) * times * self.times + self.plus)


class Estimator:
    """Estimates for hands of some cards, in one context. A hand is a column of their indexes."""

    def __init__(
        self, scorer: Scorer, context: Context, cards: Cards, guesses: Guesses, kind_of: Array
    ) -> None:
        self._scorer, self._context, self._cards = scorer, context, scorer.finder.as_seen(cards)
        self._guesses, self._kind_of, self._size = guesses, kind_of, guesses.matches.size
        self._hands: dict[str, int] = {}
        self._by_shape: list[_HandTerms] = []
        self._by_guess = np.empty((len(_HandTerms._fields), 0))
        self._usual = np.empty(0)
        """For each guess, the score with average cards of the kinds that would score."""
        self._card_tables: dict[object, tuple[int, CardTerms]] = {}
        self._card_terms = np.zeros((3, 4, len(cards)))
        """`CardTerms.terms` of each card table, end to end. Zeros come first, for no hand."""
        self._scored_or_held = np.empty((3, 0))

    def best_of(self, hands: Array) -> Estimates:
        """The best play of each hand. Of its subsets, the one that usually scores most is taken."""
        with self._guesses.matches.lock, np.errstate(over="ignore", invalid="ignore"):
            guesses = self._guesses.of_subsets(self._kind_of.take(hands))
            subsets, each = self._usual_scores(guesses).argmax(axis=0), np.arange(hands.shape[1])
            terms = self._terms_of(chosen := guesses[subsets, each])
            best = self._estimate(hands, subsets, chosen, terms)
            if not terms.scores_held.any():
                return best
            worths = self._card_terms[HELD, WORTH].take(hands + terms.first_card.astype(np.intp))
            worst_to_hold = np.argsort(worths, axis=0, kind="stable")[: self._size]
            subsets = sets.places_of(np.sort(worst_to_hold, axis=0), len(hands))
            others = guesses[subsets, each]
            other = self._estimate(hands, subsets, others, self._terms_of(others))
        is_better = (other.scores > best.scores) & (terms.scores_held > 0)
        return Estimates(*(np.where(is_better, *pair) for pair in zip(other, best, strict=True)))

    def each_of(self, hand: Array) -> tuple[Estimates, list[float], list[float]]:
        """Every subset of one hand, and how much each card is worth when scored and when held."""
        with self._guesses.matches.lock, np.errstate(over="ignore", invalid="ignore"):
            guesses = self._guesses.of_subsets(self._kind_of.take(hand)[:, None])[:, 0]
            self._usual_scores(guesses)
            terms = self._terms_of(guesses)
            found = self._estimate(hand[:, None], np.arange(len(guesses)), guesses, terms)
        cards = hand + int(terms.first_card[found.scores.argmax()])
        scored, held = self._card_terms[:, WORTH].take(cards, axis=1)[:2].tolist()
        return found, scored, held

    def promise_of(self, kept: Array, drawn: Array) -> Array:
        """For each column of kept cards, what it promises if each column of `drawn` fills it up.

        It is a mean of cubes, which favours cards that may become something large.
        """
        with self._guesses.matches.lock, np.errstate(over="ignore", invalid="ignore"):
            guesses = self._guesses.of_completions(*map(self._kind_of.take, (kept, drawn)))
            scores = self._usual_scores(guesses)
        promise: Array = np.cbrt(np.einsum("kd,kd,kd->k", scores, scores, scores) / drawn.shape[1])
        return promise

    def _terms_of(self, guesses: Array) -> _HandTerms:
        return _HandTerms(*self._by_guess.take(guesses, axis=1))

    def _estimate(
        self, hands: Array, subsets: Array, guesses: Array, terms: _HandTerms
    ) -> Estimates:
        """Every card that doesn't score counts as held, since a play can leave it out."""
        scoring = sets.membership(len(hands), self._size).take(subsets, axis=1)
        would_score = self._guesses.would_score
        scoring &= would_score.take(guesses * would_score.shape[1] + self._kind_of.take(hands))
        cards = hands + terms.first_card.astype(np.intp)
        each = self._scored_or_held.take(cards + ~scoring * self._card_terms.shape[2], axis=1)
        (points, plus), times = each[:2].sum(axis=1), each[2].prod(axis=0)
        if self._scorer.planner.played.per_play:
            nothing = np.reshape(NO_TERMS, (3, 1, 1))
            as_first = self._card_terms[FIRST, :WORTH].take(cards, axis=1)
            first = np.where(scoring, as_first, nothing).max(axis=1)
            points, plus, times = points + first[0], plus + first[1], times * first[2]
        scores = _bounded(terms.score(points, plus, times))
        holding = self._card_terms[HELD, WORTH].take(cards).astype(bool)
        return Estimates(
            scores, subsets, scoring, holding, terms.size, terms.hand, terms.is_rough > 0
        )

    def _usual_scores(self, guesses: Array) -> Array:
        if len(self._usual) < len(self._guesses.shape_of):
            self._learn()
        return self._usual.take(guesses)

    def _learn(self) -> None:
        """Work out the terms and the usual score of every guess so far."""
        guesses, counts = self._guesses, self._guesses.scoring_cards
        self._by_shape += map(self._hand_terms, guesses.shapes[len(self._by_shape) :])
        self._by_guess = np.array(self._by_shape, float).T.take(guesses.shape_of, axis=1)
        self._scored_or_held = np.concatenate(self._card_terms[:FIRST, :WORTH], axis=1)
        terms, average = _HandTerms(*self._by_guess), np.zeros((2, 3, len(counts)))
        for key, (first_card, found) in self._card_tables.items():
            of_table = guesses.averages((key, self._cards), found, self._kind_of)
            np.copyto(average, of_table, where=terms.first_card == first_card)
        (points, plus, times), first = average
        scores = terms.score(
            points * counts + first[0], plus * counts + first[1], times**counts * first[2]
        )
        self._usual = _bounded(scores)

    def _hand_terms(self, guessed: tuple[Shape, int] | None) -> _HandTerms:
        """Those of the size that scores most, and of the smallest among equals."""
        if guessed is None:
            return _HandTerms()
        shape, least = guessed
        sizes = [n for n in self._scorer.ruleset.rules.sizes if least <= n <= self._size]
        if "size" not in self._scorer.planner.names:
            return self._terms_at_size(shape, sizes[0])
        by_size = [self._terms_at_size(shape, size) for size in sizes]
        return max(by_size, key=lambda terms: terms.score(10 * least, 0, 1))

    def _terms_at_size(self, shape: Shape, size: int) -> _HandTerms:
        scorer, planner, table = self._scorer, self._scorer.planner, self._scorer.finder.table
        match = table.match_of(table.shape(shape.hand, shape.contains, size), None)
        plan = planner.plan_for(match, self._context)
        before_cards = _without_a_play(shape.base, planner.start, plan)
        if before_cards.flags & VOIDS:
            return _HandTerms()
        if before_cards.flags & REMEMBERS:
            plan = planner.after_start(plan, before_cards, self._context)
        after_cards = _without_a_play(NOTHING, planner.end, plan)
        first_card, (_, scores_held, is_rough) = self._card_table(plan)
        is_rough |= bool((before_cards.flags | after_cards.flags) & NEEDS_PIPELINE)
        is_rough |= planner.played.by_index or planner.held.by_index
        return _HandTerms(
            points=as_float(before_cards.points + after_cards.points),
            mult=ratio(before_cards.times + before_cards.plus, before_cards.over),
            times=ratio(after_cards.times, after_cards.over),
            plus=ratio(after_cards.plus, after_cards.over),
            first_card=first_card,
            size=size,
            hand=self._hands.setdefault(shape.hand, len(self._hands)),
            scores_held=scores_held,
            is_rough=is_rough or bool(planner.per_play or scorer.reader.card_validators),
        )

    def _card_table(self, plan: Plan) -> tuple[int, CardTerms]:
        """The terms of a plan's cards, after the place at which they begin."""
        key, scorer = (plan.played, plan.held), self._scorer
        if key not in self._card_tables:
            found = scorer.ruleset.family.answers.get(
                (key, self._cards), lambda: card_terms(scorer.planner, plan, self._cards)
            )
            self._card_tables[key] = self._card_terms.shape[2], found
            self._card_terms = np.concatenate([self._card_terms, found.terms], axis=2)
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


def _bounded(scores: Array) -> Array:
    bounded: Array = np.fmax(np.fmin(scores, LARGEST_FLOAT), -LARGEST_FLOAT)
    return bounded
