"""`tune`: the targets, or the value of one option, for a wanted win rate."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import numpy as np

from cardscore import ConfigError, Engine, InputError
from cardscore.analysis import Runner, wilson
from cardscore.numbers import check_whole, checked_seed

from .._bots import Bot, Choice
from .._config.arguments import Config, engine_of
from .._config.game import game_of
from .._config.table import shown
from .balance import Progress
from .options import config_with, with_option
from .playing import MOST_SAMPLES, Outcome, Setup, Variation, Workers, chunks_of, play, runner_for
from .targets import Array, curve_for, round_targets, smoothed

_SHAPING_RUNS, _MOST_SHAPING_STEPS, _SETTLED = 30, 8, 0.12
_MOST_CHECKS, _MOST_HALVINGS = 3, 7
_USUAL_STEPS, _CLEARLY = 4, 0.15
_USUAL_SLOPE = 3
"""How much the log-odds of a win usually fall, as the logarithm of the targets rises by 1."""


@dataclass(frozen=True)
class Tuning:
    goal: float
    targets: tuple[int, ...] | None
    option: str | None
    value: float | None
    """Either the targets were varied, or an option."""
    samples: int
    win_rate: float
    interval: tuple[float, float]
    """From runs on fresh seeds."""
    reached: bool
    """Whether that interval holds the goal. If not, this is the nearest that was found."""
    seed: int
    config: dict[str, Any]
    """The whole config, with the answer in it."""
    interrupted: bool = False
    """If so, the figures are those of the last step of the search."""

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, as `cardscore tune --json` prints it."""
        answer = {"option": self.option, "value": self.value}
        figures = ("goal", "samples", "win_rate", "reached", "seed", "interrupted")
        return {
            **({"targets": list(self.targets)} if self.targets else answer),
            **{name: getattr(self, name) for name in figures},
            "interval": list(self.interval),
        }


