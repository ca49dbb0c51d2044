"""The result of scoring a play."""

from dataclasses import fields
from fractions import Fraction
from typing import Any

from cardscore_core import Amount, Calculation, Change, Notation, PluginError, Step
from cardscore_core.model import Cards, json_copy
from cardscore_core.numbers import LARGEST_EXACT_FLOAT, digits, exact, for_json, ratio, readable

from .._chance.extremes import trace_with_luck
from .._moves.context import Context, Settling
from .._moves.trace import Trace
from .._tables import totals
from .._tables.folds import CHANCY, CHANGES, ESTIMATED
from .._tables.scorer import Scorer
from .._tables.totals import Total
from ..numbers import roughly
from . import explanation

_STEP_FIELDS = fields(Step)


class Result:
    """A scored play. The explanation costs nothing until it is read."""

    __slots__ = (
        "_changes",
        "_context",
        "_explained",
        "_mean",
        "_range",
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
    _range: tuple[int, int]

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
        """The lowest score that chance allows: the score under `luck="worst"`."""
        return self._worst_and_best()[0]

    @property
    def best(self) -> int:
        """The highest score that chance allows: the score under `luck="best"`."""
        return self._worst_and_best()[1]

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
        """The explanation as text. Long series of steps are folded unless `in_full`."""
        return explained(self, explanation.Display(), in_full)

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
        if texts := _exact_texts(points, mult, self.score, worst, best):
            data["exact"] = texts
        if self.seed is not None:
            data["seed"] = self.seed
        if steps or self.changes:
            data["changes"] = [change.to_dict(notation_of(self)) for change in self.changes]
        if steps:
            data["mean"], data["mean_is_exact"] = for_json(self.mean), self.mean_is_exact
            data["state"] = self.state
            data["steps"] = [_step_data(step, notation_of(self)) for step in self.steps]
        return data

    def _under(self, luck: Settling) -> Total:
        if luck == self._context.luck or not self._total.flags & CHANCY:
            return self._total
        return self._scorer.total(self.cards, self._context._replace(luck=luck, seed=None))

    def _worst_and_best(self) -> tuple[int, int]:
        if not self._total.flags & CHANCY:
            return self.score, self.score
        if not hasattr(self, "_range"):
            worst, best = self._under("worst").score, self._under("best").score
            # A roll can lie beyond them only where the search for them reached its bound.
            self._range = min(worst, self.score), max(best, self.score)
        return self._range

    def _averaged(self) -> Total:
        if not hasattr(self, "_mean"):
            self._mean = self._under("mean")
        return self._mean

    def _explain(self) -> Trace:
        if not hasattr(self, "_explained"):
            found = trace_with_luck(self._scorer.ruleset, self.cards, self._context, explains=True)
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
            "than its arguments, or a promise such as a hand's `reads` is wrong. "
            f"It is in one of {suspects}; "
            "cardscore.testing.check_plugin finds it."
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._compared() == other._compared()

    def __hash__(self) -> int:
        return hash(self._compared())

    def _compared(self) -> tuple[object, ...]:
        return self.hand, self.points, self.mult, self.cards, self.held, self.scoring

    def __reduce__(self) -> tuple[object, ...]:
        return scored, (self._scorer, self.cards, self._context)

    def _repr_html_(self) -> str:
        from . import html

        played = html.cards(notation_of(self), self.cards, self.scoring)
        held = self.held and html.Html(f"Held: {html.cards(notation_of(self), self.held)}")
        steps = html.table(explanation.step_rows(self.steps), "<<>>")
        return html.section(_headline(self), [played, held, _chance(self), steps])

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


def _exact_texts(points: Amount, mult: Amount, score: int, worst: int, best: int) -> dict[str, str]:
    """The numbers that a JSON reader might round, as text."""
    numbers = points, mult, score, worst, best
    is_huge = any(not -LARGEST_EXACT_FLOAT < number < LARGEST_EXACT_FLOAT for number in numbers)
    texts: dict[str, str] = {}
    if is_huge or isinstance(points, Fraction) or isinstance(mult, Fraction):
        texts |= {"points": ratio(points), "mult": ratio(mult)}
    if is_huge:
        texts |= {"score": digits(score), "worst": digits(worst), "best": digits(best)}
    return texts


def _step_data(step: Step, notation: Notation) -> dict[str, Any]:
    data = {field.name: getattr(step, field.name) for field in _STEP_FIELDS}
    amounts = {name: for_json(data[name]) for name in ("amount", "points", "mult")}
    before, after = (card and notation.format(card) for card in (step.before, step.after))
    return data | amounts | {"before": before, "after": after, "indexes": list(step.indexes)}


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


def explained(
    result: Result, display: explanation.Display, in_full: bool = False, with_rules: bool = True
) -> str:
    notation = notation_of(result)
    steps = [step for step in result.steps if with_rules or step.kind != "rule"]
    played = display.cards(notation, result.cards, result.scoring)
    legend = display.style(" (scoring cards in brackets)", dim=True)
    lines = [display.style(_headline(result), bold=True), f"Played: {played} {legend}"]
    if result.held:
        lines.append(f"Held:   {display.cards(notation, result.held)}")
    if chance := _chance(result):
        lines.append(f"Chance: {chance}")
    lines += ["", *display.table(explanation.step_rows(steps, in_full), "<<>>")]
    if explanation.multiplies(steps):
        points, mult, score = map(readable, (result.points, result.mult, result.score))
        lines.append(f"{points} × {mult} = {score}")
    return "\n".join(lines)


def _headline(result: Result) -> str:
    return f"{explanation.spoken(result.hand)}, {readable(result.score)}"


def _chance(result: Result) -> str:
    """The range of the score and the luck that it assumes, if chance has a say in it."""
    worst, best = result.worst, result.best
    if worst == best == result.score:
        return ""
    mean = f"{'' if result.mean_is_exact else 'about '}{roughly(result.mean)}"
    luck = f"rolled with --seed {result.seed}"
    if result.seed is None:
        luck = f"this assumes the {result._context.luck} luck"
    return f"worst {readable(worst)}, best {readable(best)}; {luck}; mean {mean}"
