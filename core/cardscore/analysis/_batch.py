"""Scoring an array of plays: by the arrays where they can, and one by one where they can't."""

from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from .._base.errors import PlayError
from .._engine.engine import Engine
from .._model.cards import Card
from .._tables.arrays import Array, Vector, fits
from ._context import Context, Scorer

REFUSED = -1

_vectors: WeakKeyDictionary[Engine, dict[object, Vector | None]] = WeakKeyDictionary()


class Batch(NamedTuple):
    scores: Array
    hands: Array
    """Indexes into `names`, or REFUSED where the rules don't allow the play."""
    names: list[str]

    def renamed(self, names: list[str]) -> Array:
        """The hands as indexes into another list of names, which grows as it must."""
        names += [name for name in self.names if name not in names]
        if names[: len(self.names)] == self.names:
            return self.hands
        return np.array([*map(names.index, self.names), REFUSED]).take(self.hands)


def vector_for(context: Context, deck: tuple[Card, ...], size: int) -> Vector | None:
    """The arrays for such plays, kept with the engine; None if they must be scored one by one."""
    if context.obstacles():
        return None
    known = _vectors.setdefault(context.engine, {})
    key = deck, size, context.held, *context.history.items(), context.situation.key
    if key not in known and len(known) >= 16:
        known.clear()
    if key not in known:
        known[key] = vector = Vector(context, deck, size) if fits(context, deck, size) else None
        return vector
    return known.get(key)


def score_batch(context: Context, deck: tuple[Card, ...], plays: Array) -> Batch:
    """Score rows of indexes into a deck. The caller has seen to it that no card is used twice."""
    score = Scorer(context)

    def one_by_one(rows: Array) -> Batch:
        card = deck.__getitem__
        return each(rows, lambda play: score(tuple(map(card, play)), context.held))

    vector = vector_for(context, deck, plays.shape[1])
    # Without obstacles, whether a play is allowed depends on its size alone, so one play tells.
    if vector is None or not len(plays) or one_by_one(plays[:1]).hands[0] == REFUSED:
        return one_by_one(plays)
    scores, hands, alike = vector.score(plays)
    names = list(vector.names)
    if alike:
        exact = one_by_one(plays[alike.examples])
        scores = scores.astype(exact.scores.dtype, copy=False)
        scores[alike.rows] = exact.scores[alike.groups]
        hands[alike.rows] = exact.renamed(names)[alike.groups]
    return Batch(scores, hands, names)


def each(rows: Array, score: Callable[[list[int]], tuple[str, int]]) -> Batch:
    """Call a function on each row. A PlayError marks the row as refused."""
    codes: dict[str, int] = {}
    scores, hands = [], []
    for row in rows.tolist():
        try:
            hand, value = score(row)
            hands.append(codes.setdefault(hand, len(codes)))
        except PlayError:
            value = 0
            hands.append(REFUSED)
        scores.append(value)
    exact = np.int64 if max(map(abs, scores), default=0) < 2**63 else object
    return Batch(np.array(scores, exact), np.array(hands, np.int64), list(codes))
