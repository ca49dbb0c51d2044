"""The odds of a ruleset: every play scored, or a sample where there are too many."""

import dataclasses
import math
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ..._base import limits
from ..._base.errors import InputError, PlayError, plural
from ..._base.numbers import check_whole
from ..._engine.engine import Engine
from ..._engine.internals import context_for
from ..._model.cards import Cards, CardsLike
from ..._model.chances import Luck
from ..._pipeline.checks import check_size, checked_seed
from ..._tables.bulk import REFUSED, Array, Batch, each, sets
from .._shared import sampling
from .._shared.assumptions import notes_on
from .._shared.candidates import sizes_for
from .._shared.levels import best_blocks, is_feasible
from .._shared.ranked import Ranked
from .._shared.sampling import BLOCK, Batches, one_digit
from .._shared.search import ByTable, OneByOne, Search, for_many, search_for
from .._shared.setting import Setting
from .._shared.stock import stock_without
from .._shared.workers import Progress, Runner
from .after_draw import count_draws
from .answer import Odds
from .counts import Counted, Counts, counts_of


@dataclass(frozen=True)
class _Pace:
    """In plays scored."""

    most_enumerated: int
    usual_sample: int
    chunk: int


_FAST, _SLOW = _Pace(100_000_000, 4_000_000, 200_000), _Pace(3_000_000, 400_000, 10_000)
_ROLLED = _Pace(0, 100_000, 10_000)


