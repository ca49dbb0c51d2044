"""The default shopper's choice of one move."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from .._config import limits
from .._shop.stall import Move
from .._shop.view import ShopView, game_in
from .appraisal import Appraisal, appraisal_of
from .budgets import FutureOffers
from .course import LONGEST
from .order import best_order
from .prospects import Coming, Owned, Prospects, ShopPlan, prospects_of
from .worth import Worth

_COMING = ("buy", "pick", "gain")
_WORTH_A_MOVE = 1e-7
_AS_GOOD = 0.9
"""Of purchases that gain at least this share of the best one's gain, the first on offer is made."""
_MOST_WARES = 48  # that are weighed for later shops and rerolls; the likeliest
_MOST_REROLLS = 20
_HOPE = 0.7
"""The best of many estimates is too high, so a reroll is expected to bring this share of it."""


def shop(view: ShopView) -> Move:
    """Buy what helps this build against the coming targets, growth and income included."""
    appraisal = appraisal_of(game_in(view))
    if view.choices or not appraisal.bench.typical.plays:  # The game's own rules allow none.
        return ("leave",)
    return _reordering(view, appraisal) or _Visit(view, appraisal).best_move()


def _reordering(view: ShopView, appraisal: Appraisal) -> Move | None:
    names = [item.name for item in view.items]
    for place, name in enumerate(best_order(appraisal, names)):
        if names[place] != name:
            return "move", names.index(name, place), place
    return None


