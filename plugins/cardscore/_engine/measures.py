"""What makes one play better than another."""

from fractions import Fraction
from functools import total_ordering
from typing import Any

from cardscore_core import Amount

from .._moves.context import MEANS, ROUGH, Context
from .._tables.folds import CHANCY
from .._tables.scorer import Scorer
from .._tables.totals import Total


@total_ordering
class Reversed:
    """Orders values of any kind the other way round."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reversed) and bool(self.value == other.value)

    def __lt__(self, other: "Reversed") -> bool:
        return bool(other.value < self.value)

    def __hash__(self) -> int:
        return hash(self.value)


def unrolled(context: Context) -> Context:
    """The context in which to choose a play: nobody sees a roll before they have chosen."""
    return context._replace(luck="mean", seed=None) if context.luck == "roll" else context


def worth(
    scorer: Scorer, total: Total, context: Context, lowest_wins: bool | None = None
) -> tuple[Amount, Amount]:
    """Orders plays by score, best highest. Where chance has a say, the mean breaks ties."""
    if lowest_wins is None:
        lowest_wins = scorer.ruleset.rules.lowest_wins
    score: Amount = total.score
    mean = score
    if total.flags & CHANCY:
        if context.luck not in MEANS:
            is_rough = context.luck in ROUGH
            total = scorer.total(
                total.cards, context._replace(luck="rough mean" if is_rough else "mean")
            )
        mean = Fraction(total.points * total.top, total.bottom)
        if context.luck in MEANS:
            score = mean
    return (-score, -mean) if lowest_wins else (score, mean)
