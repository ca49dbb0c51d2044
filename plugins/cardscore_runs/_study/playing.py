"""Many runs by bots, here or on workers, and what each came to."""

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from cardscore import Engine, PluginError, RuleError
from cardscore.analysis import Runner

from .._bots import Bot, go_shopping, play_round
from .._config.game import Game, game_of
from .._run import Run, run_of
from .._shopping.model import model_of
from .stalls import Stalls

MOST_SAMPLES = 100_000
_CHUNK = 5  # runs


Workers: TypeAlias = int | Callable[[int], int]
"""Their number, or a function that chooses it for the number of runs to be played."""


def runner_for(
    runs: int, workers: Workers, executor: Executor | None
) -> AbstractContextManager[Runner]:
    return Runner(workers(runs) if callable(workers) else workers, executor).keeping_workers()


def seed_of_sample(seed: object, number: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{seed}|{number}".encode(), digest_size=6).digest())


class Variation(NamedTuple):
    """Changes of a game that leave its rules as they are."""

    targets: tuple[int, ...] = ()
    gifts: tuple[str, ...] = ()
    """Items that are held throughout, free and beside the slots."""
    withheld: tuple[str, ...] = ()
    """Items that the shop never offers."""
    survives_losses: bool = False

    def of(self, game: Game) -> Game:
        rules = [model_of(game).rule(name) for name in self.gifts]
        rules.sort(key=lambda rule: (not rule.minds_its_place, rule.sort_key()))
        game = game.with_gifts(self.withheld, {rule.name: rule.multiplying > 0.5 for rule in rules})
        targets = self.targets or game.settings.targets
        return game.variant(targets=targets, survives_losses=self.survives_losses)


@dataclass(frozen=True)
class Setup:
    """A game, and who plays it."""

    engine: Engine
    player: Bot
    shopper: Bot
    variation: Variation = field(default_factory=Variation)

    def holding(self, gifts: Iterable[str], withheld: Iterable[str]) -> "Setup":
        return replace(self, variation=Variation(gifts=tuple(gifts), withheld=tuple(withheld)))


class RoundPlayed(NamedTuple):
    won: bool
    total: int
    target: int
    """As the rules left it."""
    plays: int
    plays_left: int
    money: float
    """As it began."""
    boss: str | None

    @property
    def margin(self) -> float:
        """The logarithm of what all its plays would total at this rate, over the target."""
        at_that_rate = math.log(max(self.total, 0) * 2 + 1) - math.log(2 * max(self.target, 1))
        return at_that_rate + math.log(1 + self.won * self.plays_left / max(self.plays, 1))


@dataclass
class Outcome:
    """Of one run."""

    won: bool = False
    rounds: list[RoundPlayed] = field(default_factory=list)
    offered: Counter[str] = field(default_factory=Counter)
    affordable: set[str] = field(default_factory=set)
    bought: Counter[str] = field(default_factory=Counter)
    refusal: str = ""
    """Why the player found no move, if the run ended so."""


def outcome_of(run: Run, player: Bot, shopper: Bot) -> Outcome:
    outcome = Outcome()
    while True:
        money, boss = run.money, run.boss
        outcome.refusal = play_round(run, player)
        last = run.round
        scores = [entry.score for entry in last.log if entry.kind == "play"]
        outcome.rounds.append(
            RoundPlayed(
                won=last.won,
                total=last.total,
                target=last.target or 1,
                plays=len(scores),
                plays_left=max(last.hands_left, 0),
                money=money,
                boss=boss.name if boss else None,
            )
        )
        if run.phase != "shop" or (outcome.refusal and not scores):
            break
        for shop in go_shopping(run, shopper):
            outcome.offered.update(offer.name for offer in shop.offers)
            outcome.affordable.update(o.name for o in shop.offers if o.price <= max(shop.money, 0))
        outcome.bought.update(_purchases(run, outcome.offered))
    outcome.won = run.won and all(played.won for played in outcome.rounds)
    return outcome


def _purchases(run: Run, names: Iterable[str]) -> Iterator[str]:
    """The names of what was bought in the shop that was just left. The log has their ids."""
    name_of = {name.partition("@")[0]: name for name in names}
    for event in run.log:
        if event.kind == "buy" and event.round == run.round.number - 1:
            yield name_of.get(event.name) or name_of[event.name.rpartition("#")[0]]


class Chunk(NamedTuple):
    place: int
    """That of its setup."""
    stream: object
    numbers: range
    """With the stream, these give the seeds."""
    variation: Variation | None = None
    """In place of the setup's."""


def chunks_of(
    places: Sequence[int], stream: object, samples: int, variation: Variation | None = None
) -> Iterator[Chunk]:
    """The setups take turns, so that work which is cut short has compared them all."""
    for start in range(0, samples, _CHUNK):
        for place in places:
            yield Chunk(place, stream, range(start, min(start + _CHUNK, samples)), variation)


@dataclass(frozen=True)
class _Job:
    setups: Sequence[Setup]

    def __call__(self, chunk: Chunk) -> tuple[Chunk, list[Outcome]]:
        setup = self.setups[chunk.place]
        game = (chunk.variation or setup.variation).of(game_of(setup.engine))
        runs = (run_of(game, seed_of_sample(chunk.stream, number)) for number in chunk.numbers)
        return chunk, [_outcome_or_error(run, setup) for run in runs]


def _outcome_or_error(run: Run, setup: Setup) -> Outcome:
    try:
        return outcome_of(run, setup.player, setup.shopper)
    except (RuleError, PluginError) as error:
        bots = f'the player "{setup.player.name}" and the shopper "{setup.shopper.name}"'
        where = f"It was round {run.round.number} with seed {run.seed}, under {bots}."
        raise error.with_remark(where) from error


def play(
    runner: Runner,
    setups: Sequence[Setup],
    chunks: Iterable[Chunk],
    variants: Mapping[int, str] | None = None,
) -> Iterator[tuple[Chunk, list[Outcome]]]:
    """The same sample meets the same luck in every setup.

    A round that allows no play is an error in the first setup, and in the labelled `variants`.
    """
    stalls = {place: Stalls(label) for place, label in {0: "", **(variants or {})}.items()}
    for chunk, outcomes in runner.map(_Job(setups), chunks):
        has_gifts = chunk.variation and chunk.variation.gifts
        for outcome in outcomes if chunk.place in stalls and not has_gifts else ():
            reason = "" if outcome.rounds[-1].plays else outcome.refusal
            stalls[chunk.place].add(len(outcome.rounds), reason)
        yield chunk, outcomes
    for each in stalls.values():
        each.check()
