"""The postprocess hooks' answers, tabulated by the arguments that those hooks name."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from . import _checks, _pipeline
from ._cards import Card
from ._effects import Luck
from ._finder import Case, Finder
from ._folds import NOTHING, Fold, Plan, follow, is_live, plan, then, triggered
from ._hook import Arguments
from ._memo import Memo
from ._numbers import Amount
from ._ruleset import Ruleset

_PHASES = ("postprocess_start", "postprocess_card", "postprocess_held", "postprocess_hand")


class CardEntry(NamedTuple):
    """What one card does when it scores, or is held."""

    value: Amount
    plan: Plan
    total: Fold | None
    """Its value and effects, for every trigger; None if the plan has hooks left to ask."""


class Row:
    """Everything that is known in advance about one hand, in one situation."""

    __slots__ = ("arguments", "closing", "end", "held", "opening", "played", "start")

    arguments: Arguments
    start: Plan
    played: Memo[Any, CardEntry]
    held: Memo[Any, CardEntry]
    """Each keyed by the card, or by (card, index) if a hook of that phase names `index`."""
    end: Plan
    opening: Fold
    closing: Fold
    """The base with `start`, and `end`, folded. Only for engines without live hooks."""


class Situation(NamedTuple):
    """The facts, state and luck under which plays are scored, with the rows worked out so far."""

    facts: Mapping[str, Any]
    state: Mapping[str, Any]
    luck: Luck
    rows: Memo[Case | tuple[Case, int], Row]
    """Keyed by the case, or by (case, earlier plays of the hand)."""


class Rows:
    def __init__(self, game: Ruleset, finder: Finder) -> None:
        self._game, self._finder = game, finder
        self._named = {
            phase: {name for hook in game.hooks[phase] for name in hook.names} for phase in _PHASES
        }
        self.live = [hook for phase in _PHASES for hook in game.hooks[phase] if is_live(hook)]
        self.counts_plays = any("times_played" in names for names in self._named.values())
        self.played_by_index = "index" in self._named["postprocess_card"]
        self.held_by_index = "index" in self._named["postprocess_held"]
        self._situations: dict[str, Situation] = {}
        self._card_tables: dict[object, Memo[Any, CardEntry]] = {}

    def situation(
        self, facts: Mapping[str, Any] | None, state: Mapping[str, Any] | None, luck: Luck
    ) -> Situation:
        if type(facts or {}) is not dict or type(state or {}) is not dict:
            facts, state = _checks.as_dict(facts, "facts"), _checks.as_dict(state, "state")
        # Unlike ==, repr tells 1 from True, and it works on the lists and dicts in a state.
        key = repr((facts, state, luck))
        if known := self._situations.get(key):
            return known
        _checks.check_luck(luck)
        checked = _checks.checked_facts(self._game.rules, facts), _checks.checked_state(state)
        rows: Memo[Any, Row] = Memo(lambda row: self._row(row, key, *checked, luck), 1024)
        if len(self._situations) >= 64:
            self._situations.clear()
        situation = self._situations[key] = Situation(*checked, luck, rows)
        return situation

    def _row(
        self,
        key: Case | tuple[Case, int],
        situation: str,
        facts: Mapping[str, Any],
        state: Mapping[str, Any],
        luck: Luck,
    ) -> Row:
        case, earlier = key if isinstance(key, tuple) else (key, 0)
        varying = {
            "hand": case.hand,
            "contains": case.contains,
            "size": case.size,
            "times_played": earlier + 1,
        }
        row, hooks = Row(), self._game.hooks
        row.arguments = varying | {"rules": self._game.rules, "facts": facts, "state": state}
        keys = varying | {"facts": situation, "state": situation}
        row.start = plan(hooks["postprocess_start"], row.arguments, luck)
        row.played = self._card_table("postprocess_card", keys, row.arguments, luck)
        row.held = self._card_table("postprocess_held", keys, row.arguments, luck)
        row.end = plan(hooks["postprocess_hand"], row.arguments, luck)
        if not self.live:
            row.opening = then(case.base, follow(NOTHING, row.start, {}, luck))
            row.closing = follow(NOTHING, row.end, {}, luck)
        return row

    def _card_table(
        self, phase: str, keys: Arguments, arguments: Arguments, luck: Luck
    ) -> Memo[Any, CardEntry]:
        """Rows share one table wherever the phase's hooks can't tell them apart."""
        hooks = self._game.hooks[phase]

        def entry(key: Card | tuple[Card, int]) -> CardEntry:
            given, index = key if isinstance(key, tuple) else (key, 0)
            card = self._finder.changed[given]
            value = _pipeline.card_value(self._game, card) if phase == "postprocess_card" else 0
            steps = plan(hooks, {**arguments, "card": card, "index": index}, luck)
            if any(map(is_live, hooks)):
                return CardEntry(value, steps, None)
            total = triggered(value, follow(NOTHING, steps, {}, luck))
            return CardEntry(value, steps, NOTHING if total == NOTHING else total)

        if len(self._card_tables) >= 1024:
            self._card_tables.clear()
        key = phase, luck, *(value for name, value in keys.items() if name in self._named[phase])
        return self._card_tables.setdefault(key, Memo(entry))
