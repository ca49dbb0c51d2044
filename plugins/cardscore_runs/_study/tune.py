"""`tune`: the targets, or the value of one option, for a wanted win rate."""

import math
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from cardscore import ConfigError, Engine, InputError
from cardscore.analysis import Runner, wilson
from cardscore.numbers import check_whole, checked_seed

from .._bots import Bot, Choice
from .._config.arguments import Config, engine_of
from .._config.table import shown
from .balance import Progress
from .options import config_with, with_option
from .playing import MOST_SAMPLES, Outcome, Setup, chunks_of, play
from .targets import Reaches

_ROUGH_SHARE, _MOST_ROUGH_STEPS, _SETTLED = 4, 12, 0.25
_FINE_STEPS, _MOST_CHECKS, _MOST_HALVINGS = 2, 3, 7
_USUAL_STEPS, _CLEARLY = 6, 0.15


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
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Tuning:
    """Vary the "targets", or an "ID.OPTION" `between` two values, until bots win at this rate.

    Without a rate it takes the middle of the config's goal. Each step plays `samples` runs.
    """
    check_whole("samples", samples, 1, MOST_SAMPLES)
    own = Setup(engine_of(config, plugins), Bot.player(player), Bot.shopper(shopper))
    goal = _goal(win_rate, own)
    search = _Search(own, goal, samples, checked_seed(seed), Runner(workers, executor), progress)
    if (vary == "targets") != (between is None):
        raise InputError("vary either the targets, or an option between two values")
    try:
        return search.for_targets() if between is None else search.for_option(vary, *between)
    except KeyboardInterrupt:
        if search.latest is None:
            raise
        return replace(search.latest, reached=False, interrupted=True)


def _goal(win_rate: float | None, own: Setup) -> float:
    if win_rate is None:
        if not (goal := own.game().settings.win_rate_goal):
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
        runner: Runner,
        progress: Progress | None,
    ) -> None:
        self._own, self._goal, self._samples, self._seed = own, goal, samples, seed
        self._runner, self._progress, self._done = runner, progress, 0
        self.latest: Tuning | None = None

    def for_targets(self) -> Tuning:
        """The bots shop for the targets, so each step plays under the last step's answer."""
        settings = self._own.game().settings
        targets, few = list(settings.targets), max(self._samples // _ROUGH_SHARE, 10)

        def step(reaches: Reaches, samples: int, stream: str) -> list[int]:
            setup = replace(self._own, targets=tuple(targets))
            config = config_with(setup.engine, "run.targets", targets)
            outcomes = self._played(setup, samples, stream)
            self.latest = self._answer(outcomes, config, targets=tuple(targets))
            reaches.add(outcomes, targets)
            return reaches.targets_for(self._goal, settings.round_goals)

        for number in range(_MOST_ROUGH_STEPS):
            reaches, before = Reaches(len(targets)), targets
            targets = step(reaches, few, f"rough {number}")
            moves = (abs(math.log(a) - math.log(b)) for a, b in zip(before, targets, strict=True))
            if reaches.cover_the_run and max(moves) < _SETTLED:
                break
        reaches = Reaches(len(targets))
        for number in range(_FINE_STEPS + _MOST_CHECKS):
            targets = step(reaches, self._samples, f"fine {number}")
            assert self.latest
            if number >= _FINE_STEPS and self.latest.reached:
                break
        assert self.latest
        return self.latest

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

    def _played(self, setup: Setup, samples: int, stream: str) -> list[Outcome]:
        outcomes: list[Outcome] = []
        wins, chunks = 0, chunks_of([0], samples)
        for _, more in play(self._runner, [setup], chunks, (self._seed, stream)):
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
