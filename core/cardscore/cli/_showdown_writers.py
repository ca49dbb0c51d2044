"""The three forms in which `compare --file` prints its showdowns."""

import csv
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path
from typing import Any

from .._base.columns import padded
from .._base.errors import plural, printable
from .._base.json import json_text
from .._base.numbers import for_json, readable
from .._engine.engine import Engine
from .._engine.showdown import Showdown
from ..files import Row, ShowdownFile
from . import _output
from ._explain import say_config
from ._file_flags import FileFlags
from ._writers import Writer, as_text, beside, inert


def writer_for(
    engine: Engine, flags: FileFlags, as_json: bool, config: Path | None, rows: ShowdownFile
) -> Writer:
    if as_json:
        return _JsonWriter(flags.steps)
    return _CsvWriter(engine, rows) if flags.as_csv else _TableWriter(engine, config)


class _Summing(Writer):
    """Counts each player's wins. Data goes to standard output alone, so its summary does not."""

    def __init__(self) -> None:
        self._showdowns = 0
        self._wins, self._ties = Counter[str](), Counter[str]()
        self._shares: dict[str, Any] = {}
        self._notes: set[str] = set()

    def write(self, row: Row, showdown: Showdown) -> None:
        self._showdowns += 1
        for name, share in zip(row.cards, showdown.shares, strict=True):
            if name not in self._shares and len(self._shares) >= 1000:
                name = "(others)"
            self._shares[name] = self._shares.get(name, 0) + share
            if share:
                (self._wins if share == 1 else self._ties)[name] += 1
        for note in set(showdown.notes) - self._notes:
            self._notes.add(note)
            _output.note(note)

    def finish(self) -> None:
        if self._showdowns:
            _output.flush()
            parts = [
                f"{name} wins {self._wins[name]:,} and shares {self._ties[name]:,}"
                for name in self._shares
            ]
            _output.warn(f"{plural(self._showdowns, 'showdown')}: player {'; player '.join(parts)}")


class _JsonWriter(_Summing):
    def __init__(self, steps: bool) -> None:
        super().__init__()
        self._steps = steps

    def write(self, row: Row, showdown: Showdown) -> None:
        super().write(row, showdown)
        data = {"line": row.line, "players": list(row.cards)} | showdown.to_dict(steps=self._steps)
        data.update(
            zip(beside(row.others, [*data, "reason", "notes"]), row.others.values(), strict=True)
        )
        sys.stdout.write(json_text(data) + "\n")


class _CsvWriter(_Summing):
    """A list in a cell has an item for each player, with `;` between them."""

    _OURS = ("line", "winners", "players", "shares", "hands", "scores", "plays")

    def __init__(self, engine: Engine, rows: ShowdownFile) -> None:
        super().__init__()
        self._show, self._columns = engine.rules.notation.format_all, rows.passed_through
        self._csv = csv.writer(sys.stdout, lineterminator="\n")

    def start(self) -> None:
        _output.use_utf8()
        self._csv.writerow([*self._OURS, *map(inert, beside(self._columns, self._OURS))])

    def write(self, row: Row, showdown: Showdown) -> None:
        super().write(row, showdown)
        names, results = list(row.cards), showdown.results
        lists = (
            [names[winner] for winner in showdown.winners],
            names,
            map(for_json, showdown.shares),
            [result.hand for result in results],
            [result.score for result in results],
            [self._show(result.cards) for result in results],
        )
        others = [inert(as_text(value)) for value in row.in_columns(self._columns)]
        self._csv.writerow(
            [row.line, *(inert(";".join(map(str, items))) for items in lists), *others]
        )


class _TableWriter(_Summing):
    def __init__(self, engine: Engine, config: Path | None) -> None:
        super().__init__()
        self._show, self._config = engine.rules.notation.format_all, config

    def start(self) -> None:
        _output.say(_output.style(f"{'line':>7}  {'winners':<12}  best plays", dim=True))

    def write(self, row: Row, showdown: Showdown) -> None:
        super().write(row, showdown)
        names = list(row.cards)
        winners = ", ".join(names[winner] for winner in showdown.winners)
        plays = [f"{self._show(r.cards)} ({r.hand}, {readable(r.score)})" for r in showdown.results]
        others = [f"{name}={as_text(value)}" for name, value in row.others.items() if value != ""]
        line = f"{row.line:>7}  {padded(winners, 12, '<')}  {' | '.join(plays)}"
        sys.stdout.write(printable("  ".join([line, *others])) + "\n")

    def finish(self) -> None:
        _output.say()
        if self._showdowns:
            _output.say(plural(self._showdowns, "showdown"))
            rows = [
                [
                    name,
                    f"{self._wins[name]:,}",
                    f"{self._ties[name]:,}",
                    f"{float(Fraction(share) / self._showdowns):.2%}",
                ]
                for name, share in self._shares.items()
            ]
            _output.table([["player", "wins", "ties", "share"], *rows], "<>>>")
        say_config(self._config)
