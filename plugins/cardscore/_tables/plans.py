"""What the hooks answer for each match, cached for each context's facts, state and luck."""

import contextlib
import marshal
from collections.abc import Hashable, Sequence
from functools import cached_property, partial
from typing import Any

from cardscore_core import Amount, Card, CardscoreError
from cardscore_core.host import Hook
from cardscore_core.memo import Memo

from .._moves.context import MEANS, NO_CONTEXT, Context
from .._ruleset.caches import Identity
from .._ruleset.ruleset import ConfiguredRuleset
from .cached_hooks import Arguments, CachedHook, Prepared, follow, prepare
from .finder import Finder
from .folds import (
    ADJUSTS,
    CHANCY,
    NEEDS_PIPELINE,
    NOTHING,
    REMEMBERS,
    UNSETTLED,
    EffectFolder,
    Fold,
    joined,
    remembered_in,
    then,
    triggered,
)
from .hands import Match
from .kinds import Kind, kind_of
from .totals import Total, total_of

_PHASES = ("start", "card", "held", "hand")
_ABOUT_HAND = ("hand", "contains", "size", "times_played")
_MOST_CONTEXTS, _MOST_PLANS, _MOST_CARD_TABLES = 64, 16_384, 1024


class Phase:
    """The hooks of one phase, and the arguments that any of them names."""

    def __init__(self, hooks: Sequence[CachedHook]) -> None:
        self.hooks = hooks
        self.per_play = [cached for cached in hooks if cached.is_per_play]
        self.names = {name for cached in hooks for name in cached.hook.names}
        self.names_context = any(cached.names_context for cached in hooks)
        self.by_index = "index" in self.names
        self.about_hand = [name for name in _ABOUT_HAND if name in self.names]
        self.card_tables: dict[object, CardTable] = {}
        """The card tables that hold in every context."""
        self.mixes = False
        """Whether the cards met so far could score otherwise in another order. It only spares
        work: once a play has been scored, its own cards have been met."""
        self._adds = self._multiplies = False
        self._wilds: set[Card] = set()

    def meet(self, card: Card, fold: Fold) -> None:
        if fold.plus:
            self._adds = True
        if fold.times != fold.over:
            self._multiplies = True
        if card.is_wild and not self.mixes:
            self._wilds.add(card.replace(rank=None))
        if (self._adds and self._multiplies) or len(self._wilds) > 1:
            self.mixes = True


def _phase_of(
    ruleset: ConfiguredRuleset,
    name: str,
    hooks: Sequence[Hook],
    reads_tally: bool,
    reads_facts_now: bool,
) -> Phase:
    """An engine shares the cached answers of the listed plugins with those made from it.

    A plugin that `arrange_plugins` made is new in each engine, so its answers are not shared.
    """
    common = name, Identity(ruleset.rules), reads_tally, reads_facts_now
    shared = ruleset.caches.answers

    def new(hook: Hook) -> CachedHook:
        return CachedHook(hook, EffectFolder(hook, reads_tally, reads_facts_now))

    are_shared = [hook.listed in ruleset.listed for hook in hooks]
    cached = tuple(
        shared.get((common, hook.listed), partial(new, hook)) if is_shared else new(hook)
        for hook, is_shared in zip(hooks, are_shared, strict=True)
    )
    return (
        shared.get((common, cached), partial(Phase, cached)) if all(are_shared) else Phase(cached)
    )


class CardEntry:
    """What a card does."""

    __slots__ = ("fold", "plain_points", "prepared", "value")

    def __init__(self, fold: Fold, value: Amount, prepared: Prepared) -> None:
        self.fold, self.value, self.prepared = fold, value, prepared
        """The fold covers all the card's triggers, but leaves out the per-play hooks."""
        is_plain = not (fold.plus or fold.flags or fold.events) and fold.times == fold.over
        self.plain_points = fold.points if is_plain else None
        """The fold's points, or None if it does more than add points."""


