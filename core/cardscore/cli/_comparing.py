"""The flags that compare rulesets, under `odds` and `simulate`, and what they print."""

import csv
import sys
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .._base import limits
from .._base.errors import InputError, quote
from .._engine.engine import Engine
from . import _flags, _output
from ._values import typed
from ._writers import inert

if TYPE_CHECKING:
    from ..analysis import Comparison


@dataclass(frozen=True)
class Comparing:
    against: tuple[Path, ...]
    sweep: tuple[str, ...]
    each: bool
    pairs: bool
    plot: Path | None
    as_csv: bool

    def run(
        self,
        question: Callable[..., Any],
        rules: _flags.RuleFlags,
        engine: Engine,
        as_json: bool,
        **arguments: Any,
    ) -> "Comparison":
        from ..analysis import compare_rulesets, plot
        from ..analysis._compare.plot import check_plot

        if self.as_csv and as_json:
            raise InputError("give either --csv or --json, not both")
        if self.plot:
            check_plot(self.plot)
        sweeps: dict[str, list[Any]] = {}
        for name, values in map(_sweep, self.sweep):
            sweeps.setdefault(name, []).extend(values)
        rivals = {str(path): Engine.from_config(path, plugins=rules.local) for path in self.against}
        choices: dict[str, Any] = {
            "against": rivals,
            "sweep": sweeps,
            "each": self.each,
            "pairs": self.pairs,
        }
        with _output.progress("Working") as show:
            found = compare_rulesets(question, engine, progress=show, **choices, **arguments)
        for answer in (found.own, *(variant.answer for variant in found.variants), found):
            for note in answer.notes:
                _output.note(note)
        if self.plot:
            plot(found, self.plot)
        if self.as_csv:
            _print_csv(found.rows())
        return found

    @property
    def is_asked(self) -> bool:
        return bool(self.against or self.sweep or self.each or self.pairs)

    def data(self, comparison: "Comparison") -> dict[str, Any]:
        return comparison.to_dict() if self.is_asked else comparison.own.to_dict()


# fmt: off
comparing_flags = _flags.gathering(
    "comparing", Comparing,
    click.option("--against", type=_flags.FILE, multiple=True,
                 help="Set another config beside this ruleset. Repeatable."),
    click.option("--sweep", multiple=True, metavar="ID.OPTION=a,b,c",
                 help="Try these values of an option, or first:last:step. Repeatable."),
    click.option("--each", is_flag=True, help="Show what each classifier adds."),
    click.option("--pairs", is_flag=True,
                 help="Show what each two classifiers add together, beyond their sum."),
    click.option("--plot", type=_flags.FILE, help="Save a picture, as .png or .svg."),
    click.option("--csv", "as_csv", is_flag=True, help="Print a row of CSV for each ruleset."),
)
# fmt: on


def _sweep(text: str) -> tuple[str, list[Any]]:
    name, _, values = (part.strip() for part in text.partition("="))
    if "." not in name or not values:
        raise InputError(
            f"--sweep takes ID.OPTION=a,b,c or ID.OPTION=10:100:10, unlike {quote(text)}"
        )
    words = _steps(values) or [word.strip() for word in _split(values)]
    return name, list(map(typed, words))


def _split(values: str) -> list[str]:
    """At the commas that are outside brackets."""
    words, depth = [""], 0
    for character in values:
        depth += (character in "[{") - (character in "]}")
        if character == "," and not depth:
            words.append("")
        else:
            words[-1] += character
    return words


def _steps(values: str) -> list[str] | None:
    """The numbers of `first:last:step`, both ends included."""
    try:
        numbers = [Decimal(part) for part in values.split(":")]
    except InvalidOperation:
        return None
    if len(numbers) == 1:
        return None
    first, last, step = [*numbers, Decimal(1)][:3]
    is_sane = len(numbers) <= 3 and all(n.is_finite() and abs(n.adjusted()) < 25 for n in numbers)
    if not is_sane or not step or (last - first) / step < 0:
        raise InputError(f"the sweep {quote(values)} doesn't step from its first value to its last")
    count = int((last - first) / step) + 1
    if count >= limits.VARIANTS:
        raise InputError(
            f"a comparison has at most {limits.VARIANTS:,} rulesets, not {count + 1:,}"
        )
    return [f"{(first + n * step).normalize():f}" for n in range(count)]


def _print_csv(rows: list[dict[str, Any]]) -> None:
    _output.use_utf8()
    writer = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
    _output.deliver(writer.writeheader)
    _output.deliver(writer.writerows, [row | {"label": inert(row["label"])} for row in rows])


def report(comparison: "Comparison") -> None:
    """A table for each kind of variant."""
    is_rate = comparison.measure == "win_rate"
    measure = "win rate" if is_rate else "mean"
    headings = {
        "against": ["ruleset", measure, "difference"],
        "sweep": ["value", measure, "difference"],
        "each": ["classifier", f"{measure} without it", "it adds"],
        "pairs": ["pair", f"{measure} without both", "beyond their sum"],
    }

    def shown(value: float) -> str:
        return f"{value:.1%}" if is_rate else _output.number(value)

    for kind, heading in headings.items():
        rows = []
        for variant in (variant for variant in comparison.variants if variant.kind == kind):
            label = {
                "each": variant.subject,
                "pairs": " + ".join(map(str, variant.subject)) if kind == "pairs" else "",
            }.get(kind, variant.label)
            gain = -variant.difference if kind == "each" else variant.difference
            row = [label, shown(getattr(variant.answer, comparison.measure))]
            row.append(("+" if gain >= 0 else "-") + shown(abs(gain)))
            margin = f"± {shown(variant.margin)}" if variant.margin else ""
            rows.append([*row, margin, "within the noise" if variant.within_noise else ""])
        if rows:
            _output.say()
            _output.table([[*heading, "", ""], *rows], "<>><<")
