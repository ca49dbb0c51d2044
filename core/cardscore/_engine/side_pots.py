"""Sharing out unequal stakes. A player can win from each other player no more than their own."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any, NamedTuple

from .._base.errors import InputError, plural, quote
from .._base.numbers import Amount, exact

_MOST_STAKES = 1_000


class SidePot(NamedTuple):
    """One layer of the stakes. The first is the main pot."""

    amount: Amount
    players: tuple[int, ...]
    """The indexes of those who paid into it, and haven't folded."""
    winnings: tuple[Amount, ...]
    """What each player of the showdown takes from it."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(player for player, won in enumerate(self.winnings) if won)


def side_pots(
    stakes: Iterable[Any],
    folded: Iterable[Any],
    players: int,
    shares_among: Callable[[Sequence[int]], Sequence[Amount]],
) -> tuple[SidePot, ...]:
    """What a folded player paid beyond every live stake goes to the last pot."""
    live, dead = _checked("stakes", stakes), _checked("folded", folded)
    if len(live) != players:
        raise InputError(
            f"give a stake for each of the {plural(players, 'player')}, not {len(live)}"
        )
    levels, pots = sorted(set(live) - {0}) or [0], []
    for below, level in pairwise([0, *levels]):
        top = max(*live, *dead, 0) if level == levels[-1] else level
        amount = sum(max(min(stake, top) - below, 0) for stake in (*live, *dead))
        among = tuple(player for player, stake in enumerate(live) if stake >= level)
        shares = dict(zip(among, shares_among(among), strict=True))
        winnings = tuple(exact(amount * shares.get(player, 0)) for player in range(players))
        pots.append(SidePot(exact(amount), among, winnings))
    return tuple(pots)


def _checked(name: str, given: Iterable[Any]) -> list[Amount]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"{name} is a list of sums, unlike {quote(given)}")
    sums = list(islice(given, _MOST_STAKES + 1))
    if len(sums) > _MOST_STAKES:
        raise InputError(f"{name} has at most {_MOST_STAKES:,} sums")
    for each in sums:
        is_number = type(each) is not bool and isinstance(each, int | float | Fraction)
        if not (is_number and 0 <= each < 10**300):
            raise InputError(f"each of {name} is a number from 0 up, unlike {quote(each)}")
    return list(map(exact, sums))