_NO_EFFECT = CardEntry(NOTHING, 0, ())


def ask_card_hooks(
    known: Fold, value: Amount, prepared: Prepared, per_play: list[CachedHook], arguments: Arguments
) -> Fold:
    """A card's fold with its per-play hooks' effects. Mostly they have none, and it is `known`."""
    answers = []
    for cached in per_play:
        answers.append(cached.answer(arguments))
    if not any(answers):
        return known
    left = iter(answers)
    folds = [p.folded(next(left), arguments) if isinstance(p, CachedHook) else p for p in prepared]
    return triggered(value, joined(folds))


class CardTable(Memo[Any, CardEntry]):
    """Keyed by the card as hooks see it, or by (card, index) if a hook of the phase names that."""

    __slots__ = ("card_points", "kinds")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(
        self, ruleset: ConfiguredRuleset, phase: Phase, scores: bool, arguments: Arguments
    ) -> None:
        def entry(key: Card | tuple[Card, int]) -> CardEntry:
            card, index = key if isinstance(key, tuple) else (key, 0)
            if card.is_disabled:
                return _NO_EFFECT
            value = ruleset.card_value(card) + card.extra if scores else 0
            prepared = prepare(phase.hooks, {**arguments, "card": card, "index": index})
            if not (value or prepared):
                return _NO_EFFECT
            effects = joined([item for item in prepared if isinstance(item, Fold)])
            phase.meet(card, effects)
            return CardEntry(triggered(value, effects), value, prepared)

        def kind(key: Card | tuple[Card, int]) -> Kind:
            fold = self[key].fold
            if not fold.flags & CHANCY or arguments["luck"] == "rough mean":
                return kind_of(fold)
            card, index = key if isinstance(key, tuple) else (key, 0)
            shown = {**arguments, "card": card, "index": index}
            hooks = [cached for cached in phase.hooks if not cached.is_per_play]
            return kind_of(fold, [effect for cached in hooks for effect in cached.answer(shown)])

        super().__init__(entry)
        self.kinds = Memo(kind)
        """What each card does besides adding points. It leaves out the per-play hooks."""
        self.card_points: dict[tuple[Finder, int], CardPoints] = {}
        """By the scoring mask and the finder, as engines that share this may differ in that."""


class CardPoints:
    """The points of each card as given, under one scoring mask: 0 if it doesn't score."""

    __slots__ = ("of", "only_points")

    def __init__(self, table: CardTable, scoring_mask: int, finder: Finder) -> None:
        def points_of(card: Card) -> Amount:
            entry = table[finder.seen[card]] if finder.codes[card] & scoring_mask else _NO_EFFECT
            if entry.plain_points is None:
                self.only_points = False
            return entry.fold.points

        self.of = Memo(points_of).__getitem__
        self.only_points = True
        """Whether every card so far gives points and nothing else, so that a sum will do."""


class Plan:
    """How to score the plays of one match. A phase is prepared when a play first reaches it."""

    __slots__ = (
        "after_cards",
        "after_start",
        "arguments",
        "before_cards",
        "card_points",
        "end_hooks",
        "held",
        "played",
        "start_hooks",
        "total_without_cards",
        "without_cards",
    )

    arguments: Arguments
    played: CardTable
    held: CardTable
    start_hooks: Prepared | None
    end_hooks: Prepared | None
    after_start: "dict[bytes, Plan]"
    """The plan for the later phases, by what the start has remembered."""
    # The others are set only where no hook is per-play.
    before_cards: Fold
    after_cards: Fold
    without_cards: Fold
    """`before_cards`, and then `after_cards`."""
    card_points: CardPoints | None
    total_without_cards: Total
    """Where the cards give only points, a play's total is this one plus `card_points`."""


