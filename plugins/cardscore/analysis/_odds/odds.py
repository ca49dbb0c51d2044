"""The odds of a ruleset: every play scored, or a sample where there are too many."""

import dataclasses
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from cardscore_core import InputError, PlayError
from cardscore_core.model import Cards, CardsLike
from cardscore_core.numbers import LARGEST_EXACT_FLOAT
from cardscore_core.pipeline import check_size
from cardscore_core.words import plural

from ..._engine.engine import Engine
from ..._moves.context import Luck
from ..._tables.bulk import REFUSED, Array, Batch, each
from ...numbers import checked_seed
from .._shared.assumptions import NOT_PUT_BACK, is_like_dice, notes_on, planned, probe, rare_scores
from .._shared.budget import Budget
from .._shared.by_rank import check_no_board, check_one_pot
from .._shared.candidates import sizes_for
from .._shared.completions import best_completions, is_feasible
from .._shared.drawing import Pile, drawing_of
from .._shared.ranked import Ranked
from .._shared.sampling import Batches, check_counts
from .._shared.search import ByTable, OneByOne, Search, for_many, search_for
from .._shared.setting import Setting
from .._shared.unseen import split_deck
from .._shared.workers import Progress, Runner
from .after_draw import count_draws
from .answer import Odds
from .counts import BY_ARRAYS, ONE_BY_ONE, Counted, Counts, counts_of

_AT_ONCE = 1 << 22  # Deals, as counting them makes a wider copy.
_ROLLED = Budget(most_enumerated=0, usual_samples=100_000, chunk=10_000)
_BY_MEAN = (
    "chance has a say, so each play counts as its mean over chance, in the histogram and the "
    'percentiles too. For the spread of the real scores, set the luck to "roll"'
)
_ONE_POT = "these rules split the pot, and this counts only the best play for the main pot"


