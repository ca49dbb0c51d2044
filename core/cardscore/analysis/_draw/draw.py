"""What to keep: each way to swap some cards, by the best play afterwards."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

import numpy as np

from ..._base import limits
from ..._base.errors import InputError, plural
from ..._base.numbers import check_whole, for_json
from ..._engine.engine import Engine
from ..._engine.internals import context_for
from ..._model.cards import Cards, CardsLike
from ..._model.chances import Luck
from ..._model.notation import Notation
from ..._pipeline.checks import checked_seed
from ..._tables.bulk import REFUSED, sets
from .._shared import sampling
from .._shared.assumptions import IN_DECK_ORDER, NOT_PUT_BACK, notes_on
from .._shared.candidates import sizes_for
from .._shared.estimate import ByEstimate
from .._shared.sampling import exact_squares, exact_sum, margin_of, one_digit, wilson
from .._shared.search import ByArrays, ByTable, OneByOne, Search, search_for
from .._shared.setting import Setting
from .._shared.stock import stock_without
from .._shared.workers import Progress, Runner

MOST_CHOICES = 2_000
_SHORTLISTED = (
    "an approximation of these rules chose which ways to try, so a good one may be missing"
)


@dataclass(frozen=True)
class Choice:
    keep: Cards
    discard: Cards
    mean: float
    """Of the best play afterwards."""
    exact: bool
    samples: int
    """The draws that it rests on."""
    margin: float = 0
    """Half the 95% confidence interval of the mean."""
    chance: float | None = None
    """Of reaching the target, if there is one."""
    chance_interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Draws:
    choices: tuple[Choice, ...]
    """Best first."""
    target: int | None
    seed: int | None
    """The seed, if any choice is an estimate."""
    notes: tuple[str, ...]
    _notation: Notation = dataclasses.field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, as `cardscore draw --json` prints it."""
        choices = [
            {
                name: list(value) if isinstance(value, tuple) else value
                for name, value in vars(c).items()
                if value is not None
            }
            | {
                name: list(map(self._notation.format, getattr(c, name)))
                for name in ("keep", "discard")
            }
            for c in self.choices
        ]
        return {
            "choices": choices,
            "target": self.target,
            "seed": self.seed,
            "notes": list(self.notes),
        }

    def _repr_html_(self) -> str:
        from .._shared.html import draws_html

        return draws_html(self._notation, self.choices, self.notes)


class _Pace(NamedTuple):
    """In draws."""

    most_enumerated: int
    leaders_sample: int
    chunk: int


class _Task(NamedTuple):
    thrown: tuple[int, ...]
    numbers: range
    is_sample: bool


class _Sums(NamedTuple):
    draws: int = 0
    scores: int = 0
    squares: int = 0
    hits: int = 0


