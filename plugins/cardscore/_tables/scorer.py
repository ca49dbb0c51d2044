"""Scoring one play by table: the same numbers as the pipeline, without the steps."""

import marshal
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import Any

from cardscore_core import Amount, Calculation, Play, RuleError, Tally
from cardscore_core.host import Hook
from cardscore_core.model import Cards, CardsLike, Facts
from cardscore_core.pipeline import Spot, find_hand, scoring_values, with_wilds_ranked

from .._base.cache import Cache
from .._chance.mean import Mean
from .._moves.checks import checked_context, checked_history
from .._moves.context import MEANS, NO_CONTEXT, Context, Luck
from .._moves.trace import Trace
from .._ruleset.ruleset import ConfiguredRuleset
from .cached_hooks import Arguments, follow, prepare
from .finder import Finder
from .folds import (
    ADJUSTS,
    ALTERS,
    CHANCY,
    CHANGES,
    NEEDS_PIPELINE,
    REMEMBERS,
    Fold,
    at_spot,
    is_unsettled,
    joined,
    new,
    then,
    triggered,
)
from .hands import Match, base_of
from .plans import Plan, Planner, ask_card_hooks
from .reader import Reader
from .start import Start
from .totals import Total, by_pipeline, mean_by_pipeline, total_of

_NO_TALLY = MappingProxyType(Counter[str]())
_NO_HISTORY = MappingProxyType[str, int]({})
_NO_FACTS = MappingProxyType(Facts())


def _ignores_idle_order(hook: Hook) -> bool:
    return getattr(hook.listed.plugin, "ignores_idle_order", False) is True


class BulkCaches:
    """What `bulk` works out for an engine. The larger a value is, the fewer are cached."""

    def __init__(self) -> None:
        self.estimates = Cache(limit=32)
        self.arrays = Cache(limit=16)
        self.outcomes = Cache(limit=16)
        """The totals of a dense table's outcomes, for each context."""
        self.derived = Cache(limit=8)
        """What analysis makes of a dense table, such as a ranking."""
        self.dense_tables = Cache(limit=6)
        self.once: dict[str, Any] = {}
        """Small values that hold in every context."""


