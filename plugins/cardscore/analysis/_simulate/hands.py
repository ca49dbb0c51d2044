"""The default player's estimates, for bots of your own."""

import dataclasses

import numpy as np
from numpy.typing import ArrayLike

from cardscore_core import InputError
from cardscore_core.model import CardsLike

from ..._tables.bulk import Array
from ...rounds import PlayerView
from .outlook import Outlook


def estimate_hands(view: PlayerView, cards: CardsLike, hands: ArrayLike) -> Array:
    """Roughly the mean score of each hand's best play, in the view's context.

    A hand is a row of indexes into the cards.
    """
    pool, rows = view.engine.rules.parse_any(cards), np.asarray(hands)
    if rows.ndim != 2 or rows.dtype.kind not in "iu" or ((rows < 0) | (rows >= len(pool))).any():
        raise InputError(f"each hand is a row of indexes below {len(pool)}, and all of one length")
    return Outlook(dataclasses.replace(view, unseen=pool)).scores_of_unseen(rows)
