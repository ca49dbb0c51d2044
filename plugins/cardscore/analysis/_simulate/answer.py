"""The answer of `simulate`."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from cardscore_core.numbers import for_json

from .._odds.answer import PERCENTILES, percentile_of
from .._shared.sampling import Batches, margin_of, wilson


class Tallies:
    """What some runs came to."""

    def __init__(self) -> None:
        self.totals, self.rounds_won = Counter[int](), Counter[int]()
        self.round_totals, self.hands = Counter[int](), Counter[str]()
        self.discards = self.stuck = 0
        """`stuck` counts the rounds that ended as the rules refused every play."""
        self.first_refusal = ""
        self.win_batches, self.total_batches = Batches(), Batches()

    def update(self, other: "Tallies") -> None:
        self.totals.update(other.totals)
        self.rounds_won.update(other.rounds_won)
        self.round_totals.update(other.round_totals)
        self.hands.update(other.hands)
        self.win_batches.update(other.win_batches)
        self.total_batches.update(other.total_batches)
        self.discards += other.discards
        self.stuck += other.stuck
        self.first_refusal = self.first_refusal or other.first_refusal


class Simulation:
    """Many runs, each of a round for every target in turn until one is lost."""

    def __init__(
        self,
        runs: Tallies,
        targets: Sequence[int | None],
        player: str,
        seed: int,
        notes: Sequence[str],
    ) -> None:
        self._tallies = tallies = runs
        self.samples = tallies.totals.total()
        self.targets, self.player, self.seed, self.notes = (
            tuple(targets),
            player,
            seed,
            tuple(notes),
        )
        self.wins = tallies.rounds_won[len(targets)]
        """The runs that won every round."""
        self.win_rate = self.wins / self.samples
        self.interval = wilson(self.wins, self.samples)
        """The 95% confidence interval of the win rate."""
        self.totals = dict(sorted(tallies.totals.items()))
        """How often a run came to each total, over all its rounds."""
        self._mean = Fraction(sum(t * n for t, n in self.totals.items()), self.samples)
        self.mean = for_json(self._mean)
        self.hands = dict(sorted(tallies.hands.items(), key=lambda item: (-item[1], item[0])))
        """How often each hand was played."""

    @property
    def rounds(self) -> list[dict[str, Any]]:
        """For each target: the runs that `reached` its round, that `won` it, and the `mean`."""
        rounds, reached = [], self.samples
        for number, target in enumerate(self.targets):
            won = reached - self._tallies.rounds_won[number]
            mean = (
                for_json(Fraction(self._tallies.round_totals[number], reached)) if reached else None
            )
            rounds.append({"target": target, "reached": reached, "won": won, "mean": mean})
            reached = won
        return rounds

    def percentile(self, percent: float) -> int:
        """The lowest total that at least this percentage of runs don't exceed."""
        return percentile_of(self.totals, percent)

    def mean_interval(self) -> tuple[float, float]:
        squares = sum(total * total * count for total, count in self.totals.items())
        margin = margin_of(self.samples, self._mean * self.samples, squares)
        return for_json(self._mean - margin), for_json(self._mean + margin)

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, as `cardscore simulate --json` prints it."""
        return {
            "samples": self.samples,
            "wins": self.wins,
            "win_rate": self.win_rate,
            "interval": list(self.interval),
            "mean": self.mean,
            "mean_interval": list(self.mean_interval()),
            "percentiles": {str(percent): self.percentile(percent) for percent in PERCENTILES},
            "rounds": self.rounds,
            "hands": dict(self.hands),
            "discards": self._tallies.discards,
            "player": self.player,
            "seed": self.seed,
            "notes": list(self.notes),
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Simulation) and self.to_dict() == other.to_dict()

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<Simulation: won {self.wins:,} of {self.samples:,}>"

    def _repr_html_(self) -> str:
        from .._shared.html import simulation_html

        return simulation_html(self.to_dict())


def exact_figure(simulation: Simulation, measure: str) -> tuple[Fraction, Batches]:
    """The "mean" or the "win_rate", with the batches of its samples."""
    tallies, mean = simulation._tallies, simulation._mean  # noqa: SLF001
    if measure == "mean":
        return mean, tallies.total_batches
    return Fraction(simulation.wins, simulation.samples), tallies.win_batches
