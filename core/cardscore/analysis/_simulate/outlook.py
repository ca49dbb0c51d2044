"""What a position offers a player: its likeliest plays, and what each swap of cards promises."""

import functools
from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain, combinations, islice
from operator import attrgetter

import numpy as np

from ..._engine.internals import context_for
from ..._model.cards import Card, Cards
from ..._model.context import Settling
from ..._tables.bulk import REFUSED, Array, as_float
from ...rounds import PlayerView
from .._shared.candidates import Candidate, Positions, allowed, best_candidate, sizes_for
from .._shared.estimate import ByEstimate
from .._shared.search import MOST_FOR_TABLE, OneByOne
from .._shared.setting import Setting

_DRAWS, _DRAWS_ONE_BY_ONE = 48, 4
_LIKELY_PLAYS, _LIKELY_IF_ROUGH, _MOST_PADDINGS = 2, 4, 20
_mean = attrgetter("mean")


def setting_of(view: PlayerView, luck: Settling = "mean") -> Setting:
    """A player chooses by the mean, as the roll comes afterwards."""
    context = context_for(view.engine, None, view.history, view.facts, view.state)
    return Setting(view.engine, context._replace(luck=luck))


class Outlook:
    """It depends on the view alone, so a player's move owes nothing to the moves before."""

    def __init__(self, view: PlayerView) -> None:
        self._setting, self._hand = setting_of(view, "rough mean"), view.hand
        self._sizes = tuple(sizes_for(view.engine, len(view.hand)))
        self._cards, indexes = _indexed(view.engine.deck, view.hand + view.unseen)
        self._in_hand, self._unseen = indexes[: len(view.hand)], indexes[len(view.hand) :]
        self._search = ByEstimate.of(self._setting, self._cards, len(view.hand), self._sizes)
        self._scored_worths = self._held_worths = [0.0] * len(view.hand)
        if self._search:
            found = self._search.estimator.each_of(self._in_hand)
            self._estimates, self._scored_worths, self._held_worths = found

    @functools.cached_property
    def _is_rough(self) -> bool:
        """Whether some hook has effects that only real scores show."""
        search = self._search
        return search is None or search.lacks_classifiers or bool(self._estimates.is_rough.any())

    def best_play(self, is_last: bool) -> Candidate:
        """Of the likeliest plays. All are tried if those fail, or where a miss can't be made up."""
        if self._search and not (is_last and self._is_rough):
            best = max(self.scored(self._likely_plays(self._search)), key=_mean, default=None)
            if best and best.mean > 0:
                return self.in_best_order(best)
        return self.in_best_order(best_candidate(self._setting, self._hand, self._sizes))

    def with_best_idle_cards(self, play: Candidate) -> Candidate:
        """The idle cards that go along decide which are held, and estimates may miss that."""
        if not (self._search and self._is_rough and self._setting.bulk.minds_idle_cards):
            return play
        scoring = self.scoring(play)
        idle = [place for place in self._weakest_first if place not in scoring]
        paddings = islice(combinations(idle, self._sizes[-1] - len(scoring)), _MOST_PADDINGS)
        return max([play, *self.scored([scoring + padding for padding in paddings])], key=_mean)

    def scored(self, plays: Sequence[Positions]) -> list[Candidate]:
        return allowed(self._setting, self._hand, dict.fromkeys(plays))

    def scoring(self, play: Candidate) -> Positions:
        return tuple(play.positions[index] for index in self._setting.bulk.scoring(play.total))

    def in_best_order(self, play: Candidate) -> Candidate:
        """With each scoring card tried first, if a hook can tell."""
        if not self._setting.bulk.minds_order:
            return play
        orders = [
            (first, *(place for place in play.positions if place != first))
            for first in self.scoring(play)[1:]
        ]
        return max([play, *self.scored(orders)], key=_mean)

    def _likely_plays(self, search: ByEstimate) -> list[Positions]:
        """The subsets with the best estimates, no two of which score the same cards."""
        found, distinct = self._estimates, dict[bytes, int]()
        for play in np.argsort(-found.scores, kind="stable").tolist():
            distinct.setdefault(found.scoring[:, play].tobytes(), play)
            if len(distinct) == (_LIKELY_IF_ROUGH if self._is_rough else _LIKELY_PLAYS):
                break
        plays = [
            search.positions(found, play, int(found.sizes[play])) for play in distinct.values()
        ]
        if self._is_rough:
            plays += [search.positions(found, play, self._sizes[-1]) for play in distinct.values()]
        return plays

    @functools.cached_property
    def _weakest_first(self) -> list[int]:
        worths = list(map(max, self._scored_worths, self._held_worths))
        return sorted(range(len(worths)), key=worths.__getitem__)

    @functools.cached_property
    def _cores(self) -> list[list[int]]:
        """Groups of cards that may be worth keeping together: of a suit, in sets, or in a row."""
        size, seen = self._sizes[-1], self._setting.bulk.as_seen(self._hand)
        by_suit: dict[str, list[int]] = {}
        by_rank: dict[int | None, list[int]] = {}
        wild = []
        for place in reversed(self._weakest_first):
            if seen[place].is_wild:
                wild.append(place)
                continue
            by_rank.setdefault(seen[place].rank, []).append(place)
            for suit in seen[place].suits:
                by_suit.setdefault(suit, []).append(place)
        room = max(size - len(wild), 0)
        suited = sorted(by_suit.values(), key=lambda group: (-len(group), group))[:2]
        sets = sorted((g for g in by_rank.values() if len(g) > 1), key=len, reverse=True)
        suited = [group for group in suited if len(group) == len(suited[0])]
        groups = [*suited, list(chain(*sets)), *sets[:1], *_in_a_row(by_rank, size, room - 1)]
        for group in suited:
            groups += _in_a_row({seen[place].rank: [place] for place in group}, size, room - 2)
        cores = [wild + group[:room] for group in groups]
        if worth_holding := [place for place, worth in enumerate(self._held_worths) if worth > 0]:
            cores += [core + worth_holding for core in cores]
        return cores

    def throws(self, best: Candidate | None) -> list[Positions]:
        """Discards worth considering: the weakest cards outside a core, or the best play."""
        most = min(self._sizes[-1], len(self._unseen))
        cores = [*self._cores, self.scoring(best)] if best else self._cores
        throws = [[p for p in self._weakest_first if p not in core][:most] for core in cores]
        distinct = dict.fromkeys(tuple(sorted(throw)) for throw in throws if throw)
        return list(distinct) or [(self._weakest_first[0],)]

    def padded(self, play: Candidate) -> list[Positions]:
        """Plays with the same scoring cards, which take idle ones along to swap them."""
        scoring = self.scoring(play)
        room = self._sizes[-1] - len(scoring)
        others = [place for place in self._weakest_first if place not in scoring]
        paddings = [[p for p in others if p not in core][:room] for core in ((), *self._cores)]
        return [(*scoring, *sorted(padding)) for padding in paddings] if room else []

    def after_swaps(self, throws: Sequence[Positions]) -> Array:
        """For each swap, roughly the best play's score after each of the same few draws."""
        count, most = len(self._hand), min(self._sizes[-1], len(self._unseen))
        draws = _DRAWS if self._search else _DRAWS_ONE_BY_ONE
        drawn = self._unseen.take(_fixed_draws(len(self._unseen), most, draws))
        hands = np.empty((count, len(throws), draws), np.intp)
        hands[:] = self._in_hand[:, None, None]
        for number, throw in enumerate(throws):
            hands[throw[:most], number] = drawn[: len(throw)]
        hands = hands.reshape(count, -1)[:MOST_FOR_TABLE]
        if self._search and len(hands) >= self._sizes[-1]:
            return self._search.scores(hands).reshape(len(throws), draws)
        largest = tuple(sizes_for(self._setting.engine, len(hands))[-1:])
        scores, codes, _ = OneByOne(self._setting, self._cards, len(hands), largest).best(hands.T)
        floats = np.where(codes == REFUSED, 0, list(map(as_float, scores.tolist())))
        return floats.reshape(len(throws), draws)


