"""What the reports of several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from cardscore_core.numbers import LARGEST_EXACT_FLOAT, digits, readable
from cardscore_core.words import plural

from .._engine.explanation import Styled, spoken
from .._engine.result import Result, explained, notation_of
from . import _output
from ._output import say


def print_answer(
    data: Callable[[], dict[str, Any]],
    report: Callable[[], None],
    as_json: bool,
    config: Path | None,
) -> None:
    """End a command with its JSON data or its report, and name the config in either."""
    if as_json:
        _output.print_json(data() | config_json(config))
    else:
        report()
        say_config(config)


def play_row(number: int, result: Result, remark: str) -> list[str]:
    """A row in a table of plays."""
    cards = _output.cards(notation_of(result), result.cards, result.scoring)
    return [str(number), cards, spoken(result.hand), readable(result.score), remark]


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


def plays_and_total(history: dict[str, int], total: int) -> str:
    return f"{plural(sum(history.values()), 'play')}, total {readable(total)}"


def session_json(data: dict[str, Any]) -> dict[str, Any]:
    """A session, with a total that a JSON reader might round as text too."""
    total = data["total"]
    if isinstance(total, int) and abs(total) >= LARGEST_EXACT_FLOAT:
        return {"exact": {"total": digits(total)}} | data
    return data


def explain(result: Result, *, in_full: bool = False, with_rules: bool = True) -> None:
    say(Styled(explained(result, _output.TERMINAL, in_full, with_rules)))
