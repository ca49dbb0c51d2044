"""The answer of `draw`."""

import dataclasses
from dataclasses import dataclass
from typing import Any

from cardscore_core import Notation
from cardscore_core.model import Cards


@dataclass(frozen=True)
class Choice:
    keep: Cards
    discard: Cards
    mean: float
    """Of the best play afterwards."""
    exact: bool
    samples: int
    """The draws that it rests on."""
    margin: float = 0
    """Half the 95% confidence interval of the mean."""
    chance: float | None = None
    """Of reaching the target, if there is one."""
    chance_interval: tuple[float, float] | None = None
    beats: float | None = None
    """Where the rules go by rank: the mean share of the deck's plays beaten, a tie being half."""
    beats_margin: float | None = None


@dataclass(frozen=True)
class Draws:
    choices: tuple[Choice, ...]
    """Best first."""
    target: int | None
    seed: int | None
    """The seed, if any choice is an estimate."""
    notes: tuple[str, ...]
    _notation: Notation = dataclasses.field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, as `cardscore draw --json` prints it."""
        choices, notes = list(map(self._choice_as_dict, self.choices)), list(self.notes)
        return {"choices": choices, "target": self.target, "seed": self.seed, "notes": notes}

    def _choice_as_dict(self, choice: Choice) -> dict[str, Any]:
        data = {name: value for name, value in vars(choice).items() if value is not None}
        data["keep"] = list(map(self._notation.format, choice.keep))
        data["discard"] = list(map(self._notation.format, choice.discard))
        if choice.chance_interval:
            data["chance_interval"] = list(choice.chance_interval)
        return data

    def _repr_html_(self) -> str:
        from .._shared.html import draws_html

        return draws_html(self._notation, self.choices, self.notes)
