"""`balance`: which runs to play, and the report of them."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from itertools import chain, combinations, islice
from typing import Any, NamedTuple, TypeAlias

from cardscore import Engine, InputError
from cardscore.analysis import Runner
from cardscore.numbers import check_whole, checked_seed

from .._bots import Bot, Choice
from .._config.arguments import Config, engine_of
from .._config.game import game_of
from .._config.table import shown
from .._shopping.appraisal import appraisal_of, is_appraised
from . import findings, report
from .options import with_option
from .page import Balance
from .played import people_in
from .playing import MOST_SAMPLES, Setup, chunks_of, play
from .report import Row
from .statistics import Difference
from .tally import Tally

Progress: TypeAlias = Callable[[int, int, float], object]
"""Called with the runs played, the runs in all, and the win rate so far."""

MOST_VARIANTS, PAIRS_PLAYED = 100, 8
_SKILL_SHARE = 5  # The weaker bots play one run in so many.


def balance(
    config: Config,
    *,
    samples: int = 200,
    player: Choice = None,
    shopper: Choice = None,
    each: bool = False,
    pairs: bool = False,
    skill: bool = True,
    against: Mapping[str, Config] | None = None,
    sweep: Mapping[str, Iterable[Any]] | None = None,
    played: Iterable[str | os.PathLike[str]] = (),
    seed: int | None = None,
    plugins: Mapping[str, Any] | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Balance:
    """Let bots play a game `samples` times, and report on its rounds and items.

    After Ctrl-C it returns the report of the runs so far, which is marked as `interrupted`.
    """
    check_whole("samples", samples, 1, MOST_SAMPLES)
    runner, engine = Runner(workers, executor), engine_of(config, plugins)
    own = Setup(engine, Bot.player(player), Bot.shopper(shopper))
    study = _Study(own, samples, checked_seed(seed))
    if paths := [played] if isinstance(played, str | os.PathLike) else list(played):
        study.people = people_in(engine, paths)
    study.add_variants(_variants(engine, against or {}, sweep or {}, plugins))
    if skill:
        study.add_weaker_bots()
    if each:
        study.add_each()
    if pairs:
        study.add_pairs()
    try:
        study.play(runner, progress)
    except KeyboardInterrupt:
        if not study.wins[0]:
            raise
        return study.report(interrupted=True)
    return study.report(interrupted=False)


class _Variant(NamedTuple):
    label: str
    kind: str
    subject: Any
    engine: Engine


def _variants(
    engine: Engine,
    against: Mapping[str, Config],
    sweep: Mapping[str, Iterable[Any]],
    plugins: Mapping[str, Any] | None,
) -> list[_Variant]:
    swept = {}
    for name, values in sweep.items():
        swept[name] = [] if isinstance(values, str) else list(islice(values, MOST_VARIANTS + 1))
        if not swept[name]:
            raise InputError(f"the sweep of {shown(name)} needs a list of values")
    if len(against) + sum(map(len, swept.values())) > MOST_VARIANTS:
        raise InputError(f"a game is compared with at most {MOST_VARIANTS} variants")
    found = [_Variant(n, "against", n, engine_of(rival, plugins)) for n, rival in against.items()]
    for name, values in swept.items():
        found += [_Variant(f"{name}={v}", "sweep", v, with_option(engine, name, v)) for v in values]
    return found


class _Study:
    """The setups to play, each known by its place. The first is the game itself."""

    def __init__(self, own: Setup, samples: int, seed: int) -> None:
        self._own, self._game, self._samples, self._seed = own, own.game(), samples, seed
        self._setups, self.wins, self._tallies = (
            list[Setup](),
            list[bytearray](),
            dict[int, Tally](),
        )
        self._variants, self._weaker = dict[int, _Variant](), list[int]()
        self._each, self._pairs = dict[str, tuple[int, int]](), dict[tuple[str, str], list[int]]()
        self.people: Row | None = None
        self._notes = list(own.engine.notes(in_round=True))
        self._add(own, in_full=True)

    def _add(self, setup: Setup, in_full: bool = False) -> int:
        self._setups.append(setup)
        self.wins.append(bytearray())
        if in_full:
            settings = game_of(setup.engine).settings
            tally = Tally(len(settings.targets), list(settings.stock), settings.start)
            self._tallies[len(self._setups) - 1], self.wins[-1] = tally, tally.wins
        return len(self._setups) - 1

    def add_variants(self, variants: Iterable[_Variant]) -> None:
        for variant in variants:
            self._variants[self._add(replace(self._own, engine=variant.engine), True)] = variant

    def add_weaker_bots(self) -> None:
        own = self._own
        shoppers = map(Bot.shopper, ["random", "none"] if self._game.settings.wares else [])
        weaker = [replace(own, player=Bot.player("greedy"))]
        weaker += [replace(own, shopper=shopper) for shopper in shoppers]
        self._weaker = [self._add(setup) for setup in weaker if setup != own]

    def add_each(self) -> None:
        for name in self._game.settings.wares:
            if self._go_together([name]):
                with_it, without = (self._own.holding(gifts, [name]) for gifts in ([name], []))
                self._each[name] = self._add(with_it), self._add(without)
            else:
                self._notes.append(f"{name} can't go with the items held at first")

    def add_pairs(self) -> None:
        wares, appraisal = self._game.settings.wares, appraisal_of(self._game)
        if len(wares) < 2:
            raise InputError("comparing pairs takes at least two items")
        names = sorted(wares, key=lambda name: -wares[name].weight)[: findings.MOST_PAIRED]
        every = list(combinations([name for name in wares if name in names], 2))
        if appraisal.bench.typical.plays:
            every.sort(key=lambda pair: -appraisal.promise_of(*pair))
        for pair in islice(filter(self._go_together, every), PAIRS_PLAYED):
            ways = pair, pair[:1], pair[1:], ()
            self._pairs[pair] = [self._add(self._own.holding(gifts, pair)) for gifts in ways]
        if len(every) > PAIRS_PLAYED:
            count = len(wares) * (len(wares) - 1) // 2
            self._notes.append(
                f"of {count:,} pairs, the {len(self._pairs)} that do most together on typical "
                "plays were played"
            )

    def _go_together(self, names: Sequence[str]) -> bool:
        return self._game.go_together(self._game.lineup_of([*self._game.settings.start, *names]))

    def play(self, runner: Runner, progress: Progress | None) -> None:
        samples, own = self._samples, self.wins[0]
        fewer = min(max(samples // _SKILL_SHARE, 20), samples)
        others = [place for place in range(1, len(self._setups)) if place not in self._weaker]
        stages = ([0], samples), (others, samples), (self._weaker, fewer)
        chunks = chain.from_iterable(chunks_of(*stage) for stage in stages)
        done, total = 0, sum(len(places) * count for places, count in stages)
        labels = {place: variant.label for place, variant in self._variants.items()}
        for place, outcomes in play(runner, self._setups, chunks, self._seed, labels):
            for outcome in outcomes:
                if place in self._tallies:
                    self._tallies[place].add(outcome)
                else:
                    self.wins[place].append(outcome.won)
            done += len(outcomes)
            if progress:
                progress(done, total, own.count(1) / len(own))

    def _difference(self, signs: Sequence[int], places: Sequence[int]) -> Difference | None:
        return Difference.of(*zip(signs, [self.wins[place] for place in places], strict=True))

    def report(self, interrupted: bool) -> Balance:
        game, tally = self._game, self._tallies[0]
        effects = {n: d for n, at in self._each.items() if (d := self._difference((1, -1), at))}
        beyond = ((p, self._difference((1, -1, -1, 1), at)) for p, at in self._pairs.items())
        pairs = dict(sorted(((p, d) for p, d in beyond if d), key=lambda pair: -pair[1].mean))
        goals, rate = report.goal_rows(tally, game.settings), report.rate_of(tally.wins)
        is_choosy = self._own.shopper.name not in ("random", "none")
        found = chain(
            findings.about_goals(goals),
            findings.about_rounds(tally),
            findings.ItemFindings(game, tally, effects, is_choosy),
            findings.about_pairs(game, tally, pairs),
        )
        return Balance(
            samples=rate["samples"],
            wins=rate["wins"],
            win_rate=rate["win_rate"],
            interval=tuple(rate["interval"]),
            findings=list(found),
            rounds=report.round_rows(tally, game.settings),
            items=report.item_rows(tally, game.settings, effects),
            pairs=[{"items": list(p), **report.difference_fields(d)} for p, d in pairs.items()],
            skill=list(self._skill_rows()),
            goals=goals,
            variants=list(self._variant_rows()),
            people=self.people,
            player=self._own.player.name,
            shopper=self._own.shopper.name,
            seed=self._seed,
            notes=[*self._notes, *self._later_notes()],
            interrupted=interrupted,
        )

    def _later_notes(self) -> Iterator[str]:
        tally, game = self._tallies[0], self._game
        if tally.stuck:
            lost = f"{tally.stuck:,} of the runs counted as lost, since the player found no move"
            yield f"{lost}. For one, {tally.first_refusal.rstrip('.')}"
        if game.settings.wares and len(game.settings.targets) == 1:
            yield "a game of one round has no shop, so no item is ever offered"
        if is_appraised(game):
            for error in sorted(appraisal_of(game).bench.errors.values()):
                yield f"the default shopper is wary of a rule that can fail: {error.rstrip('.')}"

    def _skill_rows(self) -> Iterator[Row]:
        for place in self._weaker:
            if self.wins[place]:
                setup = self._setups[place]
                bots = {"player": setup.player.name, "shopper": setup.shopper.name}
                yield bots | report.rate_of(self.wins[place])

    def _variant_rows(self) -> Iterator[Row]:
        for place, (label, kind, subject, engine) in self._variants.items():
            if difference := self._difference((1, -1), (place, 0)):
                tally, settings = self._tallies[place], game_of(engine).settings
                yield {
                    "label": label,
                    "kind": kind,
                    "subject": subject,
                    **report.rate_of(tally.wins),
                    "rounds": report.round_rows(tally, settings),
                    "items": report.item_rows(tally, settings, {}),
                    **report.difference_fields(difference),
                }
