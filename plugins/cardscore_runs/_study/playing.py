"""Many runs by bots, here or on workers, and what each came to."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from cardscore import Engine, PluginError, RuleError
from cardscore.analysis import Runner

from .._bots import Bot, go_shopping, play_round
from .._config.game import Game, game_of
from .._run import Run, run_of
from .._shopping.appraisal import appraisal_of
from .stalls import Stalls

MOST_SAMPLES = 100_000
_CHUNK = 5  # runs


def seed_of_sample(seed: object, number: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{seed}|{number}".encode(), digest_size=6).digest())


@dataclass(frozen=True)
class Setup:
    """A game or a variant of it, and who plays it."""

    engine: Engine
    player: Bot
    shopper: Bot
    targets: tuple[int, ...] | None = None
    withheld: tuple[str, ...] = ()
    """Items that the shop never offers."""
    gifts: tuple[str, ...] = ()
    """Items that are held throughout, free and beside the slots."""

    def holding(self, gifts: Iterable[str], withheld: Iterable[str]) -> "Setup":
        return replace(self, gifts=tuple(gifts), withheld=tuple(withheld))

    def game(self) -> Game:
        game = game_of(self.engine)
        if self.withheld:
            worths = [appraisal_of(game).of(name) for name in self.gifts]
            worths.sort(key=lambda worth: (not worth.minds_place, worth.place()))
            game = game.with_gifts(self.withheld, {w.name: w.multiplying > 0.5 for w in worths})
        return game.with_targets(self.targets) if self.targets else game


class RoundPlayed(NamedTuple):
    won: bool
    total: int
    target: int
    """As the rules left it."""
    plays: int
    plays_left: int
    best_play: int
    money: float
    """As it began."""
    boss: str | None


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
                best_play=max(scores, default=0),
                money=money,
                boss=boss.name if boss else None,
            )
        )
        if run.phase != "shop":
            break
        for shop in go_shopping(run, shopper):
            outcome.offered.update(offer.name for offer in shop.offers)
            outcome.affordable.update(o.name for o in shop.offers if o.price <= max(shop.money, 0))
        outcome.bought.update(_purchases(run, outcome.offered))
    outcome.won = run.won
    return outcome


def _purchases(run: Run, names: Iterable[str]) -> Iterator[str]:
    """The names of what was bought in the shop that was just left. The log has their ids."""
    name_of = {name.partition("@")[0]: name for name in names}
    for event in run.log:
        if event.kind == "buy" and event.round == run.round.number - 1:
            yield name_of.get(event.name) or name_of[event.name.rpartition("#")[0]]


Chunk: TypeAlias = tuple[int, range]
"""The place of a setup, and the numbers of some samples."""


def chunks_of(places: Sequence[int], samples: int) -> Iterator[Chunk]:
    """The setups take turns, so that work which is cut short has compared them all."""
    for start in range(0, samples, _CHUNK):
        for place in places:
            yield place, range(start, min(start + _CHUNK, samples))


@dataclass(frozen=True)
class _Job:
    setups: Sequence[Setup]
    seed: object

    def __call__(self, chunk: Chunk) -> tuple[int, list[Outcome]]:
        place, numbers = chunk
        setup = self.setups[place]
        game = setup.game()
        runs = (run_of(game, seed_of_sample(self.seed, number)) for number in numbers)
        return place, [_outcome_or_error(run, setup) for run in runs]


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
    seed: object,
    variants: Mapping[int, str] | None = None,
) -> Iterator[tuple[int, list[Outcome]]]:
    """The same sample meets the same luck in every setup.

    A round that allows no play is an error in the first setup, and in the labelled `variants`.
    """
    stalls = {place: Stalls(label) for place, label in {0: "", **(variants or {})}.items()}
    for place, outcomes in runner.map(_Job(setups, seed), chunks):
        for outcome in outcomes if place in stalls else ():
            reason = "" if outcome.rounds[-1].plays else outcome.refusal
            stalls[place].add(len(outcome.rounds), reason)
        yield place, outcomes
    for each in stalls.values():
        each.check()
