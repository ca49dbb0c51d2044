"""A report's tables as text cells, which the terminal and the page both show."""

import math
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from .report import Report, Row

NOTHING_FOUND = "Nothing stands out beyond the noise."


class Table(NamedTuple):
    title: str
    rows: list[list[str]]
    """The headings first."""
    align: str
    remark: str = ""


def headline(rate: Row) -> str:
    low, high = rate["interval"]
    return f"Wins {rate['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%})"


def basis(found: Report) -> str:
    runs = f"{found.samples:,} run{'s' * (found.samples != 1)}"
    bots = f'the player "{found.player}" and the shopper "{found.shopper}"'
    return f"of {runs} by {bots}, with --seed {found.seed}"


def total(number: float) -> str:
    return f"{round(number):,}" if abs(number) < 10**15 else f"{Decimal(round(number)):.5e}"


def tables_of(found: Report) -> Iterator[Table]:
    makers = _people, _rounds, _bosses, _items, _pairs, _skill, _variants, _goals
    return (table for table in (make(found) for make in makers) if len(table.rows) > 1)


def by_worth(found: Report) -> list[Row]:
    """The items that have one, from the most for its price to the least."""
    items = [item for item in found.items if item.get("worth")]
    return sorted(items, key=lambda item: -math.log(item["worth"]) / max(item["price"], 1))


def worth_table(found: Report) -> Table | None:
    """It leads the report."""
    rows = [["item", "price", "worth", "interval", "usual for the price"]]
    for item in by_worth(found):
        interval = " to ".join(map(factor, item["worth_interval"]))
        figures = f"×{factor(item['worth'])}", interval, f"×{factor(item['usual_worth'])}"
        rows.append([item["name"], f"${item['price']:,}", *figures])
    remark = (
        "An item's worth is the factor by which all targets could rise, if it were held from the "
        "start, for free. Those that give the most for their price come first."
    )
    return Table("Worth", rows, "<>>>>", remark) if len(rows) > 1 else None


def factor(number: float) -> str:
    return f"{number:.2f}" if 0.1 <= number < 100 else f"{number:.3g}"


def _share(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def _range(interval: list[float]) -> str:
    return f"{interval[0]:.0%} to {interval[1]:.0%}"


def _signed(row: Row, key: str = "difference") -> list[str]:
    return ["-", ""] if row[key] is None else [f"{row[key]:+z.1%}", f"± {row['margin']:.1%}"]


def _noise(row: Row) -> str:
    return "within the noise" if row["within_noise"] else ""


def _people(found: Report) -> Table:
    rows, people = [["", "people", "of", "bots"]], found.people
    if not people:
        return Table("People", rows, "")
    rows.append(
        ["win", _share(people["win_rate"]), f"{people['samples']:,}", _share(found.win_rate)]
    )
    for theirs, bots in zip(people["rounds"], found.rounds, strict=True):
        figures = _share(theirs["passed"]), f"{theirs['played']:,}", _share(bots["passed"])
        rows.append([f"pass round {bots['round']}", *figures])
    remark = f"The people's win rate has a 95% interval of {_range(people['interval'])}."
    if people["unfinished"]:
        remark += f" It leaves out the runs that they didn't finish: {people['unfinished']:,}."
    if most := list(people["bought"].items())[:5]:
        remark += f" They bought most: {', '.join(f'{name} ({count})' for name, count in most)}."
    return Table("People", rows, "<>>>", remark)


def _rounds(found: Report) -> Table:
    rows = [["round", "target", "reach", "pass", "low", "median", "high", "plays", "money"]]
    for each in found.rounds:
        row = [str(each["round"]), total(each["target"]), _share(each["reached"])]
        if each["totals"]:
            row += [_share(each["passed"]), *map(total, each["totals"].values())]
            row += [f"{each['plays']:.1f}", f"${total(each['money'])}".replace("$-", "-$")]
        rows.append(row + ["-"] * (len(rows[0]) - len(row)))
    remark = (
        "Pass is a share of those who reach the round. A tenth of the totals lie below low, and a "
        "tenth above high; a round stops at its target. Money is the mean as it starts."
    )
    return Table("Rounds", rows, ">" * 9, remark)


def _bosses(found: Report) -> Table:
    rows = [
        [boss["name"], str(each["round"]), f"{boss['met']:,}", _share(boss["toll"])]
        for each in found.rounds
        for boss in each["bosses"]
    ]
    return Table("Bosses", [["boss", "round", "met", "lost to it"], *rows], "<>>>")


def _items(found: Report) -> Table:
    has_effects = any("effect" in item for item in found.items)
    rows = [["item", "price", "offered", "bought", "won when held", *["effect", ""] * has_effects]]
    order = "effect" if has_effects else "bought"
    for item in sorted(found.items, key=lambda item: -(item[order] or 0)):
        counts = f"${item['price']:,}", f"{item['offered']:,}", f"{item['bought']:,}"
        effect = _signed(item, "effect") if has_effects else []
        rows.append([item["name"], *counts, _share(item["win_rate_when_held"]), *effect])
    remark = '"Won when held" flatters late and dear items, as only runs that go well get them. '
    if has_effects:
        remark += "The effect is what holding one throughout, for free, adds to the win rate."
    return Table("Items", rows, "<>>>>" + "><" * has_effects, remark.strip())


def _pairs(found: Report) -> Table:
    rows = [[" + ".join(pair["items"]), *_signed(pair), _noise(pair)] for pair in found.pairs]
    return Table("Pairs", [["pair", "beyond their sum", "", ""], *rows], "<><<")


def _skill(found: Report) -> Table:
    rows = [["player", "shopper", "runs", "wins", "interval"]]
    for each in [found.to_dict(), *found.skill] if found.skill else []:
        figures = f"{each['samples']:,}", _share(each["win_rate"]), _range(each["interval"])
        rows.append([each["player"], each["shopper"], *figures])
    return Table("Skill", rows, "<<>>>")


def _variants(found: Report) -> Table:
    rows = [[v["label"], f"{v['win_rate']:.1%}", *_signed(v), _noise(v)] for v in found.variants]
    return Table("Variants", [["variant", "win rate", "difference", "", ""], *rows], "<>><<")


def _goals(found: Report) -> Table:
    rows = [["goal", "wanted", "found", "interval", ""]]
    for goal in found.goals:
        name = f"pass round {goal['round']}" if goal["round"] else "win rate"
        figures = _range(goal["goal"]), _share(goal["value"]), _range(goal["interval"])
        rows.append([name, *figures, "MISSED" if goal["missed"] else "ok"])
    return Table("Goals", rows, "<>>><")
