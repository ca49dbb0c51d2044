"""The result of scoring a play."""

from fractions import Fraction
from typing import Any

from .._base.columns import aligned
from .._base.errors import PluginError, printable
from .._base.json import json_copy
from .._base.numbers import (
    LARGEST_EXACT_FLOAT,
    Amount,
    digits,
    exact,
    for_json,
    ratio,
    readable,
    roughly,
)
from .._model.calculation import Calculation
from .._model.cards import Cards
from .._model.changes import Change
from .._model.context import Context, Settling
from .._model.notation import Notation
from .._pipeline.ledger import Step
from .._pipeline.score import Trace, trace_play
from .._tables import totals
from .._tables.folds import CHANCY, CHANGES, ESTIMATED
from .._tables.scorer import Scorer
from .._tables.totals import Total
from . import explanation


class Result:
    """A scored play. The explanation costs nothing until it is read."""

    __slots__ = (
        "_changes",
        "_context",
        "_explained",
        "_mean",
        "_scorer",
        "_total",
        "hand",
        "score",
    )

    hand: str
    score: int
    _scorer: Scorer
    _context: Context
    _total: Total
    _changes: tuple[Change, ...]
    _explained: Trace
    _mean: Total

    @property
    def cards(self) -> Cards:
        """The played cards, as they were given."""
        return self._total.cards

    @property
    def held(self) -> Cards:
        return self._context.held

    @property
    def points(self) -> Amount:
        return exact(self._total.points)

    @property
    def mult(self) -> Amount:
        top, bottom = self._total.top, self._total.bottom
        return top if bottom == 1 else exact(Fraction(top, bottom))

    @property
    def seed(self) -> int | None:
        """The seed of the roll, if `luck` was "roll"."""
        return self._context.seed

    @property
    def scoring(self) -> tuple[int, ...]:
        """The indexes of the cards that score, ascending."""
        return self._scorer.scoring(self._total)

    @property
    def calculation(self) -> Calculation:
        """What the calculator found, before any score modifier."""
        return self._explain().calculation

    @property
    def steps(self) -> tuple[Step, ...]:
        """Every change to the cards, the rules and the score, in order."""
        return tuple(self._explain().ledger.steps)

    @property
    def state(self) -> dict[str, Any]:
        """Each plugin's state after this play, by its id."""
        return {id: json_copy(value) for id, value in next_state(self).items()}

    @property
    def changes(self) -> tuple[Change, ...]:
        """What the play leaves behind, in order. Only a round makes it last."""
        if not hasattr(self, "_changes"):
            self._changes = totals.changes_of(self._scorer.ruleset, self._total, self._context)
        return self._changes

    @property
    def worst(self) -> int:
        """The score if every chance goes badly."""
        return self._under("worst").score

    @property
    def best(self) -> int:
        """The score if every chance goes well."""
        return self._under("best").score

    @property
    def mean(self) -> Amount:
        """The mean score over chance, before it is rounded down."""
        total = self._averaged()
        return exact(Fraction(total.points * total.top, total.bottom))

    @property
    def mean_is_exact(self) -> bool:
        """False where a hook reads what chance feeds, and `mean` is an estimate."""
        return not self._averaged().flags & ESTIMATED

    def explain(self, *, in_full: bool = False) -> str:
        """The explanation as text. Long runs of steps are folded unless `in_full`."""
        notation = notation_of(self)
        played = explanation.marked(notation, self.cards, self.scoring)
        lines = [headline(self), f"Played: {played}  (scoring cards in brackets)"]
        if self.held:
            lines.append(f"Held:   {notation.format_all(self.held)}")
        if chance := spread(self):
            lines.append(f"Chance: {chance}")
        lines = [*map(printable, lines), ""]
        lines += aligned(explanation.step_rows(self.steps, in_full), "<<>>")
        if explanation.multiplies(self.steps):
            lines.append(product(self))
        return "\n".join(lines)

    def to_dict(self, *, steps: bool = True) -> dict[str, Any]:
        """The result as JSON data, as `cardscore score --json` prints it."""
        show = notation_of(self).format
        points, mult, worst, best = self.points, self.mult, self.worst, self.best
        data = {
            "hand": self.hand,
            "score": self.score,
            "points": for_json(points),
            "mult": for_json(mult),
            "cards": list(map(show, self.cards)),
            "scoring": list(self.scoring),
            "held": list(map(show, self.held)),
            "worst": worst,
            "best": best,
        }
        numbers: tuple[Any, ...] = self.score, points, mult, worst, best
        is_huge = any(abs(n) >= LARGEST_EXACT_FLOAT for n in numbers)
        if is_huge or isinstance(points, Fraction) or isinstance(mult, Fraction):
            texts = {"points": ratio(points), "mult": ratio(mult)}
            if is_huge:
                texts |= {"score": digits(self.score), "worst": digits(worst), "best": digits(best)}
            data["exact"] = texts
        if self.seed is not None:
            data["seed"] = self.seed
        if steps or self.changes:
            data["changes"] = [change.to_dict(notation_of(self)) for change in self.changes]
        if steps:
            data["mean"], data["mean_is_exact"] = for_json(self.mean), self.mean_is_exact
            data["state"] = self.state
            data["steps"] = [
                vars(step)
                | {name: for_json(getattr(step, name)) for name in ("amount", "points", "mult")}
                | {"before": step.before and show(step.before)}
                | {"after": step.after and show(step.after), "indexes": list(step.indexes)}
                for step in self.steps
            ]
        return data

    def _under(self, luck: Settling) -> Total:
        if luck == self._context.luck or not self._total.flags & CHANCY:
            return self._total
        return self._scorer.total(self.cards, self._context._replace(luck=luck, seed=None))

    def _averaged(self) -> Total:
        if not hasattr(self, "_mean"):
            self._mean = self._under("mean")
        return self._mean

    def _explain(self) -> Trace:
        if not hasattr(self, "_explained"):
            found = trace_play(self._scorer.ruleset, self.cards, self._context)
            if (found.calculation.hand, found.ledger.score) != (self.hand, self.score):
                raise self._impure(found)
            self._explained = found
        return self._explained

    def _impure(self, found: Trace) -> PluginError:
        listed = self._scorer.ruleset.listed
        suspects = ", ".join(f'"{plugin.id}" (package {plugin.package})' for plugin in listed)
        return PluginError(
            f"the same play scored {self.hand}, {readable(self.score)} and then "
            f"{found.calculation.hand}, {readable(found.ledger.score)}, so a hook depends on more "
            f"than its arguments. It is in one of {suspects}; "
            "cardscore.testing.check_plugin finds it."
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._essence() == other._essence()

    def __hash__(self) -> int:
        return hash(self._essence())

    def _essence(self) -> tuple[object, ...]:
        return self.hand, self.points, self.mult, self.cards, self.held, self.scoring

    def __reduce__(self) -> tuple[object, ...]:
        return scored, (self._scorer, self.cards, self._context)

    def _repr_html_(self) -> str:
        from . import html

        played = html.cards(notation_of(self), self.cards, self.scoring)
        held = self.held and html.Html(f"Held: {html.cards(notation_of(self), self.held)}")
        steps = html.table(explanation.step_rows(self.steps), "<<>>")
        return html.section(headline(self), [played, held, spread(self), steps])

    def __repr__(self) -> str:
        cards = notation_of(self).format_all(self.cards)
        return f"<Result {cards}: {self.hand}, {readable(self.score)}>"


def scored(scorer: Scorer, cards: Any, context: Context, total: Total | None = None) -> Result:
    """Score a play, unless its total is known already."""
    result = Result()
    result._scorer, result._context = scorer, context
    result._total = total = total or scorer.total(cards, context)
    result.hand, result.score = total.hand, total.score
    # A change that the rules can't hold is an error now, not when it is read.
    if total.flags & CHANGES:
        result._changes = totals.changes_of(scorer.ruleset, total, context)
    return result


def next_state(result: Result) -> dict[str, Any]:
    """Like `Result.state`, but shared with the tables, so that it must not be changed."""
    remembered, state = totals.remembered(result._total), result._context.state
    return state | remembered if remembered else state


def recorded(
    result: Result, history: dict[str, int], total: int
) -> tuple[dict[str, int], int, dict[str, Any]]:
    """The history, the total and the state of a session or a round, once it has made a play."""
    history = history | {result.hand: history.get(result.hand, 0) + 1}
    return history, total + result.score, next_state(result)


def notation_of(result: Result) -> Notation:
    return result._scorer.ruleset.rules.notation


def cards_as_seen(result: Result) -> Cards:
    """The played cards as the card modifiers left them."""
    return result._scorer.finder.as_seen(result.cards)


def headline(result: Result) -> str:
    return f"{explanation.spoken(result.hand)}, {readable(result.score)}"


def product(result: Result) -> str:
    return f"{readable(result.points)} × {readable(result.mult)} = {readable(result.score)}"


def spread(result: Result) -> str:
    """The range of the score and the luck that it assumes, if chance has a say in it."""
    worst, best = result.worst, result.best
    if worst == best == result.score:
        return ""
    mean = f"{'' if result.mean_is_exact else 'about '}{roughly(result.mean)}"
    luck = f"rolled with --seed {result.seed}"
    if result.seed is None:
        luck = f"this assumes the {result._context.luck} luck"
    return f"worst {readable(worst)}, best {readable(best)}; {luck}; mean {mean}"
