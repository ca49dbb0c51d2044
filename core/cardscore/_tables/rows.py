"""The postprocess hooks' answers, tabulated by the arguments that those hooks name."""

import marshal
from collections.abc import Mapping
from typing import Any, TypeAlias

from .._base.memo import Memo
from .._base.numbers import Amount
from .._host.hook import Arguments
from .._host.ruleset import Ruleset
from .._model.cards import Card
from .._model.effects import Luck
from .._pipeline import checks, run
from .finder import Case, Finder, Match
from .folds import NOTHING, Fold, Plan, follow, is_live, plan, then, triggered

_PHASES = ("postprocess_start", "postprocess_card", "postprocess_held", "postprocess_hand")

CardEntry: TypeAlias = tuple[Fold, Amount, Plan]
"""What a card does: all its triggers folded (unless hooks are left to ask), value and plan."""
CardTable: TypeAlias = Memo[Any, CardEntry]
"""Keyed by the card, or by (card, index) if a hook of that phase names `index`."""


class Row:
    """All that is known in advance about one case, in one situation: a plan for each phase."""

    __slots__ = ("arguments", "end", "held", "played", "start")

    arguments: dict[str, Any]
    start: Plan
    played: CardTable
    held: CardTable
    end: Plan


class Gains:
    """The points of each card under one set of picks: none for a card that doesn't score."""

    __slots__ = ("multiplies", "of", "table")

    def __init__(self, table: CardTable, picks: int, finder: Finder) -> None:
        def gain(card: Card) -> Amount:
            points, times, plus, over, _, _ = (
                table[card][0] if finder.codes[card] & picks else NOTHING
            )
            if plus or times != over:
                self.multiplies = True
            return points

        self.table = table
        self.of = Memo(gain).__getitem__
        self.multiplies = False
        """Whether any card so far has touched the multiplier, which a sum can't account for."""


class Line:
    """A row without live hooks, narrowed to one match and folded."""

    __slots__ = ("bottom", "closing", "gains", "hand", "opening", "points", "row", "top")

    def __init__(self, match: Match, row: Row, gains: Gains, luck: Luck) -> None:
        self.hand, self.row, self.gains = match.case.hand, row, gains
        self.opening = follow(match.case.base, row.start, {}, luck)
        self.closing = follow(NOTHING, row.end, {}, luck)
        # The total of everything but the cards.
        self.points, times, plus, self.bottom, _, _ = then(self.opening, self.closing)
        self.top = times + plus


class Situation:
    """The facts, state and luck under which plays are scored, with the tables made so far."""

    __slots__ = ("facts", "key", "lines", "luck", "rows", "state")

    key: bytes
    facts: Mapping[str, Any]
    state: Mapping[str, Any]
    luck: Luck
    rows: Memo[Any, Row]
    lines: Memo[Any, Line]
    """Keyed by the case and by the match, paired with the hand's earlier plays if it has any."""


class Rows:
    def __init__(self, game: Ruleset, finder: Finder) -> None:
        self._game, self._finder = game, finder
        self._named = {
            phase: {name for hook in game.hooks[phase] for name in hook.names} for phase in _PHASES
        }
        self.live = [hook for phase in _PHASES for hook in game.hooks[phase] if is_live(hook)]
        self.asks_played = any(map(is_live, game.hooks["postprocess_card"]))
        self.tallies = "tally" in self._named["postprocess_hand"]
        self.counts_plays = any("times_played" in names for names in self._named.values())
        self.played_by_index = "index" in self._named["postprocess_card"]
        self.held_by_index = "index" in self._named["postprocess_held"]
        self._situations: dict[bytes, Situation] = {}
        self._card_tables: dict[object, CardTable] = {}
        self._gains: dict[tuple[int, int], Gains] = {}

    def situation(
        self, facts: Mapping[str, Any] | None, state: Mapping[str, Any] | None, luck: Luck
    ) -> Situation:
        # As a key, marshal's bytes tell 1 from True and cover a state's lists, and come quickly.
        given: Any = facts, state, luck
        try:
            if known := self._situations.get(marshal.dumps(given, 2)):
                return known
        except ValueError:
            pass  # It is not plain data, but will be once it is checked.
        checks.check_luck(luck)
        situation = Situation()
        situation.facts = checks.checked_facts(self._game.rules, facts)
        situation.state, situation.luck = checks.checked_state(state), luck
        plain = (
            (None if facts is None else dict(situation.facts)),
            None if state is None else situation.state,
        )
        situation.key = key = marshal.dumps((*plain, luck), 2)
        if known := self._situations.get(key):
            return known
        situation.rows = Memo(lambda key: self._row(situation, *_split(key)))
        situation.lines = Memo(lambda key: self._line(situation, *_split(key)), 16_384)
        if len(self._situations) >= 64:
            self._situations.clear()
        self._situations[key] = situation
        return situation

    def _row(self, situation: Situation, case: Case, earlier: int) -> Row:
        varying = {
            "hand": case.hand,
            "contains": case.contains,
            "size": case.size,
            "times_played": earlier + 1,
        }
        fixed = {"rules": self._game.rules, "facts": situation.facts, "state": situation.state}
        keys = varying | {"facts": situation.key, "state": situation.key}
        row, hooks, luck = Row(), self._game.hooks, situation.luck
        row.arguments = varying | fixed
        row.start = plan(hooks["postprocess_start"], row.arguments, luck)
        row.played = self._card_table("postprocess_card", keys, row.arguments, luck)
        row.held = self._card_table("postprocess_held", keys, row.arguments, luck)
        row.end = plan(hooks["postprocess_hand"], row.arguments, luck)
        return row

    def _line(self, situation: Situation, match: Match, earlier: int) -> Line:
        row = situation.rows[(match.case, earlier) if earlier else match.case]
        if len(self._gains) >= 16_384:
            self._gains.clear()
        key = id(row.played), match.picks  # Gains keep their table alive, so its id stays its own.
        if not (gains := self._gains.get(key)):
            gains = self._gains[key] = Gains(row.played, match.picks, self._finder)
        return Line(match, row, gains, situation.luck)

    def _card_table(
        self, phase: str, keys: Arguments, arguments: Arguments, luck: Luck
    ) -> CardTable:
        """Rows share one table wherever the phase's hooks can't tell them apart."""
        hooks = self._game.hooks[phase]

        def entry(key: Card | tuple[Card, int]) -> CardEntry:
            given, index = _split(key)
            card = self._finder.changed[given]
            value = run.card_value(self._game, card) if phase == "postprocess_card" else 0
            steps = plan(hooks, {**arguments, "card": card, "index": index}, luck)
            if any(map(is_live, hooks)):
                return NOTHING, value, steps
            return triggered(value, follow(NOTHING, steps, {}, luck)), value, steps

        if len(self._card_tables) >= 1024:
            self._card_tables.clear()
        key = phase, luck, *(value for name, value in keys.items() if name in self._named[phase])
        return self._card_tables.setdefault(key, Memo(entry))


def _split(key: Any) -> tuple[Any, int]:
    return key if isinstance(key, tuple) else (key, 0)
