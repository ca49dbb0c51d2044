"""A result in words. `Result.explain` and the command line lay out the same parts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from .._base.errors import printable
from .._base.numbers import readable
from .._model.cards import Card
from .._model.notation import Notation
from .._pipeline.ledger import Step

_HEAD, _TAIL, _LONGEST_RUN = 40, 10, 120


def spoken(hand: str) -> str:
    """`straight-flush` as a person says it."""
    return hand.replace("-", " ")


def joined(notation: Notation, cards: Sequence[Card], texts: Iterable[str]) -> str:
    spaced = any(" " in notation.format(card) for card in cards)
    return (", " if spaced else " ").join(texts)


def marked(notation: Notation, cards: Sequence[Card], scoring: Iterable[int]) -> str:
    """Cards, with the scoring ones in brackets."""
    texts = list(map(notation.format, cards))
    for index in scoring:
        texts[index] = f"[{texts[index]}]"
    return joined(notation, cards, texts)


def multiplies(steps: Sequence[Step]) -> bool:
    return any(step.mult != 1 for step in steps)


def step_rows(steps: Sequence[Step], in_full: bool = False) -> list[list[str]]:
    """A heading and a row for each step, with a column for the multiplier if it ever moves."""
    rows, is_scoring = [["plugin", "step", "points", "mult"]], False
    for step, skipped in ((step, 0) for step in steps) if in_full else _folded(steps):
        is_scoring = is_scoring or step.kind == "hand"
        totals = [readable(step.points), readable(step.mult)] if is_scoring else ["", ""]
        if skipped:
            rows.append(["…", f"{skipped:,} more steps on the {step.zone} cards", *totals])
        else:
            rows.append([printable(step.plugin), printable(step.text), *totals])
    return rows if multiplies(steps) else [row[:3] for row in rows]


def _folded(steps: Sequence[Step]) -> Iterator[tuple[Step, int]]:
    """The steps to show. One that ends the middle of a long run comes with that middle's length."""
    for (zone, _), group in groupby(steps, key=lambda step: (step.zone, step.kind == "hand")):
        run = [(step, 0) for step in group]
        if zone and len(run) > _LONGEST_RUN:
            run[_HEAD:-_TAIL] = [(run[-_TAIL - 1][0], len(run) - _HEAD - _TAIL)]
        yield from run
