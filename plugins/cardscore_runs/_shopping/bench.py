"""The bench on which rules are measured: it scores the sample plays in any situation."""

import contextlib
import functools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from statistics import fmean, median_low
from typing import Any, NamedTuple

import numpy as np

from cardscore import Card, Engine, InputError, Result, RuleError
from cardscore.numbers import as_float

from .._config.game import Game
from .._config.records import Held
from .effects import Array, Baseline, Response, Scores
from .plays import Cards, Play, replacements, sample_of
from .trials import Snapshot, Trajectory, Trials

_RAISE = {"name": "custom", "id": "(raise)", "on": "start", "points": 100, "mult": 1}
_FEW = 8  # plays
_TRIAL_TARGET = 0.6  # of what a round usually totals
_TRUST_IN_LUCK = 0.5


class Situation(NamedTuple):
    number: int
    """That of the round."""
    money: int
    snapshots: Sequence[Snapshot] = ()
    """Those of the rules concerned, each going over the one before."""


class Bench:
    def __init__(self, game: Game) -> None:
        self.game, self.trials = game, Trials(game)
        self.sample = sample_of(self.trials.rounds(self.trials.first_snapshot(())))
        self.few_plays = self.sample.plays[:_FEW]
        self.trial_target = int(_TRIAL_TARGET * max(median_low(self.sample.totals), 0)) + 1
        self.errors: dict[str, str] = {}
        """For each rule that has failed on a sample play, the first such error."""
        self.own_response = functools.cache(self._own_response)
        self._engines = functools.lru_cache(64)(self._plain_and_raised)
        self._replacements = functools.lru_cache(64)(lambda d: replacements(game.base.deck, d))

    @cached_property
    def own_trajectory(self) -> Trajectory:
        """That of the config's own rules."""
        return self.trials.trajectory((), self.trial_target)

    @cached_property
    def baseline(self) -> Baseline:
        return Baseline(self.own_response(1, self.trials.money).plain)

    @cached_property
    def log_usual_total(self) -> float:
        """The mean logarithm of a round's total, allowing for own rules that move the target."""
        totals = (math.log(max(total, self.trial_target // 4, 1)) for total in self.sample.totals)
        moved = math.log(max(self.own_trajectory.numbers["target"], 1)) - math.log(
            self.trial_target
        )
        return fmean(totals) - moved

    def engine(self, *entries: Any) -> Engine:
        """With these beside the config's own rules. Like a round's, it takes any cards."""
        return self.trials.round(self.game.base.replace(add=entries), 0).view().engine

    def engine_of(self, lineup: tuple[Held, ...]) -> Engine:
        return self._engines(lineup)[0]

    def _plain_and_raised(self, lineup: tuple[Held, ...]) -> tuple[Engine, Engine]:
        entries = [held.entry for held in lineup]
        return self.engine(*entries), self.engine(_RAISE, *entries)

    def situation(self, number: int, money: int, *snapshots: Snapshot) -> Situation:
        own = self.own_trajectory.snapshots
        return Situation(number, money, (own[min(number, len(own)) - 1], *snapshots))

    def _own_response(self, number: int, money: int) -> Response:
        if not self.game.base.plugins[1:] and (number, money) != (1, self.trials.money):
            return self.own_response(1, self.trials.money)
        situation = self.situation(number, money)
        return Response(*(self.scores(engine, situation) for engine in self._engines(())))

    def response(self, number: int, money: int, snapshot: Snapshot) -> Response:
        """Only the plays that the snapshot's rules change need to be raised again."""
        (engine, raising), own = self._engines(snapshot.lineup), self.own_response(number, money)
        situation, raised = self.situation(number, money, snapshot), np.array(own.raised)
        plain = self.scores(engine, situation)
        changed = np.flatnonzero(np.not_equal(plain, own.plain).any(axis=0))
        raised[:, changed] = self.scores(
            raising, situation, [self.sample.plays[n] for n in changed]
        )
        return Response(plain, Scores(*raised))

    def few_points(self, engine: Engine) -> Array:
        return self.scores(engine, self.situation(1, self.trials.money), self.few_plays).points

    def scores(
        self, engine: Engine, situation: Situation, plays: Sequence[Play] | None = None
    ) -> Scores:
        """A play that the rules refuse has no points."""
        plays = self.sample.plays if plays is None else plays
        found = dict.fromkeys(plays, (0.0, 1.0))
        for play, score in self._scorers(engine, situation, found):
            try:
                found[play] = _points_and_mult(score)
            except InputError as error:
                is_alone = len(engine.plugins) == len(self.game.base.plugins) + 1
                if isinstance(error, RuleError) and is_alone:
                    self.errors.setdefault(engine.plugins[-1].id, str(error))
        return Scores(*np.array([found[play] for play in plays], float).reshape(-1, 2).T)

    def lucky_results(self, lineup: tuple[Held, ...]) -> Iterator[Result]:
        """Of the sample plays that these rules allow, with the best luck."""
        situation, plays = self.situation(1, self.trials.money), dict.fromkeys(self.sample.plays)
        for _, score in self._scorers(self.engine_of(lineup), situation, plays):
            with contextlib.suppress(InputError):
                yield score(luck="best")

    def context(self, situation: Situation) -> dict[str, Any]:
        """The facts, history and state, but for the round's own facts."""
        game, (number, money, snapshots) = self.game, situation
        played = game.settings.plays * (number - 0.5) * _TRIAL_TARGET
        history = {hand: round(share * played) for hand, share in self.sample.hands.items()}
        state, facts, size = dict[str, Any](), dict(game.first_facts), len(game.base.deck)
        for each in snapshots:
            state |= each.state
            facts |= {k: v for k, v in each.facts.items() if v != game.first_facts.get(k)}
            size += len(each.deck) - len(game.base.deck)
        facts |= self.trials.facts(number, money)
        facts |= {"deck_size": max(size, 0), "pile_size": max(size, 0) // 2}
        if "deck_tags" in game.base.rules.facts and snapshots:
            facts["deck_tags"] = dict(Counter(t for card in snapshots[-1].deck for t in card.tags))
        return {"facts": facts, "history": history, "state": state}

    def _scorers(
        self, engine: Engine, situation: Situation, plays: Iterable[Play]
    ) -> Iterator[tuple[Play, Callable[..., Result]]]:
        context = self.context(situation)
        changes = [c for each in situation.snapshots if (c := self._replacements(each.deck))]
        contexts = [context | {"facts": context["facts"] | more} for more in self.sample.facts]
        for play in plays:
            cards, held = _changed(play.cards, changes), _changed(play.held, changes)
            yield play, functools.partial(engine.score, cards, held=held, **contexts[play.position])


def _points_and_mult(score: Callable[..., Result]) -> tuple[float, float]:
    """Between those of the worst and the best luck, so that their product is a cautious mean."""
    worst = score()
    points, mult = as_float(worst.points), as_float(worst.mult)
    if worst.best == worst.score:
        return points, mult
    mean, least, most = map(as_float, (worst.mean, worst.score, worst.best))
    mean = least + _TRUST_IN_LUCK * (mean - least)
    share = (mean - least) / (most - least) if most != least else 0
    points += share * (as_float(score(luck="best").points) - points)
    return points, mean / points if points else mult


def _changed(cards: Cards, changes: Sequence[Mapping[Card, Card]]) -> Cards:
    """Of two rules that change one card, the later has its way, and the tags of both stay."""
    if not changes:
        return cards
    found = []
    for card in cards:
        new = [change[card] for change in changes if card in change] or [card]
        tags = frozenset[str]().union(*(each.tags for each in new))
        found.append(new[-1].replace(tags=tags) if len(new) > 1 else new[0])
    return tuple(found)
