"""`cardscore odds`."""

from pathlib import Path
from typing import Any

import click

from . import _comparing, _flags, _output
from ._explain import config_json

_COUNT = click.IntRange(1)


@click.command()
@click.option("--size", type=_COUNT, metavar="N", help="Cards in a play.  [default: 5 for poker]")
@click.option("--keep", metavar="CARDS", help="Cards that every draw includes.")
@_flags.dead_flag
@click.option("--deal", type=_COUNT, metavar="N", help="Count the best play out of N cards.")
@click.option("--draw", is_flag=True, help="Let each deal swap any of its cards once, at its best.")
@click.option("--samples", type=_COUNT, metavar="N", help="Estimate from N random draws.")
@_flags.reorder_flag
@_comparing.comparing_flags
@_flags.workers_flag
@_flags.rule_flags
@_flags.held_flag
@_flags.situation_flags
@_flags.json_flag
def command(
    comparing: _comparing.Comparing,
    rules: _flags.RuleFlags,
    situation: _flags.SituationFlags,
    as_json: bool,
    **question: Any,
) -> None:
    """Show how often each hand and each score occurs.

    \b
    Examples:
      cardscore odds --with four-card-hands --with face-bonus --each
      cardscore odds --keep "AH KH QH" --dead "2C 7D"
      cardscore odds --deal 8 --seed 1 --against other.toml --plot odds.png
      cardscore odds --draw --calculator video-poker
    """
    from ..analysis import Odds, odds
    from . import _odds_report

    engine = rules.engine()
    found = comparing.ask(odds, rules, engine, as_json, **question, **situation.question(engine))
    rivals = [variant for variant in found.variants if variant.kind == "against"]
    if as_json:
        data = comparing.data(found, rules.path)
        if rivals:
            data["against"] = rivals[0].answer.to_dict() | config_json(Path(rivals[0].label))
        if comparing.each:
            data["each"] = [
                {"id": v.subject, "mean_without": v.answer.mean, "adds": 0 - v.difference}
                for v in found.variants
                if v.kind == "each"
            ]
        _output.print_json(data)
    else:
        answers = {"this ruleset": found.own} | {rival.label: rival.answer for rival in rivals}
        by_label = {label: each for label, each in answers.items() if isinstance(each, Odds)}
        lacks_classifiers = comparing.each and len(engine.plugins) == 1
        remark = "No classifier adds to the mean." if lacks_classifiers else ""
        comparing.report(found, lambda: _odds_report.report(by_label), rules.path, remark)
