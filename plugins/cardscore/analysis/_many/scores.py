"""Many scores at once: numpy in, numpy out."""

from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from cardscore_core import InputError, PlayError
from cardscore_core.model import Cards, CardsLike
from cardscore_core.pipeline import check_size

from ..._engine.engine import Engine
from ..._moves.context import Luck
from ..._tables.bulk import REFUSED, Array, Batch
from .._shared.setting import Setting
from .._shared.workers import Progress, Runner

_SLOW_CHUNK, _FAST_CHUNK, _CHECK_CHUNK = 10_000, 1 << 20, 1 << 15


@dataclass(frozen=True, eq=False)
class Scores:
    scores: Array
    """int64, or Python ints in an object array if any score needs more."""
    hands: Array
    """Indexes into `names`."""
    names: tuple[str, ...]
    """The game's hands, best first."""
    notes: tuple[str, ...] = ()
    """Why the plays had to be scored one by one, if they did."""


def score_many(
    engine: Engine,
    plays: ArrayLike,
    *,
    held: CardsLike | None = None,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck = "worst",
    seed: int | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Scores:
    """Score each row of an integer array of shape (n, size), which indexes `engine.deck`."""
    setting = Setting.of(engine, held, history, facts, state, luck, seed)
    rows = _checked(setting, plays)
    obstacles = setting.bulk.obstacles()
    step = _SLOW_CHUNK if obstacles else _FAST_CHUNK
    chunks = [rows[start : start + step] for start in range(0, max(len(rows), 1), step)]
    names = [hand.name for hand in engine.rules.hands]
    declared, scores, hands = len(names), [], []
    job, runner = partial(_score, setting, engine.deck), Runner(workers, executor, progress)
    for number, batch in enumerate(runner.map(job, chunks)):
        if batch.hands.min(initial=0) == REFUSED:
            _refuse(setting, rows, number * step + int(batch.hands.argmin()))
        scores.append(batch.scores)
        hands.append(batch.renamed(names))
        runner.report(number * step + len(batch.scores), len(rows))
    codes = _joined(hands).astype(np.int32, copy=False)
    if len(names) > declared:  # Undeclared hands are sorted, to be the same on every run.
        found = [names[code] for code in np.unique(codes) if code >= declared]
        final = names[:declared] + sorted(found)
        new_codes = [final.index(name) if name in final else 0 for name in names]
        codes = np.array(new_codes, np.int32)[codes]
        names = final
    return Scores(_joined(scores), codes, tuple(names), obstacles)


def _score(setting: Setting, deck: Cards, plays: Array) -> Batch:
    return setting.bulk.score(deck, plays)


def _joined(parts: list[Array]) -> Array:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def _checked(setting: Setting, plays: ArrayLike) -> Array:
    try:
        rows = np.asarray(plays)
    except ValueError:
        raise InputError("plays must have the same number of cards in every row") from None
    if rows.ndim != 2 or (rows.dtype.kind not in "iu" and rows.size):
        raise InputError(
            "plays must be an integer array of shape (n, size) that indexes engine.deck, "
            f"not {rows.dtype} of shape {rows.shape}"
        )
    rules, deck = setting.engine.rules, setting.engine.deck
    check_size(rules, rows.shape[1])
    value_bits = 8 * rows.itemsize - (rows.dtype.kind == "i")
    for start in range(0, len(rows) if rows.size else 0, _CHECK_CHUNK):
        part = rows[start : start + _CHECK_CHUNK]
        # Read as unsigned, a negative index is a large one, so one pass finds both kinds.
        if part.view(part.dtype.str.replace("i", "u")).max() >= min(len(deck), 1 << value_bits):
            row, column = np.argwhere((part < 0) | (part >= len(deck)))[0]
            raise InputError(
                f"row {start + row}: {part[row, column]} is not an index into the deck, "
                f"which runs from 0 to {len(deck) - 1}"
            )
        if not rules.any_copies and (clashes := _clashes(setting, part)).any():
            _refuse(setting, rows, start + int(clashes.argmax()))
    return rows


def _clashes(setting: Setting, rows: Array) -> Array:
    """Which rows use one card of the deck twice, or one that the held cards have used up."""
    columns = np.ascontiguousarray(rows.T, np.int16)
    clashes = np.zeros(len(rows), bool)
    for position, column in enumerate(columns):
        for other in columns[:position]:
            clashes |= column == other
    for key in {(card.rank, card.suits) for card in setting.context.held}:
        same = np.array([(card.rank, card.suits) == key for card in setting.engine.deck])
        left = same.sum() - sum((card.rank, card.suits) == key for card in setting.context.held)
        clashes |= same.take(columns).sum(axis=0) > left
    return clashes


def _refuse(setting: Setting, rows: Array, row: int) -> NoReturn:
    indexes = rows[row].tolist()
    try:
        setting.total(tuple(setting.engine.deck[index] for index in indexes))
    except PlayError as error:
        raise PlayError.of(error).at(f"row {row}") from None
    raise PlayError(f"row {row}: the index {max(indexes, key=indexes.count)} is repeated")
