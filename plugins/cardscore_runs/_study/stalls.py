"""Telling a round in which no move is ever legal from one that is merely hard."""

from collections import Counter

from cardscore import PlayError

_ENOUGH_RUNS = 20
"""Few runs may reach a later round, and a few may find no play by bad luck."""


class Stalls:
    """For each round of a game, the runs that reached it, and those that made no play there."""

    def __init__(self, label: str = "") -> None:
        """`label` names a variant of the game."""
        self._label = label
        self._reached, self._stalled = Counter[int](), Counter[int]()
        self._reasons: dict[int, str] = {}

    def add(self, rounds: int, reason: str) -> None:
        """Count a run of so many rounds. With a `reason`, it made no play in the last of them."""
        self._reached.update(range(1, rounds + 1))
        if reason:
            self._stalled[rounds] += 1
            self._reasons.setdefault(rounds, reason)

    def check(self) -> None:
        """Raise if some round has stalled every run that reached it."""
        for number, count in self._stalled.items():
            if count == self._reached[number] and (number == 1 or count >= _ENOUGH_RUNS):
                where = f"round {number}" + (f" of {self._label}" if self._label else "")
                raise PlayError(
                    f"no run could make a play in {where}. For one, {self._reasons[number]}"
                )