def tune(
    config: Config,
    win_rate: float | None = None,
    *,
    vary: str = "targets",
    between: tuple[float, float] | None = None,
    samples: int = 200,
    player: Choice = None,
    shopper: Choice = None,
    seed: int | None = None,
    plugins: Mapping[str, Any] | None = None,
    workers: Workers = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Tuning:
    """Vary the "targets", or an "ID.OPTION" `between` two values, until bots win at this rate.

    Without a rate it takes the middle of the config's goal.
    The answer is checked on `samples` runs with fresh seeds.
    """
    check_whole("samples", samples, 1, MOST_SAMPLES)
    own = Setup(engine_of(config, plugins), Bot.player(player), Bot.shopper(shopper))
    goal = _goal(win_rate, own)
    search = _Search(own, goal, samples, checked_seed(seed), progress)
    if (vary == "targets") != (between is None):
        raise InputError("vary either the targets, or an option between two values")
    try:
        with runner_for(_USUAL_STEPS * samples, workers, executor) as search.runner:
            return search.for_targets() if between is None else search.for_option(vary, *between)
    except KeyboardInterrupt:
        if search.latest is None:
            raise
        return replace(search.latest, reached=False, interrupted=True)


def _goal(win_rate: float | None, own: Setup) -> float:
    if win_rate is None:
        if not (goal := game_of(own.engine).settings.win_rate_goal):
            raise InputError("give the wanted win rate, or a goal for it in [run]")
        win_rate = sum(goal) / 2
    if type(win_rate) not in (int, float) or not 0 < win_rate < 1:
        raise InputError(f"a win rate lies between 0 and 1, as 0.4 does, unlike {shown(win_rate)}")
    return win_rate


class _Search:
    def __init__(
        self,
        own: Setup,
        goal: float,
        samples: int,
        seed: int,
        progress: Progress | None,
    ) -> None:
        self._own, self._goal, self._samples, self._seed = own, goal, samples, seed
        self.runner, self._progress, self._done = Runner(), progress, 0
        self.latest: Tuning | None = None

    def for_targets(self) -> Tuning:
        """First the shape of the curve, and then its height, which closes in from both sides."""
        settings = game_of(self._own.engine).settings
        goals = {number - 1: sum(goal) / 2 for number, goal in settings.round_goals.items()}
        curve = self._shape(np.array(list(map(math.log, settings.targets))), goals)
        rounds = len(curve)  # Bots adapt more, the more shops they have had.
        moving = np.array([(n not in goals) * (1 + n) / (1 + rounds) * 2 for n in range(rounds)])
        height, tried = 0.0, list[tuple[float, int, int]]()
        for step in range(2 + _MOST_CHECKS):
            samples = self._samples if step >= 2 else max(self._samples // 2, _SHAPING_RUNS)
            found = self._try(round_targets(curve + height * moving), samples, f"height {step}")
            tried.append((height, sum(outcome.won for outcome in found), samples))
            if step >= 2 and self.latest and self.latest.reached:
                break
            height = _height_for(self._goal, tried)
        assert self.latest
        return self.latest

    def _shape(self, curve: Array, goals: Mapping[int, float]) -> Array:
        """Bots score little more than they must, so a round's step doubles until it overshoots."""
        gains, last_move = np.ones(len(curve)), np.zeros(len(curve))
        runs, recent = max(self._samples // 7, _SHAPING_RUNS), list[Array]()
        for step in range(_MOST_SHAPING_STEPS):
            targets = round_targets(curve)
            curve = np.array(list(map(math.log, targets)))
            margins = np.full((runs, len(curve)), -3.0)  # For the rounds after a run got stuck.
            outcomes = self._try(targets, runs, f"shape {step}", survives_losses=True)
            for row, outcome in zip(margins, outcomes, strict=True):
                row[: len(outcome.rounds)] = [played.margin for played in outcome.rounds]
            recent = [*recent[-1:], curve + margins]
            move = smoothed(curve_for(recent[-1], self._goal, goals), runs, list(goals)) - curve
            if step and np.abs(move * gains).mean() < _SETTLED:
                break
            goes_on = (move * last_move > 0) & (np.abs(move) > np.abs(last_move) / 2)
            gains, last_move = np.where(goes_on, np.minimum(2 * gains, 8), 1), move
            curve = smoothed(curve + gains * move, runs, list(goals))
        return smoothed(curve_for(np.vstack(recent), self._goal, goals), 2 * runs, list(goals))

    def _try(
        self, targets: tuple[int, ...], samples: int, stream: str, survives_losses: bool = False
    ) -> list[Outcome]:
        variation = Variation(targets, survives_losses=survives_losses)
        outcomes = self._played(self._own, samples, stream, variation)
        config = config_with(self._own.engine, "run.targets", list(targets))
        self.latest = self._answer(outcomes, config, targets=targets)
        return outcomes

    def for_option(self, name: str, low: float, high: float) -> Tuning:
        """By halving the range, with the same luck at each value."""
        values = _Values(self._own.engine, name, low, high)
        rates: dict[int, float] = {}

        def rate_at(place: int, stream: str = "search") -> float:
            value = values.at(place)
            engine = with_option(self._own.engine, name, value)
            outcomes = self._played(replace(self._own, engine=engine), self._samples, stream)
            config = config_with(self._own.engine, name, value)
            self.latest = self._answer(outcomes, config, option=name, value=value)
            rates.setdefault(place, self.latest.win_rate)
            return self.latest.win_rate

        first, last = 0, values.steps
        is_below = rate_at(first) < self._goal
        if is_below != (rate_at(last) < self._goal):
            for _ in range(_MOST_HALVINGS):
                middle = (first + last) // 2
                if middle == first or min(abs(r - self._goal) for r in rates.values()) < 0.01:
                    break
                first, last = (
                    (middle, last)
                    if (rate_at(middle) < self._goal) == is_below
                    else (first, middle)
                )
        place = min((first, last), key=lambda place: abs(rates[place] - self._goal))
        slope = _slope_around(place, rates)
        for number in range(_MOST_CHECKS):
            rate = rate_at(place, f"check {number}")
            assert self.latest
            miss = self._goal - (rate + rates[place]) / 2
            nearer = min(max(place + round(miss / slope), 0), values.steps) if slope else place
            if self.latest.reached or (nearer == place and place in (0, values.steps)):
                break
            place = nearer
        assert self.latest
        return self.latest

    def _played(
        self, setup: Setup, samples: int, stream: str, variation: Variation | None = None
    ) -> list[Outcome]:
        outcomes: list[Outcome] = []
        wins, chunks = 0, chunks_of([0], (self._seed, stream), samples, variation)
        for _, more in play(self.runner, [setup], chunks):
            outcomes += more
            wins, self._done = wins + sum(each.won for each in more), self._done + len(more)
            if self._progress:
                in_all = max(_USUAL_STEPS * self._samples, self._done + samples - len(outcomes))
                self._progress(self._done, in_all, wins / len(outcomes))
        return outcomes

    def _answer(
        self,
        outcomes: list[Outcome],
        config: dict[str, Any],
        targets: tuple[int, ...] | None = None,
        option: str | None = None,
        value: float | None = None,
    ) -> Tuning:
        goal, count, wins = self._goal, len(outcomes), sum(each.won for each in outcomes)
        low, high = wilson(wins, count)
        figures, reached = (count, wins / count, (low, high)), low <= goal <= high
        return Tuning(goal, targets, option, value, *figures, reached, self._seed, config)


def _height_for(goal: float, tried: Sequence[tuple[float, int, int]]) -> float:
    """From heights, wins and runs: a weighted line through the log-odds, with a prior slope."""
    heights, wins, runs = np.array(tried, float).T
    rates = (wins + 0.5) / (runs + 1)
    misses = np.log(rates / (1 - rates)) - math.log(goal / (1 - goal))
    weights = runs * rates * (1 - rates) / (1 + misses**2)  # The line holds best near the goal.
    height, miss = (np.average(each, weights=weights) for each in (heights, misses))
    spread = (weights * (heights - height) ** 2).sum() + 1 / _USUAL_SLOPE**2
    fall = -(weights * (heights - height) * misses).sum() + 1 / _USUAL_SLOPE
    return float(height + miss / max(fall / spread, _USUAL_SLOPE / 4))


def _slope_around(place: int, rates: Mapping[int, float]) -> float:
    """The change in the win rate for one step, towards the nearest value that differs clearly."""
    clear = [other for other, rate in rates.items() if abs(rate - rates[place]) > _CLEARLY]
    other = min(clear, key=lambda other: abs(other - place), default=None)
    return 0 if other is None else (rates[other] - rates[place]) / (other - place)


class _Values:
    """The values that an option is tried at: some hundreds of round numbers, or whole ones."""

    def __init__(self, engine: Engine, name: str, low: float, high: float) -> None:
        are_numbers = all(type(end) in (int, float) and abs(end) < 1e100 for end in (low, high))
        if not (are_numbers and low < high):
            raise InputError(f"{name} is varied from a number to a higher one, such as 0:100")
        self._low, self._high = Decimal(str(low)), Decimal(str(high))
        with_option(engine, name, self._plain(self._low))
        with_option(engine, name, self._plain(self._high))
        self._step = Decimal(10) ** ((self._high - self._low) / 30).adjusted()
        try:
            with_option(engine, name, self.at(1))
        except ConfigError:
            self._step = max(self._step, Decimal(1))
        self.steps = math.ceil((self._high - self._low) / self._step)

    def at(self, place: int) -> float:
        return self._plain(min(self._low + place * self._step, self._high))

    def _plain(self, value: Decimal) -> float:
        return int(value) if value == value.to_integral_value() else float(value)
