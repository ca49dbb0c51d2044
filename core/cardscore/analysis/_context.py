"""Everything but the played cards that a score depends on, checked once for a whole analysis."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .._engine.engine import CardsLike, Engine, checked_seed
from .._engine.result import Result
from .._model.cards import Card
from .._model.effects import Luck
from .._pipeline import checks
from .._tables.rows import Situation


class Context(NamedTuple):
    engine: Engine
    held: tuple[Card, ...]
    history: dict[str, int]
    facts: dict[str, Any]
    state: dict[str, Any]
    luck: Luck
    seed: int | None

    @classmethod
    def of(
        cls,
        engine: Engine,
        held: CardsLike | None,
        history: Mapping[str, int] | None,
        facts: Mapping[str, Any] | None,
        state: Mapping[str, Any] | None,
        luck: Luck,
        seed: int | None,
    ) -> "Context":
        tables = engine._tables
        situation = tables.rows.situation(facts, state, luck)
        return cls(
            engine,
            () if held is None else engine.parse(held),
            {} if history is None else checks.checked_history(tables.hands, history),
            dict(situation.facts),
            dict(situation.state),
            luck,
            checked_seed(seed) if luck == "roll" else None,
        )

    @property
    def situation(self) -> Situation:
        return self.engine._tables.rows.situation(self.facts or None, self.state or None, self.luck)

    def score(self, cards: tuple[Card, ...], held: tuple[Card, ...]) -> Result:
        return self.engine.score(
            cards,
            held=held,
            history=self.history,
            facts=self.facts or None,
            state=self.state or None,
            luck=self.luck,
            seed=self.seed,
        )

    def obstacles(self) -> tuple[str, ...]:
        return obstacles(self.engine, self.luck)


def obstacles(engine: Engine, luck: str) -> tuple[str, ...]:
    """Why plays must be scored one by one; nothing if they can be scored from tables."""
    tables = engine._tables
    game = tables.game
    reasons = {h.listed.id: "looks at the whole play" for h in tables.rows.live}
    reasons |= {h.listed.id: "checks the cards of every play" for h in tables.card_validators}
    reasons |= {h.listed.id: "has a say in calculate" for h in game.hooks["calculate"][1:]}
    if not game.views and len(game.hooks["calculate"]) == 1:
        reasons[game.viewless_because()] = "leaves the calculator without views"
    notes = [f'"{plugin}" {reason}' for plugin, reason in reasons.items()]
    notes += ["each play rolls its own luck"] * (luck == "roll")
    return tuple(f"{note}, so plays are scored one by one" for note in notes)


class Scorer:
    """`Engine.score` for a loop: just the hand and the score, with the context checked already."""

    def __init__(self, context: Context) -> None:
        self._context, self._situation = context, context.situation
        self._tables = context.engine._tables

    def __call__(self, cards: tuple[Card, ...], held: tuple[Card, ...]) -> tuple[str, int]:
        tables, context = self._tables, self._context
        if context.luck == "roll":
            result = context.score(cards, held)
            return result.hand, result.score
        code = sum(map(tables.code_of, cards))
        tables.validate(cards, held, sum(map(tables.code_of, held), code))
        hand, points, top, bottom = tables.total(
            cards, code, held, context.history, self._situation
        )
        return hand, points * top // bottom
