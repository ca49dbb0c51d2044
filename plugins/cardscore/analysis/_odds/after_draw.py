"""`odds(draw=True)`: each deal swaps any of its cards once, by the best hold."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from math import comb, lcm

import numpy as np

from cardscore_core import InputError

from ..._tables.bulk import REFUSED, Array, Batch
from .._shared.drawing import Dice, Pile, drawing_of
from .._shared.estimate import ByEstimate
from .._shared.sampling import Batches
from .._shared.search import ByTable, OneByOne, Search, for_many
from .._shared.workers import Runner
from .best_holds import final_weights
from .best_rerolls import reroll_weights
from .counts import BY_ARRAYS, ONE_BY_ONE, Counted, Counts, counts_of

_MOST_CARDS, _MOST_DEALS = 5, 7_000_000
_MOST_DICE, _MOST_ROLLS = 8, 50_000
_EXACT_IN_A_FLOAT = 2**53
_AT_ONCE = 1 << 16  # Final hands.
_APPROXIMATED = (
    "the holds are chosen by an approximation of these rules, so the best ones may pay more"
)


def count_draws(
    search: Search, unseen: Sequence[int], samples: int | None, seed: int, runner: Runner
) -> Counted:
    size, drawing = search.count, drawing_of(search.setting.engine.rules, len(unseen))
    _check_size(drawing, size)
    if search.is_by_rank and not search.has_points():
        raise InputError(
            "these rules go by rank, and their plays can't be tabulated to choose the holds. "
            "Use `draw` on a deal, with a target."
        )
    job = _FinalHands(for_many(search, drawing.distinct_ways(size)), tuple(unseen), drawing)
    is_rolled = search.setting.context.luck == "roll"
    finals = None if is_rolled else job.all(runner)
    notes: tuple[str, ...] = ()
    if search.is_by_rank:
        worths = job.points()
    elif finals is None:
        worths, notes = _worths(job.approximated(), search), (_APPROXIMATED,)
    else:
        worths = _worths(finals, search)
    if isinstance(drawing, Dice):
        weights = reroll_weights(*drawing.distinct(size, range(len(worths))), worths, len(unseen))
    else:
        weights = final_weights(worths, len(unseen), size, runner)
    if finals is not None and samples is None:
        return Counted(counts_of(finals, weights), int(weights.sum()))

    _, usual_samples, step = search.in_deals(ONE_BY_ONE)
    samples = samples or usual_samples
    counts, batches, ends = Counts(), Batches(), np.cumsum(weights)

    def chunk(start: int) -> tuple[int, Array]:
        picks = np.random.default_rng([seed, start]).random(min(step, samples - start))
        return start, np.searchsorted(ends, picks * ends[-1], "right")

    starts = range(0, samples, step)
    for start, batch in zip(starts, runner.map(job, map(chunk, starts)), strict=True):
        counts.update(counts_of(batch))
        batches.add(start, batch.scores, batch.hands != REFUSED)
        runner.report(start + len(batch.scores), samples)
    return Counted(counts, samples, batches, notes)


def _check_size(drawing: Pile, size: int) -> None:
    ways = drawing.ways(size)
    if isinstance(drawing, Dice):
        limit = f"up to {_MOST_ROLLS:,} different rolls of up to {_MOST_DICE} dice"
        fits = size <= _MOST_DICE and drawing.distinct_ways(size) <= _MOST_ROLLS
        fits = fits and ways**2 < _EXACT_IN_A_FLOAT
    else:
        limit = f"hands of up to {_MOST_CARDS} cards, and up to {_MOST_DEALS:,} deals"
        unit = lcm(*filter(None, (comb(drawing.size - size, more) for more in range(size + 1))))
        fits = size <= _MOST_CARDS and ways <= _MOST_DEALS and ways * unit < _EXACT_IN_A_FLOAT
    if not fits:
        hint = "For larger ones, use `draw` on a deal, or `simulate`."
        raise InputError(f"the odds of a draw are for {limit}", hint=hint)


@dataclasses.dataclass(frozen=True)
class _FinalHands:
    """Scores final hands, given by their places among the distinct draws of the unseen cards."""

    search: Search
    unseen: tuple[int, ...]
    drawing: Pile

    def __call__(self, chunk: tuple[int, Array]) -> Batch:
        first, places = chunk
        return self._score(self.drawing.numbered(self.search.count, places), first)

    def _score(self, draws: Array, first: int) -> Batch:
        return self.search.best(np.array(self.unseen).take(draws), first)

    def all(self, runner: Runner) -> Batch | None:
        """Every final hand, unless that would take too long."""
        search, ways = self.search, self.drawing.distinct_ways(self.search.count)
        if isinstance(search, ByTable):
            return self._scored_by(search)
        budget = ONE_BY_ONE if isinstance(search, OneByOne) else BY_ARRAYS
        most_enumerated, _, step = search.in_deals(budget)
        if ways > most_enumerated:
            return None
        return _joined(runner.over_ranges(self._score_range, ways, step))

    def _score_range(self, places: range) -> Batch:
        return self._score(self.drawing.distinct(self.search.count, places)[0], places.start)

    def approximated(self) -> Batch:
        estimate = ByEstimate.of(**vars(self.search))
        if estimate is None:
            raise InputError(
                f"these rules are scored one by one, so the odds of a draw are for up to "
                f"{ONE_BY_ONE.most_enumerated:,} plays. Use `draw` on a deal, or `simulate`."
            )
        return self._scored_by(estimate)

    def _scored_by(self, search: Search) -> Batch:
        return _joined(map(search.best, self._in_parts()))

    def points(self) -> Array:
        return np.concatenate([self.search.points(hands) for hands in self._in_parts()])

    def _in_parts(self) -> Iterator[Array]:
        ways, unseen = self.drawing.distinct_ways(self.search.count), np.array(self.unseen)
        for start in range(0, ways, _AT_ONCE):
            places = range(start, min(start + _AT_ONCE, ways))
            yield unseen.take(self.drawing.distinct(self.search.count, places)[0])


def _joined(batches: Iterable[Batch]) -> Batch:
    names, scores, hands = list[str](), [], []
    for batch in batches:
        scores.append(batch.scores)
        hands.append(batch.renamed(names).astype(np.int16))
    return Batch(np.concatenate(scores), np.concatenate(hands), names)


def _worths(finals: Batch, search: Search) -> Array:
    """The scores as floats, the higher the better. A hand without a play counts as 0."""
    scores = finals.scores
    if scores.dtype == object:  # Scale huge scores down, so that their sums fit in a float.
        excess = int(np.abs(scores).max()).bit_length() - 900
        scores = np.array([int(score) >> excess for score in scores]) if excess > 0 else scores
    worths = scores.astype(np.float64)
    worths[finals.hands == REFUSED] = 0
    return -worths if search.setting.engine.rules.lowest_wins else worths