class ContextPlans(dict[Any, Plan]):
    """One context's plans: by match, or by (match, earlier plays) if a hook names that count."""

    __slots__ = ("_planner", "card_tables", "context", "key")

    def __init__(self, planner: "Planner", context: Context, key: object) -> None:
        self._planner, self.context, self.key = planner, context, key
        self.card_tables: dict[object, CardTable] = {}

    def __missing__(self, key: Match | tuple[Match, int]) -> Plan:
        match, earlier = key if isinstance(key, tuple) else (key, 0)
        if len(self) >= _MOST_PLANS:
            self.clear()
        plan = self[key] = self._planner.new_plan(self, match, earlier)
        return plan


class Planner:
    """Makes and caches the plans of one ruleset."""

    def __init__(self, ruleset: ConfiguredRuleset, finder: Finder) -> None:
        self._ruleset, self._finder = ruleset, finder
        hooks = [ruleset.hooks[f"postprocess_{name}"] for name in _PHASES]
        self.names = names = {name for phase in hooks for hook in phase for name in hook.names}
        reads = "tally" in names, "facts_now" in names
        self.phases = [
            _phase_of(ruleset, *named, *reads) for named in zip(_PHASES, hooks, strict=True)
        ]
        self.start, self.played, self.held, self.end = self.phases
        self.per_play = [cached.hook for phase in self.phases for cached in phase.per_play]
        self.met_chance = False
        """Whether chance has had a say in any play scored so far. It only spares work."""
        self.counts_plays = "times_played" in names
        self._names_facts = bool(names & {"facts", "facts_now"})
        self._names_state = "state" in names
        self._by_context: dict[object, ContextPlans] = {}
        self.default = self._last = self._find_plans(NO_CONTEXT)

    def plans_for(self, context: Context) -> ContextPlans:
        """Contexts share their plans wherever the hooks can't tell them apart."""
        last = self._last
        known = last.context
        if (
            (known.facts is context.facts or not self._names_facts)
            and (known.state is context.state or not self._names_state)
            and known.luck == context.luck
        ):
            return last
        plans = self._last = self._find_plans(context)
        return plans

    def _find_plans(self, context: Context) -> ContextPlans:
        facts = context.facts if self._names_facts else None
        state = context.state if self._names_state else None
        key = marshal.dumps((facts, state, context.luck), 2)
        if (plans := self._by_context.get(key)) is None:
            if len(self._by_context) >= _MOST_CONTEXTS:
                self._by_context.clear()
            plans = self._by_context[key] = ContextPlans(self, context, key)
        plans.context = context  # `plans_for` compares by identity, so keep the newest.
        return plans

    @cached_property
    def _estimated(self) -> list[CachedHook]:
        """The hooks that an estimate asks. A per-play card hook sees each card as a play."""
        return [
            cached
            for phase in self.phases
            for cached in phase.hooks
            if cached.names_context and (phase is self.played or not cached.is_per_play)
        ]

    def key_of_answers(self, context: Context) -> Hashable:
        """A key for what an estimate takes from the hooks. It leaves out facts that none has read.

        Once a hook reads a further fact, every key changes, so what lies under an old one is lost.
        """
        arguments = {"facts": context.facts, "facts_now": context.facts, "state": context.state}
        keys = [cached.context_key(arguments) for cached in self._estimated]
        return context.luck, *keys, *(context.history.items() if self.counts_plays else ())

    def plan_for(self, match: Match, context: Context) -> Plan:
        plans = self.plans_for(context)
        if self.counts_plays and (earlier := context.history.get(match.shape.hand)):
            return plans[match, earlier]
        return plans[match]

    def new_plan(self, plans: ContextPlans, match: Match, earlier: int) -> Plan:
        shape, context = match.shape, plans.context
        arguments = {
            "hand": shape.hand,
            "contains": shape.contains,
            "size": shape.size,
            "times_played": earlier + 1,
            "rules": self._ruleset.rules,
            "facts": context.facts,
            "state": context.state,
            "luck": context.luck,
        }
        if self.per_play or match.scoring_mask is None:
            return self._plan_with(plans, arguments)
        before_cards = follow(shape.base, self.start.hooks, arguments)
        if before_cards.flags & REMEMBERS:
            arguments["state"] = context.state | remembered_in(before_cards.events)
        plan = self._plan_with(plans, arguments)
        plan.before_cards = before_cards
        self._fold_in_advance(plan, match, match.scoring_mask)
        return plan

    def after_start(self, plan: Plan, start: Fold, context: Context) -> Plan:
        """A plan that was not folded in advance, as it goes on once the start has set a state."""
        remembered = remembered_in(start.events)
        key = marshal.dumps(remembered, 2)
        if (later := plan.after_start.get(key)) is None:
            if len(plan.after_start) >= _MOST_CONTEXTS:
                plan.after_start.clear()
            arguments = plan.arguments | {"state": plan.arguments["state"] | remembered}
            later = plan.after_start[key] = self._plan_with(self.plans_for(context), arguments)
        return later

    def _plan_with(self, plans: ContextPlans, arguments: Arguments) -> Plan:
        plan = Plan()
        plan.arguments, plan.after_start = arguments, {}
        plan.played = self._card_table(plans, self.played, arguments)
        plan.held = self._card_table(plans, self.held, arguments)
        plan.start_hooks = plan.end_hooks = plan.card_points = None
        return plan

    def prepare_end(self, plan: Plan) -> Prepared:
        """Ask no end hook in advance if one could see another's `Adjust`, or lacks a fact."""
        hooks = self.end.hooks
        if "facts_now" not in self.end.names:
            return prepare(hooks, plan.arguments)
        last = max(place for place, cached in enumerate(hooks) if cached.names_facts_now)
        with contextlib.suppress(CardscoreError):
            prepared = prepare(hooks, plan.arguments)
            adjusts = any(isinstance(item, Fold) and item.flags & ADJUSTS for item in prepared)
            if not (adjusts or any(cached.is_per_play for cached in hooks[:last])):
                return prepared
        return tuple(hooks)

    def _fold_in_advance(self, plan: Plan, match: Match, scoring_mask: int) -> None:
        plan.after_cards = NOTHING
        if not plan.before_cards.flags & NEEDS_PIPELINE:
            try:
                plan.after_cards = follow(NOTHING, self.end.hooks, plan.arguments)
            except CardscoreError:
                if "facts_now" not in self.end.names:
                    raise
                plan.after_cards = Fold(flags=ADJUSTS)  # The cards may yet bring the missing fact.
        plan.without_cards = fold = then(plan.before_cards, plan.after_cards)
        if fold.flags & CHANCY:
            self.met_chance = True
        # Whether the worst or the best luck is settled depends on the cards' points too.
        unsettled = UNSETTLED if plan.arguments["luck"] in MEANS else CHANCY
        is_a_sum = not fold.flags & (NEEDS_PIPELINE | ADJUSTS | unsettled)
        if is_a_sum and not (self.played.by_index or match.ranks):
            plan.total_without_cards = total_of((), match.shape.hand, fold, None)
            card_points, key = plan.played.card_points, (self._finder, scoring_mask)
            if key not in card_points:
                if len(card_points) >= _MOST_PLANS:
                    card_points.clear()
                card_points[key] = CardPoints(plan.played, scoring_mask, self._finder)
            plan.card_points = card_points.get(key)

    def _card_table(self, plans: ContextPlans, phase: Phase, arguments: Arguments) -> CardTable:
        """Plans share one table wherever the phase's hooks can't tell them apart."""
        tables = plans.card_tables if phase.names_context else phase.card_tables
        key: object = phase, arguments["luck"]
        if phase.about_hand:
            key = key, *[arguments[name] for name in phase.about_hand]
        if "state" in phase.names:  # The start may have changed it.
            key = key, marshal.dumps(arguments["state"], 2)
        if (table := tables.get(key)) is None:
            if len(tables) >= _MOST_CARD_TABLES:
                tables.clear()
            table = tables[key] = CardTable(self._ruleset, phase, phase is self.played, arguments)
        return table
