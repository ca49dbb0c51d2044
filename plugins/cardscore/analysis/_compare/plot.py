"""Answers as pictures."""

import importlib.util
import math
import os
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from cardscore_core import InputError

from .._equity.answer import Equity
from .._odds.answer import Odds, basis_of
from .._shared.html import hand_in_words
from .comparison import Answer, Comparison

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_CURVES = 8


def check_plot(path: Path) -> None:
    """Refuse before the work rather than after it."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"a plot is saved as .png or .svg, unlike {path}")
    if not path.parent.is_dir():
        raise InputError(f"can't save {path}: there is no folder {path.parent}")
    if not importlib.util.find_spec("matplotlib"):
        raise InputError('a plot needs matplotlib. In the cardscore folder: pip install ".[plot]"')


def plot(answer: Answer | Comparison | Equity, path: str | os.PathLike[str]) -> None:
    """Save odds, a simulation, a comparison or equity as a PNG or an SVG, with the extra `plot`."""
    check_plot(Path(path))
    import matplotlib
    from matplotlib.figure import Figure

    style = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
    with matplotlib.rc_context(style):  # type: ignore[arg-type]
        figure = Figure(figsize=(11, 4.8), layout="constrained")
        if isinstance(answer, Equity):
            _equity(figure, answer)
        else:
            _fill(figure, answer)
        for axes in (axes for axes in figure.axes if axes.axison):
            axes.grid(alpha=0.25)
            axes.set_axisbelow(True)
        try:
            figure.savefig(path, dpi=150)
        except OSError as error:
            raise InputError(f"can't save {path}: {error.strerror or error}") from error


def _fill(figure: "Figure", answer: Answer | Comparison) -> None:
    left, right = figure.subplots(1, 2)
    own = answer.own if isinstance(answer, Comparison) else answer
    variants = answer.variants if isinstance(answer, Comparison) else ()
    found = {"this ruleset": own} | {v.label: v.answer for v in variants[: _MOST_CURVES - 1]}
    odds = {label: found for label, found in found.items() if isinstance(found, Odds)}
    if odds and all(variant.kind == "against" for variant in variants):
        _hands(left, odds, hands_in(odds))
    elif isinstance(answer, Comparison) and variants:
        _differences(left, answer)
    elif not isinstance(own, Odds):
        labels = [f"{n}: {r['target'] or 'no target'}" for n, r in enumerate(own.rounds, 1)]
        left.bar(labels, [r["won"] / own.samples for r in own.rounds], 0.6)
        left.set(title="The runs that win each round", xlabel="round and target", ylim=(0, 1))
        left.yaxis.set_major_formatter(_percent)
    _scores(right, {k: v.scores if isinstance(v, Odds) else v.totals for k, v in found.items()})
    if len(found) > 1:
        right.legend(list(found), frameon=False, fontsize="small")
    if isinstance(own, Odds):
        figure.suptitle(basis_of(own), fontsize="medium")
    else:
        right.set(yscale="linear", xlabel="total of a run")
        right.yaxis.set_major_formatter(_percent)
        title = f"{own.samples:,} runs by the player {own.player}, with seed {own.seed}"
        figure.suptitle(title, fontsize="medium")


def _equity(figure: "Figure", answer: Equity) -> None:
    """Each player's bar, and the grid of the first range if there is one."""
    bars, players = figure.add_subplot(1, 1 + bool(answer.grid), 1), answer.players
    cards = [player["cards"] for player in answer.to_dict()["players"]]
    names = [" ".join(c) if c else hand_in_words(p) for c, p in zip(cards, players, strict=True)]
    labels = [f"{number}: {name[:30]}" for number, name in enumerate(names, 1)]
    bars.barh(labels, [p.equity for p in players], 0.6, xerr=[p.margin for p in players])
    bars.set(title="Equity", xlim=(0, 1), ylim=(len(players) - 0.5, -0.5))
    bars.xaxis.set_major_formatter(_percent)
    if answer.grid and (each := answer.each):
        axes = figure.add_subplot(1, 2, 2, title="Each hand of the first range, in percent")
        shares = [[each.get(name, math.nan) for name in row] for row in answer.grid]
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1.6)
        axes.set_axis_off()
        for y, row in enumerate(answer.grid):
            for x, name in enumerate(row):
                text = f"{name}\n{100 * each[name]:.0f}" if name in each else name
                axes.text(
                    x, y, text, ha="center", va="center", size=7, alpha=1 if name in each else 0.4
                )


def hands_in(found: Mapping[str, Odds]) -> list[str]:
    """Every hand that occurs under any of the rulesets, best first."""
    hands: list[str] = []
    for odds in found.values():
        place = 0
        for hand in odds.hands:
            if hand not in hands:
                hands.insert(place, hand)
            place = hands.index(hand) + 1
    return hands


def _differences(axes: "Axes", comparison: Comparison) -> None:
    variants, is_rate = comparison.variants, comparison.measure == "win_rate"
    values = [max(min(variant.difference, 1e300), -1e300) for variant in variants]
    margins = [min(variant.margin or 0, 1e300) for variant in variants]
    colours = ["0.7" if variant.within_noise else "C0" for variant in variants]
    labels = [" + ".join(v.subject) if v.kind == "pairs" else v.label for v in variants]
    error_bars = margins if any(margins) else None
    axes.barh(range(len(variants)), values, 0.6, xerr=error_bars, color=colours)
    axes.set_yticks(range(len(variants)), labels)
    axes.invert_yaxis()
    axes.axvline(0, color="0.3", linewidth=1)
    axes.set_title(f"The difference in the {'win rate' if is_rate else 'mean'}")
    if any(margins):
        axes.set_xlabel("with its 95% interval; grey is within the noise")
    if is_rate:
        axes.xaxis.set_major_formatter(_percent)


def _hands(axes: "Axes", found: Mapping[str, Odds], hands: list[str]) -> None:
    height = 0.8 / len(found)
    for number, odds in enumerate(found.values()):
        places = [place - 0.4 + (number + 0.5) * height for place in range(len(hands))]
        axes.barh(places, [odds.probability(hand) for hand in hands], height)
    axes.set_yticks(range(len(hands)), hands)
    axes.invert_yaxis()
    axes.set(xscale="log", title="How often each hand occurs", xlabel="probability")
    axes.xaxis.set_major_formatter(_percent)
    axes.tick_params(which="minor", labelbottom=False)


def _scores(axes: "Axes", found: Mapping[str, Mapping[int, int]]) -> None:
    huge = any(abs(score) > 10**15 for counts in found.values() for score in counts)
    for counts in found.values():
        scores = [math.log10(max(score, 1)) if huge else score for score in counts]
        at_least = list(accumulate(reversed(list(counts.values()))))[::-1]
        shares = [count / at_least[0] for count in at_least]
        axes.step(scores, shares, where="pre", marker="." if len(scores) < 20 else None)
    axes.set(yscale="log", title="The chance of scoring at least this much", ylabel="probability")
    axes.set_xlabel("score, as a power of ten" if huge else "score")
    axes.yaxis.set_major_formatter(_percent)
    axes.tick_params(which="minor", labelleft=False)


def _percent(share: float, position: object) -> str:
    return f"{share * 100:.7f}".rstrip("0").rstrip(".") + "%"
