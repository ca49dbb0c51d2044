"""A move in progress: its cards as hooks see them, and the changes that act on them at once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from ..errors import InputError
from ..host.hook import Hook
from ..host.ruleset import Ruleset
from ..model.calculation import Play
from ..model.cards import Card, Cards
from ..model.changes import AddCard, Change, ChangeCard, DiscardCard, RemoveCard, Zone
from ..model.data import Facts
from ..numbers import Amount
from .changes import Spot, Zones, spots
from .ledger import Ledger, Source
from .steps import Place


class Move:
    """The cards and all that surrounds them. `modify` gives a card as the modifiers leave it."""

    def __init__(
        self,
        ruleset: Ruleset,
        ledger: Ledger,
        modify: Callable[[Card], Card],
        cards: Cards,
        held: Cards = (),
        history: Mapping[str, int] | None = None,
        state: Mapping[str, Any] | None = None,
    ) -> None:
        self.ruleset, self.ledger, self.modify = ruleset, ledger, modify
        self.history, self.state = history or {}, state or {}
        self.facts = MappingProxyType(Facts(ledger.facts_now))
        """The facts as the move began."""
        self.given: dict[Zone, list[Card]] = {"played": list(cards), "held": list(held), "deck": []}
        """The cards as they lie in the deck."""
        self.seen = {zone: list(cards) for zone, cards in self.given.items()}
        """The same cards as the modifiers left them."""
        self.played, self.held = spots("played", len(cards)), spots("held", len(held))
        """The spots of the cards that are still there."""
        self.values: dict[int, Amount] = {}
        """The value of each scoring card, by its index."""
        if ledger.explains:
            ledger.place_of = self.place_of

    def cards_at(self, found: Iterable[Spot]) -> Cards:
        return tuple([self.seen[zone][position] for zone, position in found])

    def play(self) -> Play:
        cards, history = tuple(self.seen["played"]), MappingProxyType(self.history)
        return Play(cards, tuple(self.values), self.cards_at(self.held), self.facts, history)

    def place_of(self, spot: Spot) -> Place:
        zone, position = spot
        label = ""
        if position >= len(self.given[zone]):
            label = f"card {position + 1} of the deck"
        elif self.ledger.explains:
            label = self.ruleset.rules.notation.format(self.given[zone][position])
            label = f"held {label}" if zone == "held" else label
        return Place(zone, (position,), label)

    def ask(self, hook: Hook, arguments: Mapping[str, Any], scope: Spot | Zones) -> list[Change]:
        """Ask a hook once, apply its effects, and return its changes."""
        ledger, changes_before = self.ledger, len(self.ledger.changes)
        shared = {"rules": self.ruleset.rules, "facts": self.facts, "state": self.state}
        for effect in hook.effects({**shared, **ledger.running(hook), **arguments}):
            ledger.apply(Source(hook, scope), effect)
        return ledger.changes[changes_before:]

    def end_phase(self) -> None:
        """The next phase sees what this one remembered."""
        if self.ledger.remembered:
            self.state = {**self.state, **self.ledger.remembered}

    def act_at_once(self, changes: Sequence[Change]) -> None:
        """Let the later hooks see these changes. The hand is not found again."""
        for change in changes:
            if isinstance(change.effect, AddCard) and change.effect.to == "hand":
                self._add(change)
            elif change.zone in ("played", "held") and change.index is not None:
                spot = Spot(change.zone, change.index)
                if isinstance(change.effect, ChangeCard):
                    self._alter(spot, change.effect)
                elif isinstance(change.effect, RemoveCard):
                    self._remove(spot)
        self.discard_those(changes)

    def discard_those(self, changes: Sequence[Change]) -> None:
        """Discard the held cards that these changes name, as one discard."""
        named = {change.index for change in changes if isinstance(change.effect, DiscardCard)}
        if named and (leaving := [spot for spot in self.held if spot.position in named]):
            self.held = [spot for spot in self.held if spot.position not in named]
            self.discarded(leaving)

    def discarded(self, leaving: Sequence[Spot]) -> None:
        """Called when a change has discarded these cards, for a game that has more to ask then."""

    def _add(self, change: Change) -> None:
        assert isinstance(change.effect, AddCard)
        card = change.effect.card
        if change.zone and change.index is not None:
            if change.index >= len(self.given[change.zone]):
                reason = f'"{change.plugin}" copies a card of the deck to the hand during a play'
                raise self.ruleset.hooks["calculate"][0].misfit(InputError(reason))
            card = self.given[change.zone][change.index]
        assert isinstance(card, Card)
        self.held = [*self.held, Spot("held", len(self.given["held"]))]
        self.given["held"].append(card)
        self.seen["held"].append(self.modify(card))

    def _alter(self, spot: Spot, effect: ChangeCard) -> None:
        zone, position = spot
        given = self.given[zone][position] = effect.applied_to(self.given[zone][position])
        before, after = self.seen[zone][position], self.modify(given)
        if before.is_wild and after.is_wild:  # It keeps the rank that it stood for.
            after = after.replace(rank=before.rank)
        self.seen[zone][position] = after
        if zone == "played" and position in self.values:
            gain = self.ruleset.card_value(after) - self.ruleset.card_value(before)
            self.values[position] += gain

    def _remove(self, spot: Spot) -> None:
        if spot.zone == "played":
            self.values.pop(spot.position, None)
        else:
            self.held = [other for other in self.held if other != spot]
