"""Calling `calculate` through pluggy: the last plugin listed first, with wrappers as middleware."""

import functools
from collections.abc import Generator, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import pluggy

from .._base.errors import quote
from .._model.calculation import Calculation, Play
from .._model.hookspecs import hookimpl, hookspec
from .._model.rules import Rules
from .hook import Arguments, Hook


class Proposal(NamedTuple):
    """A calculation on the way to the final one, with its maker."""

    hook: Hook
    calculation: Calculation


class Calculators:
    def __init__(self, hooks: Sequence[Hook]) -> None:
        self._hooks = hooks
        self._calculate = _caller(tuple(hook.wraps for hook in hooks))

    def proposals(self, play: Play, rules: Rules) -> list[Proposal]:
        """Each calculation of a play, the final one last. Empty if there is none."""
        proposals: list[Proposal] = []
        given = {"cards": play.cards, "rules": rules, "play": play}
        self._calculate(hooks=self._hooks, given=given, proposals=proposals)
        return proposals


@functools.lru_cache(maxsize=64)
def _caller(wraps: tuple[bool, ...]) -> pluggy.HookCaller:
    """The hooks come with each call, so engines with wrappers in the same places share this."""

    @hookspec(firstresult=True)
    def calculate(hooks: Sequence[Hook], given: Arguments, proposals: list[Proposal]) -> None: ...

    manager = pluggy.PluginManager(hookimpl.project_name)
    manager.add_hookspecs(type("Specs", (), {"calculate": staticmethod(calculate)}))
    for position, is_wrapper in enumerate(wraps):
        manager.register(SimpleNamespace(calculate=_guarded(position, is_wrapper)), str(position))
    return manager.hook.calculate


def _guarded(position: int, is_wrapper: bool) -> Any:
    """A `calculate` for pluggy to call, which checks the plugin's answer and notes who gave it."""

    @hookimpl
    def plain(hooks: Sequence[Hook], given: Arguments, proposals: list[Proposal]) -> Any:
        hook = hooks[position]
        return _noted(hook, hook.guard(lambda: hook.function(*hook.pick(given))), given, proposals)

    @hookimpl(wrapper=True)
    def wrapper(
        hooks: Sequence[Hook], given: Arguments, proposals: list[Proposal]
    ) -> Generator[None, Any, Any]:
        hook = hooks[position]
        middleware = hook.guard(lambda: hook.function(*hook.pick(given)))
        if hook.guard(lambda: next(middleware, hook)) is not hook:
            inner = yield
            try:
                middleware.send(inner)
            except StopIteration as end:
                return _noted(hook, end.value, given, proposals)
            except (Exception, SystemExit) as error:
                raise hook.blame(error) from error
        raise hook.broken("a wrapper must yield exactly once, and then return a Calculation.")

    return wrapper if is_wrapper else plain


def _noted(
    hook: Hook, answer: object, given: Arguments, proposals: list[Proposal]
) -> Calculation | None:
    size, rules = len(given["cards"]), given["rules"]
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
