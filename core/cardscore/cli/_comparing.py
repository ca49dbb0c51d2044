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
from .._engine.figures import measured
from . import _flags, _output
from ._explain import config_json, say_config
from ._values import key_and_value, split_at_commas, typed
from ._writers import inert

if TYPE_CHECKING:
    from ..analysis import Comparison, Variant


@dataclass(frozen=True)
class Comparing:
    against: tuple[Path, ...]
    sweep: tuple[str, ...]
    each: bool
    pairs: bool
    plot: Path | None
    as_csv: bool

    def ask(
        self,
        question: Callable[..., Any],
        rules: _flags.RuleFlags,
        engine: Engine,
        as_json: bool,
        **arguments: Any,
    ) -> "Comparison":
        """Put a question, `odds` or `simulate`, to each ruleset that the flags name."""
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
        arguments.update(against=rivals, sweep=sweeps, each=self.each, pairs=self.pairs)
        with _output.progress("Working") as show:
            found = compare_rulesets(question, engine, progress=show, **arguments)
        for answer in (found.own, *(variant.answer for variant in found.variants), found):
            _output.notes(answer.notes)
        if self.plot:
            plot(found, self.plot)
        return found

    def data(self, found: "Comparison", config: Path | None) -> dict[str, Any]:
        is_compared = self.against or self.sweep or self.each or self.pairs
        return (found if is_compared else found.own).to_dict() | config_json(config)

    def report(
        self,
        found: "Comparison",
        report_own: Callable[[], None],
        config: Path | None,
        remark: str = "",
    ) -> None:
        """Print the CSV, or else the question's own report and then the variants."""
        if self.as_csv:
            _print_csv(found.rows())
            return
        report_own()
        _report_variants(found)
        _output.say()
        if remark:
            _output.say(remark)
        say_config(config)
        if self.plot:
            _output.say(f"Plot: {self.plot}")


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
    name, values = key_and_value(text)
    if "." not in name or not values:
        raise InputError(
            f"--sweep takes ID.OPTION=a,b,c or ID.OPTION=10:100:10, unlike {quote(text)}"
        )
    _flags.note_thousands("--sweep", values)
    words = _range(values) or [word.strip() for word in split_at_commas(values)]
    return name, list(map(typed, words))


def _range(values: str) -> list[str] | None:
    """The numbers of `first:last:step`, both ends included. None if it is no range."""
    try:
        numbers = [Decimal(part) for part in values.split(":")]
    except InvalidOperation:
        return None
    if len(numbers) == 1:
        return None
    first, last, stride = [*numbers, Decimal(1)][:3]
    is_sane = len(numbers) <= 3 and all(n.is_finite() and abs(n.adjusted()) < 25 for n in numbers)
    if not is_sane or not stride or (last - first) / stride < 0:
        raise InputError(f"the sweep {quote(values)} doesn't step from its first value to its last")
    count = int((last - first) / stride) + 1
    if count >= limits.VARIANTS:
        raise InputError(
            f"a comparison has at most {limits.VARIANTS:,} rulesets, not {count + 1:,}"
        )
    return [f"{(first + n * stride).normalize():f}" for n in range(count)]


def _print_csv(rows: list[dict[str, Any]]) -> None:
    _output.use_utf8()
    writer = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
    _output.deliver(writer.writeheader)
    _output.deliver(writer.writerows, [row | {"label": inert(row["label"])} for row in rows])


def _report_variants(comparison: "Comparison") -> None:
    """A table for each kind of variant."""
    measure = comparison.measure.replace("_", " ")
    headings = {
        "against": ["ruleset", measure, "difference"],
        "sweep": ["value", measure, "difference"],
        "each": ["classifier", f"{measure} without it", "it adds"],
        "pairs": ["pair", f"{measure} without both", "beyond their sum"],
    }
    for kind, heading in headings.items():
        if rows := [_row(v, comparison.measure) for v in comparison.variants if v.kind == kind]:
            _output.say()
            _output.table([[*heading, "", ""], *rows], "<>><<")


def _row(variant: "Variant", measure: str) -> list[str]:
    label, gain = variant.label, variant.difference
    if variant.kind == "each":  # The variant lacks the classifier, which adds what it lost.
        label, gain = variant.subject, -gain
    elif variant.kind == "pairs":
        label = " + ".join(map(str, variant.subject))
    value = measured(measure, getattr(variant.answer, measure))
    difference = ("+" if gain >= 0 else "-") + measured(measure, abs(gain))
    margin = f"± {measured(measure, variant.margin)}" if variant.margin else ""
    return [label, value, difference, margin, "within the noise" if variant.within_noise else ""]
