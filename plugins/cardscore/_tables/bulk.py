"""All that `analysis` knows of the tables: many plays at once, and the dense table."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from cardscore_core import PlayError, Pot
from cardscore_core.model import Cards

from .._moves.context import Context
from . import dense as dense_table
from . import sets
from .arrays import Arrays
from .card_terms import float_score
from .dense import Dense
from .estimates import Estimates, Estimator
from .folds import CHANCY, NEEDS_PIPELINE
from .guesses import Guesses
from .match_arrays import Matches, PlayMatches
from .multisets import Multisets, Subsets
from .scorer import Scorer
from .sets import Array
from .strengths import Strengths
from .totals import Total, is_by_pipeline

__all__ = [
    "REFUSED", "Array", "Batch", "Bulk", "Dense", "Estimates", "Estimator", "Measure", "Subsets",
    "Total", "Valued", "each", "float_score", "sets",
]  # fmt: skip

T = TypeVar("T")

REFUSED = -1
_MOST_TOTALS = 200_000


class Batch(NamedTuple):
    scores: Array
    """Whole numbers, or floats if some are `Valued` otherwise."""
    hands: Array
    """Indexes into `names`, or REFUSED where the rules don't allow the play."""
    names: list[str]

    def renamed(self, names: list[str]) -> Array:
        """The hands as indexes into another list of names, which grows as it must."""
        names += [name for name in self.names if name not in names]
        if names[: len(self.names)] == self.names:
            return self.hands
        return np.array([*map(names.index, self.names), REFUSED]).take(self.hands)


class Valued(NamedTuple):
    """A play that counts as something else than its score: its mean, or its chance of a target."""

    score: float
    hand: str


class Measure(NamedTuple):
    """What `Bulk.score` gives for each play, in place of its score as it lies."""

    key: Hashable
    of_play: Callable[[Cards], Total | Valued]
    of_scores: Callable[[Array], Array]
    """The same for plays in which neither chance nor order has a say, from their scores."""
    in_any_order: bool
    """Whether `of_play` gives the same for every order of the cards."""


def each(rows: Iterable[T], total_of: Callable[[T], Total | Valued]) -> Batch:
    """Call a function on each row. A PlayError marks the row as refused."""
    codes: dict[str, int] = {}
    scores: list[float] = []
    hands = []
    for row in rows:
        try:
            total = total_of(row)
        except PlayError:
            scores.append(0)
            hands.append(REFUSED)
        else:
            scores.append(total.score)
            hands.append(codes.setdefault(total.hand, len(codes)))
    return Batch(_array_of(scores), np.array(hands, np.int64), list(codes))


def _array_of(scores: list[float]) -> Array:
    if max(map(abs, scores), default=0) >= 2**63:
        return np.array(scores, object)
    return np.array(scores, np.float64 if float in map(type, scores) else np.int64)


