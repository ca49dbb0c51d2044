"""`cardscore best`."""

from typing import TYPE_CHECKING, Any

import click

from .._base.errors import InputError
from .._base.numbers import readable, roughly
from .._engine.explanation import spoken
from .._engine.result import Result
from . import _flags, _output
from ._explain import chance, config_json, explain, marked, say_config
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
    help="The score, its mean over chance, or the game's own order.  "
    "[default: score, unless a classifier says rank]",
)
@click.option("--reorder", is_flag=True, help="Try the played cards in every order too.")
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
    reorder: bool,
    order: bool,
    source: FileFlags,
    rules: _flags.RuleFlags,
    situation: _flags.SituationFlags,
    as_json: bool,
) -> None:
    """Find the best plays, with the other cards held.

    Of equal scores, the higher mean over chance comes first, then the play with fewer cards, then
    the one whose cards stand further left. Up to a million plays are tried: in poker 42 cards, or
    17 with --reorder.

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
    context: dict[str, Any] = situation.context(engine) | {"by": by, "reorder": reorder}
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
            others = best_plays(found.engine, dealt, top=top, distinct=distinct, **context)
            plays += [
                play
                for play in others
                if sorted(map(id, play.cards)) != sorted(map(id, plays[0].cards))
            ]
        plays, about_order = (
            plays[:top],
            {"order": list(found.order), "exhaustive": found.exhaustive},
        )
        if not found.exhaustive:
            _output.note("there are too many orders to try them all, so a better one may exist")
    else:
        plays = best_plays(engine, dealt, top=top, distinct=distinct, **context)
        if reorder:
            _note_held_order(plays[0])
    if as_json:
        results = [result.to_dict() for result in plays]
        _output.print_json({"plays": results} | about_order | config_json(rules.path))
        return
    if order:
        _output.say("Order:", ", ".join(about_order["order"]) or "no classifiers")
    _report(plays, source.steps, is_by_mean=by == "mean" or situation.luck == "roll")
    say_config(rules.path)


def _note_held_order(best: Result) -> None:
    held = [step for step in best.steps if step.zone == "held"]
    if {"mult", "times"} <= {step.kind for step in held} and len({s.indexes for s in held}) > 1:
        _output.note("the order of the held cards matters too. --order --reorder finds it")


def _report(plays: list[Result], in_full: bool, is_by_mean: bool) -> None:
    if len(plays) > 1:
        rows = [["", "play", "hand", "score", ""]]
        for number, play in enumerate(plays, 1):
            spread = chance(play) and f"mean {roughly(play.mean)}, {chance(play)}"
            rows.append(
                [str(number), marked(play), spoken(play.hand), readable(play.score), spread]
            )
        _output.table(rows, "><<><")
        _output.say()
    explain(plays[0], in_full=in_full)
    _output.say()
    if any(map(chance, plays)):
        how = (
            "their mean over chance"
            if is_by_mean
            else "their score under this luck; --by mean goes by the mean"
        )
        _output.say(f"Plays are chosen by {how}.")
