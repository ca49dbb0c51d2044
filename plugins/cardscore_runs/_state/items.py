"""Things as the player is shown them."""

import contextlib
from collections.abc import Sequence
from typing import Any

from cardscore import RuleError

from .._config.game import Game
from .._config.records import Held, Item
from .standing import Standing


def held_items(now: Standing, wanted: Sequence[Held]) -> tuple[Item, ...]:
    if not wanted:
        return ()
    game, inventory, items = now.game, now.inventory(), []
    texts = game.texts(now.coming_lineup, wanted, now.state)
    for held in wanted:
        slot, price, sells_for = game.takes_a_slot(held), game.settings.ware(held.name).price, None
        with contextlib.suppress(RuleError):  # Only the sale fails, and not the whole run.
            sells_for = inventory.sale_price(held) if slot or held in inventory.pocket else None
        price, looks = 0 if held.role == "boss" else price, _looks(game, held.name, held.role)
        items.append(Item(held.name, price, texts[held.id], held.id, slot, sells_for, **looks))
    return tuple(items)


def offered_item(game: Game, name: str, price: int) -> Item:
    kind = "pack" if name in game.settings.packs else game.role_of(name)
    return Item(name, price, game.text_of(name), slot=kind == "item", **_looks(game, name, kind))


def _looks(game: Game, name: str, kind: str) -> dict[str, Any]:
    title, icon = game.settings.looks.get(name, ("", ""))
    return {
        "kind": kind,
        "title": title or name,
        "icon": icon,
        "rarity": None if kind == "boss" else game.settings.ware(name).rarity,
        "choose": game.choose_of(name) if kind == "consumable" else (0, 0),
    }
