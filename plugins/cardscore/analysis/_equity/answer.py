"""The answer of `equity`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from cardscore_core import Notation
from cardscore_core.model import Cards
from cardscore_core.words import plural

from ..._engine.ways import By
from .._shared.sampling import mean_and_margin
from .boards import Splits


@dataclass(frozen=True)
class PlayerEquity:
    cards: Cards | None
    """None for a random hand, and for a range."""
    wins: int
    """The boards on which the player takes the whole pot."""
    ties: int
    """The boards on which they take a part."""
    equity: float
    """Their mean part of the pot."""
    margin: float = 0
    """Half the 95% confidence interval of the equity."""
    range: str | None = None
    hands: int | None = None
    """How many a range has, without those that the known cards block."""

    @classmethod
    def of(
        cls, number: int, cards: Cards | None, splits: Splits, is_estimate: bool
    ) -> "PlayerEquity":
        shares = Counter[Fraction]()
        for split, count in splits.items():
            shares[Fraction(split[number])] += count
        mean, margin = mean_and_margin(shares, possible=(0, 1))
        wins, losses = shares[Fraction(1)], shares[Fraction(0)]
        ties = splits.total() - losses - wins
        return cls(cards, wins, ties, float(mean), float(margin) if is_estimate else 0)


@dataclass(frozen=True)
class Equity:
    players: tuple[PlayerEquity, ...]
    total: int
    """The number of boards, for all deals of the ranges together; or of samples."""
    exact: bool
    by: By
    seed: int | None
    notes: tuple[str, ...]
    _notation: Notation = field(repr=False, compare=False)
    each: Mapping[str, float] | None = None
    """The equity of each kind of hand in the first range, such as "AKs", if that was asked for."""
    grid: tuple[tuple[str, ...], ...] = ()
    """The names of all kinds, as they are usually laid out."""

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, as `cardscore equity --json` prints it."""
        players = [vars(p) | {"cards": self._as_text(p.cards)} for p in self.players]
        for player in (player for player in players if player["range"] is None):
            del player["range"], player["hands"]
        data = {"total": self.total, "exact": self.exact, "by": self.by, "players": players}
        each = {} if self.each is None else {"each": dict(self.each)}
        return {**data, **each, "seed": self.seed, "notes": list(self.notes)}

    def _as_text(self, cards: Cards | None) -> list[str] | None:
        return None if cards is None else list(map(self._notation.format, cards))

    def _repr_html_(self) -> str:
        from .._shared.html import equity_html

        title = f"{'Exact over' if self.exact else 'Estimate from'} {plural(self.total, 'board')}"
        return equity_html(self._notation, title, self.players, self.grid, self.each or {})
