"""A round's log."""

from dataclasses import dataclass, field
from typing import Any, Literal

from cardscore_core import Change, Notation, RemoveCard
from cardscore_core.model import Cards
from cardscore_core.pipeline import in_words

from .._engine.result import Result


@dataclass(frozen=True)
class LogEntry:
    """One move, the start or the end of the round, or a moment of the game, during or after it."""

    kind: Literal["start", "play", "discard", "end", "moment", "after"]
    cards: Cards = ()
    """The cards played or discarded, as they were before any change."""
    held: Cards = ()
    changes: tuple[Change, ...] = ()
    subjects: tuple[Any, ...] = ()
    """The card that each change concerned, or None."""
    hand: str | None = None
    score: int = 0
    result: Result | None = field(default=None, compare=False)
    """A play's result. In a loaded round it is None if the rules no longer give that score."""
    _before: dict[str, Any] | None = field(default=None, repr=False, compare=False)
    """The facts, history and state in which a play was scored."""

    def describe(self, notation: Notation) -> list[str]:
        """Each change in words, with its plugin."""
        lines = []
        for change, card in zip(self.changes, self.subjects, strict=True):
            if isinstance(change.effect, RemoveCard) and not card:
                continue
            subject = f"{notation.format(card)}: " if card else ""
            lines.append(f"{change.plugin}: {subject}{in_words(change.effect, notation)}")
        return lines
