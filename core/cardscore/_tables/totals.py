"""What a play comes to, and what follows from that."""

from typing import Any, NamedTuple

from .._base.numbers import Amount
from .._host.ruleset import Ruleset
from .._model.calculation import Calculation
from .._model.cards import Cards
from .._model.changes import Adjust, Change, Lasting
from .._model.context import Context
from .._model.effects import Remember
from .._pipeline import changes
from .._pipeline.mean import Mean, mean_of
from .._pipeline.run import Run, new_ledger, run
from .folds import CHANCY, CHANGES, ESTIMATED, Event


class Total(NamedTuple):
    """The score is `points * top // bottom`."""

    cards: Cards
    hand: str
    points: Amount
    top: int
    bottom: int
    flags: int = 0
    events: tuple[Event, ...] = ()
    source: Run | Mean | Calculation | None = None
    """What the pipeline or `calculate` found, if the tables had to ask them."""

    @property
    def score(self) -> int:
        return self.points * self.top // self.bottom


def by_pipeline(ruleset: Ruleset, cards: Cards, context: Context) -> Total:
    if context.luck == "mean":
        mean = mean_of(ruleset, cards, context)
        flags = CHANCY if mean.is_exact else CHANCY | ESTIMATED
        return Total(cards, mean.hand, mean.value, 1, 1, flags, (), mean)
    found = run(ruleset, cards, context, new_ledger(ruleset, cards, context, explains=False))
    ledger = found.ledger
    top, bottom = ledger.mult.as_integer_ratio()
    flags = CHANCY if ledger.met_chance else 0
    return Total(cards, found.calculation.hand, ledger.points, top, bottom, flags, (), found)


def remembered(total: Total) -> dict[str, Any]:
    if isinstance(total.source, Run):
        return total.source.ledger.remembered
    return {
        hook.state_id: effect.value
        for hook, effect, _, _ in total.events
        if type(effect) is Remember
    }


def changes_of(ruleset: Ruleset, total: Total, context: Context) -> tuple[Change, ...]:
    """The play's changes, checked as the pipeline checks them."""
    if isinstance(total.source, Run):
        return tuple(total.source.ledger.changes)
    if not total.flags & CHANGES:
        return ()
    found, facts, rules = [], context.facts, ruleset.rules
    for hook, effect, _, spot in total.events:
        if type(effect) is Adjust:
            facts = changes.adjusted(facts, hook.listed.id, effect, rules)
            found.append(Change(hook.listed.id, effect))
        elif isinstance(effect, Lasting):
            found.append(changes.located(hook, effect, rules, spot or _zones(total, context)))
        changes.check_count(len(found))
    return tuple(found)


def _zones(total: Total, context: Context) -> changes.Zones:
    played, held = len(total.cards), len(context.held)
    return {"played": changes.spots("played", played), "held": changes.spots("held", held)}
