"""Scoring one play by table: the same numbers as the pipeline, without the steps."""

import copy
import marshal
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

from .._base.memo import Cache
from .._base.numbers import Amount
from .._host.hook import Hook
from .._host.ruleset import Ruleset
from .._model.calculation import Calculation, Play
from .._model.cards import Cards, CardsLike
from .._model.chances import Luck
from .._model.context import NO_CONTEXT, Context, Facts
from .._model.effects import Tally
from .._pipeline.changes import Spot
from .._pipeline.checks import checked_context, checked_history
from .._pipeline.modifiers import calculate, scoring_values, stood_for
from .._pipeline.score import Trace
from .askers import Arguments, card_fold, follow, planned
from .finder import Finder
from .folds import ADJUSTS, CHANGES, UPSET, Fold, at_spot, joined, new, then, triggered
from .hands import Match, base_of
from .reader import Reader
from .sheets import Recipe, Sheets
from .totals import Total, by_pipeline, total_of

_NO_TALLY = MappingProxyType(Counter[str]())
_NO_HISTORY = MappingProxyType[str, int]({})
_NO_FACTS = MappingProxyType(Facts())


def _has_promised(hook: Hook) -> bool:
    return getattr(hook.listed.plugin, "ignores_idle_order", False) is True


class Scorer:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.finder = Finder.of(ruleset)
        self.sheets = Sheets(ruleset, self.finder)
        self.reader = Reader(ruleset, self.finder, is_strict=True)
        self.scores_held = bool(self.sheets.held.askers)
        self.estimates, self.arrays, self.dense_tables = Cache(32), Cache(16), Cache(6)
        self.outcomes, self.derived = Cache(16), Cache(8)
        """What is built on this scorer's tables, in the order of its size, and lives as long."""
        self.kept: dict[str, Any] = {}
        self._code_of = self.finder.codes.__getitem__
        self._seen = self.finder.seen.__getitem__
        self._last_facts = NO_CONTEXT.facts, _NO_FACTS
        self._contexts: dict[bytes, Context] = {}
        self._changes_cards = bool(ruleset.hooks["preprocess_card"] or ruleset.rules.suit_groups)

    @cached_property
    def lenient(self) -> "Scorer":
        """The same tables, for cards that come from a deck other than the rules'."""
        if not self.reader.is_strict:
            return self
        other = copy.copy(self)
        other.reader = Reader(self.ruleset, self.finder, is_strict=False)
        return other

    @cached_property
    def ignores_idle_order(self) -> bool:
        """Whether each hook that could tell where the idle cards stand has promised not to."""
        hooks = [asker.hook for phase in self.sheets.phases for asker in phase.askers]
        prying = [hook for hook in hooks if {"play", "index"} & set(hook.names)]
        return all(map(_has_promised, prying))

    @cached_property
    def may_change_by_place(self) -> bool:
        """Whether a start hook could change "the first card", which may be an idle one."""
        return not all(map(_has_promised, self.ruleset.hooks["postprocess_start"]))

    def __copy__(self) -> "Scorer":
        other = Scorer.__new__(Scorer)
        vars(other).update(vars(self))
        return other

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.ruleset, self.reader.is_strict)

    def context(
        self,
        held: CardsLike | None = None,
        history: Mapping[str, int] | None = None,
        facts: Mapping[str, Any] | None = None,
        state: Mapping[str, Any] | None = None,
        luck: Luck = "worst",
        seed: int | None = None,
    ) -> Context:
        """The keyword arguments of `Engine.score`, checked."""
        context = self._checked(facts, state, luck, seed)
        if held is None and history is None:
            return context
        kept = () if held is None else self.reader.read(held)[0]
        counts = context.history
        if history is not None:
            counts = checked_history(self.ruleset.hands, history)
        return new(Context, (kept, counts, *context[2:]))

    def _checked(self, facts: Any, state: Any, luck: Any, seed: int | None) -> Context:
        """A context without held cards or history. A game gives the same one again and again."""
        try:
            key = marshal.dumps((facts, state, luck), 2)
        except ValueError:  # It is not plain data, but will be once it is checked.
            key = b""
        if context := self._contexts.get(key):
            return context
        context = checked_context(self.ruleset, facts, state, luck, seed)
        if len(self._contexts) >= 64:
            self._contexts.clear()
        if key and context.seed is None:
            self._contexts[key] = context
        return context

    def total(self, given: Any, context: Context) -> Total:
        """Read, check and score a play. Everything that scores one play comes through here."""
        cards, code = self.reader.read_play(given, context.held)
        match, sheets = self.finder.find(cards, code), self.sheets
        if match is None or sheets.live:
            return self._total_by_asking(cards, match, context)
        recipe = sheets.usual[match] if context is NO_CONTEXT else sheets.recipe(match, context)
        held, gains = context.held, recipe.gains
        if gains and gains.are_all and not (held and self.scores_held):
            rest, total = recipe.sum, Total()
            total.points = points = sum(map(gains.of, cards), rest.points)
            if gains.are_all:  # This is the commonest way by far, so it makes no further call.
                total.cards, total.hand, total.source = cards, rest.hand, None
                total.top, total.bottom = rest.top, rest.bottom
                total.flags, total.events = rest.flags, rest.events
                total.score = points * rest.top // rest.bottom
                return total
        fold = recipe.opening
        if not fold.flags & UPSET:
            fold = self._with_played(fold, recipe, match, cards)
            if held and self.scores_held:
                fold = self.with_held(fold, recipe, held)
            if (fold.flags | recipe.closing.flags) & ADJUSTS:
                fold = follow(fold, self.sheets.end.askers, recipe.arguments)
            else:
                fold = then(fold, recipe.closing)
        return self._total_of(cards, match, fold, context, None)

    def _total_of(
        self, cards: Cards, match: Match, fold: Fold, context: Context, source: Calculation | None
    ) -> Total:
        if fold.flags & UPSET:
            return by_pipeline(self.ruleset, cards, context, self._seen)
        return total_of(cards, match.shape.hand, fold, source)

    def _with_played(self, fold: Fold, recipe: Recipe, match: Match, cards: Cards) -> Fold:
        table, by_index, code_of = recipe.played, self.sheets.played.by_index, self._code_of
        picks, ranks, folds = match.picks or 0, list(match.ranks), [fold]
        for index, given in enumerate(cards):
            card = self._seen(given)
            if ranks and card.is_wild:
                card = self.finder.table.with_rank[card, ranks.pop(0)]
            if code_of(given) & picks:
                own = table[(card, index) if by_index else card].fold
                folds.append(at_spot(own, Spot("played", index)) if own.flags & CHANGES else own)
        return joined(folds)

    def with_held(
        self, fold: Fold, recipe: Recipe, held: Cards, arguments: Arguments | None = None
    ) -> Fold:
        table, phase = recipe.held, self.sheets.held
        for index, card in enumerate(map(self._seen, held)):
            entry = table[(card, index) if phase.by_index else card]
            if entry.plan:
                own = entry.fold
                if arguments and phase.live:
                    arguments["card"], arguments["index"] = card, index
                    own = card_fold(own, 0, entry.plan, phase.live, arguments)
                fold = then(fold, at_spot(own, Spot("held", index)) if own.flags & CHANGES else own)
        return fold

    def scoring(self, total: Total) -> tuple[int, ...]:
        """The indexes of the cards that score."""
        cards, source = total.cards, total.source
        if isinstance(source, Trace):
            return source.scoring
        if self.ruleset.rules.all_cards_score:
            return tuple(range(len(cards)))
        if isinstance(source, Calculation):
            return tuple(source.scoring)
        match = self.finder.match(cards)
        assert match is not None
        return self.indexes(cards, match.picks or 0)

    def calculation(self, cards: Cards, context: Context) -> Calculation:
        """What `calculate` says of a play, which no table is asked about."""
        play = self._play(self.finder.as_seen(cards), (), context)
        return calculate(self.ruleset, play)[-1].calculation

    def indexes(self, cards: Cards, picks: int) -> tuple[int, ...]:
        code_of = self._code_of
        return tuple([index for index, card in enumerate(cards) if code_of(card) & picks])

    def _play(self, seen: Cards, scoring: tuple[int, ...], context: Context) -> Play:
        held = context.held
        if held and self._changes_cards:
            held = tuple(map(self._seen, held))
        given, facts = self._last_facts
        if given is not context.facts:
            facts = MappingProxyType(Facts(context.facts))
            self._last_facts = context.facts, facts
        history = MappingProxyType(context.history) if context.history else _NO_HISTORY
        return new(Play, (seen, scoring, held, facts, history))

    def _total_by_asking(self, cards: Cards, match: Match | None, context: Context) -> Total:
        """Score a play for which some hooks must be asked. The others still come from tables."""
        calculation, values, sheets = None, None, self.sheets
        if match:
            seen = cards
            if match.ranks:
                seen = self.finder.as_seen(cards, match.ranks)
            elif self._changes_cards:
                seen = tuple(map(self._seen, cards))
            fold, scoring = match.shape.base, self.indexes(cards, match.picks or 0)
        else:
            calculation = self.calculation(cards, context)
            seen = stood_for(self.finder.as_seen(cards), calculation)
            values = scoring_values(self.ruleset, seen, calculation)
            match = self.finder.table.match_for(calculation, len(cards))
            fold, scoring = base_of(calculation), tuple(values)

        recipe = sheets.recipe(match, context)
        arguments = recipe.arguments.copy()
        arguments["play"] = self._play(seen, scoring, context)
        if recipe.start is None:
            recipe.start = planned(sheets.start.askers, recipe.arguments, may_void=True)
        if recipe.start:
            fold = follow(fold, recipe.start, arguments)
        if not fold.flags & UPSET:
            fold = self._ask_played(fold, recipe, arguments, values)
            if context.held and self.scores_held:
                fold = self.with_held(fold, recipe, context.held, arguments)
            fold = self._ask_at_end(fold, recipe, arguments)
        return self._total_of(cards, match, fold, context, calculation)

    def _ask_played(
        self, fold: Fold, recipe: Recipe, arguments: Arguments, values: Mapping[int, Amount] | None
    ) -> Fold:
        table, phase, play = recipe.played, self.sheets.played, arguments["play"]
        folds = [fold]
        gains: Amount = 0
        for index in play.scoring:
            card = play.cards[index]
            entry = table[(card, index) if phase.by_index else card]
            own, value = entry.fold, entry.value
            if values and not card.is_disabled and values[index] + card.extra != value:
                value = values[index] + card.extra
                own = triggered(value, joined([s for s in entry.plan if isinstance(s, Fold)]))
            if phase.live and entry.plan:
                arguments["card"], arguments["index"] = card, index
                own = card_fold(own, value, entry.plan, phase.live, arguments)
            if own is entry.fold and entry.gain is not None:
                gains += entry.gain
            else:
                folds.append(at_spot(own, Spot("played", index)) if own.flags & CHANGES else own)
        return joined(folds, gains)

    def _ask_at_end(self, fold: Fold, recipe: Recipe, arguments: Arguments) -> Fold:
        phase = self.sheets.end
        if phase.live:
            arguments["tally"] = _tally(fold) if fold.events else _NO_TALLY
        if fold.flags & UPSET:
            return fold
        if recipe.end is None:
            recipe.end = self.sheets.end_plan(recipe)
        return follow(fold, phase.askers if fold.flags & ADJUSTS else recipe.end, arguments)


def _tally(fold: Fold) -> Mapping[str, int]:
    names = [event.effect.name for event in fold.events if type(event.effect) is Tally]
    return MappingProxyType(Counter(names))


def _restore(ruleset: Ruleset, is_strict: bool) -> Scorer:
    return Scorer(ruleset) if is_strict else Scorer(ruleset).lenient
