"""A class's parameters and their types, some of whose names may exist only for type checkers."""

import functools
import inspect
import sys
import typing
from collections.abc import Mapping
from typing import Any


def parameters_of(cls: type) -> Mapping[str, inspect.Parameter]:
    return _parameters(cls, _init_code(cls))


def option_types(cls: type) -> Mapping[str, Any]:
    """The type of each parameter of a class. One that can't be worked out accepts anything."""
    return _option_types(cls, _init_code(cls))


def _init_code(cls: type) -> object:
    """A part of the caches' keys, since a notebook's autoreload changes a class in place."""
    init = cls.__init__  # type: ignore[misc]
    return init, getattr(init, "__code__", None)


@functools.lru_cache(maxsize=1024)
def _parameters(cls: type, init_code: object) -> Mapping[str, inspect.Parameter]:
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(cls, annotation_format=Format.FORWARDREF).parameters
    return inspect.signature(cls).parameters


@functools.lru_cache(maxsize=1024)
def _option_types(cls: type, init_code: object) -> dict[str, Any]:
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
