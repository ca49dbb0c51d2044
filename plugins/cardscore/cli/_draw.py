"""`cardscore draw`."""

from typing import TYPE_CHECKING, Any

import click

from cardscore_core import Notation

from .._engine.figures import margin_or_exact, number, share_with_margin
from . import _flags, _output
from ._explain import print_answer

if TYPE_CHECKING:
    from ..analysis import Draws


@click.command()
@click.argument("cards", nargs=-1, required=True)
@_flags.dead_flag
@click.option("--target", type=int, metavar="N", help="Go by the chance of scoring at least N.")
@click.option("--top", type=int, default=10, show_default=True, help="How many ways to list.")
@click.option("--samples", type=int, metavar="N", help="Give each of the leaders N random draws.")
@_flags.reorder_flag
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
            engine, " ".join(cards), progress=show, **question, **situation.question(engine)
        )
    _output.notes(found.notes)
    print_answer(found.to_dict, lambda: _report(found, engine.rules.notation), as_json, rules.path)


def _report(found: "Draws", notation: Notation) -> None:
    reaches = "" if found.target is None else f"reaches {found.target}"
    beats_title = "" if found.choices[0].beats is None else "beats"
    rows = [["keep", "discard", reaches, "", beats_title, "mean", "", "draws"]]
    for choice in found.choices:
        keep = _output.cards(notation, choice.keep) or "nothing"
        discard = _output.cards(notation, choice.discard) or "nothing"
        chance = interval = ""
        if choice.chance_interval:
            low, high = choice.chance_interval
            chance = f"{choice.chance:.2%}"
            interval = "" if choice.exact else f"({low:.1%} to {high:.1%})"
        needs_decimals = choice.exact and abs(choice.mean) < 100
        mean = f"{choice.mean:.4f}" if needs_decimals else number(choice.mean)
        margin = margin_or_exact(choice.margin, choice.exact)
        beats = "" if choice.beats is None else share_with_margin(choice.beats, choice.beats_margin)
        rows.append([keep, discard, chance, interval, beats, mean, margin, f"{choice.samples:,}"])
    _output.table(rows, "<<><>><>")
    _output.say()
    if found.seed is not None:
        _output.say(f"Estimates have 95% intervals, and were sampled with --seed {found.seed}")
