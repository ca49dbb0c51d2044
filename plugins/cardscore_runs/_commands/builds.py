"""`cardscore builds`."""

from typing import TYPE_CHECKING, Any

import click

from cardscore.cli import RuleFlags, console, json_flag, rule_flags, seed_flag

from .shared import (
    INTERRUPTED,
    game_under,
    player_flag,
    say_source,
    say_wrapped,
    workers_flag,
    workers_for,
)

if TYPE_CHECKING:
    from .._study.builds import Builds


@click.command()
@click.option("--top", type=int, default=5, show_default=True, help="How many builds.")
@click.option("--samples", type=int, default=100, show_default=True, help="Rounds for each.")
@player_flag
@workers_flag
@rule_flags
@seed_flag
@json_flag
def command(rules: RuleFlags, as_json: bool, **question: Any) -> None:
    """Find the strongest sets of items for the slots, each in its best order.

    \b
    Example:
      cardscore builds --top 10
    """
    from .._study.builds import builds

    engine, path = game_under(rules)
    question["workers"] = workers_for(engine, question)
    with console.progress("Playing") as show:
        found = builds(engine, progress=show, **question)
    if found.interrupted:
        console.note("stopped early, so these are the best of the sets played so far")
    if as_json:
        console.print_json(found.to_dict() | {"config": path and str(path)})
    else:
        _report(found)
        say_source(path)
    if found.interrupted:
        raise click.exceptions.Exit(INTERRUPTED)


def _report(found: "Builds") -> None:
    from .._study.tables import total

    rows = [["mean", "", "price", "items, in order"]]
    for items, mean, margin, price in found.builds:
        rows.append(
            [total(mean), f"± {total(margin)}" if margin else "", f"${price:,}", " ".join(items)]
        )
    console.table(rows, "><><")
    console.say()
    search = f"The search was exhaustive: bots played all {found.played:,} sets."
    if not found.exhaustive:
        search = f"The search was not exhaustive: bots played {found.played:,} promising sets."
    say_wrapped(
        f"{search} The mean is a round's total, with the items held from a run's start and no "
        f"target, over {found.samples:,} rounds with --seed {found.seed}."
    )
