"""A report's charts, as SVG. Each has an axis, and shows its intervals."""

import math
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

from cardscore.analysis import wilson

from .report import Report
from .tables import by_worth, factor, total

_WIDTH, _LEFT, _RIGHT, _ROW, _AXIS = 640, 170, 60, 22, 40
_BLUE, _INK, _GRID, _GOAL = "#2a7ab0", "currentColor", "#8884", "#3a9a5a44"


class Mark(NamedTuple):
    """A value and its interval, in one row."""

    label: str
    value: float
    low: float
    high: float
    text: str
    goal: Sequence[float] = ()
    """A range, or one value twice."""


def charts_of(found: Report) -> dict[str, list[str]]:
    """By the title of the table that they go with."""
    goals = {goal["round"]: goal["goal"] for goal in found.goals}
    reached = [each for each in found.rounds if each["totals"]]
    passing = [
        _share_mark(f"round {r['round']}", r["passed"], r["interval"], goals.get(r["round"], ()))
        for r in reached
    ]
    own = _share_mark("this game", found.win_rate, found.interval, goals.get(None, ()))

    def beside_own(label: Callable[..., str], rows: Sequence[dict[str, object]]) -> list[str]:
        marks = [_share_mark(label(row), row["win_rate"], row["interval"]) for row in rows]
        return [_shares([own, *marks], "runs won")]

    return {
        "": [_shares([own], "runs won; the green band is the goal" if own.goal else "runs won")],
        "Worth": _worths(found),
        "Rounds": [_shares(passing, "its players who pass each round"), _totals(found)],
        "Items": _items(found),
        "Skill": beside_own(lambda row: f"{row['player']} / {row['shopper']}", found.skill),
        "Variants": beside_own(lambda row: row["label"], found.variants),
    }


def _share_mark(label: str, share: Any, interval: Any, goal: Sequence[float] = ()) -> Mark:
    return Mark(label, share, interval[0], interval[1], f"{share:.0%}", goal)


def _shares(marks: Sequence[Mark], title: str) -> str:
    return _chart(marks, {n / 4: f"{n / 4:.0%}" for n in range(5)}, title)


def _totals(found: Report) -> str:
    marks = []
    for each in found.rounds:
        if each["totals"]:
            low, median, high = (math.log10(max(n, 1)) for n in each["totals"].values())
            text, target = total(each["totals"]["50"]), [math.log10(each["target"])] * 2
            marks.append(Mark(f"round {each['round']}", median, low, high, text, target))
    first = math.floor(min(min(mark.low, mark.goal[0]) for mark in marks))
    last = max(math.ceil(max(max(mark.high, mark.goal[0]) for mark in marks)), first + 1)
    step = math.ceil((last - first) / 5)
    ticks = {float(n): f"{10**n:,}" if n < 7 else f"1e{n}" for n in range(first, last + step, step)}
    return _chart(marks, ticks, "the median total, with 8 in 10 totals; green is the target")


def _worths(found: Report) -> list[str]:
    marks = []
    for item in by_worth(found):
        logs = map(math.log2, (item["worth"], *item["worth_interval"]))
        label, usual = f"{item['name']}, ${item['price']:,}", [math.log2(item["usual_worth"])] * 2
        marks.append(
            Mark(label, next(logs), next(logs), next(logs), f"×{factor(item['worth'])}", usual)
        )
    if not marks:
        return []
    low, high = min(0, *(mark.low for mark in marks)), max(0.1, *(mark.high for mark in marks))
    step = 0.5 if high - low < 3 else math.ceil((high - low) / 6)
    places = range(math.floor(low / step), math.ceil(high / step) + 1)
    ticks = {n * step: f"×{2 ** (n * step):.3g}" for n in places}
    return [_chart(marks, ticks, "its worth; green is what others are worth for that price")]


def _items(found: Report) -> list[str]:
    items = [item for item in found.items if item.get("effect") is not None]
    if not items:
        offered = [item for item in found.items if item["offered"]]
        shares = sorted(((i["bought"] / i["offered"], i) for i in offered), key=lambda p: -p[0])
        marks = [_share_mark(i["name"], s, wilson(i["bought"], i["offered"])) for s, i in shares]
        return [_shares(marks, "its offers that were taken")] if marks else []
    marks = []
    for item in sorted(items, key=lambda item: -item["effect"]):
        effect, margin = item["effect"], item["margin"]
        marks.append(
            Mark(item["name"], effect, effect - margin, effect + margin, f"{effect:+z.0%}")
        )
    first = math.floor(4 * max(min(0, *(mark.low for mark in marks)), -1))
    last = math.ceil(4 * min(max(0.01, *(mark.high for mark in marks)), 1))
    ticks = {n / 4: f"{n / 4:+.0%}" if n else "0" for n in range(first, last + 1)}
    return [_chart(marks, ticks, "the effect on the win rate")]


def _chart(marks: Sequence[Mark], ticks: dict[float, str], title: str) -> str:
    first, last, bottom = min(ticks), max(ticks), _ROW * len(marks)

    def x(value: float) -> float:
        share = min(max((value - first) / (last - first), 0), 1)
        return round(_LEFT + share * (_WIDTH - _LEFT - _RIGHT), 1)

    parts = [_text((x(first) + x(last)) / 2, bottom + 34, title, "middle")]
    for value, label in ticks.items():
        parts.append(f'<path d="M{x(value)} 0V{bottom + 4}" stroke="{_GRID}"/>')
        parts.append(_text(x(value), bottom + 17, label, "middle"))
    for row, mark in enumerate(marks):
        y = _ROW * (row + 0.5)
        if mark.goal:
            left, width = x(mark.goal[0]), x(mark.goal[1]) - x(mark.goal[0])
            fill = _GOAL if width else _GOAL[:7]
            size = f'width="{width + 3:.1f}" height="{_ROW - 2}"'
            parts.append(f'<rect x="{left - 1.5}" y="{y - _ROW / 2 + 1}" {size} fill="{fill}"/>')
        label = mark.label if len(mark.label) < 27 else f"…{mark.label[-25:]}"
        parts += [
            _text(_LEFT - 8, y + 4, label, "end"),
            f'<path d="M{x(mark.low)} {y}H{x(mark.high)}" stroke="{_BLUE}" stroke-width="2"/>',
            f'<circle cx="{x(mark.value)}" cy="{y}" r="4" fill="{_BLUE}"/>',
            _text(_WIDTH, y + 4, mark.text, "end"),
        ]
    box = f'viewBox="0 0 {_WIDTH} {bottom + _AXIS}" width="{_WIDTH}"'
    return f'<svg {box} role="img" aria-label="{escape(title)}">{"".join(parts)}</svg>'


def _text(x: float, y: float, text: str, anchor: str) -> str:
    style = f'text-anchor="{anchor}" font-size="12" fill="{_INK}"'
    return f'<text x="{x}" y="{y}" {style}>{escape(text)}</text>'
