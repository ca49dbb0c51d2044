"""The best discard of a position, found by making the likely ones in real rounds."""

import dataclasses
import math
import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardscore import PlayError
from cardscore.analysis import Choice, likely_discards, sensible, wilson
from cardscore.rounds import Round

from ._hidden import Deals
from ._position import Position
from ._sampling import Positions, Remembering

_Z = 1.96  # 95% of a normal distribution lies within so many deviations.
_CANDIDATES = 8
_FIRST_ROUNDS = 16
_CAUTION = 1.5
"""Many pairs are compared many times, so a plain 95% margin would often drop the best discard."""
BUDGET = 700
"""The rounds that all the discards together may take, unless the caller gives `samples`."""


class _Outcome(NamedTuple):
    score: int
    """Of the next play."""
    won: bool


class _Trials:
    """The rounds played after one discard. Round n has the same pile for every discard."""

    def __init__(self, deals: Deals, thrown: Positions, seed: int, player: Remembering) -> None:
        self._deals, self.thrown, self._seed, self._player = deals, thrown, seed, player
        self._view = view = deals.view
        self.is_for_the_win = view.target is not None and view.hands_left == 1
        self.outcomes: list[_Outcome] = []

    def play_up_to(self, rounds: int) -> None:
        self.outcomes += map(self._play, range(len(self.outcomes), rounds))

    def _play(self, number: int) -> _Outcome:
        """Before the last hand, the default player plays on. Otherwise the best play is made."""
        seed = self._seed << 32 | number
        game = Round.from_view(self._deals(seed), seed=seed)
        game.discard(self.thrown)
        while not game.is_over:
            view = dataclasses.replace(self._deals.as_seen(game.view()), is_last_round=True)
            try:
                # A player who sees nothing to draw makes the best play in the hand.
                kind, cards = self._player(
                    view if self.is_for_the_win else dataclasses.replace(view, unseen=())
                )
            except PlayError:
                break
            if kind == "play":
                return _Outcome(game.play(cards).score, game.won)
            game.discard(cards)
        return _Outcome(0, False)

    @property
    def wins(self) -> int:
        return sum(outcome.won for outcome in self.outcomes)

    @property
    def figures(self) -> list[int]:
        """What the discards are compared by, round by round. More than is needed is no better."""
        if self.is_for_the_win:
            return [outcome.won for outcome in self.outcomes]
        if self._view.target is None:
            return [outcome.score for outcome in self.outcomes]
        needed = self._view.target - self._view.total
        return [min(outcome.score, needed) for outcome in self.outcomes]

    def beats(self, other: "_Trials") -> bool:
        """Beyond the noise, in the rounds that both have played."""
        gains = [mine - theirs for mine, theirs in zip(self.figures, other.figures, strict=False)]
        mean, margin = _mean_and_margin(gains)
        return mean > _CAUTION * margin and sum(map(bool, gains)) >= 5

    def choice(self) -> Choice:
        hand, rounds = self._view.hand, len(self.outcomes)
        keep = tuple(card for place, card in enumerate(hand) if place not in self.thrown)
        mean, margin = _mean_and_margin([outcome.score for outcome in self.outcomes])
        found = Choice(keep, tuple(hand[p] for p in self.thrown), mean, False, rounds, margin)
        if not self.is_for_the_win:
            return found
        chance = {"chance": self.wins / rounds, "chance_interval": wilson(self.wins, rounds)}
        return dataclasses.replace(found, **chance)  # type: ignore[arg-type]


def _mean_and_margin(numbers: Sequence[int]) -> tuple[float, float]:
    """With half the 95% interval. Scores are capped, so that their squares fit a float."""
    floats = [float(max(min(number, 10**150), -(10**150))) for number in numbers]
    mean = statistics.fmean(floats)
    variance = sum((number - mean) ** 2 for number in floats) / max(len(floats) - 1, 1)
    return mean, _Z * math.sqrt(variance / len(floats))


def best_discards(
    position: Position, samples: int | None, seed: int, progress: Callable[[int, int], object]
) -> list[Choice]:
    """The best discard, and then those that are too close to call. Empty if there can be none.

    Each discard that no other has beaten gets ever more rounds, until one is left or the budget
    is spent. Those left stay in the order of their estimates, which don't depend on the seed.
    """
    view, forced = position.view, position.forced
    if not (view.discards_left and view.unseen):
        return []
    if forced:
        view = dataclasses.replace(
            view, engine=view.engine.replace(remove=["balatro.cerulean-bell"])
        )
    likely = likely_discards(view, top=None if forced else _CANDIDATES)
    likely = [thrown for thrown in likely if not forced or forced in [view.hand[p] for p in thrown]]
    deals = dataclasses.replace(position.deals, view=view)
    player = Remembering(sensible, deals)
    left = [_Trials(deals, thrown, seed, player) for thrown in likely[:_CANDIDATES]]
    rounds = spent = 0
    while more := _next_step(rounds, len(left), spent, samples):
        rounds, spent = rounds + more, spent + more * len(left)
        for trials in left:
            trials.play_up_to(rounds)
        progress(rounds if samples else spent, samples or BUDGET)
        left = [trials for trials in left if not any(other.beats(trials) for other in left)]
    return [trials.choice() for trials in left]


def _next_step(rounds: int, discards: int, spent: int, samples: int | None) -> int:
    """How many more rounds each discard that is left gets."""
    step = max(rounds // 2, _FIRST_ROUNDS)
    if samples:
        return min(step, samples - rounds)
    if discards == 1 and rounds >= 100:
        return 0
    return min(step, (BUDGET - spent) // discards)
