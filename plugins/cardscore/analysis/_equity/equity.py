"""Each player's part of the pot, over every board that can still come."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from cardscore_core import InputError, PlayError
from cardscore_core.model import Cards, CardsLike
from cardscore_core.words import plural

from ..._base import limits
from ..._engine.candidates import check_use
from ..._engine.engine import Engine
from ..._engine.showdown import notes_on
from ..._engine.ways import By, checked_way
from ..._moves.context import Luck
from ...numbers import check_whole, checked_seed
from .._shared.assumptions import NOT_PUT_BACK, is_like_dice, luck_of_showdowns
from .._shared.budget import Budget
from .._shared.sampling import check_counts
from .._shared.setting import Setting
from .._shared.unseen import split_deck
from .._shared.workers import Progress, Runner
from .answer import Equity, PlayerEquity
from .boards import Boards, Splits
from .hands import Written, ranges_of, read_hands
from .ranges import Key, RangeBoards, Tally

_UNWEIGHTED = "The equity goes by the weights. Wins and ties count each deal alike."
_MOST_BOARDS = 30_000_000
_WORTH_A_TABLE = 20_000  # Plays.
_BY_TABLES = Budget(most_enumerated=100_000_000, usual_samples=10_000_000, chunk=500_000)
_ONE_BY_ONE = Budget(most_enumerated=1_000_000, usual_samples=300_000, chunk=5_000)


def equity(
    engine: Engine,
    hands: Iterable[CardsLike],
    *,
    board: CardsLike = (),
    dead: CardsLike | None = None,
    board_size: int | None = None,
    by: By | None = "rank",
    each: bool = False,
    samples: int | None = None,
    seed: int | None = None,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Equity:
    """Each player's wins, ties and share over every way to fill the board to `board_size` cards.

    A hand may be "random", with as many cards as the first known one, or a range such as
    "TT+, AKs". `each` adds the equity of each hand of the first range. Giving `samples` makes the
    answer an estimate, and so does a question that is too large to enumerate.
    """
    check_counts(samples=samples)
    seed, runner = checked_seed(seed), Runner(workers, executor, progress)
    setting = Setting.of(engine, None, history, facts, state, luck, seed)
    if engine.rules.dice:
        hint = "Use `odds` for a roll's chances, or `compare` for rolls that are known."
        raise InputError("equity deals from a pile, and these are dice", hint=hint)
    read, way = read_hands(engine, hands), checked_way(by or "rank")
    written = {player: hand for player, hand in enumerate(read) if isinstance(hand, Written)}
    if each and not written:
        raise InputError("each hand's equity is for a range, and no player has one")
    shared, gone = engine.parse(board or ()), engine.parse(dead or ())
    known = [None if isinstance(hand, Written) else hand for hand in read]
    boards = _checked_boards(setting, known, shared, gone, board_size, way, bool(written))
    if luck is None and way == "score":  # Who wins depends on the real outcomes.
        seen = [(*(hand or ()), *boards.board) for hand in boards.hands]
        count = boards.board_size + boards.random_size
        luck = luck_of_showdowns(setting, boards.deck, seen, boards.unseen, count)
        if luck == "roll":
            rolled = setting.context._replace(luck=luck, seed=seed)
            boards = replace(boards, setting=setting._replace(context=rolled))
    how, more = (runner, samples, seed, luck == "roll" and way == "score"), dict[str, Any]()
    if written:
        ranges = {n: hand.among(n + 1, boards.deck, boards.unseen) for n, hand in written.items()}
        tally, is_estimate = _of_ranges(ranged := RangeBoards(boards, ranges), *how)
        splits, more = Splits(), _each(ranged, tally) if each else {}
        for (_, shares), count in tally.counts.items():
            splits[shares] += count
    else:
        splits, is_estimate = _of_known_hands(boards, *how)
    players = [PlayerEquity.of(n, cards, splits, is_estimate) for n, cards in enumerate(known)]
    for number, player in enumerate(players if written else ()):
        players[number] = replace(player, equity=_weighted_mean(tally.weights.items(), number))
    for number, hand in written.items():
        players[number] = replace(players[number], range=hand.text, hands=len(ranges[number].hands))
    notes = notes_on(engine.rules, [cards or () for cards in known], boards.board_size > 0)
    if is_like_dice(engine.rules) and (None in known or len(shared) < boards.board_size):
        notes += (NOT_PUT_BACK,)
    if written and not is_estimate and any(len(set(r.weights)) > 1 for r in ranges.values()):
        notes += (_UNWEIGHTED,)
    seed_used, notation = seed if is_estimate else None, engine.rules.notation
    return Equity(
        tuple(players), splits.total(), not is_estimate, way, seed_used, notes, notation, **more
    )


def _of_known_hands(
    boards: Boards, runner: Runner, samples: int | None, seed: int, is_rolled: bool
) -> tuple[Splits, bool]:
    """And whether that is an estimate."""
    ways, cost = boards.ways(), boards.plays()
    has_tables = not is_rolled and (samples or ways) * cost > _WORTH_A_TABLE and boards.has_tables()
    if has_tables and samples is None and None not in boards.hands and ways <= _MOST_BOARDS:
        return boards.all_at_once(runner), False
    budget = (_BY_TABLES if has_tables else _ONE_BY_ONE).in_deals(cost)
    if samples is None and (is_rolled or ways > budget.most_enumerated):
        samples = budget.usual_samples
    job, splits = boards.job(seed if samples else None, has_tables), Splits()
    for found in runner.over_ranges(job, samples or ways, budget.chunk):
        splits.update(found)
    return splits, bool(samples)


def _of_ranges(
    ranged: RangeBoards, runner: Runner, samples: int | None, seed: int, is_rolled: bool
) -> tuple[Tally, bool]:
    ranged.check()
    boards, deals = ranged.boards, math.prod(len(each.hands) for each in ranged.ranges.values())
    is_settled = len(boards.board) == boards.board_size and boards.hands.count(None) == len(
        ranged.ranges
    )
    is_small = (samples or (deals if is_settled else math.inf)) * boards.plays() <= _WORTH_A_TABLE
    has_tables = not (is_rolled or is_small) and boards.has_tables()
    if samples is None and not is_rolled and (tally := ranged.exactly(runner, has_tables)):
        return tally, False
    budget = (_BY_TABLES if has_tables else _ONE_BY_ONE).in_deals(boards.plays())
    return ranged.sampled(
        runner, samples or budget.usual_samples, budget.chunk, seed, has_tables
    ), True


def _weighted_mean(weights: Iterable[tuple[Key, float]], player: int) -> float:
    pairs = [(float(shares[player]), weight) for (_, shares), weight in weights]
    return math.fsum(share * weight for share, weight in pairs) / math.fsum(w for _, w in pairs)


def _each(ranged: RangeBoards, tally: Tally) -> dict[str, Any]:
    (player, first), *_ = ranged.ranges.items()
    ranges, deck = ranges_of(ranged.boards.setting.engine), ranged.boards.deck
    names = [ranges.name_of([deck[index] for index in hand]) for hand in first.hands.tolist()]
    by_name = defaultdict[str, list[tuple[Key, float]]](list)
    for key, weight in tally.weights.items():
        by_name[names[key[0]]].append((key, weight))
    grid = tuple(map(tuple, ranges.grid()))
    in_order = [name for row in grid for name in row if name in by_name]
    return {
        "each": {name: _weighted_mean(by_name[name], player) for name in in_order},
        "grid": grid,
    }


def _checked_boards(
    setting: Setting,
    hands: Sequence[Cards | None],
    board: Cards,
    dead: Cards,
    board_size: int | None,
    by: By,
    has_ranges: bool,
) -> Boards:
    engine, use = setting.engine, setting.engine.rules.board_use
    if board_size is None:
        board_size = max(use.board_sizes) if use else 5
    check_whole("board_size", board_size, 0, limits.HAND)
    if len(board) > board_size:
        raise InputError(f"the board has {len(board)} cards, but a whole one has {board_size}")
    usual = min(use.hand_sizes) if use else 2
    random_size = 2 if has_ranges else next((len(h) for h in hands if h is not None), usual)
    for number, hand in enumerate(hands, 1):
        try:
            if use:
                check_use(use, random_size if hand is None else len(hand), board_size)
            if hand == ():
                raise PlayError('the hand is empty. Write "random" for an unknown one.')
        except PlayError as error:
            raise PlayError.of(error).at(f"player {number}") from None
    shown = tuple(card for hand in hands for card in hand or ()) + board
    deck, places, unseen = split_deck(engine, shown, dead)
    left = iter(places)
    own = tuple(None if hand is None else tuple(next(left) for _ in hand) for hand in hands)
    needed = board_size - len(board) + random_size * own.count(None)
    if needed > len(unseen):
        raise InputError(
            f"it takes {plural(needed, 'more card')}, but the deck has only {len(unseen)} left"
        )
    return Boards(setting, deck, own, tuple(left), unseen, board_size, random_size, by)
