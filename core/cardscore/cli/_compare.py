"""`cardscore compare`."""

from collections.abc import Sequence
from typing import Any, Literal

import click

from .._base.errors import InputError
from .._base.numbers import readable
from .._engine.result import Result
from .._engine.showdown import Showdown
from . import _flags, _output
from ._explain import chance, config_json, marked, say_config
from ._output import say, spoken


@click.command()
@click.argument("plays", nargs=-1)
@click.option("--board", default="", metavar="CARDS", help="Cards that every player may use.")
@click.option(
    "--by",
    type=click.Choice(["score", "rank"]),
    default="score",
    show_default=True,
    help="The higher score, or the game's own order: poker's, with kickers.",
)
@_flags.rule_flags
@_flags.held_flag
@_flags.situation_flags
@_flags.json_flag
def command(
    plays: tuple[str, ...],
    board: str,
    by: Literal["score", "rank"],
    rules: _flags.RuleFlags,
    held: tuple[str, ...] | None,
    situation: _flags.SituationFlags,
    as_json: bool,
) -> None:
    """Name the winners among several plays, one argument each.

    \b
    Example:
      cardscore compare "7c 7h" "Jc 5h" --board "9h Jh 7d 2s Kc" --by rank
    """
    if len(plays) < 2:
        raise InputError('give at least two plays, each in quotes: compare "KH KD" "AS 2C"')
    engine = rules.engine()
    context: dict[str, Any] = situation.context(engine) | {"held": held, "board": board}
    other_way: Literal["score", "rank"] = "rank" if by == "score" else "score"
    showdown = engine.compare(plays, by=by, **context)
    other = engine.compare(plays, by=other_way, **context)
    reason = _reason(showdown, by)
    if as_json:
        results = [r.to_dict() | {"summary": r.calculation.summary} for r in showdown.results]
        data = {"winners": showdown.winners, "by": by, "reason": reason, "results": results}
        other_data = {"by": other_way, "winners": other.winners}
        _output.print_json(data | {"other": other_data} | config_json(rules.path))
        return
    rows = [["player", "best play", "hand", "score", ""]]
    for index, result in enumerate(showdown.results):
        verdict = "wins" if len(showdown.winners) == 1 else "ties"
        notes = "  ".join(filter(None, [verdict * (index in showdown.winners), chance(result)]))
        cards, hand = marked(engine, result), spoken(result.hand)
        rows.append([str(index + 1), cards, hand, readable(result.score), notes])
    _output.table(rows, "><<><")
    say()
    say(_output.style(f"By {by}, {_verdict(showdown.winners)}: {reason}.", bold=True))
    if other.winners != showdown.winners:
        say(f"By {other_way}, {_verdict(other.winners)} instead: {_reason(other, other_way)}.")
    say_config(rules.path)


def _verdict(winners: Sequence[int]) -> str:
    *first, last = (str(index + 1) for index in winners)
    return f"players {', '.join(first)} and {last} tie" if first else f"player {last} wins"


def _reason(showdown: Showdown, by: str) -> str:
    def describe(result: Result) -> str:
        if by == "score":
            return f"{readable(result.score)} ({spoken(result.hand)})"
        found = result.calculation
        total = found.summary or readable(found.total)
        return f"{spoken(result.hand)} ({total})"

    best = describe(showdown.results[showdown.winners[0]])
    beaten = [describe(r) for i, r in enumerate(showdown.results) if i not in showdown.winners]
    return f"{best} beats {' and '.join(dict.fromkeys(beaten))}" if beaten else f"each has {best}"
