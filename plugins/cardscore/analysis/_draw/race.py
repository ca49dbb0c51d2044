"""Scoring the draws after each discard, with the most samples for those in the lead."""

import dataclasses
import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from cardscore_core import Amount

from ..._tables.bulk import REFUSED, Array, Batch
from .._shared.candidates import Positions
from .._shared.drawing import Pile
from .._shared.estimate import ByEstimate
from .._shared.halving import successive_halving
from .._shared.sampling import exact_squares, exact_sum
from .._shared.search import Search
from .._shared.workers import Runner


class _Part(NamedTuple):
    """Some of the draws after one discard."""

    discard: Positions
    numbers: range
    is_sample: bool


class Sums(NamedTuple):
    draws: int = 0
    scores: Amount = 0
    squares: Amount = 0
    hits: Amount = 0
    """The draws that reach the target, each by its chance of doing so."""
    points: Amount = 0
    point_squares: Amount = 0
    """Of `showdown_points`, where the rules go by rank."""


@dataclass(frozen=True)
class DiscardScorer:
    search: Search
    hand: tuple[int, ...]
    unseen: tuple[int, ...]
    """Both are indexes into the deck."""
    drawing: Pile
    target: int | None
    seed: int

    def ways(self, discard: Positions) -> int:
        return self.drawing.ways(len(discard))

    def is_exact(self, discard: Positions, draws: int) -> bool:
        return draws >= self.ways(discard) and self.search.setting.context.luck != "roll"

    def best_first(self, sums: Mapping[Positions, Sums]) -> list[Positions]:
        """The discards by their chance of reaching the target, then by rank, then by their mean."""
        sign = -1 if self.search.setting.engine.rules.lowest_wins else 1
        common_draws = lcm(*{found.draws for found in sums.values()})

        def worth(discard: Positions) -> tuple[Amount, Amount, Amount]:
            found = sums[discard]
            scale = common_draws // found.draws
            return scale * found.hits, scale * found.points, scale * sign * found.scores

        return sorted(sums, key=worth, reverse=True)

    def __call__(self, parts: Sequence[_Part]) -> list[Sums]:
        """Every way to discard meets the same samples, so their differences are less noisy."""
        unseen, samples, rows = np.array(self.unseen, np.intp), dict[range, Any](), []
        most = self.drawing.most(min(max(self.search.setting.engine.rules.sizes), len(self.hand)))
        for discard, numbers, is_sample in parts:
            if not is_sample:
                drawn = self.drawing.listed(len(discard), numbers)
            else:
                if numbers not in samples:
                    samples[numbers] = self.drawing.sampled(most, numbers, self.seed)
                drawn = samples[numbers][:, : len(discard)]
            deals = np.empty((len(numbers), len(self.hand)), np.intp)
            kept = [index for place, index in enumerate(self.hand) if place not in discard]
            deals[:, : len(kept)], deals[:, len(kept) :] = kept, unseen.take(drawn)
            rows.append(deals)
        if self.search.setting.context.luck == "roll":
            batches = map(self.search.best, rows, [part.numbers.start for part in parts])
            return [
                self._sums(deals, batch.scores, batch.hands, self._hits(deals, batch))
                for deals, batch in zip(rows, batches, strict=True)
            ]
        deals = np.concatenate(rows)
        best, ends = self.search.best(deals), np.cumsum([len(part) for part in rows])[:-1]
        columns = best.scores, best.hands, self._hits(deals, best)
        return list(map(self._sums, rows, *(np.split(column, ends) for column in columns)))

    def _hits(self, deals: Array, best: Batch) -> Array:
        if self.target is None:
            return np.zeros(len(deals), np.int64)
        return self.search.chances(deals, best, self.target)

    def _sums(self, deals: Array, scores: Array, hands: Array, hits: Array) -> Sums:
        """A hand that has no play counts as 0."""
        is_allowed = hands != REFUSED
        allowed, hit_count = (
            scores[is_allowed],
            0 if self.target is None else exact_sum(hits[is_allowed]),
        )
        sums = Sums(len(scores), exact_sum(allowed), exact_squares(allowed), hit_count)
        if not self.search.has_points():
            return sums
        points = self.search.points(deals)[is_allowed]
        return sums._replace(points=exact_sum(points), point_squares=exact_squares(points))


def evaluate(
    job: DiscardScorer, so_far: Mapping[Positions, Sums], draws: int, chunk: int, runner: Runner
) -> dict[Positions, Sums]:
    """Bring each way to discard up to so many draws, or to all of them if they are no more."""
    sums, wanted = dict(so_far), []
    for discard, known in so_far.items():
        if not job.is_exact(discard, draws):
            wanted.append(_Part(discard, range(known.draws, draws), is_sample=True))
        elif not job.is_exact(discard, known.draws):
            sums[discard] = Sums()
            wanted.append(_Part(discard, range(job.ways(discard)), is_sample=False))
    done, total = 0, sum(len(part.numbers) for part in wanted)
    answers = runner.map(job, _chunks(wanted, chunk))
    for parts, found in zip(_chunks(wanted, chunk), answers, strict=True):
        for part, more in zip(parts, found, strict=True):
            sums[part.discard] = Sums(*map(operator.add, sums[part.discard], more))
            done += more.draws
        runner.report(done, total)
    return sums


def _chunks(parts: Sequence[_Part], size: int) -> Iterator[list[_Part]]:
    chunk: list[_Part] = []
    filled = 0
    for part in parts:
        for start in range(0, len(part.numbers), size):
            chunk.append(part._replace(numbers=part.numbers[start : start + size]))
            filled += len(chunk[-1].numbers)
            if filled >= size:
                yield chunk
                chunk, filled = [], 0
    if chunk:
        yield chunk


def race(
    job: DiscardScorer,
    discards: list[Positions],
    samples: int,
    chunk: int,
    top: int,
    runner: Runner,
) -> dict[Positions, Sums]:
    """Give all a few samples, and then ever more to ever fewer."""
    sums = dict.fromkeys(discards, Sums())

    def sample_up_to(behind: list[Positions], draws: int) -> None:
        sums.update(evaluate(job, {each: sums[each] for each in behind}, draws, chunk, runner))

    divisors = (len(discards), 50), (max(50, 3 * top), 12), (max(14, top), 4), (5, 1)
    stages = [(places, min(max(samples // divisor, 20), samples)) for places, divisor in divisors]
    successive_halving(discards, stages, sample_up_to, lambda: job.best_first(sums))
    return sums


def shortlist(job: DiscardScorer, discards: list[Positions], count: int) -> list[Positions] | None:
    """The best discards by estimate, and keeping everything. None if that would save little."""
    estimate = len(discards) > 3 * count and ByEstimate.of(**vars(job.search))
    if not estimate:
        return None
    estimating = dataclasses.replace(job, search=estimate)
    sums = race(estimating, discards, samples=2_000, chunk=100_000, top=count, runner=Runner())
    best = job.best_first(sums)[:count]
    return [discard for discard in discards if discard in best or not discard]
