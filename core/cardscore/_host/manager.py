"""Registering an engine's plugins with pluggy, and refusing those that would fail silently."""

import inspect
from collections.abc import Generator, Iterator, Sequence
from contextvars import ContextVar
from typing import Any

import pluggy

from .._base.errors import PluginError, quote, unknown
from .._model import hookspecs
from .._model.calculation import Calculation, Play
from .._model.cards import Card
from .._model.hookspecs import hookimpl
from .._model.listed import Listed
from .._model.rules import Rules
from .hook import Hook, broken

SPECS = {
    name: tuple(inspect.signature(function).parameters)
    for name, function in vars(hookspecs).items()
    if inspect.isfunction(function) and function.__module__ == hookspecs.__name__
}
"""The arguments that each hook offers."""

Trail = list[tuple[Hook, Calculation]]
_trail: ContextVar[Trail] = ContextVar("trail")


class Manager:
    """The hooks of a list of plugins, in the listed order."""

    def __init__(self, plugins: Sequence[Listed]) -> None:
        self._pluggy = pluggy.PluginManager("cardscore")
        self._pluggy.add_hookspecs(hookspecs)
        for position, listed in enumerate(plugins):
            seat = _Seat(self._inspect(listed, plugins))
            self._pluggy.register(seat, name=f"{position}:{listed.id}")
        self.hooks: dict[str, tuple[Hook, ...]] = {
            name: tuple(
                impl.plugin.hooks[name] for impl in getattr(self._pluggy.hook, name).get_hookimpls()
            )
            for name in SPECS
        }

    def calculate(self, cards: tuple[Card, ...], rules: Rules, play: Play) -> Trail:
        """Each calculation on the way to the final one, with its maker. Empty if there is none."""
        trail: Trail = []
        token = _trail.set(trail)
        try:
            self._pluggy.hook.calculate(cards=cards, rules=rules, play=play)
        finally:
            _trail.reset(token)
        return trail

    def _inspect(self, listed: Listed, everyone: Sequence[Listed]) -> list[tuple[Hook, bool]]:
        """A plugin's hooks, each with whether it is a wrapper."""
        found: dict[str, tuple[Hook, bool]] = {}
        for attribute, options in self._marked(listed):
            name = options.get("specname") or attribute
            if name not in SPECS and options.get("optionalhook"):
                continue
            function = getattr(listed.plugin, attribute)
            impl = pluggy.HookImpl(listed.plugin, listed.id, function, options)
            hook = Hook(listed, name, function, impl.argnames + impl.kwargnames, everyone)
            if problem := _problem(hook, impl):
                raise hook.broken(problem)
            if name in found:
                raise hook.broken("it is implemented twice. Make one function of the two.")
            found[name] = hook, impl.wrapper
        if not found:
            raise PluginError(
                f'plugin "{listed.id}" (package {listed.package}) has no hooks. '
                "Give it a method such as postprocess_card, marked with @hookimpl from cardscore."
            )
        return list(found.values())

    def _marked(self, listed: Listed) -> Iterator[tuple[str, pluggy.HookimplOpts]]:
        for attribute in dir(listed.plugin):
            if attribute.startswith("__"):
                continue
            if options := self._pluggy.parse_hookimpl_opts(listed.plugin, attribute):
                yield attribute, options
            elif _looks_like_a_hook(listed.plugin, attribute):
                fix = "it is not marked, so it would never run. Put @hookimpl above it."
                raise broken(listed, attribute, fix)


def _looks_like_a_hook(plugin: object, name: str) -> bool:
    named_so = name in SPECS or name.startswith(("preprocess_", "postprocess_"))
    return named_so and inspect.isroutine(inspect.getattr_static(plugin, name, None))


def _problem(hook: Hook, impl: pluggy.HookImpl) -> str | None:
    if hook.name not in SPECS:
        return "there is " + unknown("hook", hook.name, SPECS)
    if impl.tryfirst or impl.trylast:
        return "the order is the user's to set. Remove tryfirst and trylast."
    if impl.hookwrapper or (impl.wrapper and hook.name != "calculate"):
        return "only calculate can be wrapped, with @hookimpl(wrapper=True). Return a value here."
    if hook.name == "calculate" and impl.wrapper != inspect.isgeneratorfunction(hook.function):
        return "a wrapper needs both @hookimpl(wrapper=True) and a yield. Use both or neither."
    if inspect.iscoroutinefunction(hook.function):
        return "hooks are not awaited. Remove async."
    for parameter in inspect.signature(hook.function).parameters.values():
        if parameter.name not in hook.names:
            return f"{quote(str(parameter))} would get no value. Name each argument plainly."
        if parameter.name not in SPECS[hook.name]:
            return "there is " + unknown("argument", parameter.name, SPECS[hook.name])
    return None


class _Seat:
    """What pluggy holds for one entry. Unlike two equal dataclasses, two seats never clash."""

    def __init__(self, hooks: list[tuple[Hook, bool]]) -> None:
        self.hooks = {hook.name: hook for hook, _ in hooks}
        for hook, wraps in hooks:
            guarded = _guarded(hook, wraps) if hook.name == "calculate" else hook.function
            setattr(self, hook.name, guarded)

    def __dir__(self) -> list[str]:
        return list(self.hooks)


def _guarded(hook: Hook, wraps: bool) -> Any:
    """A `calculate` for pluggy to call, which checks the plugin's answer and notes who gave it."""

    def noted(answer: object, size: int, rules: Rules) -> Calculation | None:
        trail = _trail.get()
        if answer is None and not trail:
            return None
        if not isinstance(answer, Calculation):
            raise hook.broken(f"it returned {quote(answer)}. Return a Calculation.")
        for index in (*answer.scoring, *(i for part in answer.parts for i in part.indexes)):
            if index not in range(size):
                raise hook.broken(f"there is no played card {quote(index)}. Use indexes from 0.")
        declared = (hand.name == answer.hand for hand in rules.hands)
        if hook.is_calculators and rules.hands and not any(declared):
            raise hook.broken(f"it found {quote(answer.hand)}. Add that hand to rules.hands.")
        if not trail or trail[-1][1] != answer:
            trail.append((hook, answer))
        return answer

    @hookimpl
    def plain(cards: tuple[Card, ...], rules: Rules, play: Play) -> Calculation | None:
        arguments = hook.pick({"cards": cards, "rules": rules, "play": play})
        return noted(hook.guard(lambda: hook.function(*arguments)), len(cards), rules)

    @hookimpl(wrapper=True)
    def wrapper(cards: tuple[Card, ...], rules: Rules, play: Play) -> Generator[None, Any, Any]:
        middleware = hook.function(*hook.pick({"cards": cards, "rules": rules, "play": play}))
        if hook.guard(lambda: next(middleware, hook)) is not hook:
            inner = yield
            try:
                middleware.send(inner)
            except StopIteration as end:
                return noted(end.value, len(cards), rules)
            except (Exception, SystemExit) as error:
                raise hook.blame(error) from error
        raise hook.broken("a wrapper must yield exactly once. Write `calculation = yield`.")

    return wrapper if wraps else plain