class Bulk:
    """An engine's tables in one context."""

    def __init__(self, scorer: Scorer, context: Context) -> None:
        self._scorer, self.context = scorer, context

    @property
    def looks_at_held(self) -> bool:
        return self._scorer.scores_held or bool(self._obstacles())

    def as_seen(self, cards: Cards) -> Cards:
        return self._scorer.finder.as_seen(cards)

    def scoring(self, total: Total) -> tuple[int, ...]:
        return self._scorer.scoring(total)

    def strength(self, total: Total, held: Cards) -> Any:
        return Strengths.of(self._scorer).of_total(total, self.context._replace(held=held))

    def valued(self, total: Total) -> Total | Valued:
        """Under the luck "mean", a play in which chance has a say counts as its mean, unrounded."""
        if total.flags & CHANCY and self.context.luck == "mean" and abs(total.score) < 2**62:
            return Valued(float_score(total), total.hand)
        return total

    def held_whose_order_counts(self, total: Total, held: Cards) -> list[int]:
        """The held cards that have an effect, or all if a hook could tell their places."""
        scorer, cards = self._scorer, total.cards
        match = scorer.finder.match(cards)
        phase = scorer.planner.held
        if not match or phase.per_play or phase.by_index or not scorer.ignores_idle_order:
            return list(range(len(held)))
        if "state" in phase.names and scorer.planner.start.hooks:  # The start may change it.
            return list(range(len(held)))
        table = scorer.planner.plan_for(match, self.context).held
        return [i for i, card in enumerate(scorer.finder.as_seen(held)) if table[card].prepared]

    def obstacle_ids(self) -> list[str]:
        return list(self._obstacles())

    def obstacles(self) -> tuple[str, ...]:
        """Why plays must be scored one by one; nothing if they can be scored from arrays."""
        notes = [f'"{plugin}" {reason}' for plugin, reason in self._obstacles().items()]
        if self.context.luck == "roll":
            notes.append("each play rolls its own luck")
        return tuple(f"{note}, so plays are scored one by one" for note in notes)

    def _obstacles(self) -> dict[str, str]:
        return self.once("obstacles", self._find_obstacles)

    def _find_obstacles(self) -> dict[str, str]:
        scorer, ruleset = self._scorer, self._scorer.ruleset
        reasons = {hook.listed.id: "looks at the whole play" for hook in scorer.planner.per_play}
        for hook in scorer.reader.card_validators:
            reasons[hook.listed.id] = "checks the cards of every play"
        for hook in ruleset.hooks["calculate"][1:]:
            reasons[hook.listed.id] = "has a say in calculate"
        if not ruleset.views and len(ruleset.hooks["calculate"]) == 1:
            reasons[ruleset.viewless_because()] = "leaves the calculator without views"
        return reasons

    def is_chancy(self, total: Total) -> bool:
        return bool(total.flags & CHANCY)

    @property
    def met_chance(self) -> bool:
        """False only if chance has had no say in any play that the engine has scored."""
        return self._scorer.planner.met_chance

    def is_slow(self, total: Total, in_groups: bool) -> bool:
        """Whether chance sends each such play through the pipeline. Arrays score `in_groups`."""
        is_alone = total.flags & NEEDS_PIPELINE if in_groups else is_by_pipeline(total)
        return bool(total.flags & CHANCY and is_alone)

    def has_arrays(self, deck: Cards, size: int) -> bool:
        return not self.obstacles() and self._matches(deck, size) is not None

    def score(self, deck: Cards, plays: Array, measure: Measure | None = None) -> Batch:
        """Score rows of indexes into a deck. The caller sees to it that no card is used twice."""
        total, context, card = self._scorer.total, self.context, deck.__getitem__

        def of_play(play: Sequence[int]) -> Total | Valued:
            cards = tuple(map(card, play))
            return measure.of_play(cards) if measure else self.valued(total(cards, context))

        matches = None if self.obstacles() else self._matches(deck, plays.shape[1])
        # Without obstacles, whether a play is allowed depends on its size alone, so one play tells.
        if (
            matches is None
            or not len(plays)
            or each(plays[:1].tolist(), of_play).hands[0] == REFUSED
        ):
            return each(plays.tolist(), of_play)
        key = matches, context.held, self._context_key()
        arrays = self._scorer.caches.arrays.get(key, lambda: Arrays(self._scorer, matches, context))
        distinct_of = None
        if len(matches.cards) < len(deck):
            place_of = {card: place for place, card in enumerate(matches.cards)}
            distinct_of = np.array([place_of[card] for card in self.as_seen(deck)])
        in_any_order = bool(measure and measure.in_any_order)
        scores, hands, alike = arrays.score(plays, distinct_of, in_any_order)
        names, scores = list(arrays.names), measure.of_scores(scores) if measure else scores
        if not alike:
            return Batch(scores, hands, names)
        if len(arrays.values) > _MOST_TOTALS:
            arrays.values.clear()

        def of_group(group: tuple[Hashable, list[int]]) -> Valued:
            key = measure and measure.key, group[0]
            if (known := arrays.values.get(key)) is None:
                found = of_play(group[1])
                known = arrays.values[key] = Valued(found.score, found.hand)
            return known

        exact = each(zip(alike.keys, plays[alike.examples].tolist(), strict=True), of_group)
        scores = scores.astype(np.result_type(scores, exact.scores), copy=False)
        scores[alike.rows] = exact.scores[alike.groups]
        hands[alike.rows] = exact.renamed(names)[alike.groups]
        return Batch(scores, hands, names)

    def dense(self, deck: Cards, sizes: Sequence[int]) -> Dense | None:
        """The dense table of scores, if there can be one. Filling it takes most of a second.

        It has sets of cards, and so none of the plays in which dice repeat a face.
        """
        if self._obstacles() or self.context.luck == "roll" or self._scorer.ruleset.rules.dice:
            return None
        context_key = self.context.luck if self.outlasts_context() else self._context_key()
        key = deck, tuple(sorted(sizes)), context_key
        return self._scorer.caches.dense_tables.get(key, lambda: self._fill_scores(deck, sizes))

    def count_work(self, plays: int) -> int:
        """Note that so many more plays are wanted, and give their number so far."""
        once = self._scorer.caches.once
        once["plays"] = so_far = once.get("plays", 0) + plays
        return int(so_far)

    def estimator(self, cards: Cards, size: int) -> Estimator | None:
        """For plays of up to this size, if the calculator's views allow it."""
        scorer, finder = self._scorer, self._scorer.finder
        found = scorer.caches.estimates.get(
            (cards, size), lambda: Guesses.of(finder.table, finder.as_seen(cards), size)
        )
        return found and Estimator(scorer, self.context, cards, *found)

    @property
    def minds_idle_cards(self) -> bool:
        """Whether a hook can see the cards that don't score, whether they are played or held."""
        planner = self._scorer.planner
        return "play" in planner.names or bool(self._scorer.reader.card_validators)

    @property
    def minds_order(self) -> bool:
        """Whether a hook can tell which scoring card is the first."""
        return bool({"play", "index"} & self._scorer.planner.played.names)

    def outlasts_context(self) -> bool:
        """Whether the dense table stays the same as facts, state and history move."""
        planner = self._scorer.planner
        return not (planner.played.names | planner.held.names) & {"facts", "state", "times_played"}

    def totals(self, dense: Dense) -> Callable[[int], Total | None]:
        """A function from an outcome to its total, or to None if the rules refuse it."""
        scorer, history = self._scorer, self.history
        context = self.context._replace(held=()) if self.context.held else self.context
        known = self._by_outcome(dense)[0]

        def total_of(outcome: int) -> Total | None:
            earlier = history.get(dense.hands.get(outcome, ""), 0) if history else 0
            try:
                return known[outcome, earlier]
            except KeyError:
                pass
            try:
                total = scorer.total(dense.examples[outcome], context)
            except PlayError:
                known[outcome, earlier] = None
                return None
            dense.hands[outcome] = total.hand
            known[outcome, history.get(total.hand, 0)] = total
            return total

        return total_of

    @property
    def history(self) -> Mapping[str, int]:
        """The history, if any hook reads it."""
        return self.context.history if self._scorer.planner.counts_plays else {}

    def notes_on_outcomes(self, dense: Dense) -> dict[Any, Any]:
        """A place for what a caller derives from `totals`, which lasts as long as they do."""
        return self._by_outcome(dense)[1]

    def _by_outcome(self, dense: Dense) -> tuple[dict[Any, Total | None], dict[Any, Any]]:
        planner = self._scorer.planner
        key = self._context_key() if self._obstacles() else planner.plans_for(self.context).key
        tables: tuple[dict[Any, Any], dict[Any, Any]]
        tables = self._scorer.caches.outcomes.get((dense, key), lambda: ({}, {}))
        if max(map(len, tables)) > _MOST_TOTALS:
            tables[0].clear()
            tables[1].clear()
        return tables

    def speaks_for_outcome(self, total: Total | None) -> bool:
        """A play whose effects don't fold may differ from the others of its outcome."""
        return total is None or not total.flags & NEEDS_PIPELINE

    def strengths(self, deck: Cards, size: int, pot: Pot) -> tuple[Dense, list[Any]] | None:
        """A dense table of strengths by rank, or of a pot's own, with each outcome's strength."""
        scorer = self._scorer
        if scorer.reader.card_validators or scorer.ruleset.rules.dice:
            return None
        if not dense_table.fits(deck, [size]):
            return None
        key = deck, size, pot
        return self._scorer.caches.dense_tables.get(
            key, lambda: self._fill_strengths(deck, size, pot)
        )

    def once(self, name: str, make: Callable[[], T]) -> T:
        """Something that is worked out once for the engine, whatever the context."""
        if name not in self._scorer.caches.once:
            self._scorer.caches.once[name] = make()
        thing: T = self._scorer.caches.once[name]
        return thing

    def derived(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something that is worked out from the tables in this context, and cached with them."""
        return self._scorer.caches.derived.get((key, self._context_key()), make)

    def _context_key(self) -> Hashable:
        planner, context = self._scorer.planner, self.context
        history = tuple(sorted(context.history.items())) if planner.counts_plays else ()
        if planner.per_play or not self._scorer.ruleset.views:  # `play` shows them everything.
            return planner.plans_for(context).key, repr((context.facts, context.history))
        return planner.plans_for(context).key, history

    def _matches(self, deck: Cards, size: int) -> PlayMatches | None:
        finder = self._scorer.finder
        table, cards = finder.table, tuple(dict.fromkeys(finder.as_seen(deck)))

        def make() -> PlayMatches | None:
            fits = Matches.fit(table, cards, size)
            return Matches(table, cards, size, table.match_or_tie) if fits else None

        return table.arrays.get(("matches", cards, size), make)

    def _fill_scores(self, deck: Cards, sizes: Sequence[int]) -> Dense | None:
        if not dense_table.fits(deck, sizes):
            return None
        dense = Dense(deck, sizes)
        for size in dense.sizes:
            if (matches := self._matches(deck, size)) is None:
                return None
            with matches.lock:
                if not dense_table.by_score(dense, self._scorer, matches, self.context):
                    return None
        return dense

    def _fill_strengths(self, deck: Cards, size: int, pot: Pot) -> tuple[Dense, list[Any]] | None:
        dense, finder = Dense(deck, [size]), self._scorer.finder
        strengths = Strengths.of(self._scorer)
        if pot.strength:
            kind_of = strengths.kinds_for(pot)
            if not (pot.sees and Multisets.fit(list(map(kind_of, deck)), size)):
                return None
            dense_table.by_multiset(dense, size, kind_of)
            return dense, list(map(strengths.for_pot(pot), dense.examples))
        matches = None if finder.table.settling_view is None else self._matches(deck, size)
        if matches is None:
            return None
        with matches.lock:
            if not dense_table.by_strength(dense, self._scorer, matches):
                return None
        code_of, context = finder.codes.__getitem__, self.context
        try:
            found = [strengths.by_rank(p, sum(map(code_of, p)), context) for p in dense.examples]
        except PlayError:
            return None  # Some plays make no hand, so smaller ones would have to stand in.
        return dense, found
