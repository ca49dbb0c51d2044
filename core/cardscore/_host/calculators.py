"""Calling `calculate` through pluggy: the last plugin listed first, with wrappers as middleware."""

from collections.abc import Generator, Sequence
from contextvars import ContextVar
from types import SimpleNamespace
from typing import Any, NamedTuple

from .._base.errors import quote
from .._model.calculation import Calculation, Play
from .._model.cards import Cards
from .._model.hookspecs import hookimpl
from .._model.rules import Rules
from .hook import Hook
from .manager import new_manager


class Proposal(NamedTuple):
    """A calculation on the way to the final one, with its maker."""

    hook: Hook
    calculation: Calculation


_proposals: ContextVar[list[Proposal]] = ContextVar("proposals")


class Calculators:
    def __init__(self, hooks: Sequence[Hook]) -> None:
        self._manager = new_manager()
        for position, hook in enumerate(hooks):
            self._manager.register(SimpleNamespace(calculate=_guarded(hook)), name=str(position))

    def proposals(self, play: Play, rules: Rules) -> list[Proposal]:
        """Each calculation of a play, the final one last. Empty if there is none."""
        proposals: list[Proposal] = []
        token = _proposals.set(proposals)
        try:
            self._manager.hook.calculate(cards=play.cards, rules=rules, play=play)
        finally:
            _proposals.reset(token)
        return proposals


def _guarded(hook: Hook) -> Any:
    """A `calculate` for pluggy to call, which checks the plugin's answer and notes who gave it."""

    @hookimpl
    def plain(cards: Cards, rules: Rules, play: Play) -> Calculation | None:
        arguments = hook.pick({"cards": cards, "rules": rules, "play": play})
        return _noted(hook, hook.guard(lambda: hook.function(*arguments)), len(cards), rules)

    @hookimpl(wrapper=True)
    def wrapper(cards: Cards, rules: Rules, play: Play) -> Generator[None, Any, Any]:
        middleware = hook.function(*hook.pick({"cards": cards, "rules": rules, "play": play}))
        if hook.guard(lambda: next(middleware, hook)) is not hook:
            inner = yield
            try:
                middleware.send(inner)
            except StopIteration as end:
                return _noted(hook, end.value, len(cards), rules)
            except (Exception, SystemExit) as error:
                raise hook.blame(error) from error
        raise hook.broken("a wrapper must yield exactly once. Write `calculation = yield`.")

    return wrapper if hook.wraps else plain


def _noted(hook: Hook, answer: object, size: int, rules: Rules) -> Calculation | None:
    proposals = _proposals.get()
    if answer is None and not proposals:
        return None
    if not isinstance(answer, Calculation):
        raise hook.broken(f"it returned {quote(answer)}. Return a Calculation.")
    in_parts = [index for part in answer.parts for index in part.indexes]
    for index in (*answer.scoring, *answer.stands_for, *in_parts):
        if index not in range(size):
            raise hook.broken(f"there is no played card {quote(index)}. Use indexes from 0.")
    declared = (hand.name == answer.hand for hand in rules.hands)
    if hook.is_calculators and rules.hands and not any(declared):
        raise hook.broken(f"it found {quote(answer.hand)}. Add that hand to rules.hands.")
    if not proposals or proposals[-1].calculation != answer:
        proposals.append(Proposal(hook, answer))
    return answer