class Scorer:
    def __init__(self, ruleset: ConfiguredRuleset) -> None:
        self.ruleset = ruleset
        self.finder = Finder.of(ruleset)
        self.planner = Planner(ruleset, self.finder)
        self.reader = Reader(ruleset, self.finder, is_strict=True)
        self.scores_held = bool(self.planner.held.hooks)
        self.caches = BulkCaches()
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
        other = Scorer.__new__(Scorer)  # `copy.copy` would use `__reduce__`, and lose the tables.
        vars(other).update(vars(self))
        other.reader = Reader(self.ruleset, self.finder, is_strict=False)
        return other

    @cached_property
    def ignores_idle_order(self) -> bool:
        """Whether each hook that could see the non-scoring cards' order promises to ignore it."""
        hooks = [cached.hook for phase in self.planner.phases for cached in phase.hooks]
        seeing_order = [hook for hook in hooks if {"play", "index"} & set(hook.names)]
        return all(map(_ignores_idle_order, seeing_order))

    @cached_property
    def hooks_see_order(self) -> bool:
        """Whether a plugin could tell in what order some of a play's cards are."""
        planner = self.planner
        return "play" in planner.names or planner.played.by_index or self.hooks_see_every_place

    @cached_property
    def hooks_see_every_place(self) -> bool:
        """Whether a plugin could tell where even a card that doesn't score lies."""
        planner = self.planner
        hooks = [cached.hook for phase in planner.phases for cached in phase.hooks]
        seeing = [hook for hook in hooks if "play" in hook.names]
        seeing += [cached.hook for cached in planner.played.hooks if "index" in cached.hook.names]
        if self.reader.card_validators or not self.ruleset.views:
            return True
        return not all(map(_ignores_idle_order, seeing))

    @cached_property
    def may_change_by_place(self) -> bool:
        """Whether a start hook could change "the first card", which may not score."""
        return not all(map(_ignores_idle_order, self.ruleset.hooks["postprocess_start"]))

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
        held_cards = () if held is None else self.reader.read(held)[0]
        counts = context.history
        if history is not None:
            counts = checked_history(self.ruleset.hand_names, history)
        return new(Context, (held_cards, counts, *context[2:]))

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
        try:
            match, planner = self.finder.find(cards, code), self.planner
            if match is None or planner.per_play:
                return self._total_by_asking(cards, match, context)
            plan = (
                planner.default[match]
                if context is NO_CONTEXT
                else planner.plan_for(match, context)
            )
            held, card_points = context.held, plan.card_points
            if card_points and card_points.only_points and not (held and self.scores_held):
                # By far the commonest case, so `total_of` is written out to save a call.
                base, total = plan.total_without_cards, Total()
                total.points = points = sum(map(card_points.of, cards), base.points)
                if card_points.only_points:  # Again, as a new card may have cleared it.
                    total.cards, total.hand, total.source = cards, base.hand, None
                    total.top, total.bottom = base.top, base.bottom
                    total.flags, total.events = base.flags, base.events
                    total.score = points * base.top // base.bottom
                    return total
            fold = plan.before_cards
            if not fold.flags & NEEDS_PIPELINE:
                fold = self._with_played(fold, plan, match, cards)
                if held and self.scores_held:
                    fold = self.with_held(fold, plan, held)
                if (fold.flags | plan.after_cards.flags) & ADJUSTS:
                    fold = follow(fold, self.planner.end.hooks, plan.arguments)
                else:
                    fold = then(fold, plan.after_cards)
            return self._total_of(cards, match, fold, context, None)
        except RuleError as error:
            text = self.ruleset.rules.notation.format_all(cards)
            raise error.with_remark(f"The play was {text}.") from None

    def _total_of(
        self, cards: Cards, match: Match, fold: Fold, context: Context, source: Calculation | None
    ) -> Total:
        flags = fold.flags
        if not flags & (NEEDS_PIPELINE | CHANCY):
            return total_of(cards, match.shape.hand, fold, source)
        if not (flags & NEEDS_PIPELINE or is_unsettled(fold, context.luck)):
            total = total_of(cards, match.shape.hand, fold, source)
        elif context.luck in MEANS:
            known = source or self._bare_calculation(cards, match)
            total = mean_by_pipeline(self.ruleset, cards, context, self._seen, known)
        else:
            total = by_pipeline(self.ruleset, cards, context, self._seen)
        total.flags |= flags & NEEDS_PIPELINE
        if total.flags & CHANCY:
            self.planner.met_chance = True
        return total

    def _bare_calculation(self, cards: Cards, match: Match) -> Calculation | None:
        """A calculation without strength or parts, which serves only for a mean."""
        if match.ranks or match.scoring_mask is None:
            return None
        shape, scoring = match.shape, self.indexes(cards, match.scoring_mask)
        values = {index: self.ruleset.card_value(self._seen(cards[index])) for index in scoring}
        mult = Fraction(shape.base.times, shape.base.over)
        return Calculation(shape.hand, values, shape.base.points, mult, contains=shape.contains)

    def _with_played(self, fold: Fold, plan: Plan, match: Match, cards: Cards) -> Fold:
        table, by_index, code_of = plan.played, self.planner.played.by_index, self._code_of
        scoring_mask, ranks, folds = match.scoring_mask or 0, list(match.ranks), [fold]
        for index, given in enumerate(cards):
            card = self._seen(given)
            if ranks and card.is_wild:
                card = self.finder.table.with_rank[card, ranks.pop(0)]
            if code_of(given) & scoring_mask:
                own = table[(card, index) if by_index else card].fold
                folds.append(at_spot(own, Spot("played", index)) if own.flags & CHANGES else own)
        return joined(folds)

    def with_held(
        self, fold: Fold, plan: Plan, held: Cards, arguments: Arguments | None = None
    ) -> Fold:
        table, phase = plan.held, self.planner.held
        for index, card in enumerate(map(self._seen, held)):
            entry = table[(card, index) if phase.by_index else card]
            if entry.prepared:
                own = entry.fold
                if arguments and phase.per_play:
                    arguments["card"], arguments["index"] = card, index
                    own = ask_card_hooks(own, 0, entry.prepared, phase.per_play, arguments)
                fold = then(fold, at_spot(own, Spot("held", index)) if own.flags & CHANGES else own)
        return fold

    def scoring(self, total: Total) -> tuple[int, ...]:
        """The indexes of the cards that score."""
        cards, source = total.cards, total.source
        if isinstance(source, Trace | Mean):
            return source.scoring
        if self.ruleset.rules.all_cards_score:
            return tuple(range(len(cards)))
        if isinstance(source, Calculation):
            return tuple(source.scoring)
        match = self.finder.match(cards)
        assert match is not None
        return self.indexes(cards, match.scoring_mask or 0)

    def calculation(self, cards: Cards, context: Context) -> Calculation:
        """Call `calculate` on a play, bypassing the tables."""
        play = self._play(self.finder.as_seen(cards), (), context)
        return find_hand(self.ruleset, play)

    def indexes(self, cards: Cards, scoring_mask: int) -> tuple[int, ...]:
        code_of = self._code_of
        return tuple([index for index, card in enumerate(cards) if code_of(card) & scoring_mask])

    def _play(self, seen: Cards, scoring: tuple[int, ...], context: Context) -> Play:
        held = context.held and tuple(map(self._seen, context.held))
        given, facts = self._last_facts
        if given is not context.facts:
            facts = MappingProxyType(Facts(context.facts))
            self._last_facts = context.facts, facts
        history = MappingProxyType(context.history) if context.history else _NO_HISTORY
        return new(Play, (seen, scoring, held, facts, history))

    def _total_by_asking(self, cards: Cards, match: Match | None, context: Context) -> Total:
        """Score a play for which some hooks must be asked. The others still come from tables."""
        calculation, values, planner = None, None, self.planner
        if match:
            seen = cards
            if match.ranks:
                seen = self.finder.as_seen(cards, match.ranks)
            elif self._changes_cards:
                seen = tuple(map(self._seen, cards))
            fold, scoring = match.shape.base, self.indexes(cards, match.scoring_mask or 0)
        else:
            calculation = self.calculation(cards, context)
            seen = with_wilds_ranked(self.finder.as_seen(cards), calculation)
            values = scoring_values(self.ruleset, seen, calculation)
            match = self.finder.table.match_for(calculation, len(cards))
            fold, scoring = base_of(calculation), tuple(values)

        plan = planner.plan_for(match, context)
        arguments = plan.arguments.copy()
        arguments["play"] = self._play(seen, scoring, context)
        if plan.start_hooks is None:
            plan.start_hooks = prepare(planner.start.hooks, plan.arguments, may_void=True)
        start = Start(cards, context.held, arguments, self._seen)
        fold = start.follow(fold, plan.start_hooks, may_alter=calculation is None)
        if not fold.flags & NEEDS_PIPELINE:
            if fold.flags & REMEMBERS:
                plan = planner.after_start(plan, fold, context)
                arguments["state"] = plan.arguments["state"]
            fold = self._ask_played(fold, plan, arguments, values)
            if start.held and self.scores_held:
                fold = self.with_held(fold, plan, start.held, arguments)
            fold = self._ask_at_end(fold, plan, arguments)
        total = self._total_of(cards, match, fold, context, calculation)
        if start.has_altered:
            total.flags |= ALTERS
        return total

    def _ask_played(
        self, fold: Fold, plan: Plan, arguments: Arguments, values: Mapping[int, Amount] | None
    ) -> Fold:
        table, phase, play = plan.played, self.planner.played, arguments["play"]
        folds = [fold]
        points: Amount = 0
        for index in play.scoring:
            card = play.cards[index]
            entry = table[(card, index) if phase.by_index else card]
            own, value = entry.fold, entry.value
            if values and not card.is_disabled and values[index] + card.extra != value:
                value = values[index] + card.extra
                own = triggered(value, joined([p for p in entry.prepared if isinstance(p, Fold)]))
            if phase.per_play and entry.prepared:
                arguments["card"], arguments["index"] = card, index
                own = ask_card_hooks(own, value, entry.prepared, phase.per_play, arguments)
            if own is entry.fold and entry.plain_points is not None:
                points += entry.plain_points
            else:
                folds.append(at_spot(own, Spot("played", index)) if own.flags & CHANGES else own)
        return joined(folds, points)

    def _ask_at_end(self, fold: Fold, plan: Plan, arguments: Arguments) -> Fold:
        phase = self.planner.end
        if phase.per_play:
            arguments["tally"] = _tally(fold) if fold.events else _NO_TALLY
        if fold.flags & NEEDS_PIPELINE:
            return fold
        if plan.end_hooks is None:
            plan.end_hooks = self.planner.prepare_end(plan)
        return follow(fold, phase.hooks if fold.flags & ADJUSTS else plan.end_hooks, arguments)


def _tally(fold: Fold) -> Mapping[str, int]:
    names = [event.effect.name for event in fold.events if type(event.effect) is Tally]
    return MappingProxyType(Counter(names))


def _restore(ruleset: ConfiguredRuleset, is_strict: bool) -> Scorer:
    return Scorer(ruleset) if is_strict else Scorer(ruleset).lenient
