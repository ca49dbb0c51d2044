"""The result of scoring a play."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from .._base.errors import PluginError
from .._base.json import json_copy
from .._base.numbers import Amount, digits, exact, for_json, readable
from .._model.calculation import Calculation
from .._model.cards import Card
from .._model.effects import Luck
from .._pipeline import run
from .._pipeline.ledger import Ledger, Step
from .._tables.rows import Situation
from .._tables.tables import Cards, Tables, Total

Scored: TypeAlias = tuple[Tables, Cards, Cards, Mapping[str, int], Situation, int | None, Total]
"""The tables, the cards, the held cards, the history, the situation, the seed and the total."""


class Result:
    """A scored play. The explanation costs nothing until it is read."""

    __slots__ = ("_explained", "_scored", "hand", "score")

    hand: str
    score: int
    _scored: Scored
    _explained: tuple[Calculation, Ledger]

    @property
    def cards(self) -> tuple[Card, ...]:
        """The played cards, as they were given."""
        return self._scored[1]

    @property
    def held(self) -> tuple[Card, ...]:
        return self._scored[2]

    @property
    def points(self) -> Amount:
        return exact(self._scored[6][1])

    @property
    def mult(self) -> Amount:
        _, _, top, bottom = self._scored[6]
        return top if bottom == 1 else exact(Fraction(top, bottom))

    @property
    def seed(self) -> int | None:
        """The seed of the roll, if `luck` was "roll"."""
        return self._scored[5]

    @property
    def scoring(self) -> tuple[int, ...]:
        """The indexes of the cards that score, ascending."""
        tables = self._scored[0]
        if tables.game.rules.all_cards_score:
            return tuple(range(len(self.cards)))
        known = tables.scoring(self.cards)
        return tuple(self.calculation.scoring) if known is None else known

    @property
    def calculation(self) -> Calculation:
        """What the calculator found, before any score modifier."""
        return self._explain()[0]

    @property
    def steps(self) -> tuple[Step, ...]:
        """Every change to the cards, the rules and the score, in order."""
        return tuple(self._explain()[1].steps)

    @property
    def state(self) -> dict[str, Any]:
        """Each plugin's state after this play, by its id."""
        tables, _, _, _, situation, _, _ = self._scored
        may_remember = tables.game.hooks["postprocess_hand"]
        remembered = self._explain()[1].remembered if may_remember else {}
        state: dict[str, Any] = json_copy({**situation.state, **remembered})
        return state

    @property
    def worst(self) -> int:
        """The score if every chance goes badly."""
        return self._score_with("worst")

    @property
    def best(self) -> int:
        """The score if every chance goes well."""
        return self._score_with("best")

    def to_dict(self, *, steps: bool = True) -> dict[str, Any]:
        """The result as JSON data, as `cardscore score --json` prints it."""
        show = self._scored[0].game.rules.notation.format
        points, mult = self.points, self.mult
        data = {
            "hand": self.hand,
            "score": self.score,
            "points": for_json(points),
            "mult": for_json(mult),
            "cards": list(map(show, self.cards)),
            "scoring": list(self.scoring),
            "held": list(map(show, self.held)),
            "worst": self.worst,
            "best": self.best,
        }
        if isinstance(points, Fraction) or isinstance(mult, Fraction):
            data["exact"] = {"points": _ratio(points), "mult": _ratio(mult)}
        if self.seed is not None:
            data["seed"] = self.seed
        if steps:
            data["state"] = self.state
            data["steps"] = [
                vars(step)
                | {name: for_json(getattr(step, name)) for name in ("amount", "points", "mult")}
                | {"before": step.before and show(step.before)}
                | {"after": step.after and show(step.after), "indexes": list(step.indexes)}
                for step in self.steps
            ]
        return data

    def _score_with(self, luck: Luck) -> int:
        tables, cards, held, history, situation, _, _ = self._scored
        if luck == situation.luck:
            return self.score
        situation = tables.rows.situation(situation.facts, situation.state, luck)
        code = sum(map(tables.code_of, cards))
        _, points, top, bottom = tables.total(cards, code, held, history, situation)
        return points * top // bottom

    def _explain(self) -> tuple[Calculation, Ledger]:
        if not hasattr(self, "_explained"):
            calculation, ledger = explained = _run(*self._scored[:6])
            if (calculation.hand, ledger.score) != (self.hand, self.score):
                raise self._impure(calculation, ledger)
            self._explained = explained
        return self._explained

    def _impure(self, calculation: Calculation, ledger: Ledger) -> PluginError:
        listed = self._scored[0].game.listed
        suspects = ", ".join(f'"{plugin.id}" (package {plugin.package})' for plugin in listed)
        return PluginError(
            f"the same play scored {self.hand}, {readable(self.score)} and then "
            f"{calculation.hand}, {readable(ledger.score)}, so a hook depends on more than its "
            f"arguments. It is in one of {suspects}; cardscore.testing.check_plugin finds it."
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._essence() == other._essence()

    def __hash__(self) -> int:
        return hash(self._essence())

    def _essence(self) -> tuple[object, ...]:
        return self.hand, self.points, self.mult, self.cards, self.held, self.scoring

    def __reduce__(self) -> tuple[object, ...]:
        tables, cards, held, history, situation, seed, total = self._scored
        plain = dict(situation.facts), situation.state, situation.luck
        return _restore, (tables, cards, held, history, plain, seed, total)

    def __repr__(self) -> str:
        cards = self._scored[0].game.rules.notation.format_all(self.cards)
        return f"<Result {cards}: {self.hand}, {readable(self.score)}>"


def result_of(
    tables: Tables,
    cards: Cards,
    held: Cards,
    history: Mapping[str, int],
    situation: Situation,
    seed: int | None,
    total: Total | None = None,
) -> Result:
    """Make a result from a total. Without one, score the play by the pipeline alone."""
    result = Result()
    if total is None:
        calculation, ledger = result._explained = _run(
            tables, cards, held, history, situation, seed
        )
        total = calculation.hand, ledger.points, *ledger.mult.as_integer_ratio()
    result.hand, points, top, bottom = total
    result.score = points * top // bottom
    result._scored = tables, cards, held, history, situation, seed, total
    return result


def _run(
    tables: Tables,
    cards: Cards,
    held: Cards,
    history: Mapping[str, int],
    situation: Situation,
    seed: int | None,
) -> tuple[Calculation, Ledger]:
    facts, state, luck = situation.facts, situation.state, situation.luck
    return run.run(tables.game, run.Request(cards, held, history, facts, state, luck, seed))


def _restore(tables: Tables, *scored: Any) -> Result:
    cards, held, history, situation, seed, total = scored
    return result_of(tables, cards, held, history, tables.rows.situation(*situation), seed, total)


def _ratio(amount: Amount) -> str:
    return f"{digits(amount.numerator)}/{digits(amount.denominator)}"
