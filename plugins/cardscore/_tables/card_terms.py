"""What each card adds to a score, as floats that an estimate can add up."""

import contextlib
from collections.abc import Sequence
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

import numpy as np

from cardscore_core import Card, CardscoreError, Play
from cardscore_core.model import Facts

from ..numbers import LARGEST, as_float
from .folds import ADJUSTS, CHANCY, NEEDS_PIPELINE, Fold
from .plans import CardEntry, Phase, Plan, Planner, ask_card_hooks
from .sets import Array
from .totals import Total

Terms: TypeAlias = tuple[float, float, float]
"""Points to add, mult to add, and what to multiply the mult by after that."""

Row: TypeAlias = Array
"""One card's terms as SCORED, HELD and FIRST, and then the three marks of `CardTerms`."""

NO_TERMS: Terms = 0, 0, 1

# A card is scored or held. FIRST is what per-play hooks add if it is the first card to score.
SCORED, HELD, FIRST = range(3)
WORTH = 3
"""The index after the terms: the fraction that they add to a typical 60 points times 4 mult."""


def ratio(top: int, bottom: int) -> float:
    return top / bottom if abs(top) < bottom * LARGEST else as_float(top // bottom)


def float_score(total: Total) -> float:
    """The score before it is rounded down, up to LARGEST."""
    top, bottom = total.points.as_integer_ratio()
    return ratio(top * total.top, bottom * total.bottom)


class CardTerms(NamedTuple):
    terms: Array
    """Indexed by SCORED, HELD or FIRST; then by term or WORTH; then by card."""
    scores_held: bool
    is_rough: bool
    """Whether some card has effects that only the pipeline can follow."""
    is_chancy: bool


def card_terms(rows: Sequence[Row]) -> CardTerms:
    table = np.array(rows).T
    terms = table[:9].reshape(3, 3, len(rows))
    points, plus, times = terms.transpose(1, 0, 2)
    worths = (1 + points / 60) * (1 + plus / 4) * times - 1
    worths[SCORED] += worths[FIRST]
    scores_held, is_rough, is_chancy = (bool(marks.any()) for marks in table[9:])
    by_card = np.concatenate([terms, worths[:, None]], axis=1)
    return CardTerms(by_card, scores_held, is_rough, is_chancy)


def row_of(planner: Planner, plan: Plan, card: Card) -> Row:
    scored = held = first = NO_TERMS
    flags = 0
    with contextlib.suppress(CardscoreError):  # A real score will report it.
        entry = plan.played[(card, 0) if planner.played.by_index else card]
        scored = _terms(Fold(entry.value) if entry.fold.flags & NEEDS_PIPELINE else entry.fold)
        if_held = plan.held[(card, 0) if planner.held.by_index else card].fold
        held, flags = _terms(if_held), entry.fold.flags | if_held.flags
        if planner.played.per_play and entry.prepared:
            alone = _terms(_played_alone(planner.played, plan, entry, card))
            first = alone[0] - scored[0], alone[1] - scored[1], alone[2] / scored[2]
    marks = held != NO_TERMS, flags & (NEEDS_PIPELINE | ADJUSTS), flags & CHANCY
    return np.array([*scored, *held, *first, *marks], float)


def _terms(fold: Fold) -> Terms:
    if fold.times == fold.over and not fold.plus:
        return as_float(fold.points), 0, 1
    times = ratio(fold.times, fold.over) or 1e-9
    return as_float(fold.points), ratio(fold.plus, fold.over) / times, times


def _played_alone(phase: Phase, plan: Plan, entry: CardEntry, card: Card) -> Fold:
    play = Play((card,), (0,), (), MappingProxyType(Facts()), MappingProxyType({}))
    arguments = plan.arguments | {"card": card, "index": 0, "play": play}
    fold = ask_card_hooks(entry.fold, entry.value, entry.prepared, phase.per_play, arguments)
    return entry.fold if fold.flags & NEEDS_PIPELINE else fold
