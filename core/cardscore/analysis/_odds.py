"""The odds of a ruleset: every play scored, or a sample where there are too many."""

import math
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import combinations
from operator import itemgetter
from typing import Any

import numpy as np

from .._base.errors import InputError, PlayError, plural
from .._engine.engine import CardsLike, Engine, checked_seed
from .._model.cards import Card
from .._model.effects import Luck
from .._pipeline import checks
from .._tables.arrays import Array
from . import _draws, _workers
from ._batch import REFUSED, Batch, each, score_batch, vector_for
from ._best import candidates, sizes_for
from ._context import Context
from ._distribution import Odds

# In plays scored, from tables and one by one: the most that are enumerated, the default size of
# a sample, and the size of a chunk.
_FAST = 100_000_000, 4_000_000, 200_000
_SLOW = 3_000_000, 400_000, 10_000


def odds(
    engine: Engine,
    *,
    size: int | None = None,
    keep: CardsLike | None = None,
    deal: int | None = None,
    samples: int | None = None,
    seed: int | None = None,
    held: CardsLike | None = None,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck = "worst",
    workers: int = 1,
    executor: Executor | None = None,
    progress: _workers.Progress | None = None,
) -> Odds:
    """The odds over every allowed play of `size` cards from the deck, scored in deck order.

    `keep` names cards that every draw includes. With `deal`, so many cards are drawn and the
    best play among them counts. Giving `samples` makes the answer an estimate, and so does a
    question that is too large to enumerate.
    """
    for name, value in (("size", size), ("deal", deal), ("samples", samples)):
        if value is not None:
            _workers.whole_number(name, value, 10**10)
    seed = checked_seed(seed)
    context = Context.of(engine, held, history, facts, state, luck, seed)
    question = _ask(context, size, engine.parse(keep or ()), deal)

    most, sample, chunk = _FAST if question.is_tabulated() else _SLOW
    ways, cost = math.comb(len(question.pool), question.draws), question.plays_per_draw()
    if luck == "roll":  # A roll is an estimate however many plays it covers, and a slow one.
        most = sample = sample // 4
    if samples is None and ways * cost > most:
        samples = _round(sample / cost)
    total, step = samples or ways, _round(chunk / cost)
    job = _Count(question, seed if samples else None)
    chunks = [range(start, min(start + step, total)) for start in range(0, total, step)]
    counts: Counter[tuple[str, int]] = Counter()
    for done, found in zip(chunks, _workers.run(job, chunks, workers, executor), strict=True):
        counts.update(found)
        if progress:
            progress(done.stop, total)
    if not counts:
        question.explain_refusal()
    estimated = bool(samples) or luck == "roll"
    order = [hand.name for hand in engine.rules.hands]
    return Odds(counts, order, seed if estimated else None, total, context.obstacles())


def _round(number: float) -> int:
    """To one significant digit, and at least a block of samples."""
    return max(int(float(f"{number:.0e}")), _draws.BLOCK)


