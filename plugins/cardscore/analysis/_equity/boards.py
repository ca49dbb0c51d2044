"""Showdowns on many boards: from dense tables of strength, or one by one."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations, product
from typing import Any, TypeAlias

import numpy as np

from cardscore_core import Amount, Pot
from cardscore_core.model import Cards

from ..._engine.internals import scorer_of
from ..._engine.showdown import hold
from ..._engine.ways import By
from ..._tables.bulk import Array, sets
from .._shared import sampling
from .._shared.by_rank import tiers_of
from .._shared.completions import best_completions
from .._shared.ranked import best_in_hands
from .._shared.search import MOST_FOR_TABLE
from .._shared.setting import Setting
from .._shared.workers import Runner

Splits: TypeAlias = Counter[tuple[Amount, ...]]
"""How often the pot is split in each way."""


@dataclass(frozen=True)
class Boards:
    """Cards are indexes into `deck`, and a random hand is None."""

    setting: Setting
    deck: Cards
    hands: tuple[tuple[int, ...] | None, ...]
    board: tuple[int, ...]
    unseen: tuple[int, ...]
    board_size: int
    random_size: int
    by: By

    @property
    def _unknown(self) -> list[int]:
        """The size of each group of cards to draw: the board's, and then each random hand."""
        return [self.board_size - len(self.board)] + [self.random_size] * self.hands.count(None)

    @property
    def _hand_sizes(self) -> list[int]:
        return [self.random_size if hand is None else len(hand) for hand in self.hands]

    def _play_size(self, own: int) -> int:
        rules = self.setting.engine.rules
        if use := rules.board_use:
            return use.own + use.board
        return max((size for size in rules.sizes if size <= own + self.board_size), default=0)

    def ways(self) -> int:
        return math.prod(self._ways_by_group())

    def _ways_by_group(self) -> Iterator[int]:
        left = len(self.unseen)
        for size in self._unknown:
            yield math.comb(left, size)
            left -= size

    def plays(self) -> int:
        """How many plays one showdown compares."""
        rules, plays = self.setting.engine.rules, 0
        for own in self._hand_sizes:
            if use := rules.board_use:
                plays += math.comb(own, use.own) * math.comb(self.board_size, use.board)
            else:
                plays += math.comb(own + self.board_size, self._play_size(own))
        return plays * len(rules.pots)

    def has_tables(self) -> bool:
        sizes = set(map(self._play_size, self._hand_sizes))
        is_small = max(self._hand_sizes) + self.board_size <= MOST_FOR_TABLE
        return len(sizes) == 1 and is_small and all(t is not None for t in self._tables())

    def _tables(self) -> list[Any]:
        """For each pot, a tier for every play: the higher the better, and 0 if it can't win."""
        bulk, size = self.setting.bulk, self._play_size(self._hand_sizes[0])
        return [
            bulk.derived((self.deck, size, pot, self.by), partial(self._tier_table, size, pot))
            for pot in self.setting.engine.rules.pots
        ]

    def _tier_table(self, size: int, pot: Pot) -> Array | None:
        bulk, values = self.setting.bulk, list[Any]()
        if pot.strength or self.by == "rank":
            dense, values = bulk.strengths(self.deck, size, pot) or (None, [])
        elif dense := bulk.dense(self.deck, [size]):
            totals = list(map(bulk.totals(dense), range(len(dense.examples))))
            values = [total.score for total in totals if total and bulk.speaks_for_outcome(total)]
        if dense is None or len(values) < len(dense.examples):
            return None
        is_lowest = self.setting.engine.rules.lowest_wins and not pot.strength
        return tiers_of(values, is_lowest).take(dense.outcomes)

    def all_at_once(self, runner: Runner) -> Splits:
        """Every board, for hands that are all known."""
        last, size = len(self.deck) - 1, self._play_size(self._hand_sizes[0])
        unseen, tables = sorted(last - index for index in self.unseen), self._tables()
        board, best = [last - index for index in self.board], list[list[Array]]()
        for table in tables:
            best.append([])
            for hand in self.hands:
                own = [last - index for index in hand or ()]
                known_parts = partial(self._known_parts, own, board, size)
                blocks = list(best_completions(table, size, known_parts, unseen, self._unknown[0]))
                best[-1].append(blocks[0] if len(blocks) == 1 else np.concatenate(blocks))
                runner.report(sum(map(len, best)), len(tables) * len(self.hands))
        return self._splits(best)

    def _known_parts(
        self, own: Sequence[int], board: Sequence[int], size: int, drawn: int
    ) -> list[tuple[int, ...]]:
        """The sets of known cards that make a play with so many drawn ones of the board."""
        use = self.setting.engine.rules.board_use
        if use is None:
            return list(combinations([*own, *board], size - drawn))
        if drawn > use.board:
            return []
        pairs = product(combinations(own, use.own), combinations(board, use.board - drawn))
        return [mine + shared for mine, shared in pairs]

    def job(self, seed: int | None, by_tables: bool) -> Callable[[range], Splits]:
        """A job that settles a range of the showdowns: sampled if there is a seed."""
        return partial(self._by_tables if by_tables else self._one_by_one, seed)

    def _deal(self, seed: int | None, numbers: range) -> tuple[list[Array], Array]:
        """Each player's cards and the board, with a row for each showdown."""
        if seed is None:
            drawn = self._enumerated(np.arange(numbers.start, numbers.stop))
        else:
            drawn = sampling.sampled(len(self.unseen), sum(self._unknown), numbers, seed)
        cards = np.array(self.unseen, np.intp).take(drawn)
        more, *random_hands = np.split(cards, np.cumsum(self._unknown)[:-1], axis=1)

        def tiled(known: tuple[int, ...]) -> Array:
            return np.tile(np.array(known, np.intp), (len(numbers), 1))

        hands = [random_hands.pop(0) if hand is None else tiled(hand) for hand in self.hands]
        return hands, np.hstack([tiled(self.board), more])

    def _enumerated(self, numbers: Array) -> Array:
        drawn = np.empty((len(numbers), 0), np.intp)
        for size, ways in zip(self._unknown, self._ways_by_group(), strict=True):
            numbers, own = np.divmod(numbers, ways)
            group = sets.numbered(len(self.unseen) - drawn.shape[1], size, own).T
            for earlier in np.sort(drawn, axis=1).T:  # It counts among the cards still left.
                group += group >= earlier[:, None]
            drawn = np.hstack([drawn, group])
        return drawn

    def _one_by_one(self, seed: int | None, numbers: range) -> Splits:
        return Splits(self.one_by_one(numbers, *self._deal(seed, numbers)))

    def one_by_one(
        self, numbers: range, hands: Sequence[Array], boards: Array
    ) -> Iterator[tuple[Amount, ...]]:
        """The shares of each row."""
        card, scorer = self.deck.__getitem__, scorer_of(self.setting.engine)
        rows = zip(numbers, boards.tolist(), *(hand.tolist() for hand in hands), strict=True)
        for number, *groups in rows:
            board, *plays = (tuple(map(card, group)) for group in groups)
            context = self.setting.rolling(number).context
            yield hold(scorer, plays, board, self.by, context, both_ways=False).shares

    def _by_tables(self, seed: int | None, numbers: range) -> Splits:
        hands, board = self._deal(seed, numbers)
        return self._splits(list(zip(*(self.tiers(hand, board) for hand in hands), strict=True)))

    def tiers(self, hand: Array, board: Array) -> list[Array]:
        """For each pot, that of one player's best play in each row."""
        use, count = self.setting.engine.rules.board_use, len(self.deck)
        size, cards = self._play_size(self._hand_sizes[0]), count - 1 - np.hstack([hand, board])
        if use is None:
            return [best_in_hands(table, count, size, cards) for table in self._tables()]
        own, shared = range(hand.shape[1]), range(hand.shape[1], cards.shape[1])
        plays = cards[:, self._known_parts(own, shared, size, drawn=0)].reshape(-1, size)
        found = (best_in_hands(table, count, size, plays) for table in self._tables())
        return [tiers.reshape(len(cards), -1).max(axis=1) for tiers in found]

    @property
    def bits(self) -> int:
        return len(self.hands) * len(self.setting.engine.rules.pots)

    def keys(self, best: Sequence[Sequence[Array]]) -> Array:
        """From each pot's tiers for each player. The winners of all pots are the bits of a key."""
        dtype: Any = np.uint8 if self.bits <= 8 else np.int64 if self.bits < 63 else object
        keys: Any = 0
        for number, tiers in enumerate(best):
            highest = np.maximum(reduce(np.maximum, tiers), 1)
            for player, tier in enumerate(tiers):
                keys |= (tier == highest).astype(dtype) << number * len(self.hands) + player
        return np.asarray(keys)

    def _splits(self, best: Sequence[Sequence[Array]]) -> Splits:
        players, pots, keys = len(self.hands), self.setting.engine.rules.pots, self.keys(best)
        counted: Iterable[tuple[int, int]]
        if self.bits <= 16:  # Few enough keys to count in an array, which is quicker than sorting.
            counted = enumerate(np.bincount(keys).tolist())
        else:
            distinct, counts = np.unique(keys, return_counts=True)
            counted = zip(distinct.tolist(), counts.tolist(), strict=True)
        splits = Splits()
        for key, count in counted:
            if count:
                splits[shares_in(key, players, pots)] += count
        return splits


def shares_in(key: int, players: int, pots: Sequence[Pot]) -> tuple[Amount, ...]:
    winners = [[p for p in range(players) if key >> n * players + p & 1] for n in range(len(pots))]
    contested = sum(pot.share for pot, found in zip(pots, winners, strict=True) if found)
    shares = [Fraction(0)] * players
    for pot, found in zip(pots, winners, strict=True):
        for player in found:
            shares[player] += Fraction(pot.share) / contested / len(found)
    return tuple(shares)
