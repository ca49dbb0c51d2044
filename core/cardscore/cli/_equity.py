"""`cardscore equity`."""

from typing import TYPE_CHECKING, Any

import click

from .._base.errors import plural
from .._model.notation import Notation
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
@click.option("--samples", type=int, metavar="N", help="Estimate from N random boards.")
@_flags.workers_flag
@_flags.rule_flags
@_flags.situation_flags
@_flags.json_flag
def command(
    hands: tuple[str, ...],
    rules: _flags.RuleFlags,
    situation: _flags.SituationFlags,
    as_json: bool,
    **question: Any,
) -> None:
    """Show each player's wins, ties and share over all boards. A hand may be "random".

    \b
    Examples:
      cardscore equity "AH KH" "QS QD"
      cardscore equity "AH KH" random --board "2H 7H JC"
    """
    from ..analysis import equity

    engine = rules.engine()
    with _output.progress("Dealing") as show:
        found = equity(engine, hands, progress=show, **question, **situation.context(engine))
    _output.notes(found.notes)
    print_answer(found.to_dict, lambda: _report(found, engine.rules.notation), as_json, rules.path)


def _report(found: "Equity", notation: Notation) -> None:
    boards = plural(found.total, "board")
    if found.exact:
        basis = f"Exact over {boards}"
    else:
        basis = f"Estimate from {boards}, with --seed {found.seed}"
    say(style(f"{basis}, by {found.by}", bold=True))
    say()
    rows = [["player", "hand", "equity", "", "wins", "ties"]]
    for number, player in enumerate(found.players, 1):
        cards = _output.cards(notation, player.cards) if player.cards else "random"
        margin = "" if found.exact else f"± {player.margin:.2%}"
        counts = f"{player.wins:,}", f"{player.ties:,}"
        rows.append([str(number), cards, f"{player.equity:.2%}", margin, *counts])
    _output.table(rows, "><><>>")
    say()
