"""Checking the promises that a plugin makes with an attribute, on a play that it has scored."""

import contextlib
from typing import Any

from cardscore_core import PlayError

from .._engine.engine import Engine
from .._engine.internals import ruleset_of
from .._engine.result import Result
from .._engine.ways import may_change_score, score_hooks

_SCORING_STEPS = ("points", "mult", "times", "repeat")


def broken_attribute(engine: Engine, result: Result, context: dict[str, Any]) -> str | None:
    """`result` is what the engine made of its cards in this context."""
    problem = _changes_score(engine, result) or _minds_idle_order(engine, result, context)
    return problem and f"breaks a promise: {problem}"


def _changes_score(engine: Engine, result: Result) -> str | None:
    for hook in score_hooks(ruleset_of(engine)):
        if not (may_change_score(hook) or hook.listed is engine.plugins[0]):
            steps = (step for step in result.steps if step.plugin == hook.listed.id)
            if any(step.kind in _SCORING_STEPS for step in steps):
                play = engine.format(result.cards)
                return f"it has `changes_score = False`, but it changes the score of {play}."
    return None


def _minds_idle_order(engine: Engine, result: Result, context: dict[str, Any]) -> str | None:
    hooks = [h for h in score_hooks(ruleset_of(engine)) if {"play", "index"} & set(h.names)]
    promises = [getattr(h.listed.plugin, "ignores_idle_order", False) is True for h in hooks]
    scoring = [result.cards[index] for index in result.scoring]
    idle = [card for index, card in enumerate(result.cards) if index not in result.scoring]
    if not (idle and promises and all(promises)):
        return None
    for cards in (scoring + idle, idle[::-1] + scoring):
        with contextlib.suppress(PlayError):
            moved = engine.score(cards, **context)
            has_same_scoring = [cards[index] for index in moved.scoring] == scoring
            if has_same_scoring and moved.hand == result.hand and moved.score != result.score:
                return (
                    f"it has `ignores_idle_order = True`, but {engine.format(result.cards)} and "
                    f"{engine.format(cards)} score differently."
                )
    return None
