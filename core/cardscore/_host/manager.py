"""Finding the hooks of an engine's plugins, and refusing those that would fail silently."""

import functools
import inspect
from collections.abc import Callable, Iterator, Sequence
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

from .._base.errors import PluginError, quote, unknown
from .._model import hookspecs
from .._model.listed import Listed
from .hook import Hook, broken
from .marks import Mark, inner_mark, layers, own_mark
from .signatures import remembered, signature_of

SPECS = {
    name: tuple(inspect.signature(function).parameters)
    for name, function in vars(hookspecs).items()
    if inspect.isfunction(function) and function.__module__ == hookspecs.__name__
}
"""The arguments that each hook offers."""

# A plugin may well have an unmarked method of its own under one of these everyday names.
EVERYDAY_NAMES = ("caveats", "describe", "on_round_start", "on_discard", "on_round_end")

# These give every instance of a class the same function. Another descriptor might not.
_CACHED_FUNCTION = type(functools.cache(len))
_ALIKE_FOR_ALL = (FunctionType, staticmethod, classmethod, property, _CACHED_FUNCTION)


class _Checked(NamedTuple):
    """How to call an attribute that was found to be a sound hook."""

    name: str
    arguments: tuple[str, ...]
    by_keyword: bool
    wraps: bool


class _Unusable(Exception):
    """Why a marked attribute can't serve as a hook."""


def hooks_of(plugins: Sequence[Listed]) -> dict[str, tuple[Hook, ...]]:
    """Each hook's implementations, in the order of the list, with the wrappers last."""
    found: dict[tuple[Listed, str], Hook] = {}
    for listed in plugins:
        own = list(_hooks_in(listed, plugins))
        if not own:
            raise PluginError(
                f'plugin "{listed.id}" (package {listed.package}) has no hooks. '
                "Give it a method such as postprocess_card, marked with @hookimpl from cardscore."
            )
        for hook in own:
            if found.setdefault((listed, hook.name), hook) is not hook:
                raise hook.broken("it is implemented twice. Make one function of the two.")
    hooks: dict[str, tuple[Hook, ...]] = dict.fromkeys(SPECS, ())
    for hook in sorted(found.values(), key=lambda hook: hook.wraps):
        hooks[hook.name] += (hook,)
    return hooks


def _hooks_in(listed: Listed, everyone: Sequence[Listed]) -> Iterator[Hook]:
    plugin = listed.plugin
    is_module = type(plugin) is ModuleType
    shared, verdicts = remembered(_candidates, plugin if is_module else type(plugin))
    own = {} if is_module else getattr(plugin, "__dict__", {})
    for attribute, stored in (shared | own).items():
        if attribute in own or type(stored) is MemberDescriptorType:  # The latter is a slot.
            value = stored if attribute in own else getattr(plugin, attribute, None)
            is_candidate = callable(value) and _is_candidate(attribute, value)
            checked = _check(listed, attribute, value) if is_candidate else None
        elif attribute in verdicts:
            checked = verdicts[attribute]
        else:
            checked = _check(listed, attribute, stored)
            if is_module or isinstance(stored, _ALIKE_FOR_ALL):
                verdicts[attribute] = checked
        if checked:
            function = getattr(plugin, attribute)
            if checked.by_keyword:
                function = _passing_keywords(function, checked.arguments)
            yield Hook(listed, checked.name, function, checked.arguments, everyone, checked.wraps)


def _candidates(owner: type | ModuleType) -> tuple[dict[str, object], dict[str, _Checked | None]]:
    """The attributes that could be hooks, and a place for the verdicts on them.

    They are taken as they are stored, so that no property runs.
    """
    stored: dict[str, object] = {}
    for each in reversed(owner.__mro__[:-1]) if isinstance(owner, type) else [owner]:
        stored.update(vars(each))
    return {name: value for name, value in stored.items() if _is_candidate(name, value)}, {}


def _is_candidate(name: str, value: object) -> bool:
    is_callable = callable(value) or hasattr(type(value), "__get__")
    return is_callable and not (name.startswith("__") or isinstance(value, type))


def _passing_keywords(function: Callable[..., Any], names: Sequence[str]) -> Callable[..., Any]:
    """Once a `partial` has set an argument by keyword, it takes the later ones only that way."""
    in_order = sum(p.kind < p.KEYWORD_ONLY for p in signature_of(function).parameters.values())

    def call(*values: Any) -> Any:
        keywords = dict(zip(names[in_order:], values[in_order:], strict=True))
        return function(*values[:in_order], **keywords)

    return call


def _check(listed: Listed, attribute: str, stored: object) -> _Checked | None:
    """None if the attribute is not meant as a hook."""
    mark = _mark(listed, attribute, stored)
    if not mark:
        return None
    name = mark.specname or attribute
    if mark.options.optionalhook and name not in SPECS:
        return None
    try:
        if name not in SPECS:
            raise _Unusable("there is " + unknown("hook", name, SPECS))
        if isinstance(stored, property | functools.cached_property):
            raise _Unusable("a property is never called with arguments. Make it a method.")
        function = getattr(listed.plugin, attribute)
        if not callable(function) or isinstance(function, type):
            raise _Unusable(f"{quote(function)} is not a function. Make it one.")
        parameters = _parameters(function, stored)
        _check_kind(name, function, mark)
        _check_parameters(name, function, parameters)
    except _Unusable as error:
        raise broken(listed, name, str(error)) from None
    by_keyword = any(parameter.kind is parameter.KEYWORD_ONLY for parameter in parameters)
    arguments = tuple(parameter.name for parameter in parameters)
    return _Checked(name, arguments, by_keyword, mark.options.wrapper)


