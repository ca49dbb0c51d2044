"""What a position offers a player: its likeliest plays, and what each swap of cards promises."""

import dataclasses
import functools
import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import chain, combinations, islice
from operator import attrgetter

import numpy as np

from cardscore_core import Card
from cardscore_core.model import Cards

from ..._engine.internals import context_for, scorer_of
from ..._engine.orders import Orders
from ..._moves.context import Settling
from ..._tables.bulk import REFUSED, Array, Estimates, Subsets, sets
from ...numbers import as_float
from ...rounds import PlayerView
from .._shared.candidates import (
    Candidate,
    Positions,
    all_positions,
    allowed,
    best_candidate,
    rest_of,
    sizes_for,
)
from .._shared.drawing import Dice, Pile, drawing_of
from .._shared.estimate import ByEstimate
from .._shared.search import MOST_FOR_TABLE, OneByOne
from .._shared.setting import Setting

_DRAWS, _DRAWS_ONE_BY_ONE, _RANDOM_ONE_BY_ONE = 48, 4, 16
_LIKELY_PLAYS, _LIKELY_IF_ROUGH, _MOST_PADDINGS = 2, 4, 20
_ORDERS, _ORDERS_IF_ALL_SEEN, _RIVALS = 20, 600, 8
"""The orders of cards that are tried in one position, and in how many plays."""
_DRAWS_OF_ONE_PLAY, _FEW_CARDS = 216, 6
"""A small hand has few plays, so it affords more draws, and every discard."""
_MOST_TRIED, _NEARLY = 400, 0.7
_PROMISING_GROUPS = 2  # of each size
_MOST_SCALE = 1.3
"""The most that a later hand is expected to gain from held cards that estimates miss."""
_mean = attrgetter("mean")


def setting_of(view: PlayerView, luck: Settling = "mean") -> Setting:
    """A player chooses by the mean, as the roll comes afterwards."""
    context = context_for(view.engine, None, view.history, view.facts, view.state)
    return Setting(view.engine, context._replace(luck=luck), for_a_round=True, shared=view.shared)


def orders_for_a_player(setting: Setting) -> Orders | None:
    """None where no hook can see the order of the cards."""
    scorer = scorer_of(setting.engine)
    if scorer.hooks_see_every_place:
        return Orders(scorer, _ORDERS_IF_ALL_SEEN)
    return Orders(scorer, _ORDERS) if setting.bulk.minds_order else None


