"""`cardscore best`."""

import click

from .._base.numbers import readable
from . import _flags, _output
from ._explain import chance, config_json, explain, marked, say_config


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option(
    "--top", type=click.IntRange(1), default=1, metavar="N", help="List the best N plays."
)
@click.option("--reorder", is_flag=True, help="Try the played cards in every order too.")
@_flags.rule_flags
@_flags.situation_flags
@_flags.json_flag
def command(
    cards: tuple[str, ...],
    top: int,
    reorder: bool,
    rules: _flags.RuleFlags,
    situation: _flags.SituationFlags,
    as_json: bool,
) -> None:
    """Find the highest-scoring plays, with the other cards held.

    Of equal scores, the play with fewer cards comes first, and then the one whose cards stand
    further left. Up to a million plays are tried: in poker 42 cards, or 17 with --reorder.

    \b
    Example:
      cardscore best "AS KS KH 9S 7D 4S 2S 2C" --top 3 --with short-play-bonus
    """
    from ..analysis import best_plays

    engine = rules.engine()
    context = situation.context(engine)
    plays = best_plays(engine, " ".join(cards), top=top, reorder=reorder, **context)
    if as_json:
        results = [result.to_dict() for result in plays]
        _output.print_json({"plays": results} | config_json(rules.path))
        return
    if top > 1:
        rows = [
            [str(n), marked(engine, r), _output.spoken(r.hand), readable(r.score), chance(r)]
            for n, r in enumerate(plays, 1)
        ]
        _output.table([["", "play", "hand", "score", ""], *rows], "><<><")
        _output.say()
    explain(engine, plays[0])
    _output.say()
    say_config(rules.path)
