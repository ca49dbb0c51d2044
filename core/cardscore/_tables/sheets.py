"""The recipe for each match, under one set of facts, state and luck."""

import contextlib
import marshal
from collections.abc import Sequence
from typing import Any

from .._base.errors import CardscoreError
from .._base.memo import Memo
from .._base.numbers import Amount
from .._host.ruleset import Ruleset
from .._model.cards import Card
from .._model.context import NO_CONTEXT, Context
from .._pipeline.modifiers import card_value
from .askers import Arguments, Asker, Plan, follow, planned
from .finder import Finder
from .folds import ADJUSTS, NOTHING, UPSET, Fold, Folder, joined, then, triggered
from .hands import Match
from .totals import Total, total_of

_ABOUT_HAND = ("hand", "contains", "size", "times_played")
_MOST_SHEETS, _MOST_RECIPES, _MOST_CARD_TABLES = 64, 16_384, 1024


class Phase:
    """The hooks of one phase, and what they name between them."""

    def __init__(self, askers: Sequence[Asker]) -> None:
        self.askers = askers
        self.live = [asker for asker in askers if asker.is_live]
        self.names = {name for asker in askers for name in asker.hook.names}
        self.is_live = any(asker.is_live for asker in askers)
        self.names_context = any(asker.names_context for asker in askers)
        self.by_index = "index" in self.names
        self.about_hand = [name for name in _ABOUT_HAND if name in self.names]


class CardEntry:
    """What a card does."""

    __slots__ = ("fold", "gain", "plan", "value")

    def __init__(self, fold: Fold, value: Amount, plan: Plan) -> None:
        self.fold, self.value, self.plan = fold, value, plan
        """The fold is of all its triggers, if the live hooks of the plan add nothing."""
        is_plain = not (fold.plus or fold.flags or fold.events) and fold.times == fold.over
        self.gain = fold.points if is_plain else None
        """Its points, if that is all that the fold has."""


_IDLE = CardEntry(NOTHING, 0, ())


class CardTable(Memo[Any, CardEntry]):
    """Keyed by the card as hooks see it, or by (card, index) if a hook of the phase names that."""

    __slots__ = ("gains",)
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, ruleset: Ruleset, phase: Phase, scores: bool, arguments: Arguments) -> None:
        def entry(key: Card | tuple[Card, int]) -> CardEntry:
            card, index = key if isinstance(key, tuple) else (key, 0)
            if card.is_disabled:
                return _IDLE
            value = card_value(ruleset, card) + card.extra if scores else 0
            plan = planned(phase.askers, {**arguments, "card": card, "index": index})
            if not (value or plan):
                return _IDLE
            return CardEntry(
                triggered(value, joined([s for s in plan if isinstance(s, Fold)])), value, plan
            )

        super().__init__(entry)
        self.gains: dict[int, Gains] = {}


class Gains:
    """The points of each given card under one set of picks: none for one that doesn't score."""

    __slots__ = ("are_all", "of")

    def __init__(self, table: CardTable, picks: int, finder: Finder) -> None:
        def gain(card: Card) -> Amount:
            entry = table[finder.seen[card]] if finder.codes[card] & picks else _IDLE
            if entry.gain is None:
                self.are_all = False
            return entry.fold.points

        self.of = Memo(gain).__getitem__
        self.are_all = True
        """Whether every card so far gives points and nothing else, so that a sum will do."""


class Recipe:
    """The plans for one match. A phase is planned only when a play gets that far."""

    __slots__ = (
        "arguments",
        "closing",
        "end",
        "gains",
        "held",
        "opening",
        "played",
        "rest",
        "start",
        "sum",
    )

    arguments: Arguments
    played: CardTable
    held: CardTable
    start: Plan | None
    end: Plan | None
    # The others are set only where no hook is live.
    opening: Fold
    closing: Fold
    rest: Fold
    """The opening and the closing together: all but the cards."""
    gains: Gains | None
    sum: Total
    """The rest as a total without cards, to which their gains are added."""


class Sheet(dict[Any, Recipe]):
    """Keyed by the match, paired with the hand's earlier plays if a hook can tell."""

    __slots__ = ("_sheets", "card_tables", "context", "key")

    def __init__(self, sheets: "Sheets", context: Context, key: object) -> None:
        self._sheets, self.context, self.key = sheets, context, key
        self.card_tables: dict[object, CardTable] = {}

    def __missing__(self, key: Match | tuple[Match, int]) -> Recipe:
        match, earlier = key if isinstance(key, tuple) else (key, 0)
        if len(self) >= _MOST_RECIPES:
            self.clear()
        recipe = self[key] = self._sheets.new_recipe(self, match, earlier)
        return recipe


