"""What a player owns, and what things cost. It has no seed, so a shopper may see all of it."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardscore import Card, ConfigError, InputError
from cardscore_plugins.formulas import Formula

from .._config import limits
from .._config.game import Game
from .._config.records import Event, Held


@dataclass(frozen=True)
class Inventory:
    game: Game
    held: tuple[Held, ...]
    boss: Held | None
    deck: tuple[Card, ...]
    facts: Mapping[str, Any]
    log: tuple[Event, ...]
    rerolls: int
    """In this shop."""

    @property
    def money(self) -> int | float:
        money: int | float = self.facts["money"]
        return money

    @property
    def slots(self) -> int:
        return min(max(int(self.facts["slots"]), 0), limits.SLOTS)

    @cached_property
    def items(self) -> list[Held]:
        """Those that take a slot, from left to right."""
        return list(filter(self.game.takes_a_slot, self.held))

    @cached_property
    def pocket(self) -> list[Held]:
        return [held for held in self.held if held.role == "consumable"]

    @cached_property
    def _copies(self) -> Counter[str]:
        return Counter(held.name for held in self.held if held not in self.game.gifts)

    def copies_of(self, name: str) -> int:
        return self._copies[name]

    def has_room(self, name: str) -> bool:
        try:
            self.check_room(name)
        except InputError:
            return False
        return True

    def check_room(self, name: str, shown: str = "", advice: str = "") -> None:
        """Refuse one more of a rule, if there is no place for it."""
        game, role, shown = self.game, self.game.role_of(name), shown or f'"{name}"'
        if role == "item" and len(self.items) >= self.slots:
            raise InputError(f"there is no free slot for {shown}. {advice or 'Sell an item first'}")
        if role == "consumable" and len(self.pocket) >= game.settings.pockets:
            advice = advice or "Use or sell a consumable first"
            raise InputError(f"there is no free pocket for {shown}. {advice}")
        if len(self.held) >= limits.HELD:
            raise InputError(f"a run holds at most {limits.HELD} items and upgrades")
        self.check_together([*self.held, game.new(name, [*self.held, self.boss])])

    def check_together(self, held: list[Held]) -> None:
        if not self.game.changes_rules:
            return
        lineup = self.game.in_order(held, self.boss)
        try:
            if not self.game.go_together(lineup):
                self.game.engine_with(lineup)  # It raises, with the reason.
        except ConfigError as error:
            raise InputError.of(error).at("these items can't go together") from error

    def price_of(self, name: str) -> int:
        ware = self.game.settings.ware(name)
        return max(self._value(ware.formula or ware.price), 0)

    def sale_price(self, held: Held) -> int:
        facts = {**self.facts, "price": self.price_of(held.name)}
        return max(math.floor(self.game.settings.sell.value(facts)), 0)

    @property
    def reroll_price(self) -> int:
        """The config's, with what rules have added to the fact of that name."""
        adjustment = int(self.facts["reroll_price"]) - self.game.first_reroll_price
        reroll = self.game.settings.reroll
        return max(self._value(reroll) + adjustment, 0)

    @property
    def remove_price(self) -> int | None:
        """None where the shop has no such service."""
        remove = self.game.settings.remove
        return None if remove is None else max(self._value(remove), 0)

    def may_be_offered(self, name: str) -> bool:
        """By its `copies` and its `when`."""
        ware = self.game.settings.ware(name)
        if self.copies_of(name) >= ware.copies or name in self.game.withheld:
            return False
        if ware.when is None:
            return True
        hands = [event.name for event in self.log if event.kind == "play"]
        return ware.when.holds(self._with_counts, self.deck, hands, self.game.base.rules)

    def _value(self, price: Formula | int) -> int:
        return price if isinstance(price, int) else math.floor(price.value(self._with_counts))

    @cached_property
    def _with_counts(self) -> dict[str, Any]:
        """A fact of the config's own wins over a count of the same name."""
        removals = sum(event.kind == "remove" for event in self.log)
        return {"rerolls": self.rerolls, "removals": removals, **self.facts}
