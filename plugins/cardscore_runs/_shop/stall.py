"""Which moves a shop allows. Listing them and refusing one go by the same checks."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Any, TypeAlias

from cardscore import InputError, RuleError

from .._config import limits
from .._config.records import Held
from .._state.consumables import uses
from .._state.inventory import Inventory
from .._state.standing import Shop, checked_position

Move: TypeAlias = tuple[Any, ...]


@dataclass(frozen=True)
class Stall:
    """A shop and its customer."""

    inventory: Inventory
    shop: Shop

    @property
    def sellable(self) -> list[Held]:
        """The player's items, and then the pocket."""
        return [*self.inventory.items, *self.inventory.pocket]

    def legal_moves(self) -> Iterator[Move]:
        for move in self._candidates():
            with contextlib.suppress(InputError, RuleError):
                self.check(move)
                yield move
        if not self.shop.pack:
            yield from uses(self.inventory, cards_in_hand=0)
        yield ("leave",)

    def _candidates(self) -> Iterator[Move]:
        inventory, shop = self.inventory, self.shop
        if shop.pack:
            yield from (("pick", n) for n in range(len(shop.pack.choices)))
            return
        yield from (("buy", n) for n in range(len(shop.offers)))
        yield from (("sell", n) for n in range(len(self.sellable)))
        yield from (("move", *places) for places in permutations(range(len(inventory.items)), 2))
        yield ("reroll",)
        if inventory.game.settings.remove is not None:
            yield from (("remove", n) for n in range(len(inventory.deck)))

    def check(self, move: Move) -> None:
        """Raise an InputError that says why a move can't be made, if it can't."""
        inventory, shop = self.inventory, self.shop
        if shop.pack and move[0] != "pick":
            raise InputError("a pack is open. Pick from it, or leave it")
        match move:
            case ("pick", choice):
                self._check_pick(choice)
            case ("buy", offer):
                name = shop.offers[checked_position("offer", offer, len(shop.offers))]
                self._check_price(f'"{name}"', inventory.price_of(name))
                if name in inventory.game.settings.packs:
                    self._check_pack(name)
                else:
                    inventory.check_room(name)
            case ("sell", item):
                sold = self.sellable[checked_position("item", item, len(self.sellable))]
                inventory.sale_price(sold)  # It raises if the formula has no answer.
                inventory.check_together([held for held in inventory.held if held != sold])
            case ("move", item, to):
                inventory.check_together(self.reordered(item, to))
                if item == to:
                    raise InputError("the item is there already")
            case ("reroll",):
                if shop.rerolls >= limits.REROLLS:
                    raise InputError(f"a shop allows at most {limits.REROLLS} rerolls")
                self._check_price("a reroll", inventory.reroll_price)
            case ("remove", card):
                self._check_removal(card)

    def reordered(self, item: object, to: object) -> list[Held]:
        """All that is held, with one item in another place."""
        items = list(self.inventory.items)
        others = [held for held in self.inventory.held if held not in items]
        place = checked_position("item", to, len(items))
        items.insert(place, items.pop(checked_position("item", item, len(items))))
        return [*others, *items]

    def _check_pack(self, name: str) -> None:
        """Nothing can be sold in an open pack, so something in it must have room beforehand."""
        inventory = self.inventory
        if inventory.game.settings.packs[name].source != "cards":
            contents = list(filter(inventory.may_be_offered, inventory.game.contents_of(name)))
            if contents and not any(map(inventory.has_room, contents)):
                inventory.check_room(contents[0], shown=f'what "{name}" holds')

    def _check_pick(self, choice: object) -> None:
        inventory, pack = self.inventory, self.shop.pack
        if pack is None:
            raise InputError("no pack is open")
        name = pack.choices[checked_position("choice", choice, len(pack.choices))]
        if inventory.game.settings.packs[pack.name].source == "cards":
            if len(inventory.deck) >= limits.DECK:
                raise InputError(f"a deck has at most {limits.DECK:,} cards")
        elif inventory.copies_of(name) >= inventory.game.settings.ware(name).copies:
            raise InputError(f'you hold every copy of "{name}"')
        else:
            inventory.check_room(name, advice="Pick something else, or leave the pack")

    def _check_removal(self, card: object) -> None:
        inventory, game = self.inventory, self.inventory.game
        if (price := inventory.remove_price) is None:
            raise InputError("this shop removes no cards")
        checked_position("card", card, len(inventory.deck))
        least = 1 if game.base.rules.dice else game.settings.hand_size + game.settings.shared
        if len(inventory.deck) <= least:
            raise InputError(f"the deck must keep enough for a deal, which is {least}")
        self._check_price("a removal", price)

    def _check_price(self, what: str, price: int) -> None:
        if price and price > self.inventory.money:
            raise InputError(f"{what} costs ${price}, but you have ${self.inventory.money}")
