"""Presenting a plugin's marked callables to pluggy, which takes plain functions and methods only.

A cached function, a `partial` or an instance of a decorator class would otherwise never run.
"""

import contextlib
import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from .._base.errors import quote
from .._model.hookspecs import hookimpl
from .signatures import signature_of

MARK = f"{hookimpl.project_name}_impl"

_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


class Unusable(Exception):
    """Why a marked attribute can't serve as a hook."""


def callables_of(plugin: object) -> Iterator[tuple[str, object]]:
    """The attributes that could be hooks, as they are stored, without running any property."""
    stored: dict[str, object] = {}
    for owner in (*reversed(type(plugin).__mro__[:-1]), plugin):
        stored.update(getattr(owner, "__dict__", {}))
    for name, value in sorted(stored.items(), key=lambda item: item[0]):
        if inspect.ismemberdescriptor(value):
            value = getattr(plugin, name, None)
        is_callable = callable(value) or hasattr(type(value), "__get__")
        if is_callable and not (name.startswith("__") or isinstance(value, type)):
            yield name, value


def own_mark(thing: object) -> dict[str, Any] | None:
    """The options of the @hookimpl that stands directly above something."""
    for holder in (thing, getattr(thing, "__func__", None)):
        mark = getattr(holder, "__dict__", {}).get(MARK)
        if isinstance(mark, dict):
            return mark
    return None


def inner_mark(thing: object) -> dict[str, Any] | None:
    """The options of a @hookimpl that another decorator hides."""
    return next(filter(None, map(own_mark, _layers(thing))), None)


def _layers(thing: object, depth: int = 8) -> Iterator[object]:
    """Something, and then the callables that it wraps."""
    yield thing
    inner: list[object] = []
    if isinstance(thing, functools.partial | functools.partialmethod):
        inner = [thing.func]
    elif isinstance(thing, property):
        inner = [thing.fget]
    elif inspect.ismethod(thing) or isinstance(thing, staticmethod | classmethod):
        inner = [thing.__func__]
    elif inspect.isfunction(thing):
        for cell in thing.__closure__ or ():
            with contextlib.suppress(ValueError):  # An empty cell.
                inner.append(cell.cell_contents)
    elif not isinstance(thing, type) and (callable(thing) or hasattr(type(thing), "__get__")):
        inner = list(getattr(thing, "__dict__", {}).values())
    for wrapped in inner[:8] if depth else ():
        if callable(wrapped) and not isinstance(wrapped, type):
            yield from _layers(wrapped, depth // 2)


def as_function(plugin: object, attribute: str, mark: dict[str, Any]) -> Callable[..., Any]:
    """A plugin's marked attribute, as a marked function or method that names its arguments."""
    static = inspect.getattr_static(plugin, attribute)
    if isinstance(static, property | functools.cached_property):
        raise Unusable("a property is never called with arguments. Make it a method.")
    target = getattr(plugin, attribute)
    if not callable(target) or isinstance(target, type):
        raise Unusable(f"{quote(target)} is not a function. Make it one.")
    if _is_simple(target) and getattr(target, MARK, None) == mark:
        return target  # type: ignore[no-any-return]
    parameters = _parameters(target, static)
    names = [parameter.name for parameter in parameters]
    if names[:1] == ["self"] and not inspect.isfunction(target):
        raise Unusable("its decorator doesn't pass `self`. Give the decorator a __get__ method.")
    is_plain = inspect.isfunction(getattr(target, "__func__", target))
    if is_plain and getattr(target, MARK, None) == mark and not hasattr(target, "__signature__"):
        return target  # type: ignore[no-any-return]
    return hookimpl(**mark)(_forwarding(target, parameters))  # type: ignore[no-any-return]


def _is_simple(target: object) -> bool:
    """Whether it is a function or method with positional arguments alone, as nearly all are."""
    function = getattr(target, "__func__", target)
    if not inspect.isfunction(function) or function.__dict__.keys() - {MARK}:
        return False
    has_stars = function.__code__.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    return not (has_stars or function.__code__.co_kwonlyargcount)


def _parameters(target: Callable[..., Any], static: object) -> list[inspect.Parameter]:
    is_function = inspect.isfunction(getattr(static, "__func__", static))
    try:
        parameters = list(signature_of(target).parameters.values())
        passes_all_on = bool(parameters) and parameters[0].kind is inspect.Parameter.VAR_POSITIONAL
    except (TypeError, ValueError) as error:
        if is_function or not any(map(inspect.isfunction, _layers(static))):
            raise Unusable(
                f"its arguments can't be told ({error}). Wrap it in a function."
            ) from None
        parameters, passes_all_on = [], True
    if passes_all_on and not is_function:
        # An instance of a decorator class: the function that it keeps has the names.
        for layer in _layers(static):
            if inspect.isfunction(layer):
                parameters = list(signature_of(layer).parameters.values())
                if target is not static and parameters and parameters[0].name in ("self", "cls"):
                    del parameters[0]
                break
    bound = target.keywords if isinstance(target, functools.partial) else {}
    parameters = [parameter for parameter in parameters if parameter.name not in bound]
    for parameter in parameters:
        follows_bound = bound and parameter.kind is inspect.Parameter.KEYWORD_ONLY
        if parameter.kind not in _POSITIONAL and not follows_bound:
            shown = str(parameter.replace(annotation=parameter.empty))
            fix = "Name each argument plainly."
            if any(map(inspect.isfunction, list(_layers(getattr(target, "__func__", target)))[1:])):
                fix = "If a decorator hides the arguments' names, give it functools.wraps."
            raise Unusable(f"{quote(shown)} would get no value. {fix}")
    return parameters


def _forwarding(
    target: Callable[..., Any], parameters: list[inspect.Parameter]
) -> Callable[..., Any]:
    """pluggy reads the names from a function's code, so the code has to be made for them."""
    names = ", ".join(parameter.name for parameter in parameters)
    passed = ", ".join(
        p.name if p.kind in _POSITIONAL else f"{p.name}={p.name}" for p in parameters
    )
    call = f"__target__({passed})"
    if any(map(inspect.iscoroutinefunction, _layers(target))):
        raise Unusable("hooks are not awaited. Remove async.")
    if any(map(inspect.isgeneratorfunction, _layers(target))):
        if any(hasattr(layer, "cache_info") for layer in _layers(target)):
            raise Unusable("a cached generator is empty the second time. Return a tuple instead.")
        call = f"(yield from {call})"
    function: Callable[..., Any] = eval(f"lambda {names}: {call}", {"__target__": target})
    return function
