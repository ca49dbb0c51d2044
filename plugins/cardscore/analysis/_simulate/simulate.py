"""Whole runs of rounds, played by a bot."""

import dataclasses
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from cardscore_core import CardError, CardscoreError, InputError, PlayError, PluginError
from cardscore_core.words import plural, quote

from ..._base import limits
from ..._config.plugin_files import local_function
from ..._engine.engine import Engine
from ..._engine.internals import context_for
from ...numbers import check_whole, checked_seed
from ...rounds import PlayerView, Round
from .._shared.assumptions import NOT_PUT_BACK, is_like_dice
from .._shared.candidates import sizes_for
from .._shared.setting import sample_seed
from .._shared.workers import Progress, Runner
from .answer import Simulation, Tallies
from .best_of_hand import expect_hands
from .outlook import setting_of
from .players import Player, greedy, sensible

MOST_SAMPLES, MOST_TARGETS = 10_000_000, 100
_CHUNK = 25

Start: TypeAlias = PlayerView | Callable[[int], PlayerView]


def simulate(
    engine: Engine,
    target: int | Iterable[int] | None = None,
    *,
    plays: int = 4,
    discards: int | None = 3,
    hand_size: int = 8,
    shared: int = 0,
    samples: int = 1000,
    player: Player | str | os.PathLike[str] | None = None,
    start: Start | None = None,
    seed: int | None = None,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play `samples` runs, each of one `Round` for every target in turn, until one is lost.

    `player` is "default", "greedy", a function `choose(view)`, or a Python file that has one.
    With `start`, each run is the rest of a round from that position, which has its own numbers.
    It may be a function from a run's seed to its position, whose own engine is then used.
    """
    check_whole("samples", samples, 1, MOST_SAMPLES)
    check_whole("workers", workers, 1, limits.WORKERS)
    targets = _targets(target, start)
    name, choose = _player(player)
    options = {"plays": plays, "discards": discards, "hand_size": hand_size, "shared": shared}
    given = {"history": history, "facts": facts, "state": state}
    context = context_for(engine, None, history, facts, state)
    options |= {key: getattr(context, key) for key, value in given.items() if value is not None}
    job = _Job(
        engine, targets, options, start, name, choose, checked_seed(seed), samples // workers
    )
    job.first_round(0)  # Bad settings fail here, rather than in a worker.
    tallies = Tallies()
    for more in Runner(workers, executor, progress).over_ranges(job, samples, _CHUNK):
        tallies.update(more)
    has_reached_a_target = targets[0] is not None and max(tallies.rounds_won) > 0
    if not (start or tallies.hands or tallies.stuck or has_reached_a_target):
        raise PlayError("no play could be made, as each round ran out of plays or cards first")
    return Simulation(tallies, targets, name, job.seed, _notes(engine, tallies))


def _notes(engine: Engine, tallies: Tallies) -> tuple[str, ...]:
    notes = engine.notes(in_round=True)
    if is_like_dice(engine.rules):
        notes = (*notes, NOT_PUT_BACK)
    if not tallies.stuck:
        return notes
    problem = f"the rules refused every play of a hand. For one, {tallies.first_refusal}"
    if not tallies.hands:
        raise PlayError(f"no play could be made, as {problem}")
    return (*notes, f"{plural(tallies.stuck, 'round')} counted as lost, since {problem}")


def _targets(target: Any, start: Start | None) -> tuple[int | None, ...]:
    if start:
        if target is not None:
            raise InputError("a position has its own target, among its facts")
        return ((start(0) if callable(start) else start).target,)
    if target is None:
        return (None,)
    is_list = isinstance(target, Iterable) and not isinstance(target, str)
    targets = tuple(islice(target, MOST_TARGETS + 1)) if is_list else (target,)
    if not 1 <= len(targets) <= MOST_TARGETS:
        raise InputError(f"give 1 to {MOST_TARGETS} targets")
    for each in targets:
        check_whole("a target", each)
    return targets


def _player(player: Any) -> tuple[str, Player]:
    """A player's name and function."""
    if player in (None, "default", "sensible"):
        return "default", sensible
    if player == "greedy":
        return "greedy", greedy
    if callable(player):
        return getattr(player, "__name__", type(player).__name__), player
    path = os.fspath(player) if isinstance(player, str | os.PathLike) else ""
    if not path.endswith(".py"):
        hint = 'Choose "default", "greedy" or a Python file with a function choose(view).'
        raise InputError.unknown("player", player, ("default", "greedy"), hint)
    return path, local_function(path, "choose")


@dataclass(frozen=True)
class _Job:
    engine: Engine
    targets: Sequence[int | None]
    options: Mapping[str, Any]
    start: Start | None
    name: str
    choose: Player
    seed: int
    samples_each: int
    """About how many runs one worker will play."""

    def first_round(self, number: int) -> Round:
        seed = sample_seed(self.seed, number)
        if callable(self.start):
            return Round.from_view(self.start(seed), seed=seed)
        if self.start:
            view = dataclasses.replace(self.start, engine=self.engine)
            return Round.from_view(view, seed=seed)
        return Round(self.engine, target=self.targets[0], seed=seed, **self.options)

    def __call__(self, numbers: range) -> Tallies:
        tallies, wins, totals = Tallies(), [], []
        if self.choose is greedy:
            view = self.first_round(0).view()
            expect_hands(setting_of(view), self.samples_each * view.hands_left, len(view.hand))
        for number in numbers:
            game, total, won = self.first_round(number), 0, 0
            while True:
                self._play_out(game, number, tallies, won == len(self.targets) - 1)
                total += game.total
                tallies.round_totals[won] += game.total
                won += game.won
                if not game.won or won == len(self.targets):
                    break
                game = game.next(target=self.targets[won])
            tallies.totals[total] += 1
            tallies.rounds_won[won] += 1
            wins.append(int(won == len(self.targets)))
            totals.append(total)
        tallies.win_batches.add(numbers.start, np.array(wins, object))
        tallies.total_batches.add(numbers.start, np.array(totals, object))
        return tallies

    def _play_out(self, game: Round, number: int, tallies: Tallies, is_last: bool) -> None:
        while not game.is_over:
            view = dataclasses.replace(game.view(), is_last_round=is_last)
            try:
                move = self.choose(view)
            except PlayError as error:
                if self.choose not in (sensible, greedy):
                    raise
                sizes_for(self.engine, len(view.hand))  # A limit is an error, and no lost round.
                tallies.stuck += 1
                tallies.first_refusal = tallies.first_refusal or str(error)
                return
            except CardscoreError:
                raise
            except (Exception, SystemExit) as error:
                raise PluginError(
                    f'the player "{self.name}" raised {type(error).__name__}: {error}'
                ) from error
            self._make(game, move, view, number, tallies)

    def _make(
        self, game: Round, move: Any, view: PlayerView, number: int, tallies: Tallies
    ) -> None:
        try:
            if not (
                isinstance(move, tuple | list) and len(move) == 2 and move[0] in ("play", "discard")
            ):
                raise PlayError('a move is "play" or "discard", and then positions in the hand')
            if move[0] == "play":
                tallies.hands[game.play(move[1]).hand] += 1
            else:
                game.discard(move[1])
                tallies.discards += 1
        except (PlayError, CardError) as error:
            hand = self.engine.rules.notation.format_all(view.hand)
            raise PlayError(
                f'the player "{self.name}" made an illegal move in run {number + 1}: '
                f"{quote(move)} with the hand {hand}: {error}"
            ) from error
