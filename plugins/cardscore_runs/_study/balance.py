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
from .._shopping.model import errors_met, model_of
from . import findings, report
from .options import with_option
from .page import Balance
from .played import people_in
from .playing import MOST_SAMPLES, Chunk, Outcome, Setup, Workers, chunks_of, play, runner_for
from .report import Row
from .statistics import Estimate, paired_difference
from .tally import Tally
from .worth import Worths

Progress: TypeAlias = Callable[[int, int, float], object]
"""Called with the runs played, the runs in all, and the win rate so far."""

MOST_VARIANTS, MOST_PAIRED, PAIRS_PLAYED = 100, 60, 8
_SKILL_SHARE = 5  # The weaker bots play one run in so many.


def balance(
    config: Config,
    *,
    samples: int = 200,
    player: Choice = None,
    shopper: Choice = None,
    worth: bool = True,
    each: bool | Iterable[str] = False,
    pairs: bool = False,
    skill: bool = True,
    against: Mapping[str, Config] | None = None,
    sweep: Mapping[str, Iterable[Any]] | None = None,
    played: Iterable[str | os.PathLike[str]] = (),
    seed: int | None = None,
    plugins: Mapping[str, Any] | None = None,
    workers: Workers = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Balance:
    """Let bots play a game `samples` times, and report on its rounds and items.

    After Ctrl-C it returns the report of the runs so far, which is marked as `interrupted`.
    """
    check_whole("samples", samples, 1, MOST_SAMPLES)
    engine = engine_of(config, plugins)
    own = Setup(engine, Bot.player(player), Bot.shopper(shopper))
    study = _Study(own, samples, checked_seed(seed), worth)
    if paths := [played] if isinstance(played, str | os.PathLike) else list(played):
        study.people = people_in(engine, paths)
    study.add_variants(_variants(engine, against or {}, sweep or {}, plugins))
    if skill:
        study.add_weaker_bots()
    if each:
        study.add_each(each)
    if pairs:
        study.add_pairs()
    try:
        with runner_for(study.planned_runs, workers, executor) as runner:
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

    def __init__(self, own: Setup, samples: int, seed: int, worth: bool) -> None:
        self._own, self._game, self._samples, self._seed = own, game_of(own.engine), samples, seed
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
        self._valued = [name for name in self._game.settings.wares if worth and self._fits(name)]
        self._worths = Worths.for_a_report(self._game, self._valued, samples, seed)

    def _fits(self, name: str) -> bool:
        note = f"{name} can't go with the items held at first"
        if not (fits := self._go_together([name])) and note not in self._notes:
            self._notes.append(note)
        return fits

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

    def add_each(self, wanted: bool | Iterable[str]) -> None:
        wares = self._game.settings.wares
        names = (
            wares if isinstance(wanted, bool) else [wanted] if isinstance(wanted, str) else wanted
        )
        for name in dict.fromkeys(names):
            if name not in wares:
                raise InputError.unknown("item", name, wares)
            if self._fits(name):
                with_it, without = (self._own.holding(gifts, [name]) for gifts in ([name], []))
                self._each[name] = self._add(with_it), self._add(without)

    def add_pairs(self) -> None:
        wares, model = self._game.settings.wares, model_of(self._game)
        if len(wares) < 2:
            raise InputError("comparing pairs takes at least two items")
        names = sorted(wares, key=lambda name: -wares[name].weight)[:MOST_PAIRED]
        every = list(combinations([name for name in wares if name in names], 2))
        if model.bench.sample.plays:
            alone = {name: model.log_gain([name]) for name in names}

            def promise(pair: tuple[str, str]) -> float:
                """How they work together, and then how strong the weaker one is."""
                gains = [alone[name] for name in pair]
                return model.log_gain(pair) - sum(gains) + 0.2 * min(gains)

            every.sort(key=promise, reverse=True)
        for pair in islice(filter(self._go_together, every), PAIRS_PLAYED):
            ways = pair, pair[:1], pair[1:], ()
            self._pairs[pair] = [self._add(self._own.holding(gifts, pair)) for gifts in ways]
        if len(every) > PAIRS_PLAYED:
            count = len(wares) * (len(wares) - 1) // 2
            self._notes.append(
                f"of {count:,} pairs, the {len(self._pairs)} that promise most were played"
            )

    def _go_together(self, names: Sequence[str]) -> bool:
        return self._game.go_together(self._game.lineup_of([*self._game.settings.start, *names]))

    @property
    def _stages(self) -> list[tuple[list[int], int]]:
        """The places of some setups, and the number of runs for each."""
        fewer = min(max(self._samples // _SKILL_SHARE, 20), self._samples)
        others = [place for place in range(1, len(self._setups)) if place not in self._weaker]
        return [([0], self._samples), (others, self._samples), (self._weaker, fewer)]

    @property
    def planned_runs(self) -> int:
        return self._worths.planned_runs + sum(len(places) * runs for places, runs in self._stages)

    def play(self, runner: Runner, progress: Progress | None) -> None:
        done, own = 0, self.wins[0]
        for runs in self._played(runner):
            done += runs
            if progress:
                progress(done, max(self.planned_runs, done), own.count(1) / len(own))

    def _played(self, runner: Runner) -> Iterator[int]:
        """Plays everything, and yields the number of runs in each chunk."""
        chunks = (chunks_of(places, self._seed, runs) for places, runs in self._stages)
        labels = {place: variant.label for place, variant in self._variants.items()}
        for chunk, outcomes in play(runner, self._setups, chain.from_iterable(chunks), labels):
            for outcome in outcomes:
                self._count(chunk.place, outcome)
            yield len(outcomes)
        for stage in self._worths.stages():
            single = [Chunk(0, (self._seed, "worth"), range(n, n + 1), v) for n, v in stage]
            for asked, (_, (outcome,)) in zip(
                stage, play(runner, self._setups, single), strict=True
            ):
                self._worths.add(*asked, outcome)
                yield 1

    def _count(self, place: int, outcome: Outcome) -> None:
        if place in self._tallies:
            self._tallies[place].add(outcome)
        else:
            self.wins[place].append(outcome.won)

    def _difference(self, signs: Sequence[int], places: Sequence[int]) -> Estimate | None:
        return paired_difference(*zip(signs, [self.wins[place] for place in places], strict=True))

    def report(self, interrupted: bool) -> Balance:
        game, tally, worths = self._game, self._tallies[0], self._worths.estimates()
        effects = {n: d for n, at in self._each.items() if (d := self._difference((1, -1), at))}
        beyond = ((p, self._difference((1, -1, -1, 1), at)) for p, at in self._pairs.items())
        pairs = dict(sorted(((p, d) for p, d in beyond if d), key=lambda pair: -pair[1].mean))
        goals, rate = report.goal_rows(tally, game.settings), report.rate_of(tally.wins)
        is_choosy = self._own.shopper.name not in ("random", "none")
        found = [
            *findings.about_samples([] if interrupted else self._valued, worths, self._samples),
            *findings.about_goals(goals),
            *findings.about_rounds(tally),
            *findings.ItemFindings(game, tally, worths, effects, is_choosy),
            *findings.about_pairs(pairs),
        ]
        unmeasured = dict.fromkeys(
            ("worth", "worth_interval", "usual_worth") if self._valued else ()
        )
        items = report.item_rows(tally, game.settings, worths, effects)
        return Balance(
            samples=rate["samples"],
            wins=rate["wins"],
            win_rate=rate["win_rate"],
            interval=tuple(rate["interval"]),
            findings=[finding.text for finding in found],
            finding_details=[finding._asdict() for finding in found],
            rounds=report.round_rows(tally, game.settings),
            items=[row if worths else row | unmeasured for row in items],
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
        for error in errors_met(game):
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
                    "items": report.item_rows(tally, settings, {}, {}),
                    **report.difference_fields(difference),
                }
