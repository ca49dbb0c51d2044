"""`odds(draw=True)`: each deal swaps any of its cards once, by the best hold."""

import dataclasses
from collections.abc import Sequence
from math import comb, lcm

import numpy as np

from ..._base.errors import InputError
from ..._tables.bulk import REFUSED, Array, Batch, sets
from .._shared.estimate import ByEstimate
from .._shared.sampling import Batches, one_digit
from .._shared.search import ByTable, OneByOne, Search, for_many
from .._shared.workers import Runner
from .best_holds import final_weights
from .counts import Counted, Counts, counts_of

_MOST_CARDS, _MOST_DEALS = 5, 7_000_000
_MOST_BY_ARRAYS, _MOST_ONE_BY_ONE, _SAMPLE = 100_000_000, 3_000_000, 400_000  # Plays.
_APPROXIMATED = (
    "the holds are chosen by an approximation of these rules, so the best ones may pay more"
)


def count_draws(
    search: Search, pool: Sequence[int], samples: int | None, seed: int, runner: Runner
) -> Counted:
    size, ways = search.count, comb(len(pool), search.count)
    unit = lcm(*filter(None, (comb(len(pool) - size, more) for more in range(size + 1))))
    if size > _MOST_CARDS or ways > _MOST_DEALS or ways * unit >= 2**53:
        raise InputError(
            f"the odds of a draw are for hands of up to {_MOST_CARDS} cards, and up to "
            f"{_MOST_DEALS:,} deals. For larger ones, use `draw` on a deal, or `simulate`."
        )
    job = _Finals(for_many(search, ways), tuple(pool))
    is_rolled = search.setting.context.luck == "roll"
    finals = None if is_rolled else job.all(runner)
    guide, notes = finals, tuple[str, ...]()
    if guide is None:
        guide, notes = job.approximated(), (_APPROXIMATED,)
    weights = final_weights(_merits(guide, search), len(pool), size, runner)
    if finals is not None and samples is None:
        return Counted(_weighted(finals, weights), int(weights.sum()))

    samples = samples or one_digit(_SAMPLE / search.plays)
    counts, batches, ends = Counts(), Batches(), np.cumsum(weights)
    step = one_digit(10_000 / search.plays)

    def chunk(start: int) -> tuple[int, Array]:
        picks = np.random.default_rng([seed, start]).random(min(step, samples - start))
        return start, np.searchsorted(ends, picks * ends[-1], "right")

    starts = range(0, samples, step)
    for start, batch in zip(starts, runner.map(job, map(chunk, starts)), strict=True):
        counts.update(counts_of(batch))
        batches.add(start, batch.scores, batch.hands != REFUSED)
        runner.report(start + len(batch.scores), samples)
    return Counted(counts, samples, batches, notes)


@dataclasses.dataclass(frozen=True)
class _Finals:
    """Scores final hands, given by their places among the sets of the pool."""

    search: Search
    pool: tuple[int, ...]

    def __call__(self, chunk: tuple[int, Array]) -> Batch:
        first, places = chunk
        return self.search.best(self._cards(places), first)

    def all(self, runner: Runner) -> Batch | None:
        """Every final hand, unless that would take too long."""
        search, ways = self.search, comb(len(self.pool), self.search.count)
        if isinstance(search, ByTable):
            return self._from(search)
        most, chunk = _MOST_BY_ARRAYS, 200_000
        if isinstance(search, OneByOne):
            most, chunk = _MOST_ONE_BY_ONE, 10_000
        if ways * search.plays > most:
            return None
        step, names, scores, hands = one_digit(chunk / search.plays), list[str](), [], []
        chunks = ((n, np.arange(n, min(n + step, ways))) for n in range(0, ways, step))
        for number, batch in enumerate(runner.map(self, chunks), 1):
            scores.append(batch.scores)
            hands.append(batch.renamed(names).astype(np.int16))
            runner.report(min(number * step, ways), ways)
        return Batch(np.concatenate(scores), np.concatenate(hands), names)

    def approximated(self) -> Batch:
        estimate = ByEstimate.of(**vars(self.search))
        if estimate is None:
            raise InputError(
                f"these rules are scored one by one, so the odds of a draw are for up to "
                f"{_MOST_ONE_BY_ONE:,} plays. Use `draw` on a deal, or `simulate`."
            )
        return self._from(estimate)

    def _from(self, search: Search) -> Batch:
        size, scores, hands = self.search.count, [], []
        everything, pool = sets.members(len(self.pool), size), np.array(self.pool)
        for start in range(0, everything.shape[1], 1 << 16):
            batch = search.best(pool.take(everything[:, start : start + (1 << 16)].T))
            scores.append(batch.scores)
            hands.append(batch.hands.astype(np.int16))
        return Batch(np.concatenate(scores), np.concatenate(hands), batch.names)

    def _cards(self, places: Array) -> Array:
        return np.array(self.pool).take(sets.numbered(len(self.pool), self.search.count, places).T)


def _merits(finals: Batch, search: Search) -> Array:
    """The scores as floats, the higher the better. A hand without a play counts as 0."""
    scores = finals.scores
    if scores.dtype == object:
        scores = scores >> max(int(np.abs(scores).max()).bit_length() - 900, 0)
    merits = scores.astype(np.float64)
    merits[finals.hands == REFUSED] = 0
    return -merits if search.setting.engine.rules.lowest_wins else merits


def _weighted(finals: Batch, weights: Array) -> Counts:
    counts = Counts()
    for code, name in enumerate(finals.names):
        rows = finals.hands == code
        scores, groups = np.unique(finals.scores[rows], return_inverse=True)
        sums = np.bincount(groups, weights[rows], len(scores)).astype(np.int64)
        counts.update(
            {(name, s): n for s, n in zip(scores.tolist(), sums.tolist(), strict=True) if n}
        )
    return counts
