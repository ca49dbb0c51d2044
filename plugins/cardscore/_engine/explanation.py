"""Cards, tables and steps as text, for both `Result.explain` and the command line."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from cardscore_core import Card, Notation, Step
from cardscore_core.numbers import readable
from cardscore_core.words import printable

from .._base.columns import aligned

# Where the played or the held cards have too many steps, only the first and the last are shown.
_TOO_MANY, _FIRST, _LAST = 120, 40, 10


def spoken(hand: str) -> str:
    """`straight-flush` as a person says it."""
    return hand.replace("-", " ")


class Styled(str):
    """Text that is safe to print as it is."""


class Display:
    """Lays out plain text that is safe to print. The command line's subclass adds colour."""

    def style(self, text: str, **styles: Any) -> str:
        return text if isinstance(text, Styled) else printable(text)

    def card(self, notation: Notation, card: Card) -> tuple[str, str | None]:
        """A card's text and colour."""
        return notation.format(card), None

    def cards(self, notation: Notation, cards: Sequence[Card], scoring: Iterable[int] = ()) -> str:
        """Cards, with the scoring ones in brackets."""
        marked, texts = set(scoring), []
        for index, card in enumerate(cards):
            text, colour = self.card(notation, card)
            scores = index in marked
            texts.append(self.style(f"[{text}]" if scores else text, fg=colour, bold=scores))
        has_spaces = any(" " in notation.format(card) for card in cards)
        return (", " if has_spaces else " ").join(texts)

    def table(self, rows: Sequence[Sequence[str]], align: str, heading: bool = True) -> list[str]:
        """The lines of a table, without its empty columns."""
        filled = [column for column in range(len(rows[0])) if any(row[column] for row in rows)]
        cells = [[self.style(row[column]) for column in filled] for row in rows]
        lines = aligned(cells, "".join(align[column] for column in filled))
        if heading:
            lines[0] = self.style(Styled(lines[0]), dim=True)
        return lines


def multiplies(steps: Sequence[Step]) -> bool:
    return any(step.mult != 1 for step in steps)


def step_rows(steps: Sequence[Step], in_full: bool = False) -> list[list[str]]:
    """A heading and a row for each step, with a column for the multiplier if it ever moves."""
    rows, has_hand = [["plugin", "step", "points", "mult"]], False
    shown = ((step, 0) for step in steps) if in_full else _folded(steps)
    for step, hidden in shown:
        has_hand = has_hand or step.kind == "hand"
        totals = [readable(step.points), readable(step.mult)] if has_hand else ["", ""]
        if hidden:
            rows.append(["…", f"{hidden:,} more steps on the {step.zone} cards", *totals])
        else:
            rows.append([printable(step.plugin), printable(step.text), *totals])
    return rows if multiplies(steps) else [row[:3] for row in rows]


def _folded(steps: Sequence[Step]) -> Iterator[tuple[Step, int]]:
    """The steps to show, each with 0. Hidden ones come as the last of them, with their count."""
    for (zone, _), group in groupby(steps, key=lambda step: (step.zone, step.kind == "hand")):
        shown = [(step, 0) for step in group]
        if zone and len(shown) > _TOO_MANY:
            hidden = shown[_FIRST:-_LAST]
            last_hidden, _ = hidden[-1]
            shown[_FIRST:-_LAST] = [(last_hidden, len(hidden))]
        yield from shown
