"""Roughly what the best play of a hand scores, for hundreds of hands at once.

The hand table finds each subset's hand, and the folds give what that hand and each card add. So a
changed ruleset needs no table of scores. Where no hook is per-play, an estimate is the mean score,
except that the cards' multipliers are taken to come after all their additions.
"""

import contextlib
from typing import Any, NamedTuple

import numpy as np

from .._base.errors import CardscoreError
from .._model.cards import Cards
from .._model.context import Context
from . import sets
from .card_terms import FIRST, HELD, LARGEST, NO_TERMS, SCORED, WORTH, as_float, card_terms, ratio
from .folds import NEEDS_PIPELINE, NOTHING, REMEMBERS, VOIDS, Fold
from .hands import Guess, HandTable, Shape
from .match_arrays import Matches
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


class Guesses:
    """The guess for each play of some kinds of card. Engines with the same rules share it."""

    def __init__(self, table: HandTable, kinds: Cards, size: int) -> None:
        self.matches = Matches(table, kinds, size, table.guess)
        self.would_score = np.zeros((0, len(kinds)), bool)
        """For each guess, whether a card of each kind would score."""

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

    def of_plays(self, plays: Array) -> Array:
        return self._noted(self.matches.of(plays))

    def of_subsets(self, hands: Array) -> Array:
        return self._noted(self.matches.of_subsets(hands))

    def _noted(self, numbers: Array) -> Array:
        codes = self.matches.codes
        if new := self.matches.found[len(self.would_score) :]:
            rows = [[bool(guess and code & guess.scoring_mask) for code in codes] for guess in new]
            self.would_score = np.vstack([self.would_score, rows])
        return numbers


