"""`cardscore cases`."""

import json
import sys

import click

from cardscore.cli import RuleFlags, console, json_flag, rule_flags, seed_flag


@click.command()
@click.option(
    "--samples",
    type=int,
    default=100,
    show_default=True,
    help="Random cases, beside those for each hand and each rule.",
)
@rule_flags
@seed_flag
@json_flag
def command(rules: RuleFlags, samples: int, seed: int | None, as_json: bool) -> None:
    """Print test cases for a port of the game, one on each line, as `check` reads them.

    \b
    Example:
      cardscore cases --seed 1 > game.cases.jsonl
    """
    from .._cases.search import cases

    with console.progress("Searching") as show:
        found = cases(rules.engine(), samples=samples, seed=seed, progress=show)
    sys.stdout.writelines(json.dumps(case) + "\n" for case in found.cases)
    if found.unseen_hands:
        console.note(f"no play was found for these hands: {', '.join(found.unseen_hands)}")
    if found.untriggered:
        console.note(
            f"these rules acted in no play: {', '.join(found.untriggered)}. "
            "A case can't show what a rule does on a discard, or as a round starts or ends"
        )
    console.note(f"{len(found.cases):,} cases, with --seed {found.seed}")
