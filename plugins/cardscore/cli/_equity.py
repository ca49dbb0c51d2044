"""`cardscore equity`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardscore_core import Notation
from cardscore_core.words import plural

from . import _flags, _output
from ._explain import print_answer
from ._output import say, style

if TYPE_CHECKING:
    from ..analysis import Equity


@click.command()
@click.argument("hands", nargs=-1, required=True)
@click.option("--board", default="", metavar="CARDS", help="The board so far.")
@click.option("--board-size", type=int, metavar="N", help="Cards on a whole board.  [default: 5]")
@_flags.dead_flag
@click.option(
    "--by",
    type=click.Choice(["score", "rank"]),
    default="rank",
    show_default=True,
    help="The higher score, or the game's own order.",
)
@click.option("--each", is_flag=True, help="Show the equity of each hand of the first range.")
@click.option("--plot", type=_flags.FILE, help="Save a picture, as .png or .svg.")
@click.option("--samples", type=int, metavar="N", help="Estimate from N random boards.")
@_flags.workers_flag
@_flags.rule_flags
@_flags.situation_flags
@_flags.json_flag
def command(
    hands: tuple[str, ...],
    rules: _flags.RuleFlags,
    situation: _flags.SituationFlags,
    plot: Path | None,
    as_json: bool,
    **question: Any,
) -> None:
    """Show each player's wins, ties and share over all boards. A hand may be "random" or a range.

    \b
    Examples:
      cardscore equity "AH KH" "QS QD"
      cardscore equity "AH KH" random --board "2H 7H JC"
      cardscore equity "QH QS" "TT+, AKs, AQs:0.5" --each
    """
    from .. import analysis
    from ..analysis._compare.plot import check_plot

    if plot:
        check_plot(plot)
    engine = rules.engine()
    with _output.progress("Dealing") as show:
        context = situation.question(engine)
        found = analysis.equity(engine, hands, progress=show, **question, **context)
    _output.notes(found.notes)
    if plot:
        analysis.plot(found, plot)
    print_answer(found.to_dict, lambda: _report(found, engine.rules.notation), as_json, rules.path)


def _report(found: "Equity", notation: Notation) -> None:
    from ..analysis._shared.html import hand_in_words

    boards = plural(found.total, "board")
    if found.exact:
        basis = f"Exact over {boards}"
    else:
        basis = f"Estimate from {boards}, with --seed {found.seed}"
    say(style(f"{basis}, by {found.by}", bold=True))
    say()
    rows = [["player", "hand", "equity", "", "wins", "ties"]]
    for number, player in enumerate(found.players, 1):
        cards = _output.cards(notation, player.cards) if player.cards else hand_in_words(player)
        margin = "" if found.exact else f"± {player.margin:.2%}"
        counts = f"{player.wins:,}", f"{player.ties:,}"
        rows.append([str(number), cards, f"{player.equity:.2%}", margin, *counts])
    _output.table(rows, "><><>>")
    say()
    if found.each:
        _report_grid(found.grid, found.each)


def _report_grid(grid: Sequence[Sequence[str]], each: Mapping[str, float]) -> None:
    ranks = [row[place][0] for place, row in enumerate(grid)]
    cells = [[f"{100 * each[name]:.0f}" if name in each else "." for name in row] for row in grid]
    say("Each hand of the first range, in percent. Suited ones are above the diagonal.")
    rows = [[rank, *row] for rank, row in zip(ranks, cells, strict=True)]
    _output.table([["", *(rank.rjust(2) for rank in ranks)], *rows], "<" + ">" * len(ranks))
    say()
