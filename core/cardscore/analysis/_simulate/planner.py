"""Looking one draw ahead, by an approximation of the ruleset."""

import functools
from collections.abc import Sequence

import numpy as np

from ..._base.numbers import Amount
from ..._model.cards import Card, Cards, face_of
from ..._tables.bulk import REFUSED, Array, Dense, sets
from .._shared.candidates import sizes_for
from .._shared.ranked import best_in_hands, best_within, without_obstacles
from .._shared.search import Deals
from .._shared.setting import Setting
from .hand_values import MOST_LISTED, Positions, listed_plays, places_of_plays, subset_places

_LIKELY_PLAYS = 24
_CORES_OF_A_SIZE = 2
_LARGEST = 10**30  # Scores are planned with as float32.


class Planner:
    """Knows cards by their places in `cards`, and roughly what any hand of them is worth."""

    def __init__(self, setting: Setting, hand_size: int) -> None:
        engine = setting.engine
        self.sizes = tuple(size for size in engine.rules.sizes if size)
        self.dense: Dense | None = setting.bulk.dense(engine.deck, self.sizes, exact=False)
        if self.dense is None:
            setting = without_obstacles(setting)
            self.dense = setting.bulk.dense(setting.engine.deck, self.sizes, exact=False)
        self._setting = setting
        self.cards = self.dense.cards if self.dense else setting.engine.deck
        self._places: dict[object, list[int]] = {}
        for place, card in enumerate(self.cards):
            for key in (card, face_of(card), card.rank, None):
                self._places.setdefault(key, []).append(place)
        self.samples = 48 if self.dense or self._deals(hand_size).has_arrays() else 4
        if self.dense:
            self._fill(self.dense)
        hands = _draws(len(self.cards), min(hand_size, len(self.cards)), 4 * self.samples)
        self.fresh = float(self.best_of(hands).mean())
        """The mean of the best play of a new hand."""

    @classmethod
    def of(cls, setting: Setting, hand_size: int) -> "Planner":
        return setting.bulk.derived(("planner", hand_size), lambda: cls(setting, hand_size))

    @staticmethod
    def as_float(amount: Amount) -> float:
        return float(max(min(amount, _LARGEST), -_LARGEST))

    def _fill(self, dense: Dense) -> None:
        totals = map(self._setting.bulk.totals(dense), range(len(dense.examples)))
        scores = [self.as_float(total.score) if total else 0 for total in totals]
        self.by_outcome = np.array(scores, np.float32)
        self._within = best_within(dense, self.by_outcome.take(dense.outcomes))
        # What a few cards promise: the cube favours those that may become something large.
        largest = max(float(np.abs(self._within).max()), 1)
        self.promise = {dense.sizes[0]: (self._within / largest) ** 3}
        for size in range(dense.sizes[0], 1, -1):
            self.promise[size - 1] = sets.lowered(self.promise[size], len(self.cards), size)

    def _deals(self, count: int) -> Deals:
        engine = self._setting.engine
        return Deals(self._setting, self.cards, count, tuple(sizes_for(engine, count)[-1:]))

    def places(self, cards: Cards) -> list[int]:
        """A card that the rules' deck lacks takes the place of the most similar one."""
        places, taken = [], set()
        for card in cards:
            similar = self._places.get(card) or self._similar(card)
            place = similar[0]
            if place in taken:
                place = next((other for other in similar if other not in taken), place)
            taken.add(place)
            places.append(place)
        return places

    def _similar(self, card: Card) -> list[int]:
        return self._places.get(face_of(card)) or self._places.get(card.rank) or self._places[None]

    def best_of(self, hands: Array) -> Array:
        """Roughly the best play's score, for rows of places."""
        size = max(self.sizes)
        if self.dense and size <= hands.shape[1] <= MOST_LISTED:
            return best_in_hands(self._within, len(self.cards), size, hands)
        if hands.shape[1] < min(self.sizes):
            return np.zeros(len(hands))
        hands = hands[:, :MOST_LISTED]
        scores, codes, _ = self._deals(hands.shape[1]).best(hands)
        return np.where(codes == REFUSED, 0, list(map(self.as_float, scores.tolist())))

    def outlook(self, hand: Cards, unseen: Cards) -> "Outlook":
        return Outlook(self, hand, unseen)


