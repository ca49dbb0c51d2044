"""Cards and tables as HTML, for notebooks. Every text is escaped, and the styles are inline."""

from collections.abc import Collection, Iterable, Sequence
from html import escape

from cardscore_core import Card, Notation

_INKS = {
    "red": "#c1121f", "green": "#166534", "yellow": "#854d0e", "blue": "#1d4ed8",
    "magenta": "#a21caf", "cyan": "#0e7490",
}  # fmt: skip
_CARD = "display:inline-block;margin:2px;padding:8px 6px;border-radius:5px;background:#fff"


class Html(str):
    """Text that is markup already."""


def safe(text: object) -> str:
    return text if isinstance(text, Html) else escape(str(text))


def cards(notation: Notation, shown: Sequence[Card], scoring: Collection[int] = ()) -> Html:
    parts = []
    for index, card in enumerate(shown):
        text, colour = notation.decorate(card)
        edge = "2px solid #b45309;font-weight:bold" if index in scoring else "1px solid #888"
        style = f"{_CARD};color:{_INKS.get(colour or '', '#111')};border:{edge}"
        parts.append(f'<span style="{style}">{escape(text)}</span>')
    return Html("".join(parts))


def table(rows: Sequence[Sequence[object]], align: str) -> Html:
    """The first row is the heading. Each column is aligned by its `<` or `>`."""
    lines = []
    for number, row in enumerate(rows):
        tag = "td" if number else "th"
        cells = [
            f'<{tag} style="text-align:{"left" if side == "<" else "right"}">{safe(cell)}</{tag}>'
            for cell, side in zip(row, align, strict=False)
        ]
        lines.append(f"<tr>{''.join(cells)}</tr>")
    return Html(f"<table>{''.join(lines)}</table>")


def section(title: str, parts: Iterable[object]) -> str:
    blocks = "".join(f"<div>{safe(part)}</div>" for part in parts if part)
    return f"<div><p><strong>{escape(title)}</strong></p>{blocks}</div>"
