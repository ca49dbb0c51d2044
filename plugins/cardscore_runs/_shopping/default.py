"""The default shopper's choice of one move."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from cardscore import Card
from cardscore.rounds import PlayerView

from .._config.records import Item
from .._playing.deck import card_values
from .._shop.draws import draw_choices
from .._shop.stall import Move
from .._shop.view import ShopView, inventory_in
from .model import GameModel, model_of
from .money import MOST_WARES, likeliest_offers
from .order import best_order
from .plans import ComingRound, Holding, Plan, Planner

_LEAVE, _REROLL = ("leave",), ("reroll",)
_WORTH_A_MOVE = 1e-7
_MOST_PAIRED, _MOST_REROLLS = 6, 20
_IMAGINED_DRAWS = 64


def shop(view: ShopView) -> Move:
    """Buy what helps this build against the coming targets, growth and income included."""
    model = model_of(inventory_in(view).game)
    if not model.bench.sample.plays:  # The game's own rules allow none.
        return _LEAVE
    legal = set(view.legal_moves())
    for move in _free_moves(view, model):
        if move in legal:
            return move
    return _Visit(view, model, legal).best_move()


def _free_moves(view: ShopView, model: GameModel) -> Iterator[Move]:
    """Using what is better used at once, and putting the items in order."""
    for place, consumable in enumerate(view.pocket):
        if model.rule(consumable.name).leaves_something and not consumable.choose[1]:
            yield "use", place, ()
    names = [item.name for item in view.items]
    for place, name in enumerate(best_order(model, names)):
        if names[place] != name:
            yield "move", names.index(name, place), place
            return


_planner = functools.lru_cache(maxsize=1)(Planner)
"""A reroll leaves it valid."""


class _Visit:
    def __init__(self, view: ShopView, model: GameModel, legal: set[Move]) -> None:
        self._view, self._model, self._legal = view, model, legal
        self._inventory, self._here = inventory_in(view), view.round_number - 1
        came_after = {e.name: e.round for e in view.log if e.kind in ("buy", "pick", "gain")}
        held = list[Holding]()
        for place, item in enumerate((*view.items, *view.upgrades)):
            rule, age = model.rule(item.name), self._here - came_after.get(item.id or "", 0)
            state = rule.state_if_unusual(age, view.state.get(item.id or ""))
            held.append(Holding(rule, age, place if item.slot else None, state))
        self._sellable = [each for each in held if each.age and ("sell", each.place) in legal]
        """What came in this shop stays."""
        self._room = view.slots - len(view.items)
        to_come = sum(each.rule.slots for each in held if not each.age)
        rounds = tuple(map(self._coming, model.rounds_from(view.round_number)))
        self._planner = _planner(
            model, view.round_number, rounds, tuple(held), self._room + to_come
        )

    def _coming(self, number: int) -> ComingRound:
        view, bosses = self._view, self._inventory.game.settings.bosses.get(number, ())
        if number == view.round_number:
            bosses = (view.boss.name,) if view.boss else ()
        return ComingRound(view.targets[number - 1], tuple(map(self._model.rule, bosses)))

    def best_move(self) -> Move:
        view = self._view
        plans = [Plan(_LEAVE, view.money), *(self._picks() if view.choices else self._deals())]
        values = dict(zip(plans, self._planner.values(plans).tolist(), strict=True))
        values[plans[0]] += _WORTH_A_MOVE
        for place, offer in enumerate(view.offers):
            if offer.kind == "pack" and ("buy", place) in self._legal:
                plan = Plan(("buy", place), view.money - offer.price)
                values[plan] = self._value_of_a_pack(offer.name, plan.money)
        if max(values, key=values.__getitem__) == plans[0]:  # Card values are dear to work out.
            for plan in self._removal():
                values[plan] = self._planner.values([plan]).item()
        best = max(values, key=values.__getitem__)
        sales = sorted((p for p in plans if p.sold and not p.gained), key=values.__getitem__)
        if self._may_reroll(best) and self._value_of_a_reroll(sales[-1:]) > values[best]:
            return _REROLL
        return best.move

    def _deals(self) -> Iterator[Plan]:
        """Purchases, by themselves, after a sale or in pairs; and sales."""
        view = self._view
        offers = [(n, offer) for n, offer in enumerate(view.offers) if offer.kind != "pack"]
        for place, offer in offers:
            if ("buy", place) in self._legal:
                yield Plan(("buy", place), view.money - offer.price, self._new(offer))
            elif offer.kind != "consumable":
                yield from self._after_a_sale(self._new(offer), offer.price, self._sellable)
        affordable = [each for each in offers if ("buy", each[0]) in self._legal][:_MOST_PAIRED]
        for (place, one), (_, other) in combinations(affordable, 2):  # They may need each other.
            left = view.money - one.price - other.price
            if left >= 0 and one.slot + other.slot <= self._room:
                yield Plan(("buy", place), left, self._new(one) + self._new(other))
        yield from self._after_a_sale((), 0, self._sellable)

    def _new(self, thing: Item) -> tuple[Holding]:
        return (Holding(self._model.rule(thing.name)),)

    def _after_a_sale(
        self, gained: tuple[Holding, ...], price: int, sellable: Sequence[Holding]
    ) -> Iterator[Plan]:
        for sold in sellable:
            left = self._view.money + (self._view.items[sold.place or 0].sells_for or 0) - price
            if not gained or (left >= 0 and self._room >= 0):
                yield Plan(("sell", sold.place), left, gained, sold)

    def _picks(self) -> Iterator[Plan]:
        view = self._view
        cards = [choice.card for choice in view.choices if choice.card]
        values = self._card_values(cards) if cards else {}
        for place, choice in enumerate(view.choices):
            if ("pick", place) in self._legal:
                plan = Plan(("pick", place), view.money)
                gain = (
                    {"deck_gain": values[choice.card]}
                    if choice.card
                    else {"gained": self._new(choice)}
                )
                yield plan._replace(**gain)

    def _removal(self) -> Iterator[Plan]:
        view = self._view
        if ("remove", 0) in self._legal:
            values = self._card_values([])
            worst, left = (
                min(view.deck, key=values.__getitem__),
                view.money - (view.remove_price or 0),
            )
            yield Plan(("remove", view.deck.index(worst)), left, deck_gain=-values[worst])

    def _card_values(self, others: Sequence[Card]) -> Mapping[Card, float]:
        view, bench, size = self._view, self._model.bench, self._model.game.settings.hand_size
        if not view.deck:
            return dict.fromkeys(others, 1.0)
        facts = {**view.facts, **bench.sample.facts[0]}
        first = bench.trials.round(view.engine, 0).view()
        hand = tuple(view.deck[place % len(view.deck)] for place in range(size))
        unseen = view.deck if view.engine.rules.dice else view.deck[size:]
        context: Any = {"facts": facts, "history": view.history, "state": view.state}
        return card_values(
            PlayerView(first.engine, hand, unseen, shared=first.shared, **context), others
        )

    def _value_of_a_pack(self, name: str, left: float) -> float:
        inventory, pack = self._inventory, self._inventory.game.settings.packs[name]
        if pack.source == "cards":
            texts = [text for draw in range(4) for text in draw_choices(inventory, name, (draw,))]
            cards = inventory.game.base.rules.parse_any(texts)
            values = self._card_values(cards)
            plans, weights = (
                [Plan((), left, deck_gain=values[card]) for card in cards],
                [1.0] * len(cards),
            )
            return self._expected(left, plans, weights, pack.show, pack.pick)
        contents = inventory.game.contents_of(name)
        names = [n for n in contents if inventory.may_be_offered(n) and inventory.has_room(n)]
        plans = [Plan((), left, (Holding(self._model.rule(n)),)) for n in names[:MOST_WARES]]
        weights = [contents[n] for n in names[:MOST_WARES]]
        return self._expected(left, plans, weights, pack.show, pack.pick)

    def _may_reroll(self, best: Plan) -> bool:
        """Not before a purchase that leaves money and room for another."""
        view = self._view
        fills_up = len(best.gained) - bool(best.sold) >= self._room
        leaves_money = best.money >= view.reroll_price + self._model.trials.typical_price
        if best.move != _LEAVE and leaves_money and not (fills_up and best.gained):
            return False
        return _REROLL in self._legal and self._inventory.rerolls < _MOST_REROLLS

    def _value_of_a_reroll(self, sales: Sequence[Plan]) -> float:
        """`sales` has that of the weakest item, which may make room."""
        view, game = self._view, self._model.game
        left, plans = view.money - view.reroll_price, list[Plan]()
        sellable = [sale.sold for sale in sales if sale.sold]
        on_offer = filter(self._inventory.may_be_offered, game.settings.stock)
        chances = likeliest_offers(game, on_offer, view.facts["offers"])
        for name in filter(chances.__contains__, self._model.promising(view.round_number)):
            price, gained = game.settings.ware(name).price, (Holding(self._model.rule(name)),)
            if price <= max(left, 0) and self._inventory.has_room(name):
                plans.append(Plan((), left - price, gained))
            elif game.role_of(name) != "consumable":
                plans += self._after_a_sale(gained, view.reroll_price + price, sellable)
        if not plans:
            return -np.inf
        nothing, *values = self._planner.values([Plan((), left), *plans]).tolist()
        expected, none_better = nothing, 1.0
        for value, plan in sorted(zip(values, plans, strict=True), key=lambda pair: -pair[0]):
            chance = chances[plan.gained[0].rule.name]
            expected += none_better * chance * max(value - nothing, 0)
            none_better *= 1 - chance
        return float(expected - _WORTH_A_MOVE)

    def _expected(
        self, left: float, plans: Sequence[Plan], weights: Sequence[float], shown: int, picks: int
    ) -> float:
        """The mean value of taking the best few, when some plans are drawn by their weights."""
        values = self._planner.values([Plan((), left), *plans])
        lots = np.random.default_rng(0).exponential(size=(_IMAGINED_DRAWS, len(plans))) / weights
        gains = np.maximum(values[1:] - values[0], 0).take(lots.argsort(axis=1)[:, :shown])
        return float(values[0] + np.sort(gains, axis=1)[:, -picks:].sum(axis=1).mean())
