"""An outlook that goes by the chance of reaching the target, wherever luck has a say.

The best mean may be a long shot, so each hand offers two plays: the best on average, and the best
with the worst luck. `Risk` chooses between them by their real outcomes.
"""

import contextlib
import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from cardscore_core import PlayError

from ..._moves.context import Settling
from ..._tables.bulk import Array
from ...numbers import as_float
from ...rounds import PlayerView
from .._shared.candidates import Candidate, Positions, allowed, rest_of
from .outlook import Outlook
from .prospects import Prospects, outcomes_of
from .risk import Prospect, Risk

_MOST_LONG_SHOTS = 24


class TargetOutlook(Outlook):
    """Without a target, or without chance, it answers as `Outlook` does."""

    def __init__(self, view: PlayerView, discards: int) -> None:
        """`discards` is how many the player may yet make."""
        super().__init__(view)
        self._discards = discards
        self.needed = math.inf if view.target is None else as_float(view.target - view.total)
        self._has_target = 0 < self.needed < math.inf
        self._has_met_gamble = False
        self._unlucky: dict[Positions, Candidate | None] = {}
        self._outcomes: dict[Positions, tuple[Array, Array]] = {}

    @property
    def minds_luck(self) -> bool:
        """Whether there is a target, and chance has had a say in a play or an estimate."""
        in_estimates = bool(self._search and self._search.estimator.has_met_chance)
        return self._has_target and (in_estimates or self._has_met_gamble)

    def is_sure_win(self, play: Candidate) -> bool:
        target, total = self._view.target, self._view.total
        if target is None or play.mean < target - total:
            return False
        if not (unlucky := self._if_unlucky(play)):
            return True
        if unlucky.mean < target - total:
            return False
        return (self._gamble_under("worst", play) or play).mean >= target - total

    def chance(self, play: Candidate) -> float:
        """Of winning the round with this play. On the last play it is no mere estimate."""
        if self.is_sure_win(play):
            return 1
        if self._view.hands_left <= 1 and not self._if_unlucky(play):
            return 0
        scores, odds = self._outcomes_of(play)
        return float((self._risk.chance(scores) * odds).sum())

    def sure_score(self, play: Candidate) -> float:
        """The score without chance that is as good as this play. On the last play, its mean."""
        if not (self._has_target and self._view.hands_left > 1 and self._if_unlucky(play)):
            return play.float_mean
        return float(self._risk.certainty_equivalent(self._expected_utility(play)))

    def best_play(self) -> Candidate:
        return self.likeliest_to_win([super().best_play()])

    def likeliest_to_win(self, best_by_mean: Sequence[Candidate]) -> Candidate:
        """Of these plays, and the others that are likely to be the best once luck is counted."""
        best = max(best_by_mean, key=lambda play: play.mean)
        if not self._has_target or self.is_sure_win(best):
            return best
        self._has_met_gamble |= bool(self._if_unlucky(best))
        if not self.minds_luck:
            return best
        others = self.scored([self._cautious_play.positions, *self._likely_plays()])
        return self._best_of([*best_by_mean, *others])

    def very_best(self, likeliest: Candidate) -> Candidate:
        """For the last move, where even a long shot with a poor mean may be the only way to win."""
        best = super().very_best(likeliest)
        are_estimates_enough = self._estimates and not self._is_rough and not self.minds_luck
        if not self._has_target or are_estimates_enough:
            return best
        self._has_met_gamble |= bool(self._if_unlucky(best))
        if self.minds_luck:
            cautious = self.scored([self._cautious.very_best(self._cautious_play).positions])
            best = self._best_of([best, likeliest, *cautious])
        for play in islice(self._long_shots(), _MOST_LONG_SHOTS):
            if play.float_mean <= self.chance(best) * self.needed:  # Markov's inequality.
                break
            best = self._best_of([best, play, self.in_best_order(play)])
        return best

    def discards(self, best: Candidate | None) -> list[Positions]:
        found = super().discards(best)
        if best and self.minds_luck:
            found += self._cautious.discards(self._cautious_play)
        return list(dict.fromkeys(found))

    def after_plays(self, plays: Sequence[Candidate]) -> Array:
        """`after_swaps` for plays, after which the next play has to score less."""
        hands = self._swapped([play.positions for play in plays])
        means = super().best_scores(hands)
        needed = self.needed - self.sure_score(plays[0])
        if not self.minds_luck or needed <= 0:
            return means
        return self._by_risk(hands, means, self._risk_of(self._view.hands_left - 1, needed))

    def best_scores(self, hands: Array) -> Array:
        means = super().best_scores(hands)
        return self._by_risk(hands, means, self._risk) if self.minds_luck else means

    def _by_risk(self, hands: Array, means: Array, risk: Risk) -> Array:
        return risk.best_scores(list(self._prospects.of(hands, means))).reshape(len(means), -1)

    @cached_property
    def _cautious(self) -> Outlook:
        return Outlook(self._view, "rough worst")

    @cached_property
    def _cautious_play(self) -> Candidate:
        return self._cautious.best_play()

    @cached_property
    def _prospects(self) -> Prospects:
        with contextlib.suppress(PlayError):  # A hand without a play may still discard.
            _ = self._cautious_play  # Finding it sets the scale of the cautious estimates.
        return Prospects(self._setting, self, self._cautious)

    @cached_property
    def _risk(self) -> Risk:
        return self._risk_of(self._view.hands_left, self.needed)

    def _risk_of(self, plays: int, needed: float) -> Risk:
        if plays <= 1:
            return Risk(needed, None)
        return Risk.before(plays - 1, max(self._discards, 0), needed, self._typical)

    @cached_property
    def _typical(self) -> list[Prospect]:
        hands = self._random_hands()
        return list(self._prospects.of(hands, super().best_scores(hands)))

    def _if_unlucky(self, play: Candidate) -> Candidate | None:
        """The play with roughly the worst luck, or None if chance has no say in its score."""
        if not self._setting.bulk.is_chancy(play.total):
            return None
        if play.positions not in self._unlucky:
            unlucky = self._gamble_under("rough worst", play)
            self._unlucky[play.positions] = (
                unlucky if unlucky and unlucky.mean != play.mean else None
            )
        return self._unlucky[play.positions]

    def _gamble_under(self, luck: Settling, play: Candidate) -> Candidate | None:
        """None if chance has no say. A mean from the pipeline counts as chancy all the same."""
        setting = self._setting._replace(context=self.context._replace(luck=luck))
        found = allowed(setting, self._hand, [play.positions])
        return found[0] if found and setting.bulk.is_chancy(found[0].total) else None

    def _best_of(self, plays: Sequence[Candidate]) -> Candidate:
        """The first of the best."""
        if sure_wins := list(filter(self.is_sure_win, plays)):
            return max(sure_wins, key=lambda play: play.mean)
        if self._view.hands_left <= 1:
            return max(plays, key=lambda play: (self.chance(play), play.mean))
        # Outcomes are dear to work out, so a lower mean has to come with a higher floor.
        rivals, floor = [], -math.inf
        for play in sorted(plays, key=lambda play: play.mean, reverse=True):
            if (least := (self._if_unlucky(play) or play).float_mean) > floor:
                rivals.append(play)
                floor = least
        if len(rivals) == 1:
            return rivals[0]
        return max(rivals, key=lambda play: float(self._expected_utility(play)))

    def _long_shots(self) -> Iterator[Candidate]:
        """The chancy plays that reach the target with the best luck, one for each mean."""
        is_chancy = self._setting.bulk.is_chancy
        by_mean = {play.mean: play for play in reversed(self._every_play) if is_chancy(play.total)}
        for mean in sorted(by_mean, reverse=True):
            lucky = self._gamble_under("best", by_mean[mean])
            if lucky and lucky.float_mean >= self.needed:
                yield by_mean[mean]

    def _expected_utility(self, play: Candidate) -> Array:
        return self._risk.expected_utility(*self._outcomes_of(play))

    def _outcomes_of(self, play: Candidate) -> tuple[Array, Array]:
        if play.positions not in self._outcomes:
            held = rest_of(self._hand, play.positions)
            is_last = self._view.hands_left <= 1  # Before that, all is an estimate anyway.
            setting = self._setting.under("mean") if is_last else self._setting
            self._outcomes[play.positions] = outcomes_of(setting, play, held)
        return self._outcomes[play.positions]
