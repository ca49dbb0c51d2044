"""The tables that a notebook shows for an answer."""

import re
from collections.abc import Mapping
from html import escape
from typing import Any

from cardscore_core import Notation
from cardscore_core.numbers import readable
from cardscore_core.words import plural

from ..._engine import html
from ..._engine.figures import margin_or_exact, measured, number, share_with_margin

_RANGE_WIDTH = 32


def _bar(share: float) -> html.Html:
    return html.Html(
        f'<div style="width:{120 * share:.0f}px;height:10px;background:#2a7ab0"></div>'
    )


def odds_html(basis: str, data: Mapping[str, Any]) -> str:
    rows: list[list[object]] = [["hand", "count", "probability", "mean score", ""]]
    for hand, share in data["probabilities"].items():
        figures = f"{data['hands'][hand]:,}", f"{share:.4%}", number(data["hand_means"][hand])
        rows.append([hand, *figures, _bar(share)])
    summary = f"mean {number(data['mean'])}, median {readable(data['percentiles']['50'])}"
    return html.section(basis, [html.table(rows, "<>>><"), summary, *data["notes"]])


def simulation_html(data: Mapping[str, Any]) -> str:
    low, high = data["interval"]
    title = f"Wins {data['win_rate']:.1%} of {data['samples']:,} runs ({low:.1%} to {high:.1%})"
    rounds: list[list[object]] = [["target", "reached", "won", ""]]
    for entry in data["rounds"]:
        bar = _bar(entry["won"] / data["samples"])
        rounds.append([entry["target"] or "none", entry["reached"], entry["won"], bar])
    hands = html.table([["hand", "played"], *data["hands"].items()], "<>")
    mean = f"mean total {number(data['mean'])}"
    return html.section(title, [html.table(rounds, ">>><"), mean, hands, *data["notes"]])


def draws_html(notation: Notation, choices: Any, notes: Any) -> str:
    rows: list[list[object]] = [["keep", "discard", "mean", "", "reaches the target"]]
    for choice in choices:
        cards = [html.cards(notation, part) for part in (choice.keep, choice.discard)]
        margin = margin_or_exact(choice.margin, choice.exact)
        chance = "" if choice.chance is None else f"{choice.chance:.2%}"
        rows.append([*cards, number(choice.mean), margin, chance])
    align = "<<><" if choices[0].chance is None else "<<><>"
    if choices[0].beats is not None:
        beats = [share_with_margin(choice.beats, choice.beats_margin) for choice in choices]
        for row, cell in zip(rows, ["beats", *beats], strict=True):
            row.insert(2, cell)
        align = "<<>" + align[2:]
    return html.section("The best ways to keep", [html.table(rows, align), *notes])


def equity_html(notation: Notation, title: str, players: Any, grid: Any, each: Any) -> str:
    rows: list[list[object]] = [["hand", "equity", "wins", "ties", ""]]
    for player in players:
        hand = html.cards(notation, player.cards) if player.cards else hand_in_words(player)
        figures = f"{player.equity:.2%}", f"{player.wins:,}", f"{player.ties:,}"
        rows.append([hand, *figures, _bar(player.equity)])
    return html.section(title, [html.table(rows, "<>>><"), _grid(grid, each) if grid else ""])


def hand_in_words(player: Any) -> str:
    """For a player whose cards aren't known."""
    if not player.range:
        return "random"
    text = " ".join(player.range.removeprefix("\ufeff").split())
    if len(text) > _RANGE_WIDTH:
        whole_forms = re.match(r".*[^ ,;:-](?=[ ,;])", text[:_RANGE_WIDTH])
        text = f"{whole_forms[0] if whole_forms else text[:_RANGE_WIDTH]} …"
    return f"{text} ({plural(player.hands, 'hand')})"


def _grid(grid: Any, each: Mapping[str, float]) -> html.Html:
    def cell(name: str) -> str:
        if name not in each:
            return f'<td style="opacity:0.4">{escape(name)}</td>'
        shade = f"background:rgba(42,122,176,{0.7 * each[name]:.2f})"
        return f'<td style="{shade}">{escape(name)}<br>{each[name]:.0%}</td>'

    rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in grid)
    return html.Html(f"<table>{rows}</table>")


def comparison_html(measure: str, found: Any) -> str:
    rows: list[list[object]] = [["ruleset", measure.replace("_", " "), "difference", "margin", ""]]
    for row in found:
        values = row[measure], row["difference"], row["margin"]
        figures = ["" if value is None else measured(measure, value) for value in values]
        rows.append([row["label"], *figures, "within the noise" if row["within_noise"] else ""])
    return html.section("Rulesets compared", [html.table(rows, "<>>><")])
