"""A result, shown to a person."""

from pathlib import Path
from typing import Any

from .._base.numbers import LARGEST_EXACT_FLOAT, digits, readable
from .._engine import explanation
from .._engine.result import Result, headline, notation_of, product, spread
from . import _output
from ._output import say, style


def marked(result: Result) -> str:
    return _output.cards(notation_of(result), result.cards, result.scoring)


def chance(result: Result) -> str:
    """The range of the score, if chance has a say in it."""
    if result.worst == result.best:
        return ""
    seed = "" if result.seed is None else f"; rolled with --seed {result.seed}"
    return f"worst {readable(result.worst)}, best {readable(result.best)}{seed}"


def say_config(path: Path | None) -> None:
    say("Config:", str(path or "none"))


def config_json(path: Path | None) -> dict[str, str | None]:
    """What `say_config` says, for --json."""
    return {"config": str(path) if path else None}


def session_json(data: dict[str, Any]) -> dict[str, Any]:
    """A session, with a total that a JSON reader might round as text too."""
    total = data["total"]
    if isinstance(total, int) and abs(total) >= LARGEST_EXACT_FLOAT:
        return {"exact": {"total": digits(total)}} | data
    return data


def explain(result: Result, *, in_full: bool = False, with_rules: bool = True) -> None:
    """`Result.explain`, with the colours and the table of a terminal."""
    steps = [step for step in result.steps if with_rules or step.kind != "rule"]
    say(style(headline(result), bold=True))
    say("Played:", marked(result), style(" (scoring cards in brackets)", dim=True))
    if result.held:
        say("Held:  ", _output.cards(notation_of(result), result.held))
    if luck := spread(result):
        say("Chance:", luck)
    say()
    _output.table(explanation.step_rows(steps, in_full), "<<>>")
    if explanation.multiplies(steps):
        say(product(result))