class Estimator:
    """Estimates for hands of some cards, in one context. A hand is a column of their indexes."""

    def __init__(
        self, scorer: Scorer, context: Context, cards: Cards, guesses: Guesses, kind_of: Array
    ) -> None:
        self._scorer, self._context, self._cards = scorer, context, scorer.finder.as_seen(cards)
        self._guesses, self._kind_of, self._size = guesses, kind_of, guesses.matches.size
        self._hands: dict[str, int] = {}
        self._by_shape: dict[tuple[Shape, int], _HandTerms] = {}
        self._by_guess = np.empty((len(_HandTerms._fields), 0))
        self._usual = np.empty(0)
        """For each guess, the score with average cards of the kinds that would score."""
        self._card_tables: dict[object, tuple[int, bool, bool]] = {}
        self._card_terms = np.zeros((3, 4, len(cards)))
        """`CardTerms.terms` of each card table, end to end. Zeros come first, for no hand."""

    def best_of(self, hands: Array) -> Estimates:
        """The best play of each hand. Of its subsets, the one that usually scores most is taken."""
        with self._guesses.matches.lock, np.errstate(over="ignore", invalid="ignore"):
            guesses = self._guesses.of_subsets(self._kind_of.take(hands))
            subsets, each = self._usual_scores(guesses).argmax(axis=0), np.arange(hands.shape[1])
            terms = self._terms_of(guesses[subsets, each])
            best = self._estimate(hands, subsets, guesses[subsets, each], terms)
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
        plays = np.empty((self._size, kept.shape[1], drawn.shape[1]), np.intp)
        plays[: len(kept)] = self._kind_of.take(kept)[:, :, None]
        plays[len(kept) :] = self._kind_of.take(drawn[: self._size - len(kept)])[:, None]
        with self._guesses.matches.lock, np.errstate(over="ignore", invalid="ignore"):
            scores = self._usual_scores(self._guesses.of_plays(plays.reshape(self._size, -1)))
        promise: Array = np.cbrt((scores * scores * scores).reshape(plays.shape[1:]).mean(axis=1))
        return promise

    def _terms_of(self, guesses: Array) -> _HandTerms:
        return _HandTerms(*self._by_guess.take(guesses, axis=1))

    def _estimate(
        self, hands: Array, subsets: Array, guesses: Array, terms: _HandTerms
    ) -> Estimates:
        """Every card that doesn't score counts as held, since a play can leave it out."""
        scoring = sets.membership(len(hands), self._size).take(subsets, axis=1)
        scoring &= self._guesses.would_score[guesses, self._kind_of.take(hands)]
        cards = hands + terms.first_card.astype(np.intp)
        scored_or_held = np.concatenate(self._card_terms[:FIRST, :WORTH], axis=1)
        each = scored_or_held.take(np.where(scoring, cards, cards + self._card_terms.shape[2]), 1)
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
        if more := len(self._guesses.would_score) - len(self._usual):
            self._usual = np.concatenate([self._usual, np.full(more, np.nan)])
            self._by_guess = np.hstack([self._by_guess, np.empty((len(self._by_guess), more))])
        scores = self._usual.take(guesses)
        if np.isnan(scores.min()):
            self._learn(np.flatnonzero(np.bincount(guesses[np.isnan(scores)])))
            scores = self._usual.take(guesses)
        return scores

    def _learn(self, numbers: Array) -> None:
        guesses = [self._guesses.matches.found[number] for number in numbers.tolist()]
        self._by_guess[:, numbers] = np.array(list(map(self._hand_terms, guesses)), float).T
        terms = self._terms_of(numbers)
        counts = np.array([guess.scoring_cards if guess else 0 for guess in guesses])
        would_score = self._guesses.would_score[numbers].take(self._kind_of, axis=1)
        shares = would_score / np.maximum(would_score.sum(axis=1, keepdims=True), 1)
        cards = terms.first_card.astype(np.intp)[:, None] + np.arange(len(self._cards))
        as_scored = self._card_terms[SCORED, :WORTH].take(cards, axis=1)
        points, plus, times = (as_scored * shares).sum(axis=2)
        points, plus, times = points * counts, plus * counts, times**counts
        if self._scorer.planner.played.per_play:
            first = (self._card_terms[FIRST, :WORTH].take(cards, axis=1) * shares).sum(axis=2)
            points, plus, times = points + first[0], plus + first[1], times * first[2]
        self._usual[numbers] = _bounded(terms.score(points, plus, times))

    def _hand_terms(self, guess: Guess | None) -> _HandTerms:
        """Those of the size that scores most, and of the smallest among equals."""
        if guess is None:
            return _HandTerms()
        shape, least = guess.shape, guess.scoring_cards
        if (shape, least) not in self._by_shape:
            sizes = [n for n in self._scorer.ruleset.rules.sizes if least <= n <= self._size]
            if "size" not in self._scorer.planner.names:
                del sizes[1:]
            by_size = [self._terms_at_size(shape, size) for size in sizes]
            self._by_shape[shape, least] = max(by_size, key=lambda t: t.score(10 * least, 0, 1))
        return self._by_shape[shape, least]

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
        first_card, scores_held, is_rough = self._card_table(plan)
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

    def _card_table(self, plan: Plan) -> tuple[int, bool, bool]:
        """Where the terms of a plan's cards begin, and their `scores_held` and `is_rough`."""
        key, scorer = (plan.played, plan.held), self._scorer
        if key not in self._card_tables:
            found = scorer.ruleset.family.answers.get(
                (key, self._cards), lambda: card_terms(scorer.planner, plan, self._cards)
            )
            self._card_tables[key] = (self._card_terms.shape[2], found.scores_held, found.is_rough)
            self._card_terms = np.concatenate([self._card_terms, found.terms], axis=2)
        return self._card_tables[key]


def _without_a_play(fold: Fold, phase: Phase, plan: Plan) -> Fold:
    """`fold`, and then the effects of the phase's hooks, leaving out the per-play ones."""
    for cached in phase.hooks:
        if not (cached.is_per_play or fold.flags & VOIDS):
            with contextlib.suppress(CardscoreError):  # A real score will report it.
                fold = cached.follow(fold, plan.arguments)
    return fold


def _bounded(scores: Array) -> Array:
    bounded: Array = np.fmax(np.fmin(scores, float(LARGEST)), -float(LARGEST))
    return bounded