def odds(
    engine: Engine,
    *,
    size: int | None = None,
    keep: CardsLike | None = None,
    deal: int | None = None,
    draw: bool = False,
    dead: CardsLike | None = None,
    samples: int | None = None,
    seed: int | None = None,
    held: CardsLike | None = None,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck = "worst",
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Odds:
    """The odds over every allowed play of `size` cards from the deck, scored in deck order.

    `keep` names cards that every draw includes, and `dead` those that none does. With `deal`, so
    many cards are drawn and the best play among them counts. With `draw`, each deal may swap any
    of its cards once, and does so at its best. Giving `samples` makes the answer an estimate, and
    so does a question that is too large to enumerate.
    """
    for name, value in (("size", size), ("deal", deal), ("samples", samples)):
        if value is not None:
            check_whole(name, value, 1, limits.SAMPLES)
    check_whole("workers", workers, 1, limits.WORKERS)
    seed, runner = checked_seed(seed), Runner(workers, executor, progress)
    setting = Setting(engine, context_for(engine, held, history, facts, state, luck, seed))
    question = _ask(setting, size, engine.parse(keep or ()), engine.parse(dead or ()), deal, draw)
    if draw:
        counted = count_draws(question.search, question.pool, samples, seed, runner)
    else:
        counted = _count(question, samples, seed, runner)
    if not counted.counts:
        question.explain_refusal()
    order = [hand.name for hand in engine.rules.hands]
    advice = notes_on(question.search, question.kept, question.pool, question.draws)
    notes = setting.bulk.obstacles() + counted.notes + advice
    estimate_seed = seed if counted.batches else None
    found = Odds(counted.counts, order, estimate_seed, counted.draws, notes, counted.batches)
    found.luck, found.deal, found.draw = luck, deal, draw
    return found


@dataclass(frozen=True)
class _Question:
    search: Search
    kept: tuple[int, ...]
    pool: tuple[int, ...]
    """Indexes into the deck: the cards that every draw has, and those that it may draw."""
    is_deal: bool

    @property
    def draws(self) -> int:
        return self.search.count - len(self.kept)

    def score(self, drawn: Array, first: int) -> Batch:
        """The best play of each draw, given as positions in `pool`."""
        deck, setting = self.search.deck, self.search.setting
        cards = drawn if len(self.pool) == len(deck) else np.array(self.pool, int)[drawn]
        if self.kept:
            cards = np.sort(np.hstack([cards, np.tile(self.kept, (len(cards), 1))]), axis=1)
        if self.is_deal:
            return self.search.best(cards, first)
        if setting.context.luck != "roll":
            return setting.bulk.score(deck, cards)
        plays = enumerate([tuple([deck[i] for i in row]) for row in cards.tolist()], first)
        return each(plays, lambda play: setting.rolling(play[0]).total(play[1]))

    def explain_refusal(self) -> None:
        indexes = sorted(self.kept + self.pool[: self.draws])
        try:
            if self.is_deal:
                OneByOne(**vars(self.search)).best_of_one(0, indexes)
            else:
                self.search.setting.total(tuple(self.search.deck[i] for i in indexes))
        except PlayError as error:
            raise PlayError(f"none of the plays is allowed. For one, {error}") from error
        raise PlayError("none of the sampled plays is allowed. Take more samples.")


def _ask(
    setting: Setting, size: int | None, keep: Cards, dead: Cards, deal: int | None, draw: bool
) -> _Question:
    engine, rules, held = setting.engine, setting.engine.rules, setting.context.held
    if size is not None:
        check_size(rules, size)
    if (deal or draw) and held:
        raise InputError("with a deal or a draw, the cards that are not played are the held ones")
    if draw and keep:
        raise InputError("the odds of a draw are over every deal. For one deal, use `draw`.")
    count = deal or size or rules.usual_size or max(rules.sizes)
    if len(keep) > count or count < (size or 0):
        raise InputError(f"{plural(count, 'card')} can't include {max(len(keep), size or 0)}")
    deck, known, pool = stock_without(engine, keep + held, dead)
    if count - len(keep) > len(pool):
        wanted = plural(count - len(keep), "card")
        raise InputError(f"can't draw {wanted}, as the deck has only {len(pool)} left")
    sizes = [count]
    if deal or draw:
        sizes = [s for s in sizes_for(engine, count) if size in (None, s)]
    search = search_for(setting, deck, count, sizes)
    return _Question(search, known[: len(keep)], pool, bool(deal or draw))


def _count(question: _Question, samples: int | None, seed: int, runner: Runner) -> Counted:
    search = question.search
    ways, cost = math.comb(len(question.pool), question.draws), search.plays
    if question.is_deal:
        by_levels = samples is None and is_feasible(len(question.pool), question.draws)
        # The usual sample is too small to repay the table, unless there are no arrays.
        if by_levels or samples or isinstance(search, OneByOne):
            search = for_many(search, samples or ways)
            question = dataclasses.replace(question, search=search)
        if by_levels and isinstance(search, ByTable):
            return Counted(_count_by_levels(question, search.ranked, ways, runner), ways)
    pace = _SLOW if isinstance(search, OneByOne) else _FAST
    if search.setting.context.luck == "roll":  # A roll is an estimate however many plays it covers.
        pace = _ROLLED
    if samples is None and ways * cost > pace.most_enumerated:
        samples = max(one_digit(pace.usual_sample / cost), BLOCK)
    counts, batches = Counts(), Batches()
    job = _Count(question, seed if samples else None)
    for found, more in runner.over_ranges(job, samples or ways, one_digit(pace.chunk / cost)):
        counts.update(found)
        batches.update(more)
    return Counted(counts, samples or ways, batches if samples else None)


def _count_by_levels(question: _Question, ranked: Ranked, ways: int, runner: Runner) -> Counts:
    kept, pool = ranked.places(question.kept), ranked.places(question.pool)

    def partners(level: int) -> list[tuple[int, ...]]:
        return list(combinations(kept, ranked.size - level))

    by_rank, done = np.zeros(len(ranked.outcome_of_rank), np.int64), 0
    for block in best_blocks(ranked.within, ranked.size, partners, pool, question.draws):
        for start in range(0, len(block), 1 << 22):
            by_rank += np.bincount(block[start : start + (1 << 22)], minlength=len(by_rank))
        done += len(block)
        runner.report(done, ways)
    by_outcome = np.zeros(len(ranked.dense.examples), np.int64)
    np.add.at(by_outcome, ranked.outcome_of_rank, by_rank)
    return counts_of(ranked.by_outcome, by_outcome)


@dataclass(frozen=True)
class _Count:
    """Counts the hands and scores of a range of draws: sampled if there is a seed."""

    question: _Question
    seed: int | None

    def __call__(self, numbers: range) -> tuple[Counter[tuple[str, int]], Batches]:
        pool, draws, batches = len(self.question.pool), self.question.draws, Batches()
        if self.seed is None:
            drawn = sets.numbered(pool, draws, np.arange(numbers.start, numbers.stop)).T
        else:
            drawn = np.sort(sampling.sampled(pool, draws, numbers, self.seed), axis=1)
        batch = self.question.score(drawn, numbers.start)
        if self.seed is not None:
            batches.add(numbers.start, batch.scores, batch.hands != REFUSED)
        return counts_of(batch), batches
