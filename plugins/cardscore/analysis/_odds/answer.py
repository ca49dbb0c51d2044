"""The answer of `odds`: how often each hand and each score occurs, and what follows from that."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from cardscore_core import Amount, InputError
from cardscore_core.numbers import exact, for_json
from cardscore_core.words import plural

from .._shared.sampling import Batches, mean_and_margin, root, wilson

PERCENTILES = (0, 5, 25, 50, 75, 95, 99, 100)


class Odds:
    """Hands and scores over many plays. A mean too large for a float is given as an int."""

    def __init__(
        self,
        counts: Mapping[tuple[str, float], int],
        order: Sequence[str],
        seed: int | None,
        draws: int,
        notes: tuple[str, ...],
        _batches: Batches | None = None,
    ) -> None:
        hands, scores, sums = Counter[str](), Counter[int](), defaultdict[str, Amount](int)
        self._values = Counter[Amount]()
        for (hand, score), count in counts.items():
            value = score if isinstance(score, int) else exact(Fraction(score))
            hands[hand] += count
            sums[hand] += count * value
            scores[math.floor(value)] += count
            self._values[value] += count
        names = [name for name in order if name in hands] + sorted(hands.keys() - set(order))

        self.total = hands.total()
        """The number of allowed plays, or of samples."""
        self.refused = draws - self.total
        """The draws that were left out because the rules don't allow them."""
        self.exact = seed is None
        self.seed = seed
        self.notes = notes
        """Why the plays had to be scored one by one, and what the answer assumes."""
        self.luck = "worst"
        self.deal: int | None = None
        self.draw = False
        """The question: the luck, the cards dealt if the best play counts, and a draw.

        The luck is "mean" if none was given and chance has a say.
        """
        self._batches = _batches
        self.hands = {name: hands[name] for name in names}
        """The count of each hand that occurs, best hand first."""
        self.scores = dict(sorted(scores.items()))
        """The count of each score, lowest first. A mean over chance is rounded down here."""
        self.hand_means = {name: for_json(Fraction(sums[name], hands[name])) for name in names}

        self._mean = Fraction(sum(sums.values()), self.total)
        squares = sum(count * value * value for value, count in self._values.items())
        self.mean = for_json(self._mean)
        self.stdev = for_json(root(Fraction(squares, self.total) - self._mean**2))

    def probability(self, hand: str) -> float:
        return self.hands.get(hand, 0) / self.total

    def percentile(self, percent: float) -> int:
        """The lowest score that at least this percentage of plays don't exceed."""
        return percentile_of(self.scores, percent)

    def mean_interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the mean. It has no width if the odds are exact."""
        rare = self._batches.rare.values() if self._batches else ()
        margin = 0 if self.exact else mean_and_margin(self._values, rare)[1]
        return for_json(self._mean - margin), for_json(self._mean + margin)

    def probability_interval(self, hand: str) -> tuple[float, float]:
        """The 95% confidence interval of a hand's probability, by Wilson's method."""
        if self.exact:
            return self.probability(hand), self.probability(hand)
        return wilson(self.hands.get(hand, 0), self.total)

    def inversions(self) -> list[tuple[str, str]]:
        """Each (hand, rarer hand) where the first pays more on average, though it is commoner."""
        intervals = {hand: self.probability_interval(hand) for hand in self.hands}
        return [
            (hand, rarer)
            for hand, (low, _) in intervals.items()
            for rarer, (_, high) in intervals.items()
            if low > high and rarer != "nothing" and self.hand_means[hand] > self.hand_means[rarer]
        ]

    def to_dict(self) -> dict[str, Any]:
        """The odds as JSON data, as `cardscore odds --json` prints them."""
        data = {
            "total": self.total,
            "refused": self.refused,
            "exact": self.exact,
            "hands": dict(self.hands),
            "probabilities": {hand: self.probability(hand) for hand in self.hands},
            "hand_means": dict(self.hand_means),
            "mean": self.mean,
            "stdev": self.stdev,
            "percentiles": {str(percent): self.percentile(percent) for percent in PERCENTILES},
            "inversions": [list(pair) for pair in self.inversions()],
            "notes": list(self.notes),
            "luck": self.luck,
        }
        if not self.exact:
            data["seed"] = self.seed
            data["mean_interval"] = list(self.mean_interval())
            data["probability_intervals"] = {
                hand: list(self.probability_interval(hand)) for hand in self.hands
            }
        return data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Odds) and vars(self) == vars(other)

    def __repr__(self) -> str:
        kind = "exact" if self.exact else "estimated"
        return f"<Odds: {kind}, over {plural(self.total, 'play')}>"

    def _repr_html_(self) -> str:
        from .._shared.html import odds_html

        return odds_html(basis_of(self), self.to_dict())


def basis_of(odds: Odds) -> str:
    """What the odds are over, in words."""
    what = "plays"
    if odds.draw:
        what = "weighted draws, by the best holds" if odds.exact else "draws"
    elif odds.deal:
        what = f"deals of {plural(odds.deal, 'card')}, by the best play of each"
    if odds.total == 1:
        what = what.replace("s", "", 1)  # The first "s" is that of the plural.
    refused = f" ({odds.refused:,} more not allowed)" if odds.refused else ""
    if odds.exact:
        return f"Exact odds over {odds.total:,} {what}{refused}"
    return f"Estimate from {odds.total:,} {what}{refused}, with --seed {odds.seed}"


def exact_mean(odds: Odds) -> tuple[Fraction, Batches | None]:
    """The mean, with the batches of its samples if it is an estimate."""
    return odds._mean, odds._batches  # noqa: SLF001


def percentile_of(counts: Mapping[int, int], percent: float) -> int:
    """`counts` is in ascending order."""
    if not 0 <= percent <= 100:
        raise InputError(f"a percentile is from 0 to 100, not {percent}")
    left = Fraction(exact(percent)) * sum(counts.values()) / 100
    for value, count in counts.items():
        if (left := left - count) <= 0:
            return value
    raise AssertionError("the counts add up to their sum")
