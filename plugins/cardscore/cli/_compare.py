"""`cardscore compare`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import click

from cardscore_core import Amount, InputError
from cardscore_core.numbers import ratio, readable
from cardscore_core.words import quote

from .._engine.result import notation_of
from .._engine.showdown import Award, Showdown
from .._engine.side_pots import names_of
from .._engine.verdicts import verdict
from .._engine.ways import By
from . import _flags, _output
from ._explain import chance, play_row, print_answer
from ._file_flags import FileFlags, file_flags
from ._output import say, style


@click.command()
@click.argument("plays", nargs=-1)
@click.option("--board", default="", metavar="CARDS", help="Cards that every player may use.")
@click.option(
    "--by",
    type=click.Choice(["score", "rank"]),
    help="The higher score, or the game's own order: poker's, with kickers.  "
    "[default: rank in poker where nothing changes the points or the multiplier, "
    "or if the rules say so; else score]",
)
@click.option("--stakes", metavar="N,N…", help="What each player has put in. Shows the winnings.")
@click.option("--folded", metavar="N,N…", help="What each player who folded has put in.")
@file_flags("Hold a showdown for each row of a file")
@click.option("--players", type=int, metavar="N", help="Split each row's cards among N players.")
@_flags.rule_flags
@_flags.held_flag
@_flags.situation_flags
@_flags.json_flag
def command(
    plays: tuple[str, ...],
    board: str,
    by: By | None,
    stakes: str | None,
    folded: str | None,
    source: FileFlags,
    players: int | None,
    rules: _flags.RuleFlags,
    held: tuple[str, ...] | None,
    situation: _flags.SituationFlags,
    as_json: bool,
) -> None:
    """Name the winners among several plays, one argument each, or in each row of a file.

    \b
    Examples:
      cardscore compare "7c 7h" "Jc 5h" --board "9h Jh 7d 2s Kc"
      cardscore compare --file hands.txt --players 2
    """
    source.check(plays, as_json)
    if source.file is None and len(plays) < 2:
        raise InputError('give at least two plays, each in quotes: compare "KH KD" "AS 2C"')
    if source.file is None and players is not None:
        raise InputError("--players goes with --file")
    if source.file is not None and (stakes or folded):
        raise InputError("--stakes and --folded are for one showdown, and don't go with --file")
    engine = rules.engine()
    context: dict[str, Any] = situation.context(engine) | {"held": held, "board": board, "by": by}
    if source.file is not None:
        from ._file_commands import compare_file

        context["both_ways"] = by is None
        compare_file(engine, players, context, source, as_json, rules.path)
        return
    context |= {"stakes": _sums("--stakes", stakes), "folded": _sums("--folded", folded)}
    showdown = engine.compare(plays, both_ways=True, **context)
    _output.notes(showdown.notes)
    report = partial(_report, showdown, situation.luck)
    print_answer(showdown.to_dict, report, as_json, rules.path)


def _sums(flag: str, text: str | None) -> list[Fraction] | None:
    if text is None:
        return None
    words = [word.strip().removeprefix("$") for word in text.split(",")]
    if not all(re.fullmatch(r"\d{1,100}(\.\d{1,100})?|\.\d{1,100}", word) for word in words):
        raise InputError(f"{flag} takes sums from 0 up, such as 10,50,50, unlike {quote(text)}")
    _flags.note_thousands(flag, text)
    return list(map(Fraction, words))


def _report(showdown: Showdown, luck: str) -> None:
    is_split = len(showdown.awards) > 1
    rows = [["player", "best play", "hand", "score", ""]]
    for index, result in enumerate(showdown.results):
        remark = f"{_outcome(showdown.shares[index], is_split)}  {chance(result)}"
        rows.append(play_row(index + 1, result, remark.strip()))
    _output.table(rows, "><<><")
    say()
    if is_split:
        for award in showdown.awards:
            _report_pot(award)
    else:
        say(style(f"By {showdown.by}, {verdict(showdown.winners)}: {showdown.reason}.", bold=True))
    for difference in showdown.differences:
        say(difference)
    if showdown.by == "score" and luck != "roll" and any(map(chance, showdown.results)):
        say(f"This assumes the {luck} luck.")
    if showdown.winnings:
        _report_winnings(showdown, showdown.winnings)


def _report_winnings(showdown: Showdown, winnings: Sequence[Amount]) -> None:
    def row(name: str, amount: Amount, parts: Sequence[str]) -> list[str]:
        return [name, _exactly(amount), *parts]

    players = range(len(winnings))
    rows = [["pot", "amount", *(f"player {player + 1}" for player in players)]]
    for name, pot in zip(names_of(showdown.side_pots), showdown.side_pots, strict=True):
        parts = [_exactly(pot.winnings[p]) if p in pot.players else "" for p in players]
        rows.append(row(name, pot.amount, parts))
    say()
    _output.table(
        [*rows, row("winnings", sum(winnings), list(map(_exactly, winnings)))],
        "<>" + ">" * len(winnings),
    )


def _exactly(amount: Amount) -> str:
    return readable(amount) if 10**6 % amount.denominator == 0 else ratio(amount)


def _outcome(share: int | Fraction, is_split: bool) -> str:
    if share == 0:
        return ""
    if share == 1:
        return "wins"
    return f"takes {share}" if is_split else "ties"


def _report_pot(award: Award) -> None:
    if not award.winners:
        say(style(f"The {award.pot.name}: nobody qualifies.", bold=True))
        return
    pot = f"The {award.pot.name} ({award.share})"
    say(style(f"{pot}, {verdict(award.winners)}: {award.reason}.", bold=True))
    for winner in award.winners:
        if result := award.results[winner]:
            say(f"  player {winner + 1}:", _output.cards(notation_of(result), result.cards))
