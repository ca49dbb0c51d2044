"""Printing the answer for each row of a file: as a table, as CSV or as JSON Lines."""

import csv
import re
import sys
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar

from cardscore_core.numbers import for_json, readable
from cardscore_core.words import plural, printable

from .._base.columns import padded
from .._base.json import json_text
from .._engine.engine import Engine
from .._engine.result import Result
from .._engine.showdown import Showdown
from ..files import Row
from . import _output
from ._explain import chance, say_config
from ._file_flags import FileFlags

# As spreadsheets write them: -5, -.5, -1e-05, -5%, -1,234.50, -1 234,5 or -$5.
_SIGNED_NUMBER = re.compile(
    r"\s*[-+][$€£¥]?[.,]?\d+([.,' \xa0\u202f]\d+)*[.,]?([eE][-+]?\d+)?\s?[%$€£¥]?\s*"
)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_RENAMED_IN_A_CLASH = {"changes", "mean", "mean_is_exact"}
"""If a file has such a column, it keeps its name, and the result's key gets `result_` in front."""
_MOST_PLAYERS_COUNTED = 1000


class Writer(ABC):
    """What the three forms share. A subclass says how one kind of answer looks in each."""

    csv_columns: ClassVar[tuple[str, ...]]

    def __init__(
        self, engine: Engine, flags: FileFlags, as_json: bool, config: Path | None
    ) -> None:
        self.engine, self.flags = engine, flags
        self._as_json, self._config = as_json, config
        self._show = engine.rules.notation.format_all
        self._csv = csv.writer(sys.stdout, lineterminator="\n")

    def start(self, passed_through: list[str]) -> None:
        self._passed_through = passed_through
        if self.flags.as_csv:
            _output.use_utf8()
            names = _without_clashes(passed_through, self.csv_columns)
            self._csv.writerow([*self.csv_columns, *map(inert, names)])
        elif not self._as_json:
            _output.say(_output.style(self._table_heading(), dim=True))

    def write(self, row: Row, answer: Any, /) -> None:
        if self._as_json:
            sys.stdout.write(json_text(self._json_object(row, answer)) + "\n")
        elif self.flags.as_csv:
            cells = self._csv_cells(row, answer)
            if self._passed_through:
                cells += [inert(_as_text(value)) for value in row.in_columns(self._passed_through)]
            self._csv.writerow(cells)
        else:
            others = [f"{k}={_as_text(value)}" for k, value in row.others.items() if value != ""]
            line = "  ".join([self._table_line(row, answer), *others])
            sys.stdout.write(printable(line.rstrip()) + "\n")

    def finish(self) -> None:
        if not (self._as_json or self.flags.as_csv):
            _output.say()
            self._say_summary()
            say_config(self._config)

    @abstractmethod
    def _json_object(self, row: Row, answer: Any, /) -> dict[str, Any]: ...

    @abstractmethod
    def _csv_cells(self, row: Row, answer: Any, /) -> list[Any]: ...

    @abstractmethod
    def _table_heading(self) -> str:
        """Columns have fixed widths, since rows are printed before the later ones are read."""

    @abstractmethod
    def _table_line(self, row: Row, answer: Any, /) -> str: ...

    @abstractmethod
    def _say_summary(self) -> None: ...


class PlayWriter(Writer):
    csv_columns = ("line", "cards", "held", "hand", "score", "points", "mult", "worst", "best")

    def start(self, passed_through: list[str]) -> None:
        self._hand_width = max((len(hand.name) for hand in self.engine.rules.hands), default=15)
        self._hands: Counter[str] = Counter()
        self._total = 0
        self._highest: tuple[int, int] | None = None
        super().start(passed_through)

    def _json_object(self, row: Row, result: Result) -> dict[str, Any]:
        data = {"line": row.line} | result.to_dict(steps=self.flags.steps)
        if not row.others:
            return data
        for name in _RENAMED_IN_A_CLASH & data.keys() & row.others.keys():
            data[f"result_{name}"] = data.pop(name)
        reserved = {*data, "exact", "seed", "state", "steps"} - _RENAMED_IN_A_CLASH
        return data | _others_for_json(row, reserved)

    def _csv_cells(self, row: Row, result: Result) -> list[Any]:
        held = inert(self._show(result.held)) if result.held else ""
        cells = [row.line, inert(self._show(result.cards)), held, inert(result.hand), result.score]
        return [*cells, for_json(result.points), for_json(result.mult), result.worst, result.best]

    def _table_heading(self) -> str:
        return self._aligned("line", "hand", "score", "cards").rstrip()

    def _table_line(self, row: Row, result: Result) -> str:
        self._hands[result.hand] += 1
        self._total += result.score
        if self._highest is None or result.score > self._highest[0]:
            self._highest = result.score, row.line
        cards, luck = self._show(result.cards), chance(result)
        line = self._aligned(str(row.line), result.hand, readable(result.score), cards)
        return f"{line}  {luck}" if luck else line

    def _aligned(self, line: str, hand: str, score: str, cards: str) -> str:
        hand, cards = padded(hand, self._hand_width, "<"), padded(cards, 16, "<")
        return f"{line:>7}  {hand}  {score:>9}  {cards}"

    def _say_summary(self) -> None:
        if self._highest:
            plays, (score, line) = self._hands.total(), self._highest
            mean = readable(round(Fraction(self._total, plays), 2))
            _output.say(
                f"{plural(plays, 'play')}: total {readable(self._total)}, mean {mean}, "
                f"highest {readable(score)} on line {line}"
            )
            rows = [[f"  {hand}", f"{count:,}"] for hand, count in self._hands.most_common()]
            _output.table(rows, "<>", heading=False)


