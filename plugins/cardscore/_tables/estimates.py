"""Roughly what the best play of a hand scores, for hundreds of hands at once.

The hand table finds each subset's hand, and the folds give what that hand and each card add. So a
changed ruleset needs no table of scores. Where no hook is per-play, an estimate is the mean score,
except that the cards' multipliers are taken to come after all their additions.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from cardscore_core.model import Cards

from .._moves.context import Context, Settling
from . import sets
from .card_terms import FIRST, HELD, NO_TERMS, WORTH
from .guesses import Guesses
from .hand_terms import GuessTerms, HandTerms, bounded
from .multisets import Subsets, every_subset
from .scorer import Scorer
from .sets import Array

_NOTHING_AS_FIRST = np.reshape(NO_TERMS, (3, 1, 1))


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


class Estimator:
    """Estimates for hands of some cards, in one context. A hand is a column of their indexes."""

    _terms: GuessTerms

    def __init__(
        self, scorer: Scorer, context: Context, cards: Cards, guesses: Guesses, kind_of: Array
    ) -> None:
        self._scorer, self._context, self._cards = scorer, context, cards
        self._guesses, self._kind_of, self._size = guesses, kind_of, guesses.matches.size
        self._shape_count = 0
        """How many of the guesses' shapes the terms cover."""
        self.has_met_chance = False
        """Whether chance has had a say in any estimate so far."""

    def under(self, luck: Settling) -> "Estimator":
        context = self._context._replace(luck=luck)
        return Estimator(self._scorer, context, self._cards, self._guesses, self._kind_of)

    def best_of(self, hands: Array) -> Estimates:
        """The best play of each hand. Of its subsets, the one that usually scores most is taken."""
        with self._guesses.matches.lock, np.errstate(over="ignore", invalid="ignore"):
            guesses = self._guessed(hands, every_subset(len(hands), self._size))
            subsets = self._terms.usual_scores(guesses).argmax(axis=0)
            each = np.arange(hands.shape[1])
            terms = self._terms.of(chosen := guesses[subsets, each])
            best = self._estimate(hands, subsets, chosen, terms)
            if not (self._scorer.scores_held and terms.scores_held.any()):
                return best
            cards = hands + terms.first_card.astype(np.intp)
            worst_to_hold = self._terms.of_cards[HELD, WORTH].take(cards).argsort(0, kind="stable")
            subsets = sets.places_of(np.sort(worst_to_hold[: self._size], axis=0), len(hands))
            others = guesses[subsets, each]
            other = self._estimate(hands, subsets, others, self._terms.of(others))
        is_better = (other.scores > best.scores) & (terms.scores_held > 0)
        return Estimates(*(np.where(is_better, *pair) for pair in zip(other, best, strict=True)))

    def each_of(self, hand: Array) -> tuple[Estimates, list[float], list[float]]:
        """Every subset of one hand, and how much each card is worth when scored and when held."""
        with self._guesses.matches.lock, np.errstate(over="ignore", invalid="ignore"):
            guesses = self._guessed(hand[:, None], every_subset(len(hand), self._size))[:, 0]
            terms = self._terms.of(guesses)
            found = self._estimate(hand[:, None], np.arange(len(guesses)), guesses, terms)
        cards = hand + int(terms.first_card[found.scores.argmax()])
        scored, held = self._terms.of_cards[:FIRST, WORTH].take(cards, axis=1).tolist()
        return found, scored, held

    def promise_of(self, hands: Array, subsets: Subsets) -> Array:
        """What each subset promises over some hands, which differ in the cards that were drawn.

        It is a mean of cubes, which favours cards that may become something large.
        """
        with self._guesses.matches.lock:
            guesses = self._guessed(hands, subsets)
            scores = self._terms.usual_scores(guesses)
        promise: Array = np.cbrt(np.einsum("kd,kd,kd->k", scores, scores, scores) / hands.shape[1])
        return promise

    def _guessed(self, hands: Array, subsets: Subsets) -> Array:
        """The guess for each subset of each hand. Afterwards the terms cover them all."""
        scorer, context, guesses = self._scorer, self._context, self._guesses
        found = guesses.of_subsets(self._kind_of.take(hands), subsets)
        if self._shape_count != len(guesses.shapes):
            self._shape_count = len(guesses.shapes)
            key = self._cards, guesses, self._shape_count, scorer.planner.key_of_answers(context)
            make = partial(GuessTerms, scorer, context, self._cards, guesses, self._kind_of)
            self._terms = scorer.caches.estimates.get(key, make)
        self._terms.catch_up()
        return found

    def _estimate(
        self, hands: Array, subsets: Array, guesses: Array, terms: HandTerms
    ) -> Estimates:
        """Every card that doesn't score counts as held, since a play can leave it out."""
        scoring = sets.membership(len(hands), self._size).take(subsets, axis=1)
        would_score, of_cards = self._guesses.would_score, self._terms.of_cards
        scoring &= would_score.take(guesses * would_score.shape[1] + self._kind_of.take(hands))
        cards = hands + terms.first_card.astype(np.intp)
        start_of_held = of_cards.shape[2]  # The cards' terms as held follow those as scored.
        columns = cards + ~scoring * start_of_held
        each = self._terms.scored_or_held.take(columns, axis=1)
        (points, plus), times = each[:2].sum(axis=1), each[2].prod(axis=0)
        if self._scorer.planner.played.per_play:
            as_first = of_cards[FIRST, :WORTH].take(cards, axis=1)
            first = np.where(scoring, as_first, _NOTHING_AS_FIRST).max(axis=1)
            points, plus, times = points + first[0], plus + first[1], times * first[2]
        scores = bounded(terms.score(points, plus, times))
        self.has_met_chance |= bool(terms.is_chancy.any())
        holding = of_cards[HELD, WORTH].take(cards).astype(bool)
        return Estimates(
            scores, subsets, scoring, holding, terms.size, terms.hand, terms.is_rough > 0
        )
