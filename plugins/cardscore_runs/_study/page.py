"""A report as HTML, which loads nothing and has no script.

Its body has no style of its own, so that the workbench can show it under a strict content policy.
"""

from html import escape

from .charts import charts_of
from .report import Report
from .tables import NOTHING_FOUND, Table, basis, headline, tables_of, worth_table

_STYLE = """
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.2rem }
svg { display: block; max-width: 100%; margin: 1rem 0 }
.scrolls { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .15rem .6rem; border-bottom: 1px solid #8883; text-align: left }
.number { text-align: right }
"""


class Balance(Report):
    """The answer of `balance`, which can show itself."""

    def to_html(self, title: str = "Balance") -> str:
        """One page with charts, which loads nothing else."""
        return _page(self, title)

    def _repr_html_(self) -> str:
        return _fragment(self)


def _page(found: Report, title: str) -> str:
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title><style>{_STYLE}</style>'
    )
    body = f"<h1>{escape(title)}</h1>\n{_fragment(found)}"
    return f'<!doctype html>\n<html lang="en"><head>{head}</head>\n<body>{body}</body></html>\n'


def _fragment(found: Report) -> str:
    charts = charts_of(found)

    def section(table: Table | None) -> str:
        if table is None:
            return ""
        remark = [f"<p><small>{escape(table.remark)}</small></p>"] * bool(table.remark)
        return "\n".join(
            [f"<h2>{table.title}</h2>", *charts.get(table.title, ()), _table(table), *remark]
        )

    findings = "".join(f"<li>{escape(text)}</li>" for text in found.findings or [NOTHING_FOUND])
    parts = [
        f"<p><strong>{headline(found.to_dict())}</strong> {escape(basis(found))}.</p>",
        *["<p>The work was stopped early.</p>"] * found.interrupted,
        *charts[""],
        section(worth_table(found)),
        f"<h2>Findings</h2><ul>{findings}</ul>",
        *map(section, tables_of(found)),
    ]
    parts += [f"<p><small>Note: {escape(note)}.</small></p>" for note in found.notes]
    return "\n".join(parts)


def _table(table: Table) -> str:
    sides = [{"<": "text", ">": "number"}[sign] for sign in table.align]

    def line(row: list[str], tag: str) -> str:
        cells = zip(row, sides, strict=True)
        return "".join(f'<{tag} class="{s}">{escape(c)}</{tag}>' for c, s in cells)

    lines = [line(table.rows[0], "th"), *(line(row, "td") for row in table.rows[1:])]
    rows = "\n".join(f"<tr>{each}</tr>" for each in lines)
    return f'<div class="scrolls" tabindex="0"><table>{rows}</table></div>'
