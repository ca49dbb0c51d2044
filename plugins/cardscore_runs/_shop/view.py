"""What a shopper can know."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardscore import Card, Engine

from .._config.records import Event, Item
from .._state.inventory import Inventory
from .._state.items import held_items, offered_item
from .._state.standing import Standing
from .moves import stall_of
from .stall import Move, Stall


@dataclass(frozen=True)
class ShopView:
    """A shop, without the seed, and so without any deal, offer or roll to come."""

    money: int | float
    slots: int
    pockets: int
    reroll_price: int
    remove_price: int | None
    offers: tuple[Item, ...]
    choices: tuple[Item, ...]
    """What the open pack shows. It is empty if none is open."""
    items: tuple[Item, ...]
    upgrades: tuple[Item, ...]
    pocket: tuple[Item, ...]
    boss: Item | None
    """The coming one."""
    round_number: int
    """That of the coming round."""
    targets: tuple[int, ...]
    """The targets of all rounds, from the first."""
    deck: tuple[Card, ...]
    facts: Mapping[str, Any]
    history: Mapping[str, int]
    state: Mapping[str, Any]
    log: tuple[Event, ...]
    _stall: Stall = field(repr=False, compare=False)

    @property
    def engine(self) -> Engine:
        """That of the coming round, as things stand."""
        inventory = self._stall.inventory
        return inventory.game.engine_with(inventory.game.in_order(inventory.held, inventory.boss))

    def legal_moves(self) -> Iterator[Move]:
        return self._stall.legal_moves()


def view_of(now: Standing) -> ShopView:
    stall = stall_of(now)
    inventory, settings = stall.inventory, now.game.settings
    for held in stall.sellable:
        inventory.sale_price(held)  # A faulty formula raises here. `held_items` would hide it.
    described = dict(zip(now.coming_lineup, held_items(now, now.coming_lineup), strict=True))
    items, pocket = (
        tuple(map(described.__getitem__, s)) for s in (inventory.items, inventory.pocket)
    )
    return ShopView(
        money=inventory.money,
        slots=inventory.slots,
        pockets=settings.pockets,
        reroll_price=inventory.reroll_price,
        remove_price=inventory.remove_price,
        offers=offers_of(now),
        choices=choices_of(now),
        items=items,
        upgrades=tuple(described[held] for held in now.held if held not in stall.sellable),
        pocket=pocket,
        boss=now.boss and described[now.boss],
        round_number=now.round.number + 1,
        targets=now.targets,
        deck=inventory.deck,
        facts=dict(inventory.facts),
        history=now.round.history,
        state=now.state,
        log=now.log,
        _stall=stall,
    )


def offers_of(now: Standing) -> tuple[Item, ...]:
    if now.shop is None:
        return ()
    price_of = now.inventory().price_of
    return tuple(offered_item(now.game, name, price_of(name)) for name in now.shop.offers)


def choices_of(now: Standing) -> tuple[Item, ...]:
    game, pack = now.game, now.shop and now.shop.pack
    if not pack:
        return ()
    if game.settings.packs[pack.name].source != "cards":
        return tuple(offered_item(game, name, 0) for name in pack.choices)
    cards = game.base.rules.parse_any(pack.choices)
    return tuple(
        Item(text, 0, "Joins your deck", slot=False, kind="card", title=text, card=card)
        for text, card in zip(pack.choices, cards, strict=True)
    )


def inventory_in(view: ShopView) -> Inventory:
    return view._stall.inventory  # noqa: SLF001
