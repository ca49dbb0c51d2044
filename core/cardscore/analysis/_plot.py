"""Odds as a picture."""

import importlib.util
import math
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from .._base.errors import InputError
from .._engine.engine import Engine
from ..cli._odds_report import basis, hands_in
from . import Odds

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def check(path: Path) -> None:
    """Refuse before the work rather than after it."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"a plot is saved as .png or .svg, unlike {path}")
    if not path.parent.is_dir():
        raise InputError(f"can't save {path}: there is no folder {path.parent}")
    if not importlib.util.find_spec("matplotlib"):
        raise InputError('--plot needs matplotlib. In the cardscore folder: pip install ".[plot]"')


def save(path: Path, found: Mapping[str, Odds], engine: Engine, deal: int | None) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context({"text.parse_math": False, "axes.spines.top": False}):
        figure = Figure(figsize=(11, 4.8), layout="constrained")
        left, right = figure.subplots(1, 2)
        _hands(left, found, hands_in(found, engine))
        _scores(right, found)
        labels = [
            f"{name}: " * (len(found) > 1) + basis(odds, deal) for name, odds in found.items()
        ]
        figure.legend(right.lines, labels, loc="outside upper center", frameon=False)
        for axes in (left, right):
            axes.spines["right"].set_visible(False)
            axes.grid(alpha=0.25)
            axes.set_axisbelow(True)
        figure.savefig(path, dpi=150)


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


def _scores(axes: "Axes", found: Mapping[str, Odds]) -> None:
    huge = any(abs(score) > 10**15 for odds in found.values() for score in odds.scores)
    for odds in found.values():
        scores = [math.log10(max(score, 1)) if huge else score for score in odds.scores]
        at_least = list(accumulate(reversed(odds.scores.values())))[::-1]
        shares = [count / odds.total for count in at_least]
        axes.step(scores, shares, where="pre", marker="." if len(scores) < 20 else None)
    axes.set(yscale="log", title="The chance of scoring at least this much", ylabel="probability")
    axes.set_xlabel("score, as a power of ten" if huge else "score")
    axes.yaxis.set_major_formatter(_percent)
    axes.tick_params(which="minor", labelleft=False)


def _percent(share: float, position: object) -> str:
    return f"{share * 100:.7f}".rstrip("0").rstrip(".") + "%"