@dataclass
class _Winnings:
    wins: int = 0
    ties: int = 0
    pots: Fraction | int = 0


class ShowdownWriter(Writer):
    csv_columns = ("line", "winners", "players", "shares", "hands", "scores", "plays")

    def start(self, passed_through: list[str]) -> None:
        self._showdowns = self._differing = 0
        self._first_difference = ""
        self._players: dict[str, _Winnings] = defaultdict(_Winnings)
        super().start(passed_through)

    def write(self, row: Row, showdown: Showdown) -> None:
        self._showdowns += 1
        for name, share in zip(row.cards, showdown.shares, strict=True):
            is_counted = name in self._players or len(self._players) < _MOST_PLAYERS_COUNTED
            player = self._players[name if is_counted else "(others)"]
            if share:
                player.pots += share
                player.wins += share == 1
                player.ties += share != 1
        if showdown.differences:
            self._differing += 1
            if not self._first_difference:
                self._first_difference = f"line {row.line}. {showdown.differences[0]}"
        for note in showdown.notes:
            _output.note(note)
        super().write(row, showdown)

    def finish(self) -> None:
        super().finish()
        if self._showdowns and (self._as_json or self.flags.as_csv):
            _output.flush()  # The summary follows on standard error, where it can't spoil the data.
            parts = [
                f"player {name} wins {player.wins:,} and shares {player.ties:,}"
                for name, player in self._players.items()
            ]
            _output.warn(f"{plural(self._showdowns, 'showdown')}: {'; '.join(parts)}")
        if self._differing:
            _output.flush()
            _output.note(
                f"score and rank name different winners in {plural(self._differing, 'showdown')}, "
                f"first on {self._first_difference}"
            )

    def _json_object(self, row: Row, showdown: Showdown) -> dict[str, Any]:
        data = {"line": row.line, "players": list(row.cards)}
        data |= showdown.to_dict(steps=self.flags.steps)
        return data | _others_for_json(row, [*data, "reason", "notes"])

    def _csv_cells(self, row: Row, showdown: Showdown) -> list[Any]:
        """A cell has an item for each player, with `;` between them."""
        lists = (
            _winners(row, showdown),
            row.cards,
            map(for_json, showdown.shares),
            [result.hand for result in showdown.results],
            [result.score for result in showdown.results],
            [self._show(result.cards) for result in showdown.results],
        )
        return [row.line, *(inert(";".join(map(str, items))) for items in lists)]

    def _table_heading(self) -> str:
        return f"{'line':>7}  {'winners':<12}  best plays"

    def _table_line(self, row: Row, showdown: Showdown) -> str:
        winners = padded(", ".join(_winners(row, showdown)), 12, "<")
        plays = [f"{self._show(r.cards)} ({r.hand}, {readable(r.score)})" for r in showdown.results]
        return f"{row.line:>7}  {winners}  {' | '.join(plays)}"

    def _say_summary(self) -> None:
        if self._showdowns:
            _output.say(plural(self._showdowns, "showdown"))
            rows = [["player", "wins", "ties", "share"]]
            for name, player in self._players.items():
                share = float(player.pots / self._showdowns)
                rows.append([name, f"{player.wins:,}", f"{player.ties:,}", f"{share:.2%}"])
            _output.table(rows, "<>>>")


def print_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """With a heading, in UTF-8, and with no cell that a spreadsheet would take for a formula."""
    _output.use_utf8()
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for cells in columns, *([row[column] for column in columns] for row in rows):
        _output.deliver(writer.writerow, [inert(c) if isinstance(c, str) else c for c in cells])


def inert(text: str) -> str:
    """Text that neither a spreadsheet nor a terminal will act on."""
    if text[:1].isalnum() and text.isprintable():
        return text
    if not text.isprintable():
        text = _CONTROLS.sub(lambda found: printable(found[0]), text)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula and not _SIGNED_NUMBER.fullmatch(text) else text


def _winners(row: Row, showdown: Showdown) -> list[str]:
    names = list(row.cards)
    return [names[winner] for winner in showdown.winners]


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json_text(value, ensure_ascii=False)


def _others_for_json(row: Row, reserved: Iterable[str]) -> dict[str, Any]:
    return dict(zip(_without_clashes(row.others, reserved), row.others.values(), strict=True))


def _without_clashes(names: Collection[str], reserved: Iterable[str]) -> list[str]:
    """The input's columns, with `input_` before any name that the output uses itself."""
    reserved, taken, free = set(reserved), set(names), []
    for name in names:
        if name.lower() in reserved:
            name = f"input_{name}"
            while name in taken:
                name = f"input_{name}"
        free.append(name)
    return free
