"""A result, shown to a person."""

from pathlib import Path

from .._base.numbers import readable
from .._engine.engine import Engine
from .._engine.result import Result
from . import _output
from ._output import say, style


def headline(result: Result) -> str:
    return f"{_output.spoken(result.hand)}, {readable(result.score)}"


def marked(engine: Engine, result: Result) -> str:
    return _output.cards(engine.rules.notation, result.cards, result.scoring)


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


def explain(engine: Engine, result: Result) -> None:
    steps = result.steps
    say(style(headline(result), bold=True))
    say("Played:", marked(engine, result), style(" (scoring cards in brackets)", dim=True))
    if result.held:
        say("Held:  ", _output.cards(engine.rules.notation, result.held))
    if spread := chance(result):
        say("Chance:", spread)
    say()
    rows, scoring = [["plugin", "step", "points", "mult"]], False
    for step in steps:
        scoring = scoring or step.kind == "hand"
        totals = [readable(step.points), readable(step.mult)] if scoring else ["", ""]
        rows.append([step.plugin, step.text, *totals])
    multiplies = any(step.mult != 1 for step in steps)
    _output.table(rows if multiplies else [row[:3] for row in rows], "<<>>")
    if multiplies:
        say(f"{readable(result.points)} × {readable(result.mult)} = {readable(result.score)}")
