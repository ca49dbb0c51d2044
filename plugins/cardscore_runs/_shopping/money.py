"""The money still to come, and what later shops would give for it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .._config.game import Game
from .effects import Array, interpolate
from .trials import Trials

MOST_WARES = 48
"""So many are weighed for later shops, for a reroll and for a pack."""
_RESERVES = (0, 2, 5, 1000)  # Sums that might be kept in hand, in typical prices.


class Budget(NamedTuple):
    """Each field has a sum for each coming round."""

    in_hand: tuple[float, ...]
    spent: tuple[float, ...]
    """In the shops between this one and that round."""


def budgets(
    trials: Trials, money: float, incomes: Sequence[Sequence[float]], money_scores: bool
) -> list[Budget]:
    """`incomes` has, for each round but the last, what it brings at each level of money."""
    saving_pays = money_scores or any(max(curve) > curve[0] for curve in incomes)
    found = []
    for reserve in _RESERVES if saving_pays and incomes else (0,):
        in_hand, spent = [money], [0.0]
        for curve in incomes:
            low, share = interpolate(trials.money_levels, in_hand[-1])
            now = in_hand[-1] + curve[low] + share * (curve[low + 1] - curve[low])
            in_hand.append(min(now, reserve * trials.typical_price))
            spent.append(spent[-1] + now - in_hand[-1])
        if incomes and not money_scores:  # The last shop takes the savings.
            spent[-1], in_hand[-1] = spent[-1] + in_hand[-1], 0
        found.append(Budget(tuple(in_hand), tuple(spent)))
    return list(dict.fromkeys(found))


def likeliest_offers(game: Game, names: Iterable[str], offers: int) -> dict[str, float]:
    """For the rules among these things, about the chance that each is among so many offers."""
    settings, sums = game.settings, defaultdict[str | None, float](float)
    stock = {name: ware for name in names if (ware := settings.ware(name)).weight}
    for ware in stock.values():
        sums[ware.rarity] += ware.weight
    shares = {rarity: settings.rarities.get(rarity or "", 1) for rarity in sums}
    draws = offers / (sum(shares.values()) or 1)
    chances = {n: draws * shares[w.rarity] * w.weight / sums[w.rarity] for n, w in stock.items()}
    rules = [name for name in chances if chances[name] > 0 and name not in settings.packs]
    rules.sort(key=lambda name: -chances[name])
    return {name: min(chances[name], 1) for name in rules[:MOST_WARES]}


class FutureOffers(NamedTuple):
    """The wares that later shops may bring, best first. Each array has a column for each."""

    prices: Array
    chances: Array
    """For each round, that the ware has been on offer by then."""
    gains: Array
    slots: Array
    displaced: Array
    """For each round, what is lost with an item that must make room."""

    def gains_for(self, spent: Array, room: Array) -> Array:
        """For each budget and round, what its purchases would add to the logarithm of a total."""
        money = spent[:, :, None]
        wanted = self.chances * (self.prices <= money) * (self.gains > 0)
        bought = wanted * _share_within(wanted * self.prices, money)
        housed = _share_within(bought * self.slots, room[:, None, None])
        each = bought * np.maximum(self.gains - (1 - housed) * self.displaced[:, None], 0)
        most = each.max(axis=2)  # Further purchases add less than each would by itself.
        gains: Array = most + np.log1p(each.sum(axis=2) - most)
        return gains


def _share_within(needs: Array, limit: Array) -> Array:
    """How much of each need a limit covers, when those before it come first."""
    left = limit - (needs.cumsum(axis=-1) - needs)
    return np.where(needs > 0, (left / np.maximum(needs, 1e-9)).clip(0, 1), 1)
