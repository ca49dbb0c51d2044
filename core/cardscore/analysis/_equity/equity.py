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
from ..._engine.showdown import By, checked_way, notes_on
from ..._model.cards import Cards, CardsLike
from ..._model.chances import Luck
from ..._model.notation import Notation
from ..._pipeline.checks import checked_seed
from .._shared.assumptions import NOT_PUT_BACK, is_like_dice
from .._shared.budget import Budget
from .._shared.sampling import check_counts, mean_and_margin
from .._shared.setting import Setting
from .._shared.unseen import split_deck
from .._shared.workers import Progress, Runner
from .boards import Boards, Splits

RANDOM = "random"
MOST_PLAYERS = 23
_MOST_BOARDS = 30_000_000
_WORTH_A_TABLE = 20_000  # Plays.
_BY_TABLES = Budget(most_enumerated=100_000_000, usual_samples=10_000_000, chunk=500_000)
_ONE_BY_ONE = Budget(most_enumerated=1_000_000, usual_samples=300_000, chunk=5_000)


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
        players = [vars(p) | {"cards": self._as_text(p.cards)} for p in self.players]
        data = {"total": self.total, "exact": self.exact, "by": self.by, "players": players}
        return data | {"seed": self.seed, "notes": list(self.notes)}

    def _as_text(self, cards: Cards | None) -> list[str] | None:
        return None if cards is None else list(map(self._notation.format, cards))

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
    check_counts(samples=samples)
    seed, runner = checked_seed(seed), Runner(workers, executor, progress)
    setting = Setting.of(engine, None, history, facts, state, luck, seed)
    known, way = _read_hands(engine, hands), checked_way(engine.rules, by or "rank")
    shared, gone = engine.parse(board or ()), engine.parse(dead or ())
    boards = _checked_boards(setting, known, shared, gone, board_size, way)
    ways, cost = boards.ways(), boards.plays()
    is_rolled = luck == "roll" and way == "score"
    has_tables = not is_rolled and (samples or ways) * cost > _WORTH_A_TABLE and boards.has_tables()
    if has_tables and samples is None and None not in known and ways <= _MOST_BOARDS:
        splits = boards.all_at_once(runner)
    else:
        budget = (_BY_TABLES if has_tables else _ONE_BY_ONE).in_deals(cost)
        if samples is None and (is_rolled or ways > budget.most_enumerated):
            samples = budget.usual_samples
        job, splits = boards.job(seed if samples else None, has_tables), Splits()
        for found in runner.over_ranges(job, samples or ways, budget.chunk):
            splits.update(found)
    players = tuple(_player(n, cards, splits, bool(samples)) for n, cards in enumerate(known))
    notes = notes_on(engine.rules, [cards or () for cards in known], boards.board_size > 0)
    if is_like_dice(engine.rules) and (None in known or len(shared) < boards.board_size):
        notes += (NOT_PUT_BACK,)
    seed_used, notation = seed if samples else None, engine.rules.notation
    return Equity(players, splits.total(), not samples, way, seed_used, notes, notation)


def _read_hands(engine: Engine, hands: Iterable[CardsLike]) -> list[Cards | None]:
    listed = [] if isinstance(hands, str) or not isinstance(hands, Iterable) else list(hands)
    if not 2 <= len(listed) <= MOST_PLAYERS:
        raise InputError(f"equity needs a list of 2 to {MOST_PLAYERS} hands, one for each player")
    return [
        None if isinstance(hand, str) and hand.strip().lower() == RANDOM else engine.parse(hand)
        for hand in listed
    ]


def _checked_boards(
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
    random_size = next((len(hand) for hand in hands if hand is not None), usual)
    for number, hand in enumerate(hands, 1):
        try:
            if use:
                check_use(use, random_size if hand is None else len(hand), board_size)
            if hand == ():
                raise PlayError('the hand is empty. Write "random" for an unknown one.')
        except PlayError as error:
            raise PlayError(f"player {number}: {error}") from None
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


def _player(number: int, cards: Cards | None, splits: Splits, is_estimate: bool) -> PlayerEquity:
    shares = Counter[Fraction]()
    for split, count in splits.items():
        shares[Fraction(split[number])] += count
    mean, margin = mean_and_margin(shares, possible=(0, 1))
    wins, losses = shares[Fraction(1)], shares[Fraction(0)]
    ties = splits.total() - losses - wins
    return PlayerEquity(cards, wins, ties, float(mean), float(margin) if is_estimate else 0)
