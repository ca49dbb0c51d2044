"""What to keep: each way to swap some cards, by the best play afterwards."""

import dataclasses
from collections.abc import Mapping
from concurrent.futures import Executor
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import Any

from cardscore_core import InputError
from cardscore_core.model import Cards, CardsLike
from cardscore_core.numbers import for_json
from cardscore_core.words import plural

from ..._base import limits
from ..._engine.engine import Engine
from ..._moves.context import Luck
from ...numbers import check_whole, checked_seed
from .._shared.assumptions import NOT_PUT_BACK, is_like_dice, notes_on, planned, probe, rare_scores
from .._shared.budget import Budget
from .._shared.by_rank import check_no_board, check_one_pot, most_points
from .._shared.candidates import Positions, rest_of, sizes_for
from .._shared.drawing import drawing_of
from .._shared.sampling import check_counts, margin_of, wilson
from .._shared.search import ByArrays, ByTable, OneByOne, Search, search_for
from .._shared.setting import Setting
from .._shared.unseen import split_deck
from .._shared.workers import Progress, Runner
from .answer import Choice, Draws
from .race import DiscardScorer, Sums, evaluate, race, shortlist

MOST_CHOICES = 2_000
_BY_ARRAYS = Budget(most_enumerated=100_000_000, usual_samples=500_000, chunk=500_000)
_ONE_BY_ONE = Budget(most_enumerated=3_000_000, usual_samples=60_000, chunk=5_000)
_SHORTLISTED = (
    "an approximation of these rules chose which ways to try, so a good one may be missing"
)


def draw(
    engine: Engine,
    cards: CardsLike,
    *,
    dead: CardsLike | None = None,
    target: int | None = None,
    top: int | None = 10,
    reorder: bool = True,
    samples: int | None = None,
    seed: int | None = None,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Draws:
    """The `top` best ways to swap some of these cards once, or all of them for `top=None`.

    They go by the mean of the best play afterwards, or by the chance that it reaches `target`.
    With no `luck`, that mean and that chance are over every outcome of the rules' own chances too.
    Each play is in its best order, unless `reorder` is false.
    Where the rules compare by rank, the share of plays that it beats replaces the mean.
    Neither a discarded card nor one of `dead` is drawn. Where the draws are too many to
    enumerate, the leaders get `samples` each, and the others fewer.
    """
    check_counts(top=top, samples=samples)
    if target is not None:
        check_whole("target", target, 0)
    seed, runner = checked_seed(seed), Runner(workers, executor, progress)
    setting = Setting.of_question(engine, None, history, facts, state, luck, seed)
    check_no_board(engine.rules)
    check_one_pot(engine.rules)
    hand = engine.parse(cards)
    deck, known, unseen = split_deck(engine, hand, engine.parse(dead or ()))
    drawing = drawing_of(engine.rules, len(unseen))
    discards = _discards(hand, drawing.most(max(engine.rules.sizes)))
    deals = sum(drawing.ways(len(discard)) for discard in discards)
    if samples:  # The race gives a few to all, and about a dozen times the samples to the rest.
        deals = min(deals, len(discards) * max(samples // 50, 20) + 12 * samples)
    search = search_for(setting, deck, len(hand), sizes_for(engine, len(hand)))
    probed = probe(search, known[:2], (*known[2:], *unseen), known)
    setting = planned(search, probed, deals, reorder, target is not None)
    search = search_for(setting, deck, len(hand), search.sizes, deals)
    if search.is_by_rank and target is None and not search.has_points():
        raise InputError(
            "these rules go by rank, and their plays can't be tabulated to say how strong one is. "
            "Give a target, to go by the chance that the best play's score reaches it."
        )
    job, budget = (
        DiscardScorer(search, known, unseen, drawing, target, seed),
        _budget_in_deals(search),
    )
    notes = setting.bulk.obstacles()
    is_small = sum(map(job.ways, discards)) <= budget.most_enumerated and luck != "roll"
    if is_small and samples is None:
        samples = max(map(job.ways, discards))
        sums = evaluate(job, dict.fromkeys(discards, Sums()), samples, budget.chunk, runner)
    else:
        samples = samples or budget.usual_samples
        # An estimate is a mean, which says little of the chance of reaching a target.
        may_estimate = isinstance(search, OneByOne) and (
            target is None or not probed.chance_matters
        )
        if top and may_estimate and (likely := shortlist(job, discards, top + 4)):
            discards, notes = likely, (*notes, _SHORTLISTED)
        sums = race(job, discards, samples, budget.chunk, top or 0, runner)
    ranking = job.best_first(sums)[:top]
    choices = tuple(_choice(job, hand, discard, sums[discard]) for discard in ranking)
    notes += notes_on(search, probed, "the hand's order")
    if is_like_dice(engine.rules):
        notes += (NOT_PUT_BACK,)
    is_exact = all(choice.exact for choice in choices)
    return Draws(choices, target, None if is_exact else seed, notes, engine.rules.notation)


def _discards(hand: Cards, most: int) -> list[Positions]:
    """Each way to discard, fewer cards first. Of identical cards, the first goes first."""
    counts = range(min(most, len(hand)) + 1)
    if len(hand) > limits.HAND or sum(comb(len(hand), count) for count in counts) > MOST_CHOICES:
        raise InputError(
            f"{plural(len(hand), 'card')} can be kept in over {MOST_CHOICES:,} ways. Give fewer."
        )
    discards: dict[object, Positions] = {}
    for count in counts:
        for discard in combinations(range(len(hand)), count):
            discards.setdefault(tuple(sorted(id(hand[place]) for place in discard)), discard)
    return list(discards.values())


def _budget_in_deals(search: Search) -> Budget:
    if isinstance(search, ByTable):
        look_ups = max(comb(search.count, max(search.sizes)), 40)
        return Budget(200_000_000 // look_ups, usual_samples=6_000, chunk=100_000)
    if isinstance(search, ByArrays):
        return _BY_ARRAYS.in_deals(search.plays, least_samples=1)
    return search.in_deals(_ONE_BY_ONE, least_samples=30)


def _choice(job: DiscardScorer, hand: Cards, discard: Positions, sums: Sums) -> Choice:
    keep, discarded = rest_of(hand, discard), tuple(hand[place] for place in discard)
    is_exact, mean = job.is_exact(discard, sums.draws), for_json(Fraction(sums.scores, sums.draws))
    choice = Choice(keep, discarded, mean, is_exact, sums.draws)
    if not is_exact:
        kept = [index for place, index in enumerate(job.hand) if place not in discard]
        rare = rare_scores(job.search, kept, job.unseen).values()
        margin = margin_of(sums.draws, sums.scores, sums.squares, rare)
        choice = dataclasses.replace(choice, margin=for_json(margin))
    if job.search.has_points():
        most = most_points(job.search.deck, max(job.search.sizes))
        margin = margin_of(sums.draws, sums.points, sums.point_squares, possible=(0, most))
        beats, beats_margin = (
            float(sums.points / sums.draws / most),
            0 if is_exact else float(margin / most),
        )
        choice = dataclasses.replace(choice, beats=beats, beats_margin=beats_margin)
    if job.target is None:
        return choice
    chance = float(sums.hits / sums.draws)
    interval = (chance, chance) if is_exact else wilson(float(sums.hits), sums.draws)
    return dataclasses.replace(choice, chance=chance, chance_interval=interval)
