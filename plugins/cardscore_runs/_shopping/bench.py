"""The bench on which rules are tried: it scores the typical plays in any situation."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cardscore import Engine, InputError, Result, RuleError

from .._config.game import Game
from .course import Course, Stage, Trials
from .effects import Array, Scores, Yardstick, effect_between, mean_points_and_mult
from .typical import Cards, Play, replacements, typical_of

RAISE = {"name": "custom", "id": "(raise)", "on": "start", "points": 100, "mult": 1}
"""Gives a rule more to work on, which shows whether it adds or multiplies."""
WITNESS = {
    "name": "custom", "id": "(witness)", "points": 1009,
    "also": [{"per": "card", "points": 101}, {"on": "held", "points": 11}],
}  # fmt: skip
"""Gives points at each step. A rule beside which they come to another sum acts on other rules."""

_FEW = 8  # plays
_MONEY_LEVELS = (0, 2, 5, 16)  # in typical prices
_PLAYS_IN_A_ROUND = 0.75  # of those allowed
_TRIAL_TARGET = 0.6  # of what a round can bring


class Situation(NamedTuple):
    number: int
    """That of the round."""
    money: int
    stages: Sequence[Stage] = ()
    """The stages of the rules concerned, each going over the one before."""


class Bench:
    def __init__(self, game: Game) -> None:
        self.game, self.trials = game, Trials(game)
        self.typical = typical_of(self.trials.rounds(game.base, self.trials.first_stage(game.base)))
        self.few_plays = self.typical.plays[:_FEW]
        self.money_levels = [level * self.trials.typical_price for level in _MONEY_LEVELS]
        self.trial_target = int(_TRIAL_TARGET * max(self.typical.total, 0)) + 1
        self.errors: dict[str, str] = {}
        """For each rule that has failed on a typical play, the first such error."""
        self.own = functools.cache(self._own)
        self._replacements = functools.lru_cache(64)(self._changed_cards)
        self._engines = self.lenient(game.base), self.engine(RAISE)
        self._deck = game.base.deck

    @cached_property
    def own_course(self) -> Course:
        """That of the config's own rules."""
        return self.trials.course(self.game.base, self.trial_target, None)

    @cached_property
    def yardstick(self) -> Yardstick:
        return Yardstick(self.own(1, self.trials.money)[0])

    @cached_property
    def own_hands(self) -> list[str | None]:
        return self.hands(self._engines[0])

    @cached_property
    def witnessed(self) -> Array:
        """The points that the witness adds to the config's own."""
        return self.few_points(self.engine(WITNESS)) - self.few_points(self._engines[0])

    def engine(self, *classifiers: Any) -> Engine:
        return self.lenient(self.game.base.replace(add=classifiers))

    def lenient(self, engine: Engine) -> Engine:
        """One that takes any cards, as a round's does."""
        return self.trials.round(engine, 0).view().engine

    def situation(self, number: int, money: int, *stages: Stage) -> Situation:
        return Situation(number, money, (self.own_course.at(number - 1), *stages))

    def _own(self, number: int, money: int) -> tuple[Scores, Scores]:
        """The scores under the config's own rules: as they are, and raised."""
        if not self.game.base.plugins[1:] and (number, money) != (1, self.trials.money):
            return self.own(1, self.trials.money)
        plain, raised = (self.scores(e, self.situation(number, money)) for e in self._engines)
        return plain, raised

    def own_effect(self, number: int, money: int) -> Array:
        """How the config's own rules differ then from what they are at first."""
        first, then = self.own(1, self.trials.money), self.own(number, money)
        return effect_between(*first, *then, is_late=False)

    def few_points(self, engine: Engine) -> Array:
        return self.scores(engine, self.situation(1, self.trials.money), self.few_plays).points

    def scores(
        self, engine: Engine, situation: Situation, plays: Sequence[Play] | None = None
    ) -> Scores:
        """A play that the rules refuse has no points."""
        plays = self.typical.plays if plays is None else plays
        found = dict.fromkeys(plays, (0.0, 1.0))
        for play, score in self._scorers(engine, situation, found):
            try:
                worst = score()
                best = worst if worst.best == worst.score else score(luck="best")
                found[play] = mean_points_and_mult(worst, best)
            except InputError as error:
                is_alone = len(engine.plugins) == len(self.game.base.plugins) + 1
                if isinstance(error, RuleError) and is_alone:
                    self.errors.setdefault(engine.plugins[-1].id, str(error))
        return Scores(*np.array([found[play] for play in plays], float).reshape(-1, 2).T)

    def hands(self, engine: Engine) -> list[str | None]:
        return [result.hand if result else None for result in self._results(engine)]

    def leaves_a_mark(self, engine: Engine, id: str) -> bool:
        """Whether this rule remembers or changes anything in a typical play, with the best luck."""
        return any(
            id in result.state or any(change.plugin == id for change in result.changes)
            for result in self._results(engine)
            if result
        )

    def _results(self, engine: Engine) -> Iterator[Result | None]:
        situation = self.situation(1, self.trials.money)
        for _, score in self._scorers(engine, situation, dict.fromkeys(self.typical.plays)):
            try:
                yield score(luck="best")
            except InputError:
                yield None

    def _scorers(
        self, engine: Engine, situation: Situation, plays: Iterable[Play]
    ) -> Iterator[tuple[Play, Callable[..., Result]]]:
        context, facts = self._context(situation)
        changes = [c for stage in situation.stages if (c := self._replacements(stage.deck))]
        at_moments = [facts | more for more in self.typical.facts]
        for play in plays:
            cards, held = _changed(play.cards, changes), _changed(play.held, changes)
            given = {"held": held, "facts": at_moments[play.moment], **context}
            yield play, functools.partial(engine.score, cards, **given)

    def _context(self, situation: Situation) -> tuple[dict[str, Any], dict[str, Any]]:
        game, (number, money, stages) = self.game, situation
        played = _PLAYS_IN_A_ROUND * game.settings.plays * (number - 0.5)
        history = {hand: round(share * played) for hand, share in self.typical.hands.items()}
        state, facts, size = dict[str, Any](), dict(game.first_facts), len(self._deck)
        for stage in stages:
            state |= stage.state
            facts |= {k: v for k, v in stage.facts.items() if v != game.first_facts.get(k)}
            size += len(stage.deck) - len(self._deck)
        facts |= self.trials.facts(number, money)
        facts |= {"deck_size": max(size, 0), "pile_size": max(size, 0) // 2}
        if "deck_tags" in game.base.rules.facts and stages:
            facts["deck_tags"] = dict(Counter(t for card in stages[-1].deck for t in card.tags))
        return {"history": history, "state": state}, facts

    def _changed_cards(self, deck: Cards) -> Mapping[Any, Any]:
        return replacements(self._deck, deck)


def _changed(cards: Cards, changes: Sequence[Mapping[Any, Any]]) -> Cards:
    """Of two rules that change one card, the later has its way, and the tags of both stay."""
    if not changes:
        return cards
    found = []
    for card in cards:
        heirs = [change[card] for change in changes if card in change]
        tags = frozenset[str]().union(*(heir.tags for heir in heirs))
        found.append(heirs[-1].replace(tags=tags) if len(heirs) > 1 else (heirs or [card])[0])
    return tuple(found)
