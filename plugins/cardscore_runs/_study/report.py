"""The figures of a report, as plain data."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from statistics import median_low
from typing import Any, TypeAlias

from cardscore.analysis import wilson

from .._config.settings import Settings
from .statistics import Estimate, percentile
from .tally import RoundTally, Tally

Row: TypeAlias = dict[str, Any]


@dataclass(frozen=True, repr=False)
class Report:
    """Its members are the keys of `cardscore balance --json`, and hold plain data."""

    samples: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    findings: list[str]
    finding_details: list[Row]
    rounds: list[Row]
    items: list[Row]
    pairs: list[Row]
    skill: list[Row]
    goals: list[Row]
    variants: list[Row]
    people: Row | None
    player: str
    shopper: str
    seed: int
    notes: list[str]
    interrupted: bool

    @property
    def misses_a_goal(self) -> bool:
        return any(goal["missed"] for goal in self.goals)

    def to_dict(self) -> dict[str, Any]:
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        return data | {"interval": list(self.interval), "measure": "win_rate"}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: won {self.wins:,} of {self.samples:,}>"


def rate_of(wins: bytearray) -> Row:
    count, won = len(wins), sum(wins)
    interval = list(wilson(won, count))
    return {"samples": count, "wins": won, "win_rate": won / count, "interval": interval}


def round_rows(tally: Tally, settings: Settings) -> list[Row]:
    rows, samples = [], len(tally.wins)
    for number, (target, each) in enumerate(zip(settings.targets, tally.rounds, strict=True), 1):
        shares = {"reached": each.reached / samples, "won": each.won / samples}
        rows.append({"round": number, "target": target, **shares, **_of_its_players(each)})
    return rows


def _of_its_players(tally: RoundTally) -> Row:
    if not (count := tally.reached):
        return dict.fromkeys(("passed", "interval", "totals", "plays", "money")) | {"bosses": []}
    totals = sorted(tally.totals)
    return {
        "passed": tally.won / count,
        "interval": list(wilson(tally.won, count)),
        "totals": {str(percent): percentile(totals, percent) for percent in (10, 50, 90)},
        "plays": tally.plays / count,
        "money": tally.money / count,
        "bosses": [
            {
                "name": name,
                "met": met,
                "lost": tally.lost_to[name],
                "toll": tally.lost_to[name] / met,
            }
            for name, met in sorted(tally.bosses_met.items())
        ],
    }


def item_rows(
    tally: Tally,
    settings: Settings,
    worths: Mapping[str, Estimate],
    effects: Mapping[str, Estimate],
) -> list[Row]:
    rows = []
    for name, item in tally.items.items():
        row = {"name": name, "price": settings.stock[name].price}
        row |= {"offered": item.offered, "bought": item.bought, "held": item.runs_held}
        row["win_rate_when_held"] = item.wins_held / item.runs_held if item.runs_held else None
        if effects:
            effect = effects.get(name)
            row |= {"effect": effect and effect.mean, "margin": effect and effect.margin}
        if worths:
            worth = worths.get(name)
            row["worth"] = worth and math.exp(worth.mean)
            row["worth_interval"] = worth and list(map(math.exp, worth.interval()))
            row["usual_worth"] = worth and math.exp(usual_for_its_price(name, worths, settings))
        rows.append(row)
    return rows


def usual_for_its_price(name: str, measured: Mapping[str, Estimate], settings: Settings) -> float:
    """What the other items that help would give at this one's price, by their median."""
    prices = {each: max(settings.ware(each).price, 1) for each in measured}
    rates = [
        e.mean / prices[other] for other, e in measured.items() if other != name and e.mean > 0
    ]
    return min(median_low(rates) * prices[name], 100) if rates else 0


def difference_fields(difference: Estimate) -> Row:
    mean, margin = difference
    return {"difference": mean, "margin": margin, "within_noise": abs(mean) <= margin}


def goal_rows(tally: Tally, settings: Settings) -> list[Row]:
    """A goal is missed when the interval lies wholly outside it."""
    measured = []
    if settings.win_rate_goal:
        measured.append((None, settings.win_rate_goal, sum(tally.wins), len(tally.wins)))
    rounds = [
        (number, goal, tally.rounds[number - 1].won, tally.rounds[number - 1].reached)
        for number, goal in sorted(settings.round_goals.items())
    ]
    rows = []
    for number, (least, most), hits, count in (*measured, *rounds):
        low, high = wilson(hits, count) if count else (0, 1)
        row: Row = {"round": number, "goal": [least, most], "interval": [low, high]}
        rows.append(
            row | {"value": hits / count if count else None, "missed": low > most or high < least}
        )
    return rows
