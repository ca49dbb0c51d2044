"""Reading signatures and annotations, some of whose names may exist only for type checkers."""

import inspect
import sys
import typing
from collections.abc import Callable
from typing import Any


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def option_types(cls: type) -> dict[str, Any]:
    """The type of each parameter of a class. One that can't be worked out accepts anything."""
    fields = getattr(cls, "__dataclass_fields__", {})
    types = {}
    for name, parameter in signature_of(cls).parameters.items():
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
