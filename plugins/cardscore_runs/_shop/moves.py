"""Opening a shop, and the moves in it."""

import dataclasses
from typing import Any

from cardscore import AddCard, Change, RemoveCard

from .._state.consequences import ask_rules, consequences
from .._state.standing import OpenPack, Shop, Standing
from .draws import draw_boss, draw_choices, draw_offers, has_something_to_show
from .stall import Move, Stall

_BY_THE_SHOP = "shop"


def open_shop(now: Standing) -> None:
    now.boss = draw_boss(now.game, now.round.seed, now.round.number + 1, now.held)
    now.shop = Shop(())
    _restock(now)


def make(now: Standing, move: Move) -> None:
    stall = stall_of(now)
    stall.check(move)
    match move:
        case ("buy", offer):
            _buy(now, stall, offer)
        case ("pick", choice):
            _pick(now, stall, choice)
        case ("sell", item):
            sold = stall.sellable[item]
            price = stall.inventory.sale_price(sold)
            now.give_up(sold)
            now.note("sell", sold.id, price)
            ask_rules(now, "on_sell", item=sold.name, price=price)
        case ("move", item, to):
            now.held = tuple(stall.reordered(item, to))
        case ("reroll",):
            now.note("reroll", money=-(price := stall.inventory.reroll_price))
            ask_rules(now, "on_reroll", price=price)
            _change(now, rerolls=stall.shop.rerolls + 1)
            _restock(now)
        case ("remove", card):
            text = now.game.engine_with(now.coming_lineup).rules.notation.format(now.deck[card])
            now.note("remove", money=-(stall.inventory.remove_price or 0), cards=text)
            _change_deck(now, Change(_BY_THE_SHOP, RemoveCard(), zone="deck", index=card))
    withdraw_what_is_sold_out(now)


def stall_of(now: Standing) -> Stall:
    assert now.shop
    return Stall(now.inventory(), now.shop)


def close_pack(now: Standing) -> None:
    _change(now, pack=None)


def withdraw_what_is_sold_out(now: Standing) -> None:
    """A gain or a pick may bring the last copy of an offer, or the last that a pack could show."""
    settings = now.game.settings
    if now.shop and (settings.packs or now.game.has_gains):
        inventory = now.inventory()
        offers = [
            name
            for name in now.shop.offers
            if inventory.copies_of(name) < settings.ware(name).copies
            and (name not in settings.packs or has_something_to_show(inventory, name))
        ]
        _change(now, offers=tuple(offers))


def _buy(now: Standing, stall: Stall, offer: int) -> None:
    offers, packs = stall.shop.offers, now.game.settings.packs
    name, bought = offers[offer], None
    price = stall.inventory.price_of(name)
    _change(now, offers=offers[:offer] + offers[offer + 1 :])
    if name in packs:
        occasion = now.round.seed, "pack", now.round.number, stall.shop.rerolls, name
        choices = draw_choices(stall.inventory, name, occasion)
        _change(now, pack=OpenPack(name, choices, packs[name].pick))
    else:
        bought = now.take(name)
    now.note("buy", bought.id if bought else name, -price)
    ask_rules(now, "on_buy", but=bought, item=name, price=price)


def _pick(now: Standing, stall: Stall, choice: int) -> None:
    pack = stall.shop.pack
    assert pack
    picked, left = pack.choices[choice], pack.choices[:choice] + pack.choices[choice + 1 :]
    _change(
        now, pack=OpenPack(pack.name, left, pack.picks - 1) if left and pack.picks > 1 else None
    )
    if now.game.settings.packs[pack.name].source != "cards":
        now.note("pick", now.take(picked).id)
        return
    now.note("pick", cards=picked)
    (card,) = now.game.base.rules.parse_any(picked)
    _change_deck(now, Change(_BY_THE_SHOP, AddCard(card)))


def _change_deck(now: Standing, change: Change) -> None:
    now.catch_up()
    with consequences(now):
        now.round.apply([change])


def _restock(now: Standing) -> None:
    inventory = now.inventory()
    occasion = now.round.seed, "shop", now.round.number, inventory.rerolls
    _change(now, offers=draw_offers(inventory, occasion))


def _change(now: Standing, **fields: Any) -> None:
    assert now.shop
    now.shop = dataclasses.replace(now.shop, **fields)