class Outlook:
    """The planner's view of one position."""

    def __init__(self, planner: Planner, hand: Cards, unseen: Cards) -> None:
        self._planner, self._hand = planner, hand
        places = planner.places(hand + unseen)
        self._places, self._unseen = places[: len(hand)], np.array(places[len(hand) :], np.intp)
        self._most = max(planner.sizes)
        self._is_listed = planner.dense is not None and self._most <= len(hand) <= MOST_LISTED
        self._scale = 1.0

    @property
    def fresh(self) -> float:
        return self._planner.fresh * self._scale

    def calibrate(self, best_now: float) -> None:
        """Scores may have grown since the planner was made."""
        planned = float(self._planner.best_of(np.array([self._places]))[0])
        if planned > 0 and best_now > 0:
            self._scale = best_now / planned

    def likely_plays(self) -> list[Positions] | None:
        planner = self._planner
        if not (planner.dense and self._is_listed):
            return None
        places = subset_places(planner.dense, self._places, planner.sizes)
        scores = planner.by_outcome.take(planner.dense.outcomes.take(places, mode="clip"))
        plays = listed_plays(len(self._hand), planner.sizes)
        return [
            plays[n] for n in sorted(np.argsort(-scores, kind="stable")[:_LIKELY_PLAYS].tolist())
        ]

    @functools.cached_property
    def _cores(self) -> list[Positions]:
        """Groups of cards that may be worth keeping together."""
        hand, by_suit, by_rank = self._hand, dict[str, list[int]](), dict[object, list[int]]()
        for position, card in enumerate(hand):
            by_rank.setdefault(card.rank, []).append(position)
            for suit in sorted(card.suits):
                by_suit.setdefault(suit, []).append(position)
        suited = sorted(by_suit.values(), key=len, reverse=True)[:2]
        paired = sorted(p for group in by_rank.values() if len(group) > 1 for p in group)
        cores = [tuple(group) for group in (*suited, paired)]
        if not self._is_listed:
            return [*cores, ()]
        sizes = tuple(range(max(min(len(hand) - self._most, self._most - 2), 1), self._most + 1))
        places = places_of_plays(len(self._planner.cards), self._places, sizes)
        plays, start = listed_plays(len(hand), sizes), 0
        for size in sizes:
            stop = start + len(listed_plays(len(hand), (size,)))
            promise = self._planner.promise[size].take(places[start:stop], mode="clip")
            cores += [
                plays[start + n] for n in np.argsort(-promise, kind="stable")[:_CORES_OF_A_SIZE]
            ]
            start = stop
        return cores

    @functools.cached_property
    def _weakest_first(self) -> list[int]:
        if self._planner.dense is None:
            return list(range(len(self._hand)))
        promise = self._planner.promise[1].take(self._places).tolist()
        return sorted(range(len(self._hand)), key=promise.__getitem__)

    def throws(self) -> list[Positions]:
        """Discards worth considering."""
        most = min(self._most, len(self._unseen))
        throws = [[p for p in self._weakest_first if p not in core][:most] for core in self._cores]
        distinct = dict.fromkeys(tuple(sorted(throw)) for throw in throws if throw)
        return list(distinct) or [(self._weakest_first[0],)]

    def padded(self, scoring: Positions) -> list[Positions]:
        """Plays of these cards that take idle ones along."""
        room, others = (
            self._most - len(scoring),
            [p for p in self._weakest_first if p not in scoring],
        )
        paddings = [[p for p in others if p not in core][:room] for core in ((), *self._cores)]
        return list(dict.fromkeys(tuple(sorted([*scoring, *padding])) for padding in paddings))

    def worths(self, throws: Sequence[Positions], needed: float, is_last: bool) -> list[float]:
        """The mean of the best play after each swap. More than is needed is worth no more."""
        if len(throws) == 1 and not is_last and len(throws[0]) > len(self._unseen):
            return [0.0]
        samples, most = self._planner.samples, min(self._most, len(self._unseen))
        drawn = self._unseen.take(_draws(len(self._unseen), most, samples))
        hands = np.empty((len(throws), samples, len(self._hand)), np.intp)
        hands[:] = self._places
        for number, throw in enumerate(throws):
            hands[number][:, list(throw[:most])] = drawn[:, : len(throw)]
        scores = self._planner.best_of(hands.reshape(-1, len(self._hand))).reshape(len(throws), -1)
        scores = scores.astype(np.float64) * self._scale
        worths = np.minimum(scores, needed).mean(axis=1)
        if is_last and np.isfinite(needed):  # Only reaching it counts.
            worths += 10 * needed * (scores >= needed).mean(axis=1)
        found: list[float] = worths.tolist()
        return found


@functools.lru_cache(maxsize=256)
def _draws(pool: int, count: int, samples: int) -> Array:
    """Fixed draws, which owe nothing to a game's seed. Each card comes about equally often."""
    dice, per_pass = np.random.default_rng(pool), pool // count
    passes = [dice.permutation(pool)[: per_pass * count] for _ in range(samples // per_pass + 1)]
    return np.concatenate(passes).reshape(-1, count)[:samples]
