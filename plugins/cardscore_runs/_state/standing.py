"""All that a run is at one moment."""

from dataclasses import dataclass
from typing import Any

from cardscore import Adjust, Card, InputError
from cardscore.rounds import Round

from .._config.game import Game
from .._config.records import Event, Held
from .._config.table import shown
from .deck import deck_facts, deck_under
from .inventory import Inventory
from .log import retired_in


@dataclass(frozen=True)
class OpenPack:
    name: str
    choices: tuple[str, ...]
    """The names of rules, or the texts of cards."""
    picks: int
    """Those that are left."""


@dataclass(frozen=True)
class Shop:
    offers: tuple[str, ...]
    rerolls: int = 0
    pack: OpenPack | None = None


@dataclass
class Standing:
    """A move works on a shallow copy, so every field but the round is immutable."""

    game: Game
    round: Round
    """The one being played, or else the last. It keeps the deck, the facts and the state."""
    lineup: tuple[Held, ...]
    """The rules of that round's engine."""
    held: tuple[Held, ...]
    """The items from left to right, and among them the upgrades and the consumables."""
    boss: Held | None
    """In a shop, the coming one."""
    shop: Shop | None = None
    forgotten: tuple[str, ...] = ()
    """The ids whose state in the round is no longer theirs."""
    log: tuple[Event, ...] = ()

    @property
    def is_payout_due(self) -> bool:
        has_passed = self.round.is_over if self.game.settings.survives_losses else self.round.won
        if self.shop or not has_passed:
            return False
        return not any(e.kind == "payout" and e.round == self.round.number for e in self.log)

    @property
    def money(self) -> int | float:
        return sum(event.money for event in self.log)

    @property
    def coming_lineup(self) -> tuple[Held, ...]:
        """The rules as things stand. `lineup` lags behind, until `catch_up` or the next round."""
        return self.game.in_order(self.held, self.boss)

    @property
    def deck(self) -> tuple[Card, ...]:
        game, played, lineup = self.game, self.round, self.coming_lineup
        if lineup == self.lineup or not game.may_change_rules((*lineup, *self.lineup)):
            return played.deck
        return deck_under(game.engine_with(lineup), played.engine, played.deck)

    @property
    def state(self) -> dict[str, Any]:
        return {id: kept for id, kept in self.round.state.items() if id not in self.forgotten}

    def inventory(self) -> Inventory:
        """With the round's facts, and those of what the player owns brought up to date."""
        deck, facts = self.deck, self.round.facts
        facts |= self._owned_facts() | deck_facts(deck, facts.keys())
        rerolls = self.shop.rerolls if self.shop else 0
        return Inventory(self.game, self.held, self.boss, deck, facts, self.log, rerolls)

    @property
    def targets(self) -> tuple[int, ...]:
        """In a shop, the coming one is as rules have adjusted it."""
        targets, place = self.game.settings.targets, self.round.number
        if not self.shop:
            return targets
        return *targets[:place], self._coming_numbers()["target"], *targets[place + 1 :]

    def facts_in_a_shop(self) -> dict[str, Any]:
        """The facts that a rule can adjust from a shop, as they stand. In a round, none."""
        if not self.shop:
            return {}
        return self._coming_numbers() | {"reroll_price": self.inventory().reroll_price}

    def _coming_numbers(self) -> dict[str, Any]:
        settings = self.game.settings
        numbers: dict[str, Any] = {
            "target": settings.targets[self.round.number],
            "hands_left": settings.plays,
            "discards_left": settings.discards,
            "hand_size": settings.hand_size,
        }
        in_the_shop = (entry for entry in self.round.log if entry.kind == "after")
        for effect in (change.effect for entry in in_the_shop for change in entry.changes):
            if isinstance(effect, Adjust) and effect.fact in numbers:
                numbers[effect.fact] += effect.amount
        return numbers

    def catch_up(self) -> None:
        """Put the round under the rules as things stand, so that their hooks can be asked."""
        lineup, facts = self.coming_lineup, self._owned_facts()
        engine = self.game.engine_with(lineup)
        self.round.switch(engine, deck=self.deck, facts=facts, forget=self.forgotten)
        self.lineup, self.forgotten = lineup, ()

    def take(self, name: str) -> Held:
        """Hold one more of a rule, on the right. In a round, it gets no id that has retired."""
        retired = () if self.shop else retired_in(self.round.log)
        new = self.game.new(
            name, [*self.held, self.boss, *(Held(id, id, "item") for id in retired)]
        )
        self.held += (new,)
        return new

    def give_up(self, gone: Held) -> None:
        """It forgets its state."""
        self.held = tuple(held for held in self.held if held != gone)
        self.forgotten += (gone.id,)

    def note(self, kind: Any, name: str = "", money: float = 0, cards: str = "") -> None:
        self.log += (Event(kind, self.round.number, name, money, cards=cards),)

    def _owned_facts(self) -> dict[str, Any]:
        return {"money": self.money, "item_count": sum(map(self.game.takes_a_slot, self.held))}


def checked_position(noun: str, position: object, count: int) -> int:
    if type(position) is not int or not 0 <= position < count:
        known = f"They are numbered from 0 to {count - 1}" if count else "There are none"
        raise InputError(f"there is no {noun} {shown(position)}. {known}")
    return position
