"""The small plugins that the lineup puts among the jokers."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from cardscore import Card, Effect, Effects, Listed, Remember, Rules, Tally, hookimpl
from cardscore_plugins.dynamic_hooks import hook_with
from cardscore_plugins.poker import Poker

from ._bosses import Voiding
from ._joker import GONE, LEVEL_DOWN, LEVEL_UP, NEGATIVE_GONE, Facts, Joker
from ._piece import Piece, Turn
from ._rules import BalatroRules
from .jokers._neighbours import AbstractJoker, JokerStencil

_SCORE_HOOKS = ("postprocess_start", "postprocess_card", "postprocess_held", "postprocess_hand")


@dataclass(frozen=True)
class Gives:
    effect: Any

    @hookimpl
    def postprocess_hand(self) -> Effects:
        effect: Effect = self.effect
        return effect


@dataclass(frozen=True)
class GivesWhileThere:
    effect: Any
    joker: Joker

    @hookimpl
    def postprocess_hand(self, state: Any) -> Effects:
        return None if self.joker._is_gone(state) else self.effect


@dataclass(frozen=True)
class Idle:
    """A debuffed joker, whose options are still checked."""

    joker: Joker

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        return self.joker.validate_rules(rules)


class LiftsDebuffs:
    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        return rules.replace(heeds_debuffed_tag=False)


@dataclass(frozen=True)
class OnVoid(Piece):
    """No hook is asked after a Void, so this asks the bosses in advance."""

    _turn = Turn.BEFORE_VOID
    joker: Joker
    bosses: tuple[Voiding, ...]

    @hookimpl
    def postprocess_start(
        self, hand: str, size: int, facts: Facts, rules: Rules, state: Any
    ) -> Effects:
        is_void = any(boss._reason(hand, size, facts, rules) for boss in self.bosses)
        return self.joker._on_void(state) if is_void else None


@dataclass(frozen=True)
class TellsIfGone:
    joker: Joker
    state_id: str

    @hookimpl
    def postprocess_start(self, state: Any) -> Iterator[Effect]:
        if self.joker._is_gone(state):
            yield from (Tally(GONE), Tally(f"{GONE}.{self.state_id}"))
            if self.joker.edition == "negative":
                yield Tally(NEGATIVE_GONE)


@dataclass(frozen=True)
class CountsTheGone:
    ignores_idle_order = True
    joker: AbstractJoker | JokerStencil

    @hookimpl
    def postprocess_hand(self, facts: Facts, tally: Mapping[str, int]) -> Effect:
        return self.joker._effect(facts, tally[GONE], tally[NEGATIVE_GONE])


def once_gone(copy: Listed, gone: Listed) -> Iterator[Listed]:
    """A copy's score hooks, each acting only once another joker is gone.

    A hook has one state. One that needs its own learns of the other joker through the tally.
    """
    state_id = gone.state_id or gone.id
    for name in _SCORE_HOOKS:
        if hook := getattr(copy.plugin, name, None):
            if name == "postprocess_hand":
                guarded = _guarded(hook, "tally", lambda tally: tally[f"{GONE}.{state_id}"])
                yield copy.replace(plugin=SimpleNamespace(postprocess_hand=guarded))
            elif "state" not in inspect.signature(hook).parameters:
                guarded = _guarded(hook, "state", gone.plugin._is_gone)
                yield copy.replace(plugin=SimpleNamespace(**{name: guarded}), state_id=state_id)


def _guarded(hook: Callable[..., Any], argument: str, test: Callable[[Any], object]) -> Any:
    own = list(inspect.signature(hook).parameters)

    def guarded(given: dict[str, Any]) -> Any:
        return hook(*[given[name] for name in own]) if test(given[argument]) else None

    return hook_with({name: name for name in (*own, argument)}, guarded)


class KeepsLevels:
    """For Space Joker and The Arm."""

    @hookimpl
    def postprocess_hand(self, hand: str, tally: Mapping[str, int], state: Any) -> Effect | None:
        return _with_levels(state, hand, tally[LEVEL_UP] - tally[LEVEL_DOWN])


@dataclass(frozen=True)
class LevelsDiscards:
    """For Burnt Joker."""

    levels: int

    @hookimpl
    def on_discard(
        self, cards: tuple[Card, ...], forced: bool, facts: Facts, rules: BalatroRules, state: Any
    ) -> Effect | None:
        found = None if forced or facts["discards_used"] else Poker().calculate(cards, rules)
        return _with_levels(state, found.hand, self.levels) if found else None


def _with_levels(state: dict[str, int] | None, hand: str, gained: int) -> Effect | None:
    levels = state or {}
    return Remember(levels | {hand: levels.get(hand, 0) + gained}) if gained else None
