"""`cardscore draw`."""

from typing import Any

import click

from . import _flags, _output
from ._explain import config_json, say_config
from ._output import number, say


@click.command()
@click.argument("cards", nargs=-1, required=True)
@_flags.dead_flag
@click.option("--target", type=int, metavar="N", help="Go by the chance of scoring at least N.")
@click.option("--top", type=int, default=10, show_default=True, help="How many ways to list.")
@click.option("--samples", type=int, metavar="N", help="Give each of the leaders N random draws.")
@_flags.workers_flag
@_flags.rule_flags
@_flags.situation_flags
@_flags.json_flag
def command(
    cards: tuple[str, ...],
    rules: _flags.RuleFlags,
    situation: _flags.SituationFlags,
    as_json: bool,
    **question: Any,
) -> None:
    """Rank the ways to keep some cards and swap the rest, by the best play afterwards.

    \b
    Examples:
      cardscore draw "AS KS JS 10S 3S" --calculator video-poker
      cardscore draw "AS KS KH 9S 7D 4S 3H 2C" --target 150
    """
    from ..analysis import draw

    engine = rules.engine()
    with _output.progress("Drawing") as show:
        found = draw(
            engine, " ".join(cards), progress=show, **question, **situation.context(engine)
        )
    for note in found.notes:
        _output.note(note)
    if as_json:
        _output.print_json(found.to_dict() | config_json(rules.path))
        return
    has_target, notation = found.target is not None, engine.rules.notation
    rows = [
        [
            "keep",
            "discard",
            *([f"reaches {found.target}", ""] if has_target else []),
            "mean",
            "",
            "draws",
        ]
    ]
    for choice in found.choices:
        row: list[str] = [
            _output.cards(notation, c) or "nothing" for c in (choice.keep, choice.discard)
        ]
        if choice.chance_interval:
            low, high = choice.chance_interval
            row += [f"{choice.chance:.2%}", "" if choice.exact else f"({low:.1%} to {high:.1%})"]
        mean = (
            f"{choice.mean:.4f}" if choice.exact and abs(choice.mean) < 100 else number(choice.mean)
        )
        rows.append(
            [
                *row,
                mean,
                "exact" if choice.exact else f"± {number(choice.margin)}",
                f"{choice.samples:,}",
            ]
        )
    _output.table(rows, "<<><><>" if has_target else "<<><>")
    say()
    if found.seed is not None:
        say(f"Estimates have 95% intervals, and were sampled with --seed {found.seed}")
    say_config(rules.path)