def _mark(listed: Listed, attribute: str, stored: object) -> Mark | None:
    """An attribute's @hookimpl. A helper that merely holds a marked function has none."""
    is_prefixed = attribute.startswith(("preprocess_", "postprocess_"))
    is_named = is_prefixed or attribute in SPECS
    own = own_mark(stored)
    mark = own or inner_mark(stored)
    if mark and (is_named or mark.specname or (own and not attribute.startswith("_"))):
        return mark
    is_hook_like = inspect.isroutine(stored) or (is_prefixed and callable(stored))
    if is_named and is_hook_like and attribute not in EVERYDAY_NAMES:
        fix = "it is not marked, so it would never run. Put @hookimpl above it."
        fix += "" if attribute in SPECS else " If it is only a helper, start its name with _."
        raise broken(listed, attribute, fix)
    return None


def _check_kind(name: str, function: Callable[..., Any], mark: Mark) -> None:
    """Refuse options, generators and coroutines that the engine wouldn't run as they intend."""
    if mark.options.tryfirst or mark.options.trylast:
        raise _Unusable("the order is the user's to set. Remove tryfirst and trylast.")
    if mark.options.hookwrapper or (mark.options.wrapper and name != "calculate"):
        fix = "On any other hook, write a plain @hookimpl and return a value."
        raise _Unusable(f"only calculate can be wrapped, with @hookimpl(wrapper=True). {fix}")
    # A marked function speaks for itself. Anything else is of the kind that it wraps.
    unbound, parts = getattr(function, "__func__", function), list(layers(function))
    is_plain = inspect.isfunction(unbound) and not hasattr(function, "__signature__")
    wraps_others = any(part is not function and part is not unbound for part in parts)
    if is_plain and wraps_others and own_mark(function):
        parts = [function]
    if any(inspect.iscoroutinefunction(part) or inspect.isasyncgenfunction(part) for part in parts):
        raise _Unusable("hooks are not awaited. Remove async.")
    yields = any(map(inspect.isgeneratorfunction, parts))
    if yields and any(hasattr(part, "cache_info") for part in parts):
        raise _Unusable("a cached generator is empty the second time. Return a tuple instead.")
    if name == "calculate" and mark.options.wrapper != yields:
        raise _Unusable(
            "a wrapper needs both @hookimpl(wrapper=True) and a yield. Use both or neither."
        )


def _parameters(function: Callable[..., Any], stored: object) -> list[inspect.Parameter]:
    """The parameters that the engine has to fill."""
    is_function = inspect.isfunction(getattr(stored, "__func__", stored))
    kept = None if is_function else next(filter(inspect.isfunction, layers(stored)), None)
    try:
        parameters = list(signature_of(function).parameters.values())
        hides_names = bool(parameters) and parameters[0].kind is inspect.Parameter.VAR_POSITIONAL
    except (TypeError, ValueError) as error:
        if not kept:
            fix = "Add `self`." if inspect.ismethod(function) else "Wrap it in a function."
            raise _Unusable(f"its arguments can't be told ({error}). {fix}") from None
        parameters, hides_names = [], True
    if hides_names and kept:
        # An instance of a decorator class: the function that it keeps has the names.
        parameters = list(signature_of(kept).parameters.values())
        supplies_self = function is not stored
    else:
        supplies_self = inspect.isfunction(function) and hasattr(function, "__wrapped__")
    if supplies_self and parameters and parameters[0].name in ("self", "cls"):
        del parameters[0]
    preset = function.keywords if isinstance(function, functools.partial) else {}
    return [parameter for parameter in parameters if parameter.name not in preset]


def _check_parameters(
    name: str, function: Callable[..., Any], parameters: Sequence[inspect.Parameter]
) -> None:
    takes_keywords = isinstance(function, functools.partial) and function.keywords
    for parameter in parameters:
        is_positional = parameter.kind <= parameter.POSITIONAL_OR_KEYWORD
        if not (is_positional or (takes_keywords and parameter.kind is parameter.KEYWORD_ONLY)):
            _, *wrapped = layers(getattr(function, "__func__", function))
            fix = "Name each argument plainly, without * or **."
            if any(map(inspect.isfunction, wrapped)):
                fix = "If a decorator hides the arguments' names, give it functools.wraps."
            shown = str(parameter.replace(annotation=parameter.empty))
            raise _Unusable(f"{quote(shown)} would get no value. {fix}")
        if parameter.name == "self" and not inspect.isfunction(function):
            raise _Unusable(
                "its decorator doesn't pass `self`. Give the decorator a __get__ method."
            )
        if parameter.name not in SPECS[name]:
            raise _Unusable("there is " + unknown("argument", parameter.name, SPECS[name]))
