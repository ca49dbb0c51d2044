"""Odds, shown to a person."""

import sys
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from .._base.numbers import for_json, readable
from .._engine.engine import Engine
from ..analysis import Odds
from ..analysis._distribution import PERCENTILES
from ._output import say, style, table

_BAR = 24


def hands_in(found: Mapping[str, Odds], engine: Engine) -> list[str]:
    """Every hand that occurs under any of the rulesets, best first."""
    seen = [hand for odds in found.values() for hand in odds.hands]
    return list(
        dict.fromkeys([hand.name for hand in engine.rules.hands if hand.name in seen] + seen)
    )


def basis(odds: Odds, deal: int | None = None) -> str:
    what = f"deals of {deal} cards, by the best play of each" if deal else "plays"
    refused = f" ({odds.refused:,} more are not allowed)" if odds.refused else ""
    if odds.exact:
        return f"Exact odds over {odds.total:,} {what}{refused}"
    return f"Estimate from {odds.total:,} {what}{refused}, with --seed {odds.seed}"


def report(found: Mapping[str, Odds], engine: Engine, deal: int | None) -> None:
    several = len(found) > 1
    for name, odds in found.items():
        say(style(f"{name}: " * several + basis(odds, deal), bold=True))
    say()
    hands = hands_in(found, engine)
    columns, titles = [["hand", *hands]], [""]
    for name, odds in found.items():
        own = _hand_columns(odds, hands, bars=not several)
        columns += own
        titles += [name if column[0] == "probability" else "" for column in own]
    lines = list(zip(*columns, strict=True))
    if several:
        table([titles, *lines], "<" + ">" * (len(columns) - 1))
    else:
        table(lines, "<" + ">" * (len(columns) - 2) + "<")
    say()
    labels = [{0: "min", 50: "median", 100: "max"}.get(p, f"{p}%") for p in PERCENTILES]
    rows = [["", "mean", "std dev", *labels]]
    for name, odds in found.items():
        percentiles = [readable(odds.percentile(percent)) for percent in PERCENTILES]
        rows.append(
            [name if several else "score", _number(odds.mean), _number(odds.stdev), *percentiles]
        )
    table(rows, "<" + ">" * len(rows[0]))
    for name, odds in found.items():
        if not odds.exact:
            low, high = map(_number, odds.mean_interval())
            say(f"{name}: " * several + f"95% confidence interval of the mean: {low} to {high}")
    for name, odds in found.items():
        _report_inversions(f"{name}: " * several, odds)


def _hand_columns(odds: Odds, hands: Sequence[str], bars: bool) -> list[list[str]]:
    shares = [odds.probability(hand) for hand in hands]
    columns = [
        ["count", *(f"{odds.hands.get(hand, 0):,}" for hand in hands)],
        ["probability", *map(_percent, shares)],
    ]
    if not odds.exact:
        intervals = map(odds.probability_interval, hands)
        columns.append(["95% interval", *(" to ".join(map(_percent, pair)) for pair in intervals)])
    means = [_number(odds.hand_means[hand]) if hand in odds.hands else "-" for hand in hands]
    columns.append(["mean score", *means])
    if bars:
        block = "█" if sys.stdout.isatty() else "#"
        columns.append(["", *(block * round(_BAR * share / max(shares)) for share in shares)])
    return columns


def _report_inversions(prefix: str, odds: Odds) -> None:
    rarer: dict[str, list[str]] = {}
    for hand, other in odds.inversions():
        rarer.setdefault(hand, []).append(other)
    if rarer:
        say()
    for hand, others in rarer.items():
        say(f"{prefix}{hand} pays more than the rarer {', '.join(others)}")


def contributions(own: Odds, shares: Sequence[tuple[str, Odds]]) -> list[dict[str, Any]]:
    return [
        {"id": id, "mean_without": odds.mean, "adds": for_json(own._mean - odds._mean)}
        for id, odds in shares
    ]


def report_each(own: Odds, shares: Sequence[tuple[str, Odds]]) -> None:
    say()
    rows = [
        [
            share["id"],
            _number(share["mean_without"]),
            "+" * (share["adds"] >= 0) + _number(share["adds"]),
        ]
        for share in contributions(own, shares)
    ]
    if rows:
        table([["classifier", "mean without it", "it adds"], *rows], "<>>")
    else:
        say("No classifier adds to the mean.")


def _number(value: float) -> str:
    return f"{value:,.2f}" if abs(value) < 10**15 else readable(round(Fraction(value)))


def _percent(share: float) -> str:
    return f"{share:.4%}" if share == 0 or share >= 1e-6 else f"{share * 100:.1e}%"
