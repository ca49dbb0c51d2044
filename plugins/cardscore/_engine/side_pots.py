"""Sharing out unequal stakes. A player can win from each other player no more than their own."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any, NamedTuple

from cardscore_core import Amount, InputError
from cardscore_core.numbers import exact
from cardscore_core.words import plural, quote

_MOST_STAKES = 1_000


class SidePot(NamedTuple):
    """One layer of the stakes. The first is the main pot."""

    amount: Amount
    players: tuple[int, ...]
    """The indexes of those who paid into it, and haven't folded."""
    winnings: tuple[Amount, ...]
    """What each player of the showdown takes from it."""
    is_unmatched: bool = False
    """Whether it is just the part of one player's stake that nobody matched, which goes back."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(player for player, won in enumerate(self.winnings) if won)


class Layer(NamedTuple):
    """A side pot before anyone has won it."""

    amount: Amount
    players: tuple[int, ...]
    is_unmatched: bool

    def shared_out(self, shares: Sequence[Amount], seats: int) -> SidePot:
        """`shares` has one for each of its players, and `seats` counts the whole showdown's."""
        share_of = dict(zip(self.players, shares, strict=True))
        winnings = tuple(exact(self.amount * share_of.get(player, 0)) for player in range(seats))
        return SidePot(self.amount, self.players, winnings, self.is_unmatched)


def layers_of(
    stakes: Iterable[Any] | None, folded: Iterable[Any] | None, players: int
) -> list[Layer]:
    """What a folded player paid beyond every live stake goes to the last layer."""
    if stakes is None:
        if folded is not None:
            raise InputError("the money of folded players goes with the stakes of the others")
        return []
    live, dead = _checked("stakes", stakes), _checked("folded", () if folded is None else folded)
    if len(live) != players:
        raise InputError(
            f"give a stake for each of the {plural(players, 'player')}, not {len(live)}"
        )
    *_, second, highest = sorted([0, *live, *dead])
    matched = min(max(live), second)
    levels, layers = sorted({*live, matched} - {0}) or [0], []
    for below, level in pairwise([0, *levels]):
        top = highest if level == levels[-1] else level
        amount = sum(max(min(stake, top) - below, 0) for stake in (*live, *dead))
        among = tuple(player for player, stake in enumerate(live) if stake >= level)
        layers.append(Layer(exact(amount), among, is_unmatched=level > matched))
    return layers


def names_of(pots: Sequence[SidePot]) -> Iterator[str]:
    for number, pot in enumerate(pots):
        yield "unmatched" if pot.is_unmatched else f"side {number}" if number else "main"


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