class _Visit:
    def __init__(self, view: ShopView, appraisal: Appraisal) -> None:
        self._view, self._appraisal, self._settings = view, appraisal, game_in(view).settings
        bought_after = {event.name: event.round for event in view.log if event.kind in _COMING}
        ages = {id: view.round_number - 1 - number for id, number in bought_after.items()}
        places = [*range(len(view.items)), *[None] * len(view.upgrades)]
        self._owned = list[Owned]()
        for item, place in zip((*view.items, *view.upgrades), places, strict=True):
            worth, age = appraisal.of(item.name), ages.get(item.id or "", view.round_number - 1)
            state = worth.unusual(age, view.state.get(item.id or ""))
            self._owned.append(Owned(worth, age, place, state))
        lasting = (offer for offer in view.offers if offer.kind in ("item", "upgrade"))
        self._prices = {offer.name: offer.price for offer in lasting}
        self._sellable = [item for item in self._owned if item.place is not None]
        self._prospects = self._find_prospects()
        self._wares = self._likely_wares()

    def _find_prospects(self) -> Prospects:
        view, appraisal, first = self._view, self._appraisal, self._view.round_number
        targets = view.targets[first - 1 :][:LONGEST]
        bosses = [self._settings.bosses.get(n, ()) for n in range(first, first + len(targets))]
        bosses[0] = (view.boss.name,) if view.boss else ()
        may_have = [tuple(map(appraisal.of, names)) for names in bosses]
        rounds = tuple(map(Coming, targets, may_have))
        to_come = sum(item.worth.slots for item in self._owned if item.age == 0)
        room = view.slots + to_come - len(view.items)
        return prospects_of(appraisal, first, rounds, tuple(self._owned), room)

    def _likely_wares(self) -> list[str]:
        copies, wares = Counter(item.worth.name for item in self._owned), self._settings.wares
        names = [name for name, ware in wares.items() if ware.weight and copies[name] < ware.copies]
        game = game_in(self._view)
        names = [n for n in names if n not in game.withheld and game.role_of(n) != "consumable"]
        return sorted(names, key=lambda name: -wares[name].weight)[:_MOST_WARES]

    def best_move(self) -> Move:
        view = self._view
        sales = [ShopPlan(view.money + self._proceeds(item), sold=item) for item in self._sellable]
        offered = list(self._prices)
        purchases = [p for name in offered for p in self._ways_to_buy(name, self._sellable)]
        plans = [ShopPlan(view.money), *purchases, *self._pairs(offered), *sales]
        future: FutureOffers | None = None
        promising: Sequence[Worth] = ()
        if purchases or self._may_reroll():  # Else only a harmful item is worth selling.
            wares = list(map(self._appraisal.of, self._wares))
            future, promising = self._prospects.future_offers(wares, self._settings.offers)
        worths = self._prospects.worths(plans, future)
        is_hasty = [plan.sold and not plan.sold.age and not plan.bought for plan in plans]
        gains = np.where(np.array(is_hasty, bool), 0, worths - worths[0])
        chosen = plans[0]
        if gains.max() > _WORTH_A_MOVE:
            first = plans[int(np.argmax(gains >= _AS_GOOD * gains.max()))]
            chosen = plans[int(np.argmax(gains * [plan.bought == first.bought for plan in plans]))]
        can_do_both = chosen.bought and chosen.money >= view.reroll_price + self._usual_price
        fills_up = len(view.items) + len(chosen.bought) - bool(chosen.sold) >= view.slots
        if (fills_up or not can_do_both) and self._may_reroll():
            weakest = sorted(sales, key=lambda sale: -worths[plans.index(sale)])[:1]
            sold = [plan.sold for plan in weakest if plan.sold]
            by_reroll = self._worth_of_a_reroll(promising, sold, future)
            if by_reroll > worths[0] + gains.max() + _WORTH_A_MOVE:
                return ("reroll",)
        if chosen.sold and chosen.sold.place is not None:
            return "sell", chosen.sold.place
        if not chosen.bought:
            return ("leave",)
        return "buy", [offer.name for offer in view.offers].index(chosen.bought[0].worth.name)

    @property
    def _usual_price(self) -> int:
        return self._appraisal.trials.typical_price

    def _proceeds(self, item: Owned) -> int:
        return self._view.items[item.place or 0].sells_for or 0

    def _ways_to_buy(
        self, name: str, sellable: Sequence[Owned], cost: int = 0
    ) -> Iterator[ShopPlan]:
        """As things stand, or else after a sale. `cost` is paid first."""
        view, ware = self._view, self._settings.ware(name)
        price = self._prices.get(name, ware.price)
        left, room = view.money - cost - price, view.slots - len(view.items)
        new = (Owned(self._appraisal.of(name)),)
        if len(self._owned) >= limits.HELD:
            return
        if (left >= 0 or not price) and (room > 0 or not ware.slot):
            yield ShopPlan(left, new)
        elif room >= 0 or not ware.slot:
            for item in sellable:
                if left + self._proceeds(item) >= 0:
                    yield ShopPlan(left + self._proceeds(item), new, item)

    def _pairs(self, offered: Sequence[str]) -> Iterator[ShopPlan]:
        """Two offers may be worth buying only together."""
        view, ware = self._view, self._settings.ware
        for pair in combinations(offered[:6], 2):
            left = view.money - sum(self._prices[name] for name in pair)
            has_room = sum(ware(name).slot for name in pair) <= view.slots - len(view.items)
            if left >= 0 and has_room and len(self._owned) + 2 <= limits.HELD:
                yield ShopPlan(left, tuple(Owned(self._appraisal.of(name)) for name in pair))

    def _may_reroll(self) -> bool:
        view = self._view
        here = (event for event in view.log if event.round == view.round_number - 1)
        rerolls = sum(event.kind == "reroll" for event in here)
        cheapest = min((self._settings.wares[name].price for name in self._wares), default=math.inf)
        at_most = view.money + max(map(self._proceeds, self._sellable), default=0)
        can_pay = (
            view.reroll_price <= max(view.money, 0) and view.reroll_price + cheapest <= at_most
        )
        return can_pay and rerolls < _MOST_REROLLS

    def _worth_of_a_reroll(
        self, promising: Sequence[Worth], sellable: Sequence[Owned], future: FutureOffers | None
    ) -> float:
        """The mean worth of the best of the new offers, or of buying none."""
        view, wares = self._view, self._settings.wares
        ways = (self._ways_to_buy(ware.name, sellable, view.reroll_price) for ware in promising)
        plans = [plan for each in ways for plan in each]
        if not plans:
            return -np.inf
        unspent = ShopPlan(view.money - view.reroll_price)
        nothing, *worths = self._prospects.worths([unspent, *plans], future)
        left, offers = sum(wares[name].weight for name in self._wares), view.facts["offers"]
        mean, none_better = nothing, 1.0
        for worth, plan in sorted(zip(worths, plans, strict=True), key=lambda pair: -pair[0]):
            weight = wares[plan.bought[0].worth.name].weight
            chance = min(offers * weight / max(left, weight), 1)
            mean += none_better * chance * _HOPE * max(worth - nothing, 0)
            none_better, left = none_better * (1 - chance), left - weight
        return float(mean)