def draw(
    engine: Engine,
    cards: CardsLike,
    *,
    dead: CardsLike | None = None,
    target: int | None = None,
    top: int | None = 10,
    samples: int | None = None,
    seed: int | None = None,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck = "worst",
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Draws:
    """The `top` best ways to swap some of these cards once, or all of them for `top=None`.

    They go by the mean of the best play afterwards, or by the chance that it reaches `target`.
    Neither a discarded card nor one of `dead` is drawn. Where the draws are too many to
    enumerate, the leaders get `samples` each, and the others fewer.
    """
    for name, value in (("top", top), ("samples", samples)):
        if value is not None:
            check_whole(name, value, 1, limits.SAMPLES)
    if target is not None:
        check_whole("target", target, 0)
    seed, runner = checked_seed(seed), Runner(workers, executor, progress)
    setting = Setting(engine, context_for(engine, None, history, facts, state, luck, seed))
    hand = engine.parse(cards)
    deck, known, pool = stock_without(engine, hand, engine.parse(dead or ()))
    throws = _throws(hand, min(max(engine.rules.sizes), len(pool)))
    deals = sum(comb(len(pool), len(thrown)) for thrown in throws)
    if samples:  # The race gives a few to all, and about a dozen times the samples to the rest.
        deals = min(deals, len(throws) * max(samples // 50, 20) + 12 * samples)
    search = search_for(setting, deck, len(hand), sizes_for(engine, len(hand)), deals)
    job, pace = _Job(search, known, pool, target, seed), _pace_of(search)
    notes = setting.bulk.obstacles()
    is_small = sum(map(job.ways, throws)) <= pace.most_enumerated and luck != "roll"
    if is_small and samples is None:
        samples = max(map(job.ways, throws))
        sums = _evaluate(job, dict.fromkeys(throws, _Sums()), samples, pace.chunk, runner)
    else:
        samples = samples or pace.leaders_sample
        if top and isinstance(search, OneByOne) and (shortlist := _shortlist(job, throws, top + 4)):
            throws, notes = shortlist, (*notes, _SHORTLISTED)
        sums = _race(job, throws, samples, pace.chunk, top or 0, runner)
    ranking = sorted(throws, key=lambda thrown: job.merit(sums[thrown]), reverse=True)[:top]
    choices = tuple(_choice(job, hand, thrown, sums[thrown]) for thrown in ranking)
    for note in notes_on(search, known[:2], (*known[2:], *pool), max(len(hand) - 2, 0)):
        if note != NOT_PUT_BACK:
            notes += (
                note.replace("deck order", "the hand's order") if note == IN_DECK_ORDER else note,
            )
    is_exact = all(choice.exact for choice in choices)
    return Draws(choices, target, None if is_exact else seed, notes, engine.rules.notation)


def _throws(hand: Cards, most: int) -> list[tuple[int, ...]]:
    """Each way to discard, fewer cards first. Of identical cards, the first goes first."""
    counts = range(min(most, len(hand)) + 1)
    if len(hand) > limits.HAND or sum(comb(len(hand), count) for count in counts) > MOST_CHOICES:
        raise InputError(
            f"{plural(len(hand), 'card')} can be kept in over {MOST_CHOICES:,} ways. Give fewer."
        )
    throws: dict[object, tuple[int, ...]] = {}
    for count in counts:
        for thrown in combinations(range(len(hand)), count):
            throws.setdefault(tuple(sorted(id(hand[place]) for place in thrown)), thrown)
    return list(throws.values())


def _pace_of(search: Search) -> _Pace:
    plays = search.plays
    if isinstance(search, ByTable):
        return _Pace(200_000_000 // max(comb(search.count, max(search.sizes)), 40), 6_000, 100_000)
    if isinstance(search, ByArrays):
        return _Pace(100_000_000 // plays, one_digit(500_000 / plays), one_digit(500_000 / plays))
    return _Pace(3_000_000 // plays, max(one_digit(60_000 / plays), 30), one_digit(5_000 / plays))


@dataclass(frozen=True)
class _Job:
    search: Search
    hand: tuple[int, ...]
    pool: tuple[int, ...]
    target: int | None
    seed: int

    def ways(self, thrown: tuple[int, ...]) -> int:
        return comb(len(self.pool), len(thrown))

    def is_exact(self, thrown: tuple[int, ...], draws: int) -> bool:
        return draws >= self.ways(thrown) and self.search.setting.context.luck != "roll"

    def merit(self, sums: _Sums) -> tuple[Fraction, Fraction]:
        mean = Fraction(sums.scores, sums.draws)
        lowest = self.search.setting.engine.rules.lowest_wins
        return Fraction(sums.hits, sums.draws), -mean if lowest else mean

    def __call__(self, tasks: Sequence[_Task]) -> list[_Sums]:
        """Every way to discard meets the same samples, so their differences are less noisy."""
        pool, samples, rows = np.array(self.pool, np.intp), dict[range, Any](), []
        most = min(max(self.search.setting.engine.rules.sizes), len(self.hand), len(pool))
        for thrown, numbers, is_sample in tasks:
            if not is_sample:
                drawn = sets.numbered(
                    len(pool), len(thrown), np.arange(numbers.start, numbers.stop)
                ).T
            else:
                if numbers not in samples:
                    samples[numbers] = sampling.sampled(len(pool), most, numbers, self.seed)
                drawn = samples[numbers][:, : len(thrown)]
            deals = np.empty((len(numbers), len(self.hand)), np.intp)
            kept = [index for place, index in enumerate(self.hand) if place not in thrown]
            deals[:, : len(kept)], deals[:, len(kept) :] = kept, pool.take(drawn)
            rows.append(deals)
        if self.search.setting.context.luck == "roll":
            batches = [
                self.search.best(d, t.numbers.start) for d, t in zip(rows, tasks, strict=True)
            ]
            return [self._sums(batch.scores, batch.hands) for batch in batches]
        everything = np.concatenate(rows)
        scores, hands, _ = self.search.best(everything)
        ends = np.cumsum([len(deals) for deals in rows])[:-1]
        return list(map(self._sums, np.split(scores, ends), np.split(hands, ends)))

    def _sums(self, scores: Any, hands: Any) -> _Sums:
        """A hand that has no play counts as 0."""
        allowed, hits = scores[hands != REFUSED], 0
        if self.target is not None:
            lowest = self.search.setting.engine.rules.lowest_wins
            hits = int((allowed <= self.target if lowest else allowed >= self.target).sum())
        return _Sums(len(scores), exact_sum(allowed), exact_squares(allowed), hits)


def _evaluate(
    job: _Job, so_far: Mapping[tuple[int, ...], _Sums], draws: int, chunk: int, runner: Runner
) -> dict[tuple[int, ...], _Sums]:
    """Bring each way to discard up to so many draws, or to all of them if they are no more."""
    sums, wanted = dict(so_far), []
    for thrown, known in so_far.items():
        if not job.is_exact(thrown, draws):
            wanted.append(_Task(thrown, range(known.draws, draws), True))
        elif not job.is_exact(thrown, known.draws):
            sums[thrown] = _Sums()
            wanted.append(_Task(thrown, range(job.ways(thrown)), False))
    done, total = 0, sum(len(task.numbers) for task in wanted)
    answers = runner.map(job, _chunks(wanted, chunk))
    for tasks, found in zip(_chunks(wanted, chunk), answers, strict=True):
        for task, more in zip(tasks, found, strict=True):
            sums[task.thrown] = _Sums(
                *(a + b for a, b in zip(sums[task.thrown], more, strict=True))
            )
            done += more.draws
        runner.report(done, total)
    return sums


def _chunks(tasks: Sequence[_Task], size: int) -> Iterator[list[_Task]]:
    chunk: list[_Task] = []
    filled = 0
    for task in tasks:
        for start in range(0, len(task.numbers), size):
            chunk.append(task._replace(numbers=task.numbers[start : start + size]))
            filled += len(chunk[-1].numbers)
            if filled >= size:
                yield chunk
                chunk, filled = [], 0
    if chunk:
        yield chunk


def _race(
    job: _Job, throws: list[tuple[int, ...]], samples: int, chunk: int, top: int, runner: Runner
) -> dict[tuple[int, ...], _Sums]:
    """Give all a few samples, and then ever more to ever fewer."""
    sums = dict.fromkeys(throws, _Sums())
    for runners, share in ((len(throws), 50), (max(50, 3 * top), 12), (max(14, top), 4), (5, 1)):
        draws = min(max(samples // share, 20), samples)
        # Those that are sampled further may fall behind, and the new leaders then need as much.
        while True:
            leaders = throws
            if all(found.draws for found in sums.values()):
                leaders = sorted(throws, key=lambda t: job.merit(sums[t]), reverse=True)[:runners]
            behind = {
                t: sums[t]
                for t in leaders
                if sums[t].draws < draws and not job.is_exact(t, sums[t].draws)
            }
            if not behind:
                break
            sums |= _evaluate(job, behind, draws, chunk, runner)
    return sums


def _shortlist(
    job: _Job, throws: list[tuple[int, ...]], count: int
) -> list[tuple[int, ...]] | None:
    estimate = len(throws) > 3 * count and ByEstimate.of(**vars(job.search))
    if not estimate:
        return None
    guided = dataclasses.replace(job, search=estimate)
    sums = _race(guided, throws, 2_000, 100_000, count, Runner())
    best = sorted(throws, key=lambda thrown: job.merit(sums[thrown]), reverse=True)[:count]
    return [thrown for thrown in throws if thrown in best or not thrown]


def _choice(job: _Job, hand: Cards, thrown: tuple[int, ...], sums: _Sums) -> Choice:
    keep = tuple(card for place, card in enumerate(hand) if place not in thrown)
    is_exact, mean = job.is_exact(thrown, sums.draws), for_json(Fraction(sums.scores, sums.draws))
    margin = 0 if is_exact else for_json(margin_of(sums.draws, sums.scores, sums.squares))
    choice = Choice(
        keep, tuple(hand[place] for place in thrown), mean, is_exact, sums.draws, margin
    )
    if job.target is None:
        return choice
    chance = sums.hits / sums.draws
    interval = (chance, chance) if is_exact else wilson(sums.hits, sums.draws)
    return dataclasses.replace(choice, chance=chance, chance_interval=interval)
