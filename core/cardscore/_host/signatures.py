"""Reading signatures and annotations, some of whose names may exist only for type checkers."""

import inspect
import sys
import typing
from collections.abc import Callable, Mapping
from operator import attrgetter
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_REMEMBERED = 1024
_remembered: dict[tuple[object, int], tuple[Any, "_Snapshot"]] = {}
_insides = attrgetter("__code__", "__defaults__", "__kwdefaults__", "__dict__")


def remembered(work: Callable[[Any], T], owner: type | ModuleType) -> T:
    """`work(owner)`, done again only if the class or module has changed."""
    key = work, id(owner)
    entry = _remembered.get(key)
    if entry is None or not entry[1].is_current():
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        entry = _remembered[key] = work(owner), _Snapshot(owner)
    answer: T = entry[0]
    return answer


class _Snapshot:
    """What a test, a decorator or a notebook's autoreload may change in a class or module."""

    def __init__(self, owner: type | ModuleType) -> None:
        self._owner = owner  # While it lives, nothing else can get its id.
        self._bases = getattr(owner, "__mro__", ())
        owners = self._bases[:-1] or [owner]
        members = [member for each in owners for member in vars(each).values()]
        methods = [member for member in members if isinstance(member, staticmethod | classmethod)]
        members += [method.__func__ for method in methods]
        self._functions = list(filter(inspect.isfunction, members))
        self._insides = list(map(_insides, self._functions))
        self._namespaces = list(map(vars, [*owners, *methods, *self._functions]))
        self._copies = list(map(dict, self._namespaces))

    def is_current(self) -> bool:
        try:
            return (
                self._namespaces == self._copies
                and self._insides == list(map(_insides, self._functions))
                and self._bases == getattr(self._owner, "__mro__", ())
            )
        except Exception:  # A new value that can't be compared, such as an array.
            return False


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def parameters_of(cls: type) -> Mapping[str, inspect.Parameter]:
    return remembered(signature_of, cls).parameters


def option_types(cls: type) -> Mapping[str, Any]:
    """The type of each parameter of a class. One that can't be worked out accepts anything."""
    return remembered(_option_types, cls)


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
