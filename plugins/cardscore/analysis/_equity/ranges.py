"""Showdowns among players who each hold one of many hands, some likelier than others."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np

from cardscore_core import Amount, InputError

from ..._tables.bulk import Array, sets
from .._shared import sampling
from .._shared.workers import Runner
from .boards import Boards, shares_in

Key: TypeAlias = tuple[int, tuple[Amount, ...]]
"""The first range's hand, by its place there, and how the pot is split."""

_MOST_DEALS, _MOST_STEPS = 2_000_000, 100_000
_LEAST_CHANCE, _FIRST_TRIES = 1 / 2_000, 200_000
_AT_ONCE = 1 << 18  # Showdowns.
_MOST_BITS, _MOST_TIERS = 8, 30_000_000
# What each takes, in about nanoseconds.
_A_LOOK_UP, _A_COMPARISON, _A_BOARD, _A_DEAL, _A_PLAY_ALONE = 8, 3, 12, 400_000, 6_000
_MOST_WORK = 8e9


class Range(NamedTuple):
    hands: Array
    """A row for each, of two indexes into the deck."""
    weights: Array

    @classmethod
    def of_all(cls, cards: Sequence[int]) -> "Range":
        hands = np.array(list(combinations(cards, 2)), np.intp)
        return cls(hands, np.ones(len(hands)))


@dataclass
class Tally:
    counts: Counter[Key] = field(default_factory=Counter)
    weights: dict[Key, float] = field(default_factory=dict)

    def add(self, key: Key, count: int, weight: float) -> None:
        self.counts[key] += count
        self.weights[key] = self.weights.get(key, 0) + weight

    def update(self, other: "Tally") -> None:
        for key, count in other.counts.items():
            self.add(key, count, other.weights[key])


