"""`cardscore balance`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardscore import InputError
from cardscore.cli import (
    RuleFlags,
    console,
    json_flag,
    rule_flags,
    seed_flag,
    sweep_flag,
)

from .shared import (
    INTERRUPTED,
    game_under,
    player_flag,
    say_source,
    say_wrapped,
    shopper_flag,
    showing_the_estimate,
    workers_flag,
    workers_for,
)

if TYPE_CHECKING:
    from .._study.page import Balance
    from .._study.tables import Table

_FILE = click.Path(path_type=Path, readable=False)
_COLUMNS = ("name", "price", "offered", "bought", "held", "win_rate_when_held")


@click.command()
@click.option("--samples", type=int, default=200, show_default=True, help="How many runs.")
@player_flag
@shopper_flag
@click.option("--worth/--no-worth", default=True, help="Measure each item's worth, or not.")
@click.option("--each", is_flag=True, help="Measure items' effects on the win rate: all, or NAMES.")
@click.option("--pairs", is_flag=True, help="Rank the pairs that add most beyond their sum.")
@click.option("--against", type=_FILE, multiple=True, help="Set another game beside this one.")
@sweep_flag
@click.option("--skill/--no-skill", default=True, help="Let the weaker bots play too, or not.")
@click.option("--played", is_flag=True, help="Set people's runs, from the FILES, beside the bots'.")
@click.argument("words", nargs=-1, metavar="[NAMES]... [FILES]...")
@click.option("--html", type=_FILE, help="Write the report as a page, with charts.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a row of CSV for each item.")
@workers_flag
@rule_flags
@seed_flag
@json_flag
def command(
    rules: RuleFlags,
    against: tuple[Path, ...],
    played: bool,
    words: tuple[str, ...],
    html: Path | None,
    as_csv: bool,
    as_json: bool,
    **question: Any,
) -> None:
    """Let bots play the whole game, and report on its rounds and items.

    The status is 1 if a goal in [run] is missed.

    \b
    Examples:
      cardscore balance --html report.html
      cardscore balance --each crown whetstone
      cardscore balance --sweep run.money=0:8:4 --sweep whetstone.price=3,6
    """
    from .._study.balance import balance

    if as_csv and as_json:
        raise InputError("give either --csv or --json, not both")
    names = [w for w in words if question["each"] and not (played and os.path.exists(w))]
    files, question["each"] = [Path(w) for w in words if w not in names], names or question["each"]
    if played != bool(files):
        problem = f"{files[0]} goes after --played or --config" if files else "--played needs files"
        raise InputError(problem)
    if html:
        _check_page(html)
    engine, path = game_under(rules)
    rivals = {str(rival): rival for rival in against}
    question["workers"] = workers_for(engine, question)
    with showing_the_estimate() as show:
        found = balance(
            engine, against=rivals, played=files, plugins=rules.local, progress=show, **question
        )
    for note in found.notes:
        console.note(note)
    if found.interrupted:
        console.note("stopped early, so this is the report of the runs so far")
    if as_json:
        console.print_json(found.to_dict() | {"config": path and str(path)})
    elif as_csv:
        rows = list(map(_flat, found.items))
        console.print_csv(list(rows[0] if rows else _COLUMNS), rows)
    else:
        _report(found)
        say_source(path)
    if html:
        title = f"The balance of {path.name if path else 'the example game'}"
        html.write_text(found.to_html(title), "utf-8", "backslashreplace")
        console.note(f"wrote {html}")
    if found.interrupted or found.misses_a_goal:
        raise click.exceptions.Exit(INTERRUPTED if found.interrupted else 1)


def _flat(item: dict[str, Any]) -> dict[str, Any]:
    row = dict(item)
    if "worth_interval" in row:
        row["worth_low"], row["worth_high"] = row.pop("worth_interval") or (None, None)
    return row


def _check_page(path: Path) -> None:
    """Before the work, which may be long. A slip must not overwrite a config."""
    if path.is_dir() or not path.parent.is_dir():
        problem = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise InputError(f"can't write {path}: {problem}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"can't write {path}: it is read-only")
    if path.is_file() and path.stat().st_size and path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--html would overwrite {path}. Give a name that ends in .html")


def _report(found: "Balance") -> None:
    from .._study.tables import NOTHING_FOUND, basis, headline, tables_of, worth_table

    console.say(console.style(headline(found.to_dict()), bold=True))
    say_wrapped(basis(found))
    if worths := worth_table(found):
        _say_table(worths)
    console.say()
    for finding in found.findings or [NOTHING_FOUND]:
        say_wrapped(finding, "- ")
    for table in tables_of(found):
        _say_table(table)


def _say_table(table: "Table") -> None:
    console.say()
    console.table(table.rows, table.align)
    say_wrapped(table.remark)
