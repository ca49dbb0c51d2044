"""`builds`: the strongest sets of items for the slots."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from statistics import mean, stdev
from typing import Any, NamedTuple, TypeAlias

from cardscore import Engine, InputError
from cardscore.analysis import Runner
from cardscore.numbers import check_whole, checked_seed

from .._bots import Bot, Choice, play_round
from .._config.arguments import Config, engine_of
from .._config.game import Game, game_of
from .._shopping.model import model_of
from .._shopping.order import best_order
from .playing import MOST_SAMPLES, Workers, runner_for, seed_of_sample
from .stalls import Stalls

Names: TypeAlias = tuple[str, ...]

MOST_PLAYED = 250
"""With no more sets than this, bots play every one."""
_LARGEST_FLOAT = 10**150
_MOST_TOP, _BEAM, _SPARE, _FIRST_ROUNDS = 100, 40, 8, 16


class Build(NamedTuple):
    items: Names
    """In their best order."""
    mean: float
    """The mean total of a round."""
    margin: float | None
    price: int


@dataclass(frozen=True)
class Builds:
    builds: tuple[Build, ...]
    """Best first."""
    exhaustive: bool
    """Whether every set was played. If not, a search on typical plays chose which."""
    played: int
    """The number of sets."""
    samples: int
    seed: int
    interrupted: bool = False

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, as `cardscore builds --json` prints it."""
        builds = [build._asdict() | {"items": list(build.items)} for build in self.builds]
        return vars(self) | {"builds": builds}


def builds(
    config: Config,
    *,
    top: int = 5,
    samples: int = 100,
    player: Choice = None,
    seed: int | None = None,
    plugins: Mapping[str, Any] | None = None,
    workers: Workers = 1,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Builds:
    """Rank sets of items by the mean total of `samples` rounds, held from a run's first round on.

    The rounds have no target, boss or shop. Upgrades and consumables are left out.
    """
    check_whole("top", top, 1, _MOST_TOP)
    check_whole("samples", samples, 1, MOST_SAMPLES)
    engine = engine_of(config, plugins)
    game, job = game_of(engine), _Job(engine, Bot.player(player), checked_seed(seed))
    wares = [n for n, w in game.settings.wares.items() if w.weight and game.role_of(n) == "item"]
    if not (wares and game.settings.slots):
        raise InputError("the game has no item for a slot, or no slot for an item")
    if not model_of(game).bench.sample.plays:
        raise InputError("the game's own rules allow no play")
    sets = list(islice(_every_set(game, wares, ()), MOST_PLAYED + 1))
    exhaustive = len(sets) <= MOST_PLAYED
    sets = sets if exhaustive else _promising_sets(game, wares, 3 * (top + _SPARE))
    race = _Race(
        job, progress, [best_order(model_of(game), s) for s in sets], top + _SPARE, samples
    )
    try:
        with runner_for(race.planned_runs, workers, executor) as runner:
            race.run(runner)
    except KeyboardInterrupt:
        if not race.totals:
            raise
        rounds = min(map(len, race.totals.values())) * len(game.settings.targets)
        return Builds(race.best(game, top), False, race.played, rounds, job.seed, True)
    return Builds(race.best(game, top), exhaustive, race.played, samples, job.seed)


def _larger(game: Game, wares: Sequence[str], names: Names) -> Iterator[Names]:
    """With one more of these wares."""
    copies = Counter(names)
    for name in wares if len(names) < game.settings.slots else ():
        more = (*names, name)
        if copies[name] < game.settings.wares[name].copies and game.go_together(
            game.lineup_of(more)
        ):
            yield more


def _every_set(game: Game, wares: Sequence[str], names: Names) -> Iterator[Names]:
    for more in _larger(game, wares[wares.index(names[-1]) :] if names else wares, names):
        yield more
        yield from _every_set(game, wares, more)


def _promising_sets(game: Game, wares: Sequence[str], count: int) -> list[Names]:
    """Grown an item at a time, from the best few dozen of each size."""
    gain_of, gains = model_of(game).log_gain, dict[Names, float]()
    beam: list[Names] = [()]
    while beam:
        larger = {tuple(sorted(more)) for names in beam for more in _larger(game, wares, names)}
        gains |= {names: gain_of(names) for names in sorted(larger)}
        beam = sorted(larger, key=lambda names: (-gains[names], names))[:_BEAM]
    return sorted(gains, key=lambda names: (-gains[names], len(names)))[:count]


@dataclass(frozen=True)
class _Job:
    engine: Engine
    player: Bot
    seed: int

    def __call__(self, chunk: tuple[Names, int]) -> tuple[Names, list[int], str]:
        """The totals of one run's rounds, and if it made no play at all, the reason."""
        (names, number), game = chunk, game_of(self.engine)
        trials, settings = model_of(game).trials, game.settings
        engine = game.engine_with(game.lineup_of(names))
        facts = game.facts_of_round(1, trials.money, len(names), boss=False)
        played, totals = trials.round(engine, seed_of_sample(self.seed, number), facts=facts), []
        while True:
            refusal = play_round(played, self.player)
            totals.append(played.total)
            if len(totals) == len(settings.targets):
                return names, totals, "" if played.history else refusal
            played = played.next(facts=facts | {"round_number": played.number + 1})


class _Race:
    """Every set plays a few rounds, and the best go on."""

    def __init__(
        self,
        job: _Job,
        progress: Callable[[int, int], object] | None,
        sets: Sequence[Names],
        finalists: int,
        samples: int,
    ) -> None:
        self._job, self._progress, self._sets, self._finalists = job, progress, sets, finalists
        rounds = len(game_of(job.engine).settings.targets)
        self._runs = -(-samples // rounds)
        self._first = min(-(-_FIRST_ROUNDS // rounds), self._runs)
        later = min(finalists, len(sets)) * (self._runs - self._first)
        self.planned_runs = len(sets) * self._first + later
        self.totals: dict[Names, list[Fraction]] = {}
        """For each set, the mean total of each of its runs."""
        self.played = self._done = 0
        self._stalls = Stalls()

    def run(self, runner: Runner) -> None:
        self._play(runner, ((names, n) for names in self._sets for n in range(self._first)))
        self._stalls.check()
        self.totals = {names: self.totals[names] for names in self._ranked()[: self._finalists]}
        later = range(self._first, self._runs)
        self._play(runner, ((names, n) for n in later for names in [*self.totals]))

    def _play(self, runner: Runner, chunks: Iterable[tuple[Names, int]]) -> None:
        for names, totals, refusal in runner.map(self._job, chunks):
            self._stalls.add(1, refusal)
            self.totals.setdefault(names, []).append(Fraction(sum(totals), len(totals)))
            self.played, self._done = max(self.played, len(self.totals)), self._done + 1
            if self._progress:
                self._progress(self._done, self.planned_runs)

    def _ranked(self) -> list[Names]:
        return sorted(self.totals, key=lambda names: (-mean(self.totals[names]), len(names)))

    def best(self, game: Game, top: int) -> tuple[Build, ...]:
        found = []
        for names in self._ranked()[:top]:
            means, price = self.totals[names], sum(game.settings.wares[n].price for n in names)
            widening, usual = 1.96 + 3 / len(means), mean(means)  # About Student's t.
            if max(map(abs, means)) > _LARGEST_FLOAT:
                found.append(Build(names, round(usual), None, price))
            else:
                margin = widening * stdev(means) / len(means) ** 0.5 if len(means) > 2 else None
                found.append(Build(names, float(usual), margin, price))
        return tuple(found)
