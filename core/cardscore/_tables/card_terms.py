"""What each card adds to a score, as floats that an estimate can add up."""

import contextlib
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

import numpy as np

from .._base.errors import CardscoreError
from .._base.numbers import Amount
from .._model.calculation import Play
from .._model.cards import Card, Cards
from .._model.context import Facts
from .askers import card_fold
from .folds import UPSET, Fold
from .sets import Array
from .sheets import CardEntry, Phase, Recipe, Sheets

Terms: TypeAlias = tuple[float, float, float]
"""Points to add, mult to add, and what to multiply the mult by after that."""

LARGEST = 10**60
"""Estimates stop here, so that the product of a few is still a float."""
NO_TERMS: Terms = 0, 0, 1

# A card's uses. FIRST is what live hooks add to SCORED for the one card that they single out.
SCORED, HELD, FIRST = range(3)
WORTH = 3
"""After the terms: the part by which they would raise a middling score of 60 points and 4 mult."""


def as_float(amount: Amount) -> float:
    return float(max(min(amount, LARGEST), -LARGEST))


def ratio(top: int, bottom: int) -> float:
    return max(min(top, bottom * LARGEST), -bottom * LARGEST) / bottom


class CardTerms(NamedTuple):
    terms: Array
    """By the card's use, then its three terms and its worth, then the card."""
    minds_held: bool
    is_rough: bool
    """Whether some card has effects that only the pipeline can follow."""


def terms_of_cards(sheets: Sheets, recipe: Recipe, cards: Cards) -> CardTerms:
    rows, is_rough = [], False
    for card in cards:
        scored = held = first = NO_TERMS
        with contextlib.suppress(CardscoreError):  # A real score will report it.
            entry = recipe.played[(card, 0) if sheets.played.by_index else card]
            is_rough |= bool(entry.fold.flags & UPSET)
            scored = _terms(Fold(entry.value) if entry.fold.flags & UPSET else entry.fold)
            held = _terms(recipe.held[(card, 0) if sheets.held.by_index else card].fold)
            if sheets.played.live and entry.plan:
                alone = _terms(_played_alone(sheets.played, recipe, entry, card))
                first = alone[0] - scored[0], alone[1] - scored[1], alone[2] / scored[2]
        rows.append((scored, held, first))
    points, plus, times = terms = np.array(rows, float).T
    worths = (1 + points / 60) * (1 + plus / 4) * times - 1
    worths[SCORED] += worths[FIRST]
    minds_held = any(held != NO_TERMS for _, held, _ in rows)
    return CardTerms(np.stack([*terms, worths], axis=1), minds_held, is_rough)


def _terms(fold: Fold) -> Terms:
    if fold.times == fold.over and not fold.plus:
        return as_float(fold.points), 0, 1
    times = ratio(fold.times, fold.over) or 1e-9
    return as_float(fold.points), ratio(fold.plus, fold.over) / times, times


def _played_alone(phase: Phase, recipe: Recipe, entry: CardEntry, card: Card) -> Fold:
    play = Play((card,), (0,), (), MappingProxyType(Facts()), MappingProxyType({}))
    arguments = recipe.arguments | {"card": card, "index": 0, "play": play}
    fold = card_fold(entry.fold, entry.value, entry.plan, phase.live, arguments)
    return entry.fold if fold.flags & UPSET else fold
