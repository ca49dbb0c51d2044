"""The start of a play, in which a hook may change the cards that the later ones see."""

from collections.abc import Iterable
from typing import Any

from cardscore_core import Card, ChangeCard
from cardscore_core.model import Cards
from cardscore_core.pipeline import Zones, located, spots

from .._moves.trace import Modify
from .cached_hooks import Arguments, Prepared
from .folds import ALTERS, NEEDS_PIPELINE, Event, Fold, then


class Start:
    """The played and the held cards as they lie in the deck. `arguments` has them as seen."""

    __slots__ = ("_arguments", "_modify", "has_altered", "held", "played")

    def __init__(self, played: Cards, held: Cards, arguments: Arguments, modify: Modify) -> None:
        self.played, self.held, self._arguments, self._modify = played, held, arguments, modify
        self.has_altered = False

    def follow(self, fold: Fold, hooks: Prepared, may_alter: bool) -> Fold:
        """`fold`, and then each hook's effects. Stop early if the pipeline must score the play."""
        for item in hooks:
            earlier = len(fold.events)
            if isinstance(item, Fold):
                fold = then(fold, item)
            else:
                fold = item.follow(fold, self._arguments)
            if fold.flags & NEEDS_PIPELINE:
                only_alters = fold.flags & NEEDS_PIPELINE == ALTERS
                if not (only_alters and may_alter and self._alter(fold.events[earlier:])):
                    break
                fold = fold._replace(flags=fold.flags & ~ALTERS)
        return fold

    def _alter(self, events: Iterable[Event]) -> bool:
        """False if a wild card is changed, as only the pipeline knows what it then stands for."""
        play, rules = self._arguments["play"], self._arguments["rules"]
        given: dict[Any, list[Card]] = {"played": list(self.played), "held": list(self.held)}
        seen: dict[Any, list[Card]] = {"played": list(play.cards), "held": list(play.held)}
        zones: Zones = {zone: spots(zone, len(cards)) for zone, cards in given.items()}
        for hook, effect, _, _ in events:
            if type(effect) is ChangeCard:
                change = located(hook, effect, rules, zones)
                zone, index = change.zone, change.index or 0
                if zone in given:
                    if seen[zone][index].is_wild:
                        return False
                    given[zone][index] = effect.applied_to(given[zone][index])
                    seen[zone][index] = self._modify(given[zone][index])
        self.played, self.held = tuple(given["played"]), tuple(given["held"])
        self._arguments["play"] = play._replace(
            cards=tuple(seen["played"]), held=tuple(seen["held"])
        )
        self.has_altered = True
        return True
