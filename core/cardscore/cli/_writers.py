"""The three forms in which `score --file` and `best --file` print their results."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from .._base.columns import padded
from .._base.errors import plural, printable
from .._base.json import json_text
from .._base.numbers import for_json, readable
from .._engine.engine import Engine
from .._engine.result import Result
from ..files import Row
from . import _output
from ._explain import chance, say_config
from ._file_flags import FileFlags

_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_YIELDING = {"changes", "mean", "mean_is_exact"}
"""Keys of a result that leave their names to a file's own columns."""


class Writer:
    def start(self) -> None:
        pass

    def write(self, row: Row, answer: Any, /) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        pass


def beside(names: Collection[str], ours: Iterable[str]) -> list[str]:
    """The input's columns, with `input_` before any name that the output uses itself."""
    ours, taken, free = set(ours), set(names), []
    for name in names:
        if name.lower() in ours:
            name = f"input_{name}"
            while name in taken:
                name = f"input_{name}"
        free.append(name)
    return free


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json_text(value, ensure_ascii=False)


class JsonWriter(Writer):
    def __init__(self, steps: bool) -> None:
        self._steps = steps

    def write(self, row: Row, result: Result) -> None:
        data = {"line": row.line} | result.to_dict(steps=self._steps)
        if row.others:
            for name in _YIELDING & data.keys() & row.others.keys():
                data[f"result_{name}"] = data.pop(name)
            names = beside(row.others, {*data, "exact", "seed", "state", "steps"} - _YIELDING)
            data.update(zip(names, row.others.values(), strict=True))
        sys.stdout.write(json_text(data) + "\n")


class CsvWriter(Writer):
    _OURS = ("line", "cards", "held", "hand", "score", "points", "mult", "worst", "best")

    def __init__(self, engine: Engine, columns: Sequence[str]) -> None:
        self._show = engine.rules.notation.format_all
        self._columns = columns
        self._csv = csv.writer(sys.stdout, lineterminator="\n")

    def start(self) -> None:
        _output.use_utf8()
        self._csv.writerow([*self._OURS, *map(inert, beside(self._columns, self._OURS))])

    def write(self, row: Row, result: Result) -> None:
        show, held = self._show, result.held
        cells = [row.line, inert(show(result.cards)), inert(show(held)) if held else ""]
        cells += [inert(result.hand), result.score, for_json(result.points), for_json(result.mult)]
        cells += [result.worst, result.best]
        if self._columns:
            cells += [inert(as_text(value)) for value in row.in_columns(self._columns)]
        self._csv.writerow(cells)


def inert(text: str) -> str:
    """Text that neither a spreadsheet nor a terminal will act on."""
    if text[:1].isalnum() and text.isprintable():
        return text
    if not text.isprintable():
        text = _CONTROLS.sub(lambda found: printable(found[0]), text)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text


class TableWriter(Writer):
    """Its columns have fixed widths, since rows are printed before the later ones are read."""

    def __init__(self, engine: Engine, config: Path | None) -> None:
        self._rules, self._config = engine.rules, config
        self._width = max((len(hand.name) for hand in engine.rules.hands), default=15)
        self._hands: Counter[str] = Counter()
        self._total = 0
        self._highest: tuple[int, int] | None = None

    def start(self) -> None:
        _output.say(_output.style(self._line("line", "hand", "score", "cards", ""), dim=True))

    def write(self, row: Row, result: Result) -> None:
        self._hands[result.hand] += 1
        self._total += result.score
        if self._highest is None or result.score > self._highest[0]:
            self._highest = result.score, row.line
        cards = self._rules.notation.format_all(result.cards)
        others = [f"{name}={as_text(value)}" for name, value in row.others.items() if value != ""]
        notes = "  ".join(filter(None, [chance(result), *others]))
        line = self._line(str(row.line), result.hand, readable(result.score), cards, notes)
        sys.stdout.write(printable(line) + "\n")

    def finish(self) -> None:
        _output.say()
        if self._highest:
            plays, (score, line) = self._hands.total(), self._highest
            mean = readable(round(Fraction(self._total, plays), 2))
            _output.say(
                f"{plural(plays, 'play')}: total {readable(self._total)}, mean {mean}, "
                f"highest {readable(score)} on line {line}"
            )
            rows = [[f"  {hand}", f"{count:,}"] for hand, count in self._hands.most_common()]
            _output.table(rows, "<>", heading=False)
        say_config(self._config)

    def _line(self, line: str, hand: str, score: str, cards: str, notes: str) -> str:
        hand, cards = padded(hand, self._width, "<"), padded(cards, 16, "<")
        return f"{line:>7}  {hand}  {score:>9}  {cards}  {notes}".rstrip()


def writer_for(
    engine: Engine, flags: FileFlags, as_json: bool, config: Path | None, columns: Sequence[str]
) -> Writer:
    if as_json:
        return JsonWriter(flags.steps)
    return CsvWriter(engine, columns) if flags.as_csv else TableWriter(engine, config)