@dataclass(frozen=True)
class RangeBoards:
    """In `boards`, a player with a range has a random hand."""

    boards: Boards
    ranges: dict[int, Range]
    """By player. The first is the one whose hands are told apart."""

    def check(self) -> None:
        """Refuse ranges that can't all be dealt, as far as a short search can tell."""
        players = sorted(self.ranges, key=lambda player: len(self.ranges[player].hands))
        masks = [[1 << a | 1 << b for a, b in self.ranges[p].hands.tolist()] for p in players]
        steps = 0

        def fits(depth: int, used: int) -> bool:
            nonlocal steps
            steps += 1
            if depth == len(masks) or steps > _MOST_STEPS:
                return True
            return any(fits(depth + 1, used | mask) for mask in masks[depth] if not used & mask)

        if not fits(0, 0):
            raise InputError("the ranges can't all be dealt: in every deal, two hands share a card")

    def exactly(self, runner: Runner, has_tables: bool) -> Tally | None:
        """None if that would take too long."""
        boards, ranges = self.boards, dict(self.ranges)
        randoms = [p for p, hand in enumerate(boards.hands) if hand is None and p not in ranges]
        if randoms and boards.random_size != 2:
            return None
        ranges |= dict.fromkeys(randoms, Range.of_all(boards.unseen))
        deals = math.prod(len(each.hands) for each in ranges.values())
        if deals > _MOST_DEALS:
            return None
        count = math.comb(len(boards.unseen), boards.board_size - len(boards.board))
        players, plays = len(boards.hands), boards.plays()
        by_deal = deals * (
            _A_DEAL + count * (players * _A_BOARD if has_tables else plays * _A_PLAY_ALONE)
        )
        tiers = count * (sum(len(each.hands) for each in ranges.values()) + players - len(ranges))
        together = tiers * plays / players * _A_LOOK_UP + deals * count * players * _A_COMPARISON
        if not has_tables or boards.bits > _MOST_BITS or tiers > _MOST_TIERS:
            together = math.inf
        if min(by_deal, together) > _MOST_WORK:
            return None
        whole = replace(self, ranges=ranges)
        return whole.together(runner) if together < by_deal else whole.by_deal(runner, has_tables)

    def _deals(self) -> tuple[Array, Array]:
        """For each deal without a clash: each range's hand, by its place; and the weight."""
        sizes = [len(each.hands) for each in self.ranges.values()]
        places = np.indices(sizes, np.int32).reshape(len(sizes), -1)
        places = places[:, self._without_a_clash(places)]
        weights = [
            each.weights.take(row) for each, row in zip(self.ranges.values(), places, strict=True)
        ]
        return places, np.prod(weights, axis=0)

    def _cards_at(self, places: Array) -> Array:
        """A row for each deal."""
        ranges = self.ranges.values()
        return np.hstack(
            [each.hands.take(row, axis=0) for each, row in zip(ranges, places, strict=True)]
        )

    def _without_a_clash(self, places: Array) -> Array:
        cards = np.sort(self._cards_at(places), axis=1)
        distinct: Array = (cards[:, 1:] != cards[:, :-1]).all(axis=1)
        return distinct

    def by_deal(self, runner: Runner, has_tables: bool) -> Tally:
        (places, weights), tally = self._deals(), Tally()
        for number, cards in enumerate(self._cards_at(places).tolist()):
            hands = list(self.boards.hands)
            for at, player in enumerate(self.ranges):
                hands[player] = tuple(cards[2 * at : 2 * at + 2])
            unseen = tuple(card for card in self.boards.unseen if card not in cards)
            known = replace(self.boards, hands=tuple(hands), unseen=unseen)
            splits = (
                known.all_at_once(Runner())
                if has_tables
                else known.job(None, False)(range(known.ways()))
            )
            for shares, count in splits.items():
                tally.add((int(places[0, number]), shares), count, count * float(weights[number]))
            runner.report(number + 1, len(weights))
        return tally

    def together(self, runner: Runner) -> Tally:
        """Each hand's tier on each board is found once, and the deals only compare them."""
        boards, (places, weights) = self.boards, self._deals()
        more = sets.members(len(boards.unseen), boards.board_size - len(boards.board))
        drawn = np.array(boards.unseen, np.intp).take(more.T)
        full = np.hstack([np.tile(np.array(boards.board, np.intp), (len(drawn), 1)), drawn])
        is_out = np.zeros((len(boards.deck), len(full)), bool)
        is_out[drawn, np.arange(len(full))[:, None]] = True
        row_of = dict(zip(self.ranges, places, strict=True))
        hands = [
            self.ranges[p].hands if h is None else np.array([h]) for p, h in enumerate(boards.hands)
        ]
        tiers = [self._tiers(each, full, is_out) for each in hands]
        clashes = {player: is_out[each.hands].any(axis=1) for player, each in self.ranges.items()}
        keys_count, step = (1 << boards.bits) + 1, max(_AT_ONCE // len(full), 1)
        counts = np.empty((len(weights), keys_count), np.int32)
        for start in range(0, len(weights), step):
            rows = {player: row[start : start + step] for player, row in row_of.items()}
            best = [
                [
                    own[pot].take(rows[p], axis=0) if p in rows else own[pot]
                    for p, own in enumerate(tiers)
                ]
                for pot in range(len(tiers[0]))
            ]
            keys = boards.keys(best).astype(np.int32)
            for player, row in rows.items():
                np.putmask(keys, clashes[player].take(row, axis=0), keys_count - 1)
            keys += keys_count * np.arange(len(keys), dtype=np.int32)[:, None]
            found = np.bincount(keys.ravel(), minlength=keys_count * len(keys))
            counts[start : start + step] = found.reshape(-1, keys_count)
            runner.report(start + len(keys), len(weights))
        return self._tally_of(places[0], counts[:, :-1], weights)

    def _tiers(self, hands: Array, full: Array, is_out: Array) -> Array:
        """By pot, hand and board. It is 0 where the board has one of the hand's cards."""
        own, board = np.nonzero(~is_out[hands].any(axis=1))
        found = self.boards.tiers(hands.take(own, axis=0), full.take(board, axis=0))
        tiers = np.zeros((len(found), len(hands), len(full)), found[0].dtype)
        tiers[:, own, board] = found
        return tiers

    def _tally_of(self, firsts: Array, counts: Array, weights: Array) -> Tally:
        tally, pots = Tally(), self.boards.setting.engine.rules.pots
        for key in np.flatnonzero(counts.any(axis=0)).tolist():
            shares, column = shares_in(key, len(self.boards.hands), pots), counts[:, key]
            plain, weighted = np.bincount(firsts, column), np.bincount(firsts, column * weights)
            for first in np.flatnonzero(plain).tolist():
                tally.add((first, shares), int(plain[first]), float(weighted[first]))
        return tally

    def sampled(
        self, runner: Runner, samples: int, chunk: int, seed: int, has_tables: bool
    ) -> Tally:
        tally = Tally()
        for found in runner.over_ranges(partial(self._sample, seed, has_tables), samples, chunk):
            tally.update(found)
        return tally

    def _sample(self, seed: int, has_tables: bool, numbers: range) -> Tally:
        boards, tally = self.boards, Tally()
        places = np.hstack(list(self._drawn(seed, numbers)))[:, : len(numbers)]
        hands, board = self._filled_up(self._cards_at(places), seed, numbers)
        if not has_tables:
            for first, shares in zip(
                places[0].tolist(), boards.one_by_one(numbers, hands, board), strict=True
            ):
                tally.add((first, shares), 1, 1)
            return tally
        by_player = [boards.tiers(hand, board) for hand in hands]
        keys, inverse = np.unique(
            boards.keys(list(zip(*by_player, strict=True))), return_inverse=True
        )
        pairs, counts = np.unique(places[0] * len(keys) + inverse, return_counts=True)
        splits = [
            shares_in(key, len(hands), boards.setting.engine.rules.pots) for key in keys.tolist()
        ]
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
            tally.add((pair // len(keys), splits[pair % len(keys)]), count, count)
        return tally

    def _drawn(self, seed: int, numbers: range) -> Iterator[Array]:
        """A deal with a clash is drawn again whole, so that no player's hand is favoured."""
        rng, found, tried = np.random.default_rng([seed, numbers.start, 1]), 0, 0
        while found < len(numbers):
            count = min(max(2 * len(numbers), tried), _FIRST_TRIES)
            odds = [each.weights / each.weights.sum() for each in self.ranges.values()]
            places = np.array([rng.choice(len(each), count, p=each) for each in odds])
            places = places[:, self._without_a_clash(places)]
            found, tried = found + places.shape[1], tried + count
            if tried >= _FIRST_TRIES and found < tried * _LEAST_CHANCE:
                raise InputError(
                    "the ranges can hardly all be dealt: fewer than one deal in 2,000 has no "
                    "card twice. Widen some of them, or leave a player out"
                )
            yield places

    def _filled_up(self, cards: Array, seed: int, numbers: range) -> tuple[list[Array], Array]:
        """Each player's hand and the board, once the ranges have these cards."""
        boards, unseen = self.boards, np.array(self.boards.unseen, np.intp)
        randoms = boards.hands.count(None) - len(self.ranges)
        sizes = [boards.board_size - len(boards.board), *[boards.random_size] * randoms]
        drawn = sampling.sampled(len(unseen) - cards.shape[1], sum(sizes), numbers, seed)
        for taken in np.sort(np.searchsorted(unseen, cards), axis=1).T:
            drawn += drawn >= taken[:, None]
        more, *others = np.split(unseen.take(drawn), np.cumsum(sizes)[:-1], axis=1)
        own = dict(zip(self.ranges, np.split(cards, len(self.ranges), axis=1), strict=True))

        def tiled(known: Sequence[int]) -> Array:
            return np.tile(np.array(known, np.intp), (len(numbers), 1))

        hands = [
            own[player] if player in own else others.pop(0) if hand is None else tiled(hand)
            for player, hand in enumerate(boards.hands)
        ]
        return hands, np.hstack([tiled(boards.board), more])
