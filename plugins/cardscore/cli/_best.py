"""`cardscore best`."""

from typing import TYPE_CHECKING, Any

import click

from cardscore_core import InputError

from .._engine.result import Result
from ..numbers import roughly
from . import _flags, _output
from ._explain import chance, explain, play_row, print_answer
from ._file_flags import FileFlags, file_flags

if TYPE_CHECKING:
    from ..analysis._best.plays import Way


@click.command()
@click.argument("cards", nargs=-1)
@click.option(
    "--top", type=click.IntRange(1), default=1, metavar="N", help="List the best N plays."
)
@click.option(
    "--distinct", is_flag=True, help="Leave out plays that only add idle cards to another."
)
@click.option(
    "--by",
    type=click.Choice(["score", "mean", "rank"]),
    help="The score, its mean over chance even under --luck, or the game's own order.  "
    "[default: score, unless a classifier says rank]",
)
@click.option(
    "--reorder/--no-reorder",
    default=None,
    help="Try every order of the played cards however long it takes, or leave them as they are "
    "given.  [default: their best order, within a bound]",
)
@click.option(
    "--order",
    is_flag=True,
    help="Find the best order of the classifiers too, and with --reorder, of the held cards.",
)
@file_flags("Find the best play in each row of a file")
@_flags.rule_flags
@_flags.situation_flags
@_flags.json_flag
def command(
    cards: tuple[str, ...],
    top: int,
    distinct: bool,
    by: "Way | None",
    reorder: bool | None,
    order: bool,
    source: FileFlags,
    rules: _flags.RuleFlags,
    situation: _flags.SituationFlags,
    as_json: bool,
) -> None:
    """Find the best plays, with the other cards held.

    Each play is in its best order, and goes by its mean over chance unless --luck is given. Of
    equal scores, the higher mean comes first, then the play with fewer cards, then the one whose
    cards stand further left. Up to a million plays are tried: in poker 42 cards, or 17 with
    --reorder.

    \b
    Examples:
      cardscore best "AS KS KH 9S 7D 4S 2S 2C" --top 3 --with short-play-bonus
      cardscore best --file sevens.csv --by rank
    """
    from ..analysis import best_order, best_plays

    if not cards and source.file is None:
        raise InputError("give some cards, or --file")
    source.check(cards, as_json)
    if source.file is not None and (order or top > 1):
        raise InputError(
            "--file gives one play for each row, so --order and --top don't go with it"
        )
    engine, dealt = rules.engine(), " ".join(cards)
    context: dict[str, Any] = situation.question(engine) | {"by": by, "reorder": reorder}
    if source.file is not None:
        from ._file_commands import best_file

        best_file(engine, best_plays, context, source, as_json, rules.path)
        return
    about_order: dict[str, Any] = {}
    if order:
        with _output.progress("Ordering") as show:
            found = best_order(engine, dealt, progress=show, **context)
        plays = [found.result]
        if top > 1:
            ranked = best_plays(found.engine, dealt, top=top, distinct=distinct, **context)
            others = [play for play in ranked if not _have_same_cards(play, found.result)]
            plays += others[: top - 1]
        about_order = {"order": list(found.order), "exhaustive": found.exhaustive}
        if not found.exhaustive:
            _output.note("there are too many orders to try them all, so a better one may exist")
    else:
        plays = best_plays(engine, dealt, top=top, distinct=distinct, **context)
        if reorder is not False and _held_order_matters(plays[0]):
            _output.note("the order of the held cards matters too. --order --reorder finds it")

    def data() -> dict[str, Any]:
        return {"plays": [play.to_dict() for play in plays]} | about_order

    def report() -> None:
        if order:
            _output.say("Order:", ", ".join(about_order["order"]) or "no classifiers")
        is_by_mean = by == "mean" or situation.given_luck in (None, "roll")
        _report(plays, source.steps, is_by_mean)

    print_answer(data, report, as_json, rules.path)


def _have_same_cards(play: Result, other: Result) -> bool:
    return sorted(map(id, play.cards)) == sorted(map(id, other.cards))


def _held_order_matters(play: Result) -> bool:
    """Whether several held cards act, and both add to the multiplier and multiply it."""
    steps = [step for step in play.steps if step.zone == "held"]
    kinds, cards = {step.kind for step in steps}, {step.indexes for step in steps}
    return {"mult", "times"} <= kinds and len(cards) > 1


def _report(plays: list[Result], in_full: bool, is_by_mean: bool) -> None:
    if len(plays) > 1:
        rows = [["", "play", "hand", "score", ""]]
        for number, play in enumerate(plays, 1):
            remark = f"mean {roughly(play.mean)}, {chance(play)}" if chance(play) else ""
            rows.append(play_row(number, play, remark))
        _output.table(rows, "><<><")
        _output.say()
    explain(plays[0], in_full=in_full)
    _output.say()
    if any(map(chance, plays)):
        if is_by_mean:
            basis = "their mean over chance"
        else:
            basis = "their score under this luck; with no --luck they go by the mean"
        _output.say(f"Plays are chosen by {basis}.")
