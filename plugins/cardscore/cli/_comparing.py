"""The flags that compare rulesets, under `odds` and `simulate`, and what they print."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardscore_core import InputError

from .._engine.engine import Engine
from .._engine.figures import measured
from . import _flags, _output
from ._explain import config_json, say_config
from ._sweep import SWEEP_HELP, sweeps_in
from ._writers import print_csv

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
        sweeps = sweeps_in(self.sweep)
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
            rows = found.rows()
            print_csv(list(rows[0]), rows)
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
    click.option("--sweep", multiple=True, **SWEEP_HELP),
    click.option("--each", is_flag=True, help="Show what each classifier adds."),
    click.option("--pairs", is_flag=True,
                 help="Show what each two classifiers add together, beyond their sum."),
    click.option("--plot", type=_flags.FILE, help="Save a picture, as .png or .svg."),
    click.option("--csv", "as_csv", is_flag=True, help="Print a row of CSV for each ruleset."),
)
# fmt: on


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
