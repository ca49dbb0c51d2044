"""Registering an engine's plugins with pluggy, and refusing those that would fail silently."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import pluggy

from .._base.errors import PluginError, unknown
from .._model import hookspecs
from .._model.listed import Listed
from . import marks
from .hook import Hook, broken
from .signatures import signature_of

SPECS = {
    name: tuple(inspect.signature(function).parameters)
    for name, function in vars(hookspecs).items()
    if inspect.isfunction(function) and function.__module__ == hookspecs.__name__
}
"""The arguments that each hook offers."""

# A plugin may well have an unmarked method of its own under one of these everyday names.
EVERYDAY_NAMES = ("caveats", "on_round_start", "on_discard", "on_round_end")


def new_manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager("cardscore")
    manager.add_hookspecs(hookspecs)
    return manager


def hooks_of(plugins: Sequence[Listed]) -> dict[str, tuple[Hook, ...]]:
    """Each hook's implementations, in the order of the list."""
    manager = new_manager()
    for position, listed in enumerate(plugins):
        seat = _Seat(manager, listed)
        try:
            manager.register(seat, name=f"{position}:{listed.id}")
            manager.check_pending()
        except pluggy.PluginValidationError as error:
            raise _reworded(seat, error) from error
    hooks = {}
    for name in SPECS:
        implementations = getattr(manager.hook, name).get_hookimpls()
        hooks[name] = tuple(_hook(name, impl, plugins) for impl in implementations)
        _check_once(hooks[name])
    hooked = {hook.listed for implementations in hooks.values() for hook in implementations}
    for listed in plugins:
        if listed not in hooked:
            raise PluginError(
                f'plugin "{listed.id}" (package {listed.package}) has no hooks. '
                "Give it a method such as postprocess_card, marked with @hookimpl from cardscore."
            )
    return hooks


class _Seat:
    """What pluggy holds for one entry. Unlike two equal dataclasses, two seats never clash."""

    def __init__(self, manager: pluggy.PluginManager, listed: Listed) -> None:
        self.__listed__ = listed
        for attribute, static in marks.callables_of(listed.plugin):
            if mark := _mark(manager, listed, attribute, static):
                if mark.get("optionalhook") and (mark.get("specname") or attribute) not in SPECS:
                    continue
                try:
                    setattr(self, attribute, marks.as_function(listed.plugin, attribute, mark))
                except marks.Unusable as error:
                    raise broken(listed, mark.get("specname") or attribute, str(error)) from None

    def __dir__(self) -> list[str]:
        return [name for name in vars(self) if not name.startswith("__")]


def _mark(
    manager: pluggy.PluginManager, listed: Listed, attribute: str, static: object
) -> dict[str, Any] | None:
    """The options of an attribute's @hookimpl, if it is meant as a hook."""
    is_plain = inspect.isfunction(static) and not (static.__dict__ or static.__closure__)
    if not is_plain and (options := manager.parse_hookimpl_opts(listed.plugin, attribute)):
        return dict(options)
    is_prefixed = attribute.startswith(("preprocess_", "postprocess_"))
    is_named = is_prefixed or attribute in SPECS
    own = None if is_plain else marks.own_mark(static)
    mark = own or (None if is_plain else marks.inner_mark(static))
    if mark and (is_named or mark.get("specname") or (own and not attribute.startswith("_"))):
        return mark
    is_hook_like = inspect.isroutine(static) or (is_prefixed and callable(static))
    if is_named and is_hook_like and attribute not in EVERYDAY_NAMES:
        fix = "it is not marked, so it would never run. Put @hookimpl above it."
        raise broken(listed, attribute, fix)
    return None


def _hook(name: str, impl: pluggy.HookImpl, everyone: Sequence[Listed]) -> Hook:
    """pluggy has accepted the implementation. This adds what cardscore itself demands."""
    listed: Listed = impl.plugin.__listed__  # type: ignore[attr-defined]
    names = impl.argnames + impl.kwargnames
    if problem := _problem(name, impl.function, names, dict(impl.opts)):
        raise broken(listed, name, problem)
    return Hook(listed, name, impl.function, names, everyone, wraps=impl.wrapper)


def _problem(
    name: str, function: Callable[..., Any], names: Sequence[str], mark: dict[str, Any]
) -> str | None:
    if name not in SPECS:
        return "there is " + unknown("hook", name, SPECS)
    if mark.get("tryfirst") or mark.get("trylast"):
        return "the order is the user's to set. Remove tryfirst and trylast."
    wraps = bool(mark.get("wrapper"))
    if mark.get("hookwrapper") or (wraps and name != "calculate"):
        return "only calculate can be wrapped, with @hookimpl(wrapper=True). Return a value here."
    if name == "calculate" and wraps != inspect.isgeneratorfunction(function):
        return "a wrapper needs both @hookimpl(wrapper=True) and a yield. Use both or neither."
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        return "hooks are not awaited. Remove async."
    for argument in names:
        if argument not in SPECS[name]:
            return "there is " + unknown("argument", argument, SPECS[name])
    return None


def _reworded(seat: _Seat, error: pluggy.PluginValidationError) -> PluginError:
    """pluggy's refusal, with the fix."""
    for attribute in dir(seat):
        function = getattr(seat, attribute)
        mark = getattr(function, marks.MARK)
        name = mark.get("specname") or attribute
        names = list(signature_of(function).parameters)
        if problem := _problem(name, function, names, mark):
            return broken(seat.__listed__, name, problem)
    return broken(seat.__listed__, "registration", " ".join(str(error).split()))


def _check_once(implementations: Sequence[Hook]) -> None:
    seen: dict[Listed, Hook] = {}
    for hook in implementations:
        if seen.setdefault(hook.listed, hook) is not hook:
            raise hook.broken("it is implemented twice. Make one function of the two.")