@dataclass(frozen=True)
class _Question:
    context: Context
    deck: tuple[Card, ...]
    kept: tuple[int, ...]
    pool: tuple[int, ...]
    """Indexes into `deck`: the cards that every draw has, and those that it may draw."""
    draws: int
    sizes: tuple[int, ...]
    is_deal: bool

    def is_tabulated(self) -> bool:
        if self.is_deal and self.context.engine._tables.scores_held:
            return False
        return all(vector_for(self.context, self.deck, size) for size in self.sizes)

    def plays_per_draw(self) -> int:
        return sum(math.comb(len(self.kept) + self.draws, size) for size in self.sizes)

    def score(self, drawn: Array) -> Batch:
        """The best play of each draw, given as positions in `pool`."""
        cards = drawn if len(self.pool) == len(self.deck) else np.array(self.pool, int)[drawn]
        if self.kept:
            cards = np.sort(np.hstack([cards, np.tile(self.kept, (len(cards), 1))]), axis=1)
        if not self.is_deal:
            return score_batch(self.context, self.deck, cards)
        return self._best_by_table(cards) if self.is_tabulated() else each(cards, self._best)

    def _best(self, indexes: list[int]) -> tuple[str, int]:
        found = candidates(self.context, tuple([self.deck[i] for i in indexes]), self.sizes)
        score, hand, _, _ = max(found, key=itemgetter(0))
        return hand, score

    def _best_by_table(self, deals: Array) -> Batch:
        names: list[str] = []
        scores, hands = [], []
        for size in self.sizes:
            plays = deals[:, list(combinations(range(deals.shape[1]), size))]
            batch = score_batch(self.context, self.deck, plays.reshape(-1, size))
            scores.append(batch.scores.reshape(len(deals), -1))
            hands.append(batch.renamed(names).reshape(len(deals), -1))
        score, hand = np.hstack(scores), np.hstack(hands)
        score[hand == REFUSED] = score.min() - 1
        best = np.arange(len(deals)), score.argmax(axis=1)
        return Batch(score[best], hand[best], names)

    def explain_refusal(self) -> None:
        indexes = sorted(self.kept + self.pool[: self.draws])
        try:
            if self.is_deal:
                self._best(indexes)
            else:
                self.context.score(tuple(self.deck[i] for i in indexes), self.context.held)
        except PlayError as error:
            raise PlayError(f"none of the plays is allowed. For one, {error}") from error
        raise PlayError("none of the sampled plays is allowed. Take more samples.")


def _ask(context: Context, size: int | None, keep: tuple[Card, ...], deal: int | None) -> _Question:
    engine, rules = context.engine, context.engine.rules
    if size is not None:
        checks.check_size(rules, size)
    if deal and context.held:
        raise InputError("with a deal, the cards that are not played are the held ones")
    count = deal or size or rules.usual_size or max(rules.sizes)
    if len(keep) > count or count < (size or 0):
        raise InputError(f"{plural(count, 'card')} can't include {max(len(keep), size or 0)}")
    checks.check_copies(rules, keep + context.held)

    deck, pool, taken = list(engine.deck), list(range(len(engine.deck))), []
    for card in keep + context.held:
        same = [i for i in pool if (deck[i].rank, deck[i].suits) == (card.rank, card.suits)]
        if same:  # It takes the place of the deck's own, whose tags may differ.
            index = next((i for i in same if deck[i] is card), same[0])
            pool.remove(index)
            deck[index] = card
        else:
            index = len(deck)
            deck.append(card)
        taken.append(index)
    if count - len(keep) > len(pool):
        raise InputError(f"can't draw {count - len(keep)} cards, as only {len(pool)} are left")
    sizes = [s for s in sizes_for(engine, deal) if size in (None, s)] if deal else [count]
    kept = tuple(taken[: len(keep)])
    return _Question(
        context, tuple(deck), kept, tuple(pool), count - len(keep), tuple(sizes), bool(deal)
    )


@dataclass(frozen=True)
class _Count:
    """Counts the hands and scores of a range of draws: sampled if there is a seed."""

    question: _Question
    seed: int | None

    def __call__(self, numbers: range) -> dict[tuple[str, int], int]:
        pool, draws = len(self.question.pool), self.question.draws
        if self.seed is None:
            drawn = _draws.enumerated(pool, draws, numbers)
        else:
            drawn = _draws.sampled(pool, draws, numbers, self.seed)
        scores, hands, names = self.question.score(drawn)
        counts: dict[tuple[str, int], int] = {}
        for code, name in enumerate(names):
            found = scores[hands == code]
            if found.dtype == object:
                counts |= {(name, score): n for score, n in Counter(found.tolist()).items()}
            else:
                values, repeats = (part.tolist() for part in np.unique(found, return_counts=True))
                counts |= {(name, score): n for score, n in zip(values, repeats, strict=True)}
        return counts
