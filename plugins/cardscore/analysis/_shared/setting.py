"""An engine in one context, which is checked once for a whole analysis."""

from typing import Any, NamedTuple

from cardscore_core import Amount
from cardscore_core.model import Cards

from ..._engine.engine import Engine
from ..._engine.internals import context_for, distribution_in, scorer_of
from ..._engine.measures import unrolled, worth
from ..._engine.orders import Orders, WorthOf
from ..._moves.context import Context, Settling
from ..._tables.bulk import Bulk, Total, Valued


class Setting(NamedTuple):
    engine: Engine
    context: Context
    for_a_round: bool = False
    """A round adds scores up to a target, so there the highest is best under any rules."""
    target: int | None = None
    """If there is one, a play is worth its chance of reaching it, and not its score."""
    reorders: bool = False
    """Whether a search plays each choice of cards in its best order."""
    trusts_hooks: bool = False
    """Whether the plugins that could see the order are then taken to ignore it."""
    finalists_only: bool = False
    """Whether a search looks closely at only the likeliest plays of each deal."""
    shared: Cards = ()
    """The cards that join each play of a hand on the right."""

    @property
    def lowest_wins(self) -> bool:
        return self.engine.rules.lowest_wins and not self.for_a_round

    @classmethod
    def of(
        cls, engine: Engine, held: Any, history: Any, facts: Any, state: Any, luck: Any, seed: Any
    ) -> "Setting":
        """From a question's context. With no `luck`, it has the worst."""
        given = "worst" if luck is None else luck
        return cls(engine, context_for(engine, held, history, facts, state, given, seed))

    @classmethod
    def of_question(
        cls, engine: Engine, held: Any, history: Any, facts: Any, state: Any, luck: Any, seed: Any
    ) -> "Setting":
        """Like `of`, but with no `luck` it goes by the mean over chance."""
        setting = cls.of(engine, held, history, facts, state, luck, seed)
        return setting.under("mean") if luck is None else setting

    def under(self, luck: Settling) -> "Setting":
        return self._replace(context=self.context._replace(luck=luck, seed=None))

    @property
    def bulk(self) -> Bulk:
        return Bulk(scorer_of(self.engine), self.context)

    @property
    def for_choosing(self) -> "Setting":
        return self._replace(context=unrolled(self.context))

    def total(self, cards: Cards, held: Cards | None = None) -> Total:
        context = self.context if held is None else holding(self.context, held)
        return scorer_of(self.engine).total(cards, context)

    def orders(self) -> Orders | None:
        """What puts the plays of one deal in order, if the setting asks for that."""
        if not self.reorders:
            return None
        return Orders(scorer_of(self.engine), trusts_hooks=self.trusts_hooks)

    def worth_of(self) -> WorthOf:
        """A function that orders plays, best highest."""
        scorer, lowest_wins = scorer_of(self.engine), self.lowest_wins
        if self.target is None:
            return lambda total, context: worth(scorer, total, context, lowest_wins)
        return lambda total, context: (self._chance_of(total, context),)

    def valued(self, total: Total, context: Context) -> Total | Valued:
        """What a play counts as in a batch."""
        if self.target is None:
            return self.bulk.valued(total)
        return Valued(float(self._chance_of(total, context)), total.hand)

    def reaches(self, scores: Any) -> Any:
        """Whether a score, or each of an array, reaches the target."""
        return scores <= self.target if self.lowest_wins else scores >= self.target

    def _chance_of(self, total: Total, context: Context) -> Amount:
        if not self.bulk.is_chancy(total):
            return int(self.reaches(total.score))
        scores = distribution_in(self.engine, total.cards, context).scores
        return sum(odds for score, odds in scores.items() if self.reaches(score))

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