def odds(
    engine: Engine,
    *,
    size: int | None = None,
    keep: CardsLike | None = None,
    deal: int | None = None,
    draw: bool = False,
    reorder: bool = True,
    dead: CardsLike | None = None,
    samples: int | None = None,
    seed: int | None = None,
    held: CardsLike | None = None,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Odds:
    """The odds over every allowed play of `size` cards from the deck, scored in deck order.

    `keep` names cards that every draw includes, and `dead` those that none does. With `deal`, so
    many cards are drawn and the best play among them counts. With `draw`, each deal may swap any
    of its cards once, and does so at its best. Giving `samples` makes the answer an estimate, and
    so does a question that is too large to enumerate. The best play of a deal is in its best order,
    unless `reorder` is false. With no `luck`, each play counts as its mean over chance.
    """
    check_counts(size=size, deal=deal, samples=samples)
    seed, runner = checked_seed(seed), Runner(workers, executor, progress)
    setting = Setting.of_question(engine, held, history, facts, state, luck, seed)
    kept, gone = engine.parse(keep or ()), engine.parse(dead or ())
    question = _checked_question(setting, size, kept, gone, deal, draw)
    search, deals = question.search, samples or question.drawing.distinct_ways(question.draws)
    probed = probe(search, question.kept, question.unseen)
    setting = planned(search, probed, deals, reorder and question.is_deal, has_target=False)
    search = search_for(setting, search.deck, search.count, search.sizes)
    question = dataclasses.replace(question, search=search)
    if draw:
        counted = count_draws(question.search, question.unseen, samples, seed, runner)
    else:
        counted = _count(question, samples, seed, runner)
    if not counted.counts:
        question.explain_refusal()
    order = [hand.name for hand in engine.rules.hands]
    notes = setting.bulk.obstacles() + counted.notes
    notes += notes_on(search, probed, "deck order")
    has_means = any(isinstance(score, float) for _, score in counted.counts)
    if by_mean := luck is None and (has_means or probed.chance_matters):
        notes += (_BY_MEAN,)
    if is_like_dice(engine.rules) and question.draws and question.search.count > 1:
        notes += (NOT_PUT_BACK,)
    if deal and len(engine.rules.pots) > 1:
        notes += (_ONE_POT,)
    if counted.batches:
        counted.batches.rare = rare_scores(question.search, question.kept, question.unseen)
    estimate_seed = seed if counted.batches else None
    found = Odds(counted.counts, order, estimate_seed, counted.draws, notes, counted.batches)
    found.luck, found.deal, found.draw = "mean" if by_mean else luck or "worst", deal, draw
    return found


@dataclass(frozen=True)
class _Question:
    search: Search
    kept: tuple[int, ...]
    unseen: tuple[int, ...]
    """Indexes into the deck: the cards that every draw has, and those that it may draw."""
    is_deal: bool

    @property
    def draws(self) -> int:
        return self.search.count - len(self.kept)

    @property
    def drawing(self) -> Pile:
        return drawing_of(self.search.setting.engine.rules, len(self.unseen))

    def score(self, drawn: Array, first: int) -> Batch:
        """The best play of each draw, given as positions in `unseen`."""
        deck, setting = self.search.deck, self.search.setting
        cards = drawn if len(self.unseen) == len(deck) else np.array(self.unseen, int)[drawn]
        if self.kept:
            cards = np.sort(np.hstack([cards, np.tile(self.kept, (len(cards), 1))]), axis=1)
        if self.is_deal:
            return self.search.best(cards, first)
        if setting.context.luck != "roll":
            return setting.bulk.score(deck, cards)
        plays = enumerate([tuple([deck[i] for i in row]) for row in cards.tolist()], first)
        return each(plays, lambda play: setting.rolling(play[0]).total(play[1]))

    def explain_refusal(self) -> None:
        indexes = sorted(self.kept + (self.unseen * self.draws)[: self.draws])
        try:
            if self.is_deal:
                OneByOne(**vars(self.search)).best_of_one(0, indexes)
            else:
                self.search.setting.total(tuple(self.search.deck[i] for i in indexes))
        except PlayError as error:
            raise PlayError(f"none of the plays is allowed. For one, {error}") from error
        raise PlayError("none of the sampled plays is allowed. Take more samples.")


def _checked_question(
    setting: Setting, size: int | None, keep: Cards, dead: Cards, deal: int | None, draw: bool
) -> _Question:
    engine, rules, held = setting.engine, setting.engine.rules, setting.context.held
    if size is not None:
        check_size(rules, size)
    if (deal or draw) and held:
        raise InputError("with a deal or a draw, the cards that are not played are the held ones")
    if deal or draw:
        check_no_board(rules)
    if draw:
        check_one_pot(rules)
    if draw and keep:
        raise InputError("the odds of a draw are over every deal. For one deal, use `draw`.")
    count = deal or size or rules.usual_size or max(rules.sizes)
    if len(keep) > count or count < (size or 0):
        raise InputError(f"{plural(count, 'card')} can't include {max(len(keep), size or 0)}")
    deck, known, unseen = split_deck(engine, keep + held, dead)
    if count - len(keep) > len(unseen) and not rules.dice:
        wanted = plural(count - len(keep), "card")
        raise InputError(f"can't draw {wanted}, as the deck has only {len(unseen)} left")
    sizes = [count]
    if deal or draw:
        sizes = [s for s in sizes_for(engine, count) if size in (None, s)]
    search = search_for(setting, deck, count, sizes)
    return _Question(search, known[: len(keep)], unseen, bool(deal or draw))


def _count(question: _Question, samples: int | None, seed: int, runner: Runner) -> Counted:
    search, drawing = question.search, question.drawing
    ways, outcomes = (count(question.draws) for count in (drawing.distinct_ways, drawing.ways))
    if question.is_deal:
        may_complete = samples is None and is_feasible(len(question.unseen), question.draws)
        # The usual sample is too small to repay the table, unless there are no arrays.
        if may_complete or samples or isinstance(search, OneByOne):
            search = for_many(search, samples or ways)
            question = dataclasses.replace(question, search=search)
        if may_complete and isinstance(search, ByTable):
            return Counted(_count_completions(question, search.ranked, ways, runner), ways)
    budget = ONE_BY_ONE if isinstance(search, OneByOne) else BY_ARRAYS
    if search.setting.context.luck == "roll":  # A roll is an estimate however many plays it covers.
        budget = _ROLLED
    budget = search.in_deals(budget)
    if samples is None and (ways > budget.most_enumerated or outcomes >= LARGEST_EXACT_FLOAT):
        samples = budget.usual_samples
    counts, batches = Counts(), Batches()
    job = _CountJob(question, seed if samples else None)
    for found, more in runner.over_ranges(job, samples or ways, budget.chunk):
        counts.update(found)
        batches.update(more)
    return Counted(counts, samples or outcomes, batches if samples else None)


def _count_completions(question: _Question, ranked: Ranked, ways: int, runner: Runner) -> Counts:
    kept, unseen = ranked.places(question.kept), ranked.places(question.unseen)

    def known_parts(drawn: int) -> list[tuple[int, ...]]:
        return list(combinations(kept, ranked.size - drawn))

    by_standing, done = np.zeros(len(ranked.outcome_of_standing), np.int64), 0
    for part in best_completions(ranked.within, ranked.size, known_parts, unseen, question.draws):
        for start in range(0, len(part), _AT_ONCE):
            by_standing += np.bincount(part[start : start + _AT_ONCE], minlength=len(by_standing))
        done += len(part)
        runner.report(done, ways)
    by_outcome = np.zeros(len(ranked.dense.examples), np.int64)
    np.add.at(by_outcome, ranked.outcome_of_standing, by_standing)
    return counts_of(ranked.by_outcome, by_outcome)


@dataclass(frozen=True)
class _CountJob:
    """Counts the hands and scores of a range of draws: sampled if there is a seed."""

    question: _Question
    seed: int | None

    def __call__(self, numbers: range) -> tuple[Counts, Batches]:
        drawing, draws, batches = self.question.drawing, self.question.draws, Batches()
        if self.seed is None:
            drawn, weights = drawing.distinct(draws, numbers)
        else:
            drawn, weights = np.sort(drawing.sampled(draws, numbers, self.seed), axis=1), None
        batch = self.question.score(drawn, numbers.start)
        if self.seed is not None:
            batches.add(numbers.start, batch.scores, batch.hands != REFUSED)
        return counts_of(batch, weights), batches