class Sheets:
    def __init__(self, ruleset: Ruleset, finder: Finder) -> None:
        self._ruleset, self._finder = ruleset, finder
        hooks = [ruleset.hooks[f"postprocess_{name}"] for name in ("start", "card", "held", "hand")]
        self.names = names = {name for phase in hooks for hook in phase for name in hook.names}
        self.phases = [
            Phase([Asker(h, Folder(h, "tally" in names, "facts_now" in names)) for h in phase])
            for phase in hooks
        ]
        self.start, self.played, self.held, self.end = self.phases
        self.live = [asker.hook for phase in self.phases for asker in phase.askers if asker.is_live]
        self.counts_plays = "times_played" in names
        self._names_facts = bool(names & {"facts", "facts_now"})
        self._names_state = "state" in names
        self._card_tables: dict[object, CardTable] = {}
        self._sheets: dict[object, Sheet] = {}
        self.usual = self._last = self._sheet(NO_CONTEXT)

    def sheet(self, context: Context) -> Sheet:
        """Contexts share a sheet wherever the hooks can't tell them apart."""
        last = self._last
        known = last.context
        if (
            (known.facts is context.facts or not self._names_facts)
            and (known.state is context.state or not self._names_state)
            and known.luck == context.luck
        ):
            return last
        sheet = self._last = self._sheet(context)
        return sheet

    def _sheet(self, context: Context) -> Sheet:
        facts = context.facts if self._names_facts else None
        state = context.state if self._names_state else None
        key = marshal.dumps((facts, state, context.luck), 2)
        if (sheet := self._sheets.get(key)) is None:
            if len(self._sheets) >= _MOST_SHEETS:
                self._sheets.clear()
            sheet = self._sheets[key] = Sheet(self, context, key)
        sheet.context = context  # It is as good as the last, and likelier to come again.
        return sheet

    def recipe(self, match: Match, context: Context) -> Recipe:
        sheet = self.sheet(context)
        if self.counts_plays and (earlier := context.history.get(match.shape.hand)):
            return sheet[match, earlier]
        return sheet[match]

    def new_recipe(self, sheet: Sheet, match: Match, earlier: int) -> Recipe:
        shape, context, recipe = match.shape, sheet.context, Recipe()
        recipe.arguments = arguments = {
            "hand": shape.hand,
            "contains": shape.contains,
            "size": shape.size,
            "times_played": earlier + 1,
            "rules": self._ruleset.rules,
            "facts": context.facts,
            "state": context.state,
            "luck": context.luck,
        }
        recipe.played = self._card_table(sheet, self.played, arguments)
        recipe.held = self._card_table(sheet, self.held, arguments)
        recipe.start = recipe.end = recipe.gains = None
        if not self.live and match.picks is not None:
            self._fold(recipe, match, match.picks)
        return recipe

    def end_plan(self, recipe: Recipe) -> Plan:
        """Where a hook would see another's adjustment, or lacks a fact, all are asked in turn."""
        askers = self.end.askers
        if "facts_now" not in self.end.names:
            return planned(askers, recipe.arguments)
        last = max(place for place, asker in enumerate(askers) if asker.names_facts_now)
        with contextlib.suppress(CardscoreError):
            plan = planned(askers, recipe.arguments)
            adjusts = any(isinstance(step, Fold) and step.flags & ADJUSTS for step in plan)
            if not (adjusts or any(asker.is_live for asker in askers[:last])):
                return plan
        return tuple(askers)

    def _fold(self, recipe: Recipe, match: Match, picks: int) -> None:
        recipe.opening = follow(match.shape.base, self.start.askers, recipe.arguments)
        recipe.closing = NOTHING
        if not recipe.opening.flags & UPSET:
            try:
                recipe.closing = follow(NOTHING, self.end.askers, recipe.arguments)
            except CardscoreError:
                if "facts_now" not in self.end.names:
                    raise
                recipe.closing = Fold(flags=ADJUSTS)  # The cards may yet bring the missing fact.
        recipe.rest = then(recipe.opening, recipe.closing)
        if not (self.played.by_index or match.ranks or recipe.rest.flags & (UPSET | ADJUSTS)):
            recipe.sum = total_of((), match.shape.hand, recipe.rest, None)
            gains = recipe.played.gains
            if picks not in gains:
                if len(gains) >= _MOST_RECIPES:
                    gains.clear()
                recipe.gains = gains[picks] = Gains(recipe.played, picks, self._finder)
            recipe.gains = gains.get(picks)

    def _card_table(self, sheet: Sheet, phase: Phase, arguments: Arguments) -> CardTable:
        """Recipes share one table wherever the phase's hooks can't tell them apart."""
        tables = sheet.card_tables if phase.names_context else self._card_tables
        key: object = phase, arguments["luck"]
        if phase.about_hand:
            key = key, *[arguments[name] for name in phase.about_hand]
        if (table := tables.get(key)) is None:
            if len(tables) >= _MOST_CARD_TABLES:
                tables.clear()
            table = tables[key] = CardTable(self._ruleset, phase, phase is self.played, arguments)
        return table
