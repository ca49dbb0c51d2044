"""Each player's part of the pot, over every board that can still come."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..._base import limits
from ..._base.errors import InputError, PlayError, plural
from ..._base.numbers import check_whole
from ..._engine.candidates import check_use
from ..._engine.engine import Engine
from ..._engine.internals import context_for
from ..._engine.showdown import By, checked_way, notes_on
from ..._model.cards import Cards, CardsLike
from ..._model.chances import Luck
from ..._model.notation import Notation
from ..._pipeline.checks import checked_seed
from .._shared.sampling import margin_of, one_digit
from .._shared.setting import Setting
from .._shared.stock import stock_without
from .._shared.workers import Progress, Runner
from .boards import Boards, Splits

RANDOM = "random"
MOST_PLAYERS = 23
_MOST_BOARDS = 30_000_000
_WORTH_A_TABLE = 20_000  # Plays.
# In plays compared: the most that are enumerated, the usual sample, and a chunk.
_FAST, _SLOW = (100_000_000, 10_000_000, 500_000), (1_000_000, 300_000, 5_000)


@dataclass(frozen=True)
class PlayerEquity:
    cards: Cards | None
    """None for a random hand."""
    wins: int
    """The boards on which the player takes the whole pot."""
    ties: int
    """Those on which they take a part."""
    equity: float
    """Their mean part of the pot."""
    margin: float = 0
    """Half the 95% confidence interval of the equity."""


@dataclass(frozen=True)
class Equity:
    players: tuple[PlayerEquity, ...]
    total: int
    """The number of boards, or of samples."""
    exact: bool
    by: By
    seed: int | None
    notes: tuple[str, ...]
    _notation: Notation = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, as `cardscore equity --json` prints it."""
        players = [
            vars(p)
            | {"cards": None if p.cards is None else list(map(self._notation.format, p.cards))}
            for p in self.players
        ]
        data = {"total": self.total, "exact": self.exact, "by": self.by, "players": players}
        return data | {"seed": self.seed, "notes": list(self.notes)}

    def _repr_html_(self) -> str:
        from .._shared.html import equity_html

        title = f"{'Exact over' if self.exact else 'Estimate from'} {plural(self.total, 'board')}"
        return equity_html(self._notation, title, self.players)


def equity(
    engine: Engine,
    hands: Iterable[CardsLike],
    *,
    board: CardsLike = (),
    dead: CardsLike | None = None,
    board_size: int | None = None,
    by: By | None = "rank",
    samples: int | None = None,
    seed: int | None = None,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck = "worst",
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Equity:
    """Each player's wins, ties and share over every way to fill the board to `board_size` cards.

    A hand may be "random", with as many cards as the first known one. Giving `samples` makes the
    answer an estimate, and so does a question that is too large to enumerate.
    """
    if samples is not None:
        check_whole("samples", samples, 1, limits.SAMPLES)
    check_whole("workers", workers, 1, limits.WORKERS)
    seed, runner = checked_seed(seed), Runner(workers, executor, progress)
    setting = Setting(engine, context_for(engine, None, history, facts, state, luck, seed))
    known, way = _read_hands(engine, hands), checked_way(engine.rules, by or "rank")
    boards = _ask(
        setting, known, engine.parse(board or ()), engine.parse(dead or ()), board_size, way
    )
    ways, cost = boards.ways(), boards.plays()
    is_rolled = luck == "roll" and way == "score"
    has_tables = not is_rolled and (samples or ways) * cost > _WORTH_A_TABLE and boards.has_tables()
    is_lifted = has_tables and samples is None and None not in known and ways <= _MOST_BOARDS
    most, usual, chunk = _FAST if has_tables else _SLOW
    if not is_lifted and samples is None and (is_rolled or ways * cost > most):
        samples = max(one_digit(usual / cost), 100)
    splits = Splits()
    if is_lifted:
        splits = boards.by_levels(runner)
    else:
        job = boards.job(seed if samples else None, has_tables)
        for found in runner.over_ranges(job, samples or ways, one_digit(chunk / cost)):
            splits.update(found)
    players = tuple(_player(n, cards, splits, bool(samples)) for n, cards in enumerate(known))
    notes = notes_on(engine.rules, [cards or () for cards in known], boards.board_size > 0)
    seed_used = seed if samples else None
    return Equity(
        players, splits.total(), not samples, way, seed_used, notes, engine.rules.notation
    )


def _read_hands(engine: Engine, hands: Iterable[CardsLike]) -> list[Cards | None]:
    listed = [] if isinstance(hands, str) or not isinstance(hands, Iterable) else list(hands)
    if not 2 <= len(listed) <= MOST_PLAYERS:
        raise InputError(f"equity needs a list of 2 to {MOST_PLAYERS} hands, one for each player")
    return [
        None if isinstance(hand, str) and hand.strip().lower() == RANDOM else engine.parse(hand)
        for hand in listed
    ]


def _ask(
    setting: Setting,
    hands: Sequence[Cards | None],
    board: Cards,
    dead: Cards,
    board_size: int | None,
    by: By,
) -> Boards:
    engine, use = setting.engine, setting.engine.rules.board_use
    if board_size is None:
        board_size = max(use.board_sizes) if use else 5
    check_whole("board_size", board_size, 0, limits.HAND)
    if len(board) > board_size:
        raise InputError(f"the board has {len(board)} cards, but a whole one has {board_size}")
    usual = min(use.hand_sizes) if use else 2
    unknown = next((len(hand) for hand in hands if hand is not None), usual)
    for number, hand in enumerate(hands, 1):
        try:
            if use:
                check_use(use, unknown if hand is None else len(hand), board_size)
            if hand == ():
                raise PlayError('the hand is empty. Write "random" for an unknown one.')
        except PlayError as error:
            raise PlayError(f"player {number}: {error}") from None
    shown = tuple(card for hand in hands for card in hand or ()) + board
    deck, places, pool = stock_without(engine, shown, dead)
    left = iter(places)
    own = tuple(None if hand is None else tuple(next(left) for _ in hand) for hand in hands)
    needed = board_size - len(board) + unknown * own.count(None)
    if needed > len(pool):
        raise InputError(
            f"it takes {plural(needed, 'more card')}, but the deck has only {len(pool)} left"
        )
    return Boards(setting, deck, own, tuple(left), pool, board_size, unknown, by)


def _player(number: int, cards: Cards | None, splits: Splits, is_estimate: bool) -> PlayerEquity:
    shares = Counter[Fraction]()
    for split, count in splits.items():
        shares[Fraction(split[number])] += count
    total = sum(share * count for share, count in shares.items())
    squares = sum(share * share * count for share, count in shares.items())
    margin = float(margin_of(splits.total(), total, squares)) if is_estimate else 0
    ties = splits.total() - shares[Fraction(0)] - shares[Fraction(1)]
    return PlayerEquity(cards, shares[Fraction(1)], ties, float(total / splits.total()), margin)
