"""A play's total, and the state and changes that it leaves."""

from typing import Any

from cardscore_core import Adjust, Amount, Calculation, Change
from cardscore_core.model import Cards, Lasting
from cardscore_core.pipeline import Zones, adjusted, check_count, located, spots

from .._chance.extremes import trace_with_luck
from .._chance.mean import Mean, mean_of
from .._moves.context import Context
from .._moves.trace import Modify, Trace
from .._ruleset.ruleset import ConfiguredRuleset
from .folds import CHANCY, CHANGES, ESTIMATED, Event, Fold, base_fold, remembered_in


class Total:
    """The score is `points * top // bottom`. Nothing changes a total once it is made."""

    __slots__ = ("bottom", "cards", "events", "flags", "hand", "points", "score", "source", "top")

    cards: Cards
    hand: str
    points: Amount
    top: int
    bottom: int
    score: int
    flags: int
    events: tuple[Event, ...]
    source: Trace | Mean | Calculation | None
    """What the pipeline or `calculate` found, if the tables had to ask them."""


def total_of(
    cards: Cards, hand: str, fold: Fold, source: Trace | Mean | Calculation | None
) -> Total:
    total = Total()
    points, times, plus, over, _, total.flags, total.events = fold
    total.cards, total.hand, total.source = cards, hand, source
    total.points, total.top, total.bottom = points, times + plus, over
    total.score = points * (times + plus) // over
    return total


def mean_by_pipeline(
    ruleset: ConfiguredRuleset,
    cards: Cards,
    context: Context,
    modify: Modify,
    known: Calculation | None,
) -> Total:
    mean = mean_of(ruleset, cards, context, modify, known)
    flags = (CHANCY if mean.is_chancy else 0) | (0 if mean.is_exact else ESTIMATED)
    return total_of(cards, mean.hand, Fold(mean.value, flags=flags), mean)


def by_pipeline(
    ruleset: ConfiguredRuleset, cards: Cards, context: Context, modify: Modify
) -> Total:
    found = trace_with_luck(ruleset, cards, context, modify)
    ledger = found.ledger
    fold = base_fold(ledger.points, ledger.mult)._replace(flags=CHANCY if ledger.met_chance else 0)
    return total_of(cards, found.calculation.hand, fold, found)


def is_by_pipeline(total: Total) -> bool:
    return isinstance(total.source, Trace | Mean)


def remembered(total: Total) -> dict[str, Any]:
    if isinstance(total.source, Trace):
        return total.source.ledger.remembered
    return remembered_in(total.events)


def changes_of(ruleset: ConfiguredRuleset, total: Total, context: Context) -> tuple[Change, ...]:
    """The play's changes, checked as the pipeline checks them."""
    if isinstance(total.source, Trace):
        return tuple(total.source.ledger.changes)
    if not total.flags & CHANGES:
        return ()
    found, facts, rules = [], context.facts, ruleset.rules
    for hook, effect, _, spot in total.events:
        if type(effect) is Adjust:
            facts = adjusted(facts, hook.listed.id, effect, rules)
            found.append(Change(hook.listed.id, effect))
        elif isinstance(effect, Lasting):
            found.append(located(hook, effect, rules, spot or _zones(total, context)))
        check_count(len(found))
    return tuple(found)


def _zones(total: Total, context: Context) -> Zones:
    played, held = len(total.cards), len(context.held)
    return {"played": spots("played", played), "held": spots("held", held)}
