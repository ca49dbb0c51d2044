"""An engine in one context, which is checked once for a whole analysis."""

from typing import Any, NamedTuple

from ..._engine.engine import Engine
from ..._engine.internals import context_for, scorer_of
from ..._engine.measures import unrolled
from ..._model.cards import Cards
from ..._model.context import Context
from ..._tables.bulk import Bulk, Total


class Setting(NamedTuple):
    engine: Engine
    context: Context
    for_a_round: bool = False
    """A round adds scores up to a target, so there the highest is best under any rules."""

    @property
    def lowest_wins(self) -> bool:
        return self.engine.rules.lowest_wins and not self.for_a_round

    @classmethod
    def of(cls, engine: Engine, *context: Any) -> "Setting":
        """From a question's `held`, `history`, `facts`, `state`, `luck` and `seed`."""
        return cls(engine, context_for(engine, *context))

    @property
    def bulk(self) -> Bulk:
        return Bulk(scorer_of(self.engine), self.context)

    @property
    def for_choosing(self) -> "Setting":
        return self._replace(context=unrolled(self.context))

    def total(self, cards: Cards, held: Cards | None = None) -> Total:
        context = self.context if held is None else holding(self.context, held)
        return scorer_of(self.engine).total(cards, context)

    def rolling(self, number: int) -> "Setting":
        """The setting of one sample. Two samples of the same play must not share their roll."""
        seed = self.context.seed
        if seed is None:
            return self
        return Setting(self.engine, self.context._replace(seed=sample_seed(seed, number)))


def holding(context: Context, held: Cards) -> Context:
    return tuple.__new__(Context, (held, *context[1:]))  # Quicker than `_replace`.


def sample_seed(seed: int, number: int) -> int:
    return seed << 36 | number