def _in_a_row(by_rank: dict[int | None, list[int]], width: int, least: int) -> list[list[int]]:
    """The best group, if any, of at least so many ranks that lie close. An ace is high or low."""
    best_of = {rank: places[0] for rank, places in by_rank.items() if rank is not None}
    if 1 in best_of:
        best_of.setdefault(14, best_of[1])
    ranks, rows = sorted(best_of), []
    for start, lowest in enumerate(ranks):
        row = ranks[start : bisect_left(ranks, lowest + width)]
        if len(row) >= least:
            rows.append((len(row), lowest - row[-1], row))  # Long, then without gaps, then high.
    return [[best_of[rank] for rank in row] for *_, row in sorted(rows)[-1:]]


def _indexed(deck: Cards, cards: Cards) -> tuple[Cards, Array]:
    """The deck's distinct cards and any of these that it lacks; and the index of each of these."""
    distinct, index_of = _distinct(deck)
    if not all(map(index_of.__contains__, cards)):
        distinct, index_of = _distinct.__wrapped__(distinct + cards)
    return distinct, np.fromiter(map(index_of.__getitem__, cards), np.intp, len(cards))


@functools.lru_cache(maxsize=16)
def _distinct(cards: Cards) -> tuple[Cards, dict[Card, int]]:
    distinct = tuple(dict.fromkeys(cards))
    return distinct, {card: index for index, card in enumerate(distinct)}


@functools.lru_cache(maxsize=256)
def _fixed_draws(pool: int, count: int, draws: int) -> Array:
    """Columns that owe nothing to a game's seed, in which each card comes about equally often."""
    dice, per_pass = np.random.default_rng(pool), pool // count
    passes = [dice.permutation(pool)[: per_pass * count] for _ in range(draws // per_pass + 1)]
    return np.ascontiguousarray(np.concatenate(passes).reshape(-1, count)[:draws].T)
