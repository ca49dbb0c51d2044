"""What each card is worth to a deck, by a regression of scores on the cards of random hands."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cardscore import Card
from cardscore.analysis import estimate_hands
from cardscore.rounds import PlayerView

_HANDS, _HANDS_WITH_SHARED_CARDS = 2_000, 200  # The latter are scored one by one.
_STANDARD_ERRORS = 1.5
"""Each value is shrunk towards 0 by so many, as the worst of many cards looks worse than it is."""


def pool_of(view: PlayerView) -> tuple[Card, ...]:
    """The cards of which later hands are made, as far as a player sees them."""
    return view.unseen if view.engine.rules.dice else view.hand + view.unseen


def random_hands(view: PlayerView, pool: int, count: int) -> NDArray[np.intp]:
    """Rows of places in a pool of so many cards. They owe nothing to the game's seed."""
    return _random_hands(pool, len(view.hand), count, view.engine.rules.dice)


@functools.lru_cache(maxsize=32)
def _random_hands(pool: int, size: int, count: int, are_dice: bool) -> NDArray[np.intp]:
    rng = np.random.default_rng(0)
    if are_dice:
        return rng.integers(pool, size=(count, size))
    shuffled = rng.permuted(np.tile(np.arange(pool), (count, 1)), axis=1)
    return shuffled[:, :size].copy()  # A mere slice would keep all of it in the cache.


def card_values(view: PlayerView, others: Sequence[Card] = ()) -> dict[Card, float]:
    """What one more of each card, or of these others, adds to the logarithm of a play's score."""
    own = pool_of(view)
    pool = (*own, *(card for card in dict.fromkeys(others) if card not in own))
    hands = random_hands(view, len(pool), _HANDS_WITH_SHARED_CARDS if view.shared else _HANDS)
    scores = np.maximum(estimate_hands(view, pool, hands), 0)
    logs = np.log(scores + 0.02 * scores.mean() + 1e-9)  # So that a score of 0 has a logarithm.
    numbers = {card: number for number, card in enumerate(dict.fromkeys(pool))}
    kinds = np.array([numbers[card] for card in pool]).take(hands)
    counts = np.zeros((len(hands), len(numbers)))
    np.add.at(counts, (np.arange(len(hands))[:, None], kinds), 1)
    spreads = np.maximum(counts.var(axis=0), 1e-9) * len(hands)
    slopes = np.einsum("hk,h->k", counts, logs - logs.mean()) / spreads
    errors = _STANDARD_ERRORS * logs.std() / np.sqrt(spreads)
    shares = hands.shape[1] / len(pool) * (1 - counts.mean(axis=0) / hands.shape[1])
    values = shares * np.sign(slopes) * np.maximum(np.abs(slopes) - errors, 0)
    return dict(zip(numbers, values.tolist(), strict=True))
