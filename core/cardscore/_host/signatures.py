"""Reading signatures and annotations, some of whose names may exist only for type checkers."""

import inspect
import sys
import typing
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_REMEMBERED = 2048
_remembered: dict[tuple[int, ...], tuple[Any, object]] = {}


def remembered(work: Callable[[], T], *sources: object) -> T:
    """`work()`, done once for these very objects, which needn't be hashable."""
    key = tuple(map(id, sources))
    entry = _remembered.get(key)
    if entry is None:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        # The entry holds its sources, so that no other object can get one of their ids.
        entry = _remembered[key] = work(), sources
    answer: T = entry[0]
    return answer


def parts_of(thing: object) -> list[object]:
    """A callable, and what a decorator or a notebook's autoreload may replace inside it."""
    function = getattr(thing, "__func__", thing)
    if not inspect.isfunction(function):
        return [thing]
    parts = [thing, function.__code__, function.__defaults__, function.__kwdefaults__]
    return [*parts, *vars(function).values(), *getattr(thing, "__dict__", {}).values()]


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def parameters_of(cls: Any) -> Mapping[str, inspect.Parameter]:
    """The parameters of a class."""
    sources = cls, *parts_of(cls.__init__), cls.__new__
    return remembered(lambda: signature_of(cls).parameters, *sources)


def option_types(cls: type) -> Mapping[str, Any]:
    """The type of each parameter of a class. One that can't be worked out accepts anything."""
    return remembered(lambda: _option_types(cls), parameters_of(cls))


def _option_types(cls: type) -> dict[str, Any]:
    fields = getattr(cls, "__dataclass_fields__", {})
    types = {}
    for name, parameter in parameters_of(cls).items():
        annotation, module = parameter.annotation, cls.__init__.__module__  # type: ignore[misc]
        if name in fields:
            annotation = fields[name].type
            module = _owner(cls, fields[name]).__module__
        types[name] = Any if annotation is parameter.empty else _resolved(annotation, module, cls)
    return types


def _owner(cls: type, field: Any) -> type:
    """The class that declares a dataclass field."""
    for base in reversed(cls.__mro__):
        if vars(base).get("__dataclass_fields__", {}).get(field.name) is field:
            return base
    return cls


def _resolved(annotation: object, module: str, cls: type) -> Any:
    holder = type("Holder", (), {"__annotations__": {"value": annotation}})
    names = {**vars(cls), **getattr(sys.modules.get(module), "__dict__", {})}
    try:
        return typing.get_type_hints(holder, names, include_extras=True)["value"]
    except (NameError, AttributeError):
        return Any
