"""Reading the @hookimpl on any callable, also from under other decorators."""

import contextlib
import functools
import inspect
from collections.abc import Iterator
from types import SimpleNamespace
from typing import NamedTuple

import pluggy

from .._model.hookspecs import hookimpl


class Mark(NamedTuple):
    """What a @hookimpl says."""

    specname: str | None
    options: pluggy.HookImpl


class _Holder(SimpleNamespace):
    def __dir__(self) -> list[str]:
        return list(vars(self))  # pluggy goes through all of these, which takes most of its time.


def own_mark(thing: object) -> Mark | None:
    """The @hookimpl that stands directly above something.

    pluggy looks at functions alone, and would miss a cached function, a `partial` or an instance
    of a decorator class. So it is shown a function with their attributes, as `wraps` would make.
    """

    def stand_in() -> None: ...

    for holder in (getattr(thing, "__func__", None), thing):
        vars(stand_in).update(getattr(holder, "__dict__", {}))
    if not vars(stand_in):
        return None
    plugin = _Holder(stand_in=stand_in)
    manager = pluggy.PluginManager(hookimpl.project_name)
    manager.register(plugin)
    callers = manager.get_hookcallers(plugin)
    if not callers:
        return None
    name = callers[0].name
    return Mark(None if name == "stand_in" else name, callers[0].get_hookimpls()[0])


def inner_mark(thing: object) -> Mark | None:
    """The outermost @hookimpl, even if another decorator hides it."""
    return next(filter(None, map(own_mark, layers(thing))), None)


def layers(thing: object, depth: int = 8) -> Iterator[object]:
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
            yield from layers(wrapped, depth // 2)
