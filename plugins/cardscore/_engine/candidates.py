"""The plays that one player of a showdown can make, each scored at most once."""

import contextlib
import math
from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from typing import Any, NamedTuple

from cardscore_core import BoardUse, PlayError, Pot
from cardscore_core.model import Cards
from cardscore_core.pipeline import check_size
from cardscore_core.words import either, plural

from .._base import limits
from .._moves.context import Context
from .._tables.scorer import Scorer
from .._tables.strengths import Strengths
from .._tables.totals import Total
from .measures import Reversed, unrolled, worth
from .orders import Ordered, Orders, turned
from .result import Result, scored

_MOST_WORK = 250  # On one player's orders. It is small, as `equity` holds thousands of showdowns.


class Entrant(NamedTuple):
    """A player's best play for one pot."""

    result: Result
    measure: Any
    """The highest wins."""


def check_use(use: BoardUse, own: int, board: int | None) -> None:
    if own not in use.hand_sizes:
        raise PlayError(
            f"a hand here is {either(use.hand_sizes)} cards, not {own}, as a play takes {use}"
        )
    if board is not None and board not in use.board_sizes:
        raise PlayError(
            f"the board here is {either(use.board_sizes)} cards, not {board}, as a play takes {use}"
        )


class Candidates:
    """Every allowed play that uses as many of the cards as a play can."""

    def __init__(self, scorer: Scorer, own: Cards, board: Cards, context: Context) -> None:
        self._scorer, self._context, self._choosing = scorer, context, unrolled(context)
        self._own, self._board = own, board
        self._strengths = Strengths.of(scorer)
        self._totals: dict[Cards, Total | None] = {}
        self._refusal: PlayError | None = None

    def best(self, pot: Pot, by: str) -> Entrant | None:
        """None if no play qualifies for the pot."""
        for plays in self._by_size():
            if pot.strength:
                strength = self._strengths.for_pot(pot)
                found = self._strongest(plays, list(map(strength, plays)), lowest=False)
                if found or any(map(self._total, plays)):
                    return found
            elif found := self._by_score(plays) if by == "score" else self._by_rank(plays):
                return found
        if self._refusal is None:
            check_size(self._scorer.ruleset.rules, len(self._own) + len(self._board))
        raise self._refusal or PlayError("the cards make no play")

    def _by_size(self) -> Iterator[list[Cards]]:
        rules, own, board = self._scorer.ruleset.rules, self._own, self._board
        if use := rules.board_use:
            check_use(use, len(own), len(board))
            _check_count(
                math.comb(len(own), use.own) * math.comb(len(board), use.board), own + board
            )
            pairs = product(combinations(own, use.own), combinations(board, use.board))
            yield [mine + shared for mine, shared in pairs]
            return
        cards = own + board
        for size in reversed(tuple(rules.sizes)):
            if size <= len(cards):
                _check_count(math.comb(len(cards), size), cards)
                yield list(combinations(cards, size))

    def _total(self, play: Cards) -> Total | None:
        """None for a play that is refused."""
        if play not in self._totals:
            try:
                self._totals[play] = self._scorer.total(play, self._choosing)
            except PlayError as error:
                self._totals[play], self._refusal = None, self._refusal or error
        return self._totals[play]

    def _richest(self, plays: list[Cards]) -> Result | None:
        totals = list(filter(None, map(self._total, plays)))
        if not totals:
            return None
        best = totals[0]
        if len(totals) > 1:
            best = max(totals, key=self._worth)
        is_final = self._choosing is self._context
        return scored(self._scorer, best.cards, self._context, best if is_final else None)

    def _by_score(self, plays: list[Cards]) -> Entrant | None:
        is_given = not self._board and len(plays[0]) == len(self._own)
        result = self._richest(plays if is_given else self._in_best_orders(plays))
        if result is None:
            return None
        lowest = self._scorer.ruleset.rules.lowest_wins
        return Entrant(result, -result.score if lowest else result.score)

    def _in_best_orders(self, plays: list[Cards]) -> list[Cards]:
        """Hooks that see the order are taken to ignore it, unless the best play shows otherwise."""
        found = self._ordered(plays, Orders(self._scorer, _MOST_WORK, trusts_hooks=True))
        if not self._scorer.hooks_see_order:
            return found
        best = max(filter(None, map(self._total, found)), key=self._worth, default=None)
        if best:
            probes, best_worth = map(self._total, turned(best.cards)), self._worth(best)
            if all(probe and self._worth(probe) == best_worth for probe in probes):
                return found
        return self._ordered(plays, Orders(self._scorer, _MOST_WORK))

    def _ordered(self, plays: list[Cards], orders: Orders) -> list[Cards]:
        """The best plays go first, in case the work runs out, and the refused ones last."""
        found, totals = list(plays), list(map(self._total, plays))
        as_given = {
            place: Ordered(self._worth(total), total, ())
            for place, total in enumerate(totals)
            if total and orders.may_count(total)
        }
        places = sorted(as_given, key=lambda place: as_given[place].worth, reverse=True)
        places += [place for place, total in enumerate(totals) if total is None]
        worth_of = partial(worth, self._scorer)
        for place in places:
            if best := orders.best(plays[place], as_given.get(place), self._choosing, worth_of):
                found[place] = best.total.cards
            if orders.work > _MOST_WORK:
                break
        return found

    def _worth(self, total: Total) -> Any:
        return worth(self._scorer, total, self._choosing)

    def _by_rank(self, plays: list[Cards]) -> Entrant | None:
        strengths = None
        if self._scorer.finder.table.settling_view is not None:
            with contextlib.suppress(
                PlayError
            ):  # Some make no hand, which the slower way copes with.
                strengths = self._strengths.of_plays(plays, self._codes(plays), self._choosing)
        if strengths is None:
            totals = map(self._total, plays)
            strengths = [
                total and self._strengths.of_total(total, self._choosing) for total in totals
            ]
        return self._strongest(plays, strengths, self._scorer.ruleset.rules.lowest_wins)

    def _codes(self, plays: list[Cards]) -> list[int]:
        code_of = self._scorer.finder.codes.__getitem__
        if self._scorer.ruleset.rules.board_use:
            return [sum(map(code_of, play)) for play in plays]
        return list(map(sum, combinations(map(code_of, self._own + self._board), len(plays[0]))))

    def _strongest(self, plays: list[Cards], strengths: list[Any], lowest: bool) -> Entrant | None:
        """Only the strongest plays are scored, to choose among them."""
        while known := strengths if all(strengths) else [s for s in strengths if s is not None]:
            best = min(known) if lowest else max(known)
            equal = [plays[strengths.index(best)]]
            if strengths.count(best) > 1:
                equal = [play for play, s in zip(plays, strengths, strict=True) if s == best]
            if result := self._richest(equal):
                return Entrant(result, Reversed(best) if lowest else best)
            strengths = [None if found == best else found for found in strengths]
        return None


def _check_count(count: int, cards: Cards) -> None:
    if count > limits.SHOWDOWN_CANDIDATES:
        raise PlayError(
            f"{plural(len(cards), 'card')} make more than {limits.SHOWDOWN_CANDIDATES:,} "
            "plays to compare"
        )