class Outlook:
    """Estimates for one position. They depend on the view alone, and not on earlier moves."""

    def __init__(self, view: PlayerView, luck: Settling = "rough mean") -> None:
        self._view, self._setting, self._hand = view, setting_of(view, luck), view.hand
        self.context = self._setting.context
        self._sizes = tuple(sizes_for(view.engine, len(view.hand), shared=len(view.shared)))
        self._drawing = drawing_of(view.engine.rules, len(view.unseen))
        self._cards, indexes = _indexed(view.engine.deck, view.hand + view.unseen)
        self._in_hand, self._unseen = indexes[: len(view.hand)], indexes[len(view.hand) :]
        self._search = ByEstimate.of(self._setting, self._cards, len(view.hand), self._sizes)
        if self._search and luck != "rough mean":
            self._search = _under(luck, self._search)
        self._scale = 1.0
        self._scored_worths = self._held_worths = [0.0] * len(view.hand)
        self._estimates: Estimates | None = None
        if self._search and len(view.hand) <= MOST_FOR_TABLE:  # A larger one has too many subsets.
            found = self._search.estimator.each_of(self._in_hand)
            self._estimates, self._scored_worths, self._held_worths = found

    @functools.cached_property
    def _is_rough(self) -> bool:
        """Whether some hook has effects that only real scores show."""
        if not (self._search and self._estimates):
            return False  # Every play is really scored.
        return self._search.lacks_classifiers or bool(self._estimates.is_rough.any())

    def best_play(self) -> Candidate:
        """Of the likeliest plays, or of all if those come to nothing."""
        likely = self.scored(self._likely_plays())
        best = max(likely, key=_mean, default=None)
        if best is None or best.mean <= 0:
            best = best_candidate(self._setting, self._hand, self._sizes)
        elif self._search and self._is_rough and self._setting.bulk.minds_idle_cards:
            as_estimated = self._search.score_holding(self._hand, best.positions, self._held_worths)
            if 0 < as_estimated != best.float_mean:
                best = self._with_best_idle_cards(likely)
                self._scale = min(best.float_mean / as_estimated, _MOST_SCALE)
        return self.in_best_order(best, *likely)

    def _with_best_idle_cards(self, likely: list[Candidate]) -> Candidate:
        """Held cards count in ways that estimates miss, so try which idle cards go along."""
        for scoring in list(dict.fromkeys(map(self.scoring, likely)))[:_LIKELY_PLAYS]:
            idle = [place for place in self.weakest_first if place not in scoring]
            paddings = combinations(idle, self._sizes[-1] - len(scoring))
            likely += self.scored([scoring + more for more in islice(paddings, _MOST_PADDINGS)])
        return max(likely, key=_mean)

    def very_best(self, likeliest: Candidate) -> Candidate:
        """Where the estimates are rough, every play is scored."""
        if not self._is_rough:
            return likeliest
        best = max(self._every_play, key=attrgetter("worth"))
        return max(likeliest, self.in_best_order(best), key=_mean)

    @functools.cached_property
    def _every_play(self) -> list[Candidate]:
        return self.scored(list(all_positions(len(self._hand), self._sizes)))

    def plays_that_reach(self, needed: int) -> list[Positions]:
        """The plays that are estimated to score about so much: each alone, and then filled up."""
        search, found = self._search, self._estimates
        if not (search and found):
            plays = list(islice(all_positions(len(self._hand), self._sizes), _MOST_TRIED))
            return [play.positions for play in self.scored(plays) if play.mean >= needed]
        enough = np.flatnonzero(found.scores >= _NEARLY * as_float(needed)).tolist()
        distinct = {found.scoring[:, play].tobytes(): play for play in enough}.values()
        sizes = self._sizes[::-1]
        return list(dict.fromkeys(search.positions(found, p, n) for n in sizes for p in distinct))

    def scored(self, plays: Sequence[Positions]) -> list[Candidate]:
        return allowed(self._setting, self._hand, dict.fromkeys(plays))

    def scoring(self, play: Candidate) -> Positions:
        scoring = self._setting.bulk.scoring(play.total)
        return tuple(place for index, place in enumerate(play.positions) if index in scoring)

    def in_best_order(self, play: Candidate, *rivals: Candidate) -> Candidate:
        """Where a hook sees each card's place, a rival in another order may score more still."""
        if not (orders := orders_for_a_player(self._setting)):
            return play
        plays = dict.fromkeys(
            each.positions for each in (play, *rivals[: orders.hooks_see_every_place * _RIVALS])
        )
        return max([play, *allowed(self._setting, self._hand, plays, orders)], key=_mean)

    def _likely_plays(self) -> list[Positions]:
        """The subsets with the best estimates, no two of which score the same cards."""
        search, found, distinct = self._search, self._estimates, dict[bytes, int]()
        if not (search and found):
            return []
        wanted = _LIKELY_IF_ROUGH if self._is_rough else _LIKELY_PLAYS
        for play in (-found.scores).argsort(kind="stable").tolist():
            distinct.setdefault(found.scoring[:, play].tobytes(), play)
            if len(distinct) == wanted:
                break
        plays = [
            search.positions(found, play, int(found.sizes[play])) for play in distinct.values()
        ]
        if self._is_rough:
            plays += [search.positions(found, play, self._sizes[-1]) for play in distinct.values()]
        return plays

    @functools.cached_property
    def weakest_first(self) -> list[int]:
        worths = list(map(max, self._scored_worths, self._held_worths))
        return sorted(range(len(worths)), key=worths.__getitem__)

    @functools.cached_property
    def _groups_to_keep(self) -> list[list[int]]:
        """Groups of cards that may be worth keeping together: of a suit, in sets, or in a row."""
        size, seen = self._sizes[-1], self._setting.bulk.as_seen(self._hand)
        by_suit: dict[str, list[int]] = {}
        by_rank: dict[int | None, list[int]] = {}
        wild = []
        for place in reversed(self.weakest_first):
            if seen[place].is_wild:
                wild.append(place)
                continue
            by_rank.setdefault(seen[place].rank, []).append(place)
            for suit in seen[place].suits:
                by_suit.setdefault(suit, []).append(place)
        room = max(size - len(wild), 0)
        suited = sorted(by_suit.values(), key=lambda group: (-len(group), group))
        richest = max(suited, key=lambda g: sum(self._scored_worths[p] for p in g), default=[])
        longest = [group for group in suited[:2] if len(group) == len(suited[0])]
        suited = [*(group for group in longest if group is not richest), richest]
        alike = sorted((g for g in by_rank.values() if len(g) > 1), key=len, reverse=True)
        groups = [*suited, list(chain(*alike)), *alike[:1], *_in_a_row(by_rank, size, room - 1)]
        for group in suited:
            groups += _in_a_row({seen[place].rank: [place] for place in group}, size, room - 2)
        keeps = [wild + group[:room] for group in groups]
        keeps += self._most_promising()
        if worth_holding := [place for place, worth in enumerate(self._held_worths) if worth > 0]:
            keeps += [keep + worth_holding for keep in keeps]
        return keeps

    def _most_promising(self) -> list[list[int]]:
        """Groups that lack a card or two of a full play, by their estimates once filled up."""
        size = self._sizes[-1]
        if not (self._search and self._estimates and self._drawing.most(3) == 3 and size >= 3):
            return []
        count, groups = len(self._hand), _short_groups(len(self._hand), size)
        promise = self._search.estimator.promise_of(self._hand_and_draws(3, _DRAWS), groups)
        worths = np.maximum([*self._scored_worths, 0, 0], 0)  # The drawn cards add none.
        promise *= 1 + worths.take(groups.places).sum(axis=0)
        smaller, found = math.comb(count, size - 2), []
        for start, end in (0, smaller), (smaller, None):
            for best in (-promise[start:end]).argsort(kind="stable")[:_PROMISING_GROUPS].tolist():
                found.append([p for p in groups.places[:, start + best].tolist() if p < count])
        return found

    def discards(self, best: Candidate | None) -> list[Positions]:
        """The likely ones: the weakest cards outside a group to keep, or outside the best play."""
        most = self._drawing.most(self._sizes[-1])
        if self._search and len(self._hand) <= _FEW_CARDS:
            every = all_positions(len(self._hand), range(most, 0, -1))
            kinds = self._in_hand.tolist()
            return list({tuple(sorted(kinds[p] for p in some)): some for some in every}.values())
        keeps = [*self._groups_to_keep, self.scoring(best)] if best else self._groups_to_keep
        discards = [[p for p in self.weakest_first if p not in keep][:most] for keep in keeps]
        distinct = dict.fromkeys(tuple(sorted(discard)) for discard in discards if discard)
        return list(distinct) or [(self.weakest_first[0],)]

    def padded(self, play: Candidate) -> list[Positions]:
        """Plays with the same scoring cards, which take idle ones along to swap them."""
        scoring = self.scoring(play)
        room = self._sizes[-1] - len(scoring)
        others = [place for place in self.weakest_first if place not in scoring]
        paddings = [
            [p for p in others if p not in keep][:room] for keep in ((), *self._groups_to_keep)
        ]
        return [(*scoring, *sorted(padding)) for padding in paddings] if room else []

    def after_swaps(self, discards: Sequence[Positions]) -> Array:
        """For each swap, roughly the best play's score after each of the same few draws."""
        return self.best_scores(self._swapped(discards))

    def _swapped(self, discards: Sequence[Positions]) -> Array:
        count, most = len(self._hand), self._drawing.most(self._sizes[-1])
        draws = max(_DRAWS, _DRAWS_OF_ONE_PLAY // math.comb(count, self._sizes[-1]))
        draws = draws if self._search else _DRAWS_ONE_BY_ONE
        hands = [list(range(count)) for _ in discards]
        for hand, discard in zip(hands, discards, strict=True):
            for drawn, place in enumerate(discard[:most], count):
                hand[place] = drawn
        return _hands_at(hands, self._hand_and_draws(most, draws))

    def after_draws(self, discards: Sequence[Positions], count: int, draws: int) -> Array:
        """`after_swaps` for discards of one size, after each of which so many cards are drawn."""
        draws = draws if self._search else _DRAWS_ONE_BY_ONE
        places = range(len(self._hand) + count)
        hands = [[place for place in places if place not in discard] for discard in discards]
        return self.best_scores(_hands_at(hands, self._hand_and_draws(count, draws)))

    def _random_hands(self) -> Array:
        """Out of the hand and the unseen cards."""
        are_dice = isinstance(self._drawing, Dice)
        pool = self._unseen if are_dice else np.concatenate([self._in_hand, self._unseen])
        draws = _DRAWS if self._search else _RANDOM_ONE_BY_ONE
        return pool.take(_fixed_draws(type(self._drawing)(len(pool)), len(self._hand), draws))[
            :, None
        ]

    def real_play(self, indexes: Array) -> tuple[Candidate, Cards] | None:
        """The play whose score `best_scores` gives for one hand, with the cards that it holds."""
        indexes = indexes[:MOST_FOR_TABLE]
        hand = tuple(self._cards[index] for index in indexes.tolist())
        sizes = [size for size in self._sizes if size <= len(hand)][-1:]
        plays: Iterable[Positions] = all_positions(len(hand), sizes)
        if self._search and len(hand) >= self._sizes[-1]:
            found = self._search.estimator.best_of(indexes[:, None])
            plays = {self._search.positions(found, 0, n): n for n in (int(found.sizes[0]), *sizes)}
        best = max(allowed(self._setting, hand, plays), key=_mean, default=None)
        return best and (best, rest_of(hand, best.positions))

    def _hand_and_draws(self, count: int, draws: int) -> Array:
        """A column for each draw: the hand, and then so many drawn cards."""
        cards = np.empty((len(self._hand) + count, draws), np.intp)
        cards[: len(self._hand)] = self._in_hand[:, None]
        if count:
            drawn = _fixed_draws(self._drawing, count, draws)
            cards[len(self._hand) :] = self._unseen.take(drawn)
        return cards

    def scores_of_unseen(self, hands: Array) -> Array:
        """`best_scores` for hands that are rows of places among the unseen cards."""
        return self.best_scores(self._unseen.take(hands.T)[:, None]).ravel()

    def best_scores(self, hands: Array) -> Array:
        """For hands as indexes of cards, by place, swap and draw. A very large one is cut short."""
        columns = hands.reshape(len(hands), math.prod(hands.shape[1:]))[:MOST_FOR_TABLE]
        if self._search and len(columns) >= self._sizes[-1]:
            return self._scale * self._search.scores(columns).reshape(hands.shape[1:])
        largest = tuple(size for size in self._sizes if size <= len(columns))[-1:]
        if not largest:
            return np.zeros(hands.shape[1:])
        search = OneByOne(self._setting, self._cards, len(columns), largest)
        scores, codes, _ = search.best(columns.T)
        floats = np.where(codes == REFUSED, 0, list(map(as_float, scores.tolist())))
        return floats.reshape(hands.shape[1:])


def _under(luck: Settling, search: ByEstimate) -> ByEstimate:
    setting = search.setting._replace(context=search.setting.context._replace(luck=luck))
    return dataclasses.replace(search, setting=setting, estimator=search.estimator.under(luck))


def _hands_at(places: list[list[int]], cards: Array) -> Array:
    """From each hand's places in `cards`, which has a column for each draw."""
    return cards.take(np.array(places, np.intp).T, axis=0)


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


@functools.lru_cache(maxsize=16)
def _short_groups(count: int, size: int) -> Subsets:
    """Each group that lacks two cards of this size, then each that lacks one, filled up by a draw.

    The places of the drawn cards count on from those of the hand.
    """
    groups = [group for n in (size - 2, size - 1) for group in sets.subsets(count, n).T.tolist()]
    return Subsets(np.array([[*group, count, count + 1][:size] for group in groups]).T.copy())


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
def _fixed_draws(drawing: Pile, count: int, draws: int) -> Array:
    """Columns that owe nothing to a game's seed, in which each card comes about equally often."""
    pool, rng = drawing.size, np.random.default_rng(drawing.size)
    if isinstance(drawing, Dice):
        return np.array([rng.permutation(max(draws, pool))[:draws] % pool for _ in range(count)])
    per_pass = pool // count
    passes = [rng.permutation(pool)[: per_pass * count] for _ in range(draws // per_pass + 1)]
    return np.ascontiguousarray(np.concatenate(passes).reshape(-1, count)[:draws].T)
