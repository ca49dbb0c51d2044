"""The pluggy manager of one list of plugins."""

import inspect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any, NoReturn

import pluggy

from .. import hookspecs
from ..errors import PluginError
from ..model.listed import Listed
from . import discovery
from .hook import Hook, blamed

_ADDED_SPECS = "cardscore.hookspecs"
"""The entry-point group in which the name of a further hook leads to the module with its spec."""
# A plugin may well have an unmarked method called `describe`, but none with one of these names.
_RESERVED = {
    "arrange_plugins", "base_rules", "calculate", "validate_play", "validate_rules", "views",
}  # fmt: skip
_RESERVED_PREFIXES = ("preprocess_", "postprocess_")


class _Proxy:
    """Stands for a plugin that is listed again, as pluggy refuses one equal to one that it has."""

    def __init__(self, plugin: object, hooks: Mapping[str, object]) -> None:
        vars(self).update(hooks)
        self.__wrapped__ = plugin


class PluginManager(pluggy.PluginManager):
    """Holds each plugin under its id, in the order of the list."""

    def __init__(self, plugins: Sequence[Listed]) -> None:
        super().__init__(hookspecs.hookimpl.project_name)
        self.add_hookspecs(hookspecs)
        self.listed: dict[str, Listed] = {}
        """Each entry, by the name under which it is registered."""
        for listed in plugins:
            self._register(listed)

        self.hooks: Mapping[str, tuple[Hook, ...]] = defaultdict(tuple)
        """Each hook's implementations, in the order of the list, with the wrappers last."""
        for name, caller in vars(self.hook).items():
            self.hooks[name] = tuple(self._hooks_of(caller, plugins))
        with_hooks = {hook.listed for hooks in self.hooks.values() for hook in hooks}
        for listed in plugins:
            if listed not in with_hooks:
                hint = "Give it a method such as postprocess_card, marked with @hookimpl."
                raise PluginError(f"{listed.title} has no hooks", hint=hint)

    def register(self, *args: object, **kwargs: object) -> NoReturn:
        raise PluginError("a ruleset's plugins are fixed", hint="Use Engine.replace.")

    unregister = set_blocked = register

    def _register(self, listed: Listed) -> None:
        name, plugin, count = listed.id, listed.plugin, 1
        while name in self.listed:
            count += 1
            name = f"{listed.id}#{count}"
        self.listed[name] = self._registering = listed
        self._attributes = _attributes_of(plugin)
        if self._has_equal(plugin):
            plugin = _Proxy(plugin, {key: getattr(plugin, key) for key, _ in self._marked(plugin)})
        try:
            super().register(plugin, name)
        except pluggy.PluginValidationError as error:  # Say the same in a line, and with the fix.
            for attribute, options in self._marked(plugin):
                impl = pluggy.HookImpl(plugin, name, getattr(plugin, attribute), options)
                _check(listed, getattr(self.hook, options["specname"] or attribute), impl)
            raise PluginError(str(error)).at(listed.title) from error

    def _has_equal(self, plugin: object) -> bool:
        try:
            return self.is_registered(plugin)
        except Exception:  # A field that can't be compared, such as an array.
            return True

    def _marked(self, plugin: object) -> Iterator[tuple[str, pluggy.HookimplOpts]]:
        for attribute in dir(plugin):
            if options := self.parse_hookimpl_opts(plugin, attribute):
                yield attribute, options

    def parse_hookspec_opts(self, module_or_class: type | ModuleType, name: str) -> Any:
        """The same as pluggy's, but faster. That one took most of the time to build a manager."""
        return getattr(getattr(module_or_class, name), "cardscore_spec", None)

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        """Skip what can't be a hook, and refuse a hook that pluggy would pass over in silence."""
        value = self._attributes.get(name)
        if not (callable(value) or hasattr(value, "__get__")):
            return None
        if isinstance(value, FunctionType):  # The usual case, which pluggy is slow to look up.
            options = getattr(value, "cardscore_impl", None)
        else:
            options = super().parse_hookimpl_opts(self._registering.plugin, name)
        if options is None:
            if is_meant_as_hook(name, value) or (callable(value) and name in self._added_specs):
                raise blamed(self._registering, name, _why_it_never_runs(name, value))
            return None
        is_alias = name.startswith("_") and getattr(value, "__name__", name) != name
        if is_alias and not options["specname"]:  # A private attribute that holds another's hook.
            return None
        return options if self._ensure_spec(options["specname"] or name, options) else None

    @cached_property
    def _added_specs(self) -> Mapping[str, object]:
        return discovery.installed(_ADDED_SPECS)

    def _ensure_spec(self, name: str, options: pluggy.HookimplOpts) -> bool:
        """A spec that is not the core's is added when a plugin first implements it."""
        if hasattr(self.hook, name):
            return True
        added = self._added_specs
        if name in added:
            self.add_hookspecs(discovery.load(discovery.find(_ADDED_SPECS, name, "hook"), "hook"))
        elif not options["optionalhook"]:
            error = PluginError.unknown("hook", name, dict.fromkeys([*vars(self.hook), *added]))
            raise blamed(self._registering, name, error)
        return name in added

    def _hooks_of(self, caller: pluggy.HookCaller, plugins: Sequence[Listed]) -> Iterator[Hook]:
        done = set()
        for impl in caller.get_hookimpls():
            listed = self.listed[impl.plugin_name]
            if impl.plugin_name in done:
                error = PluginError("it is implemented twice", hint="Make one function of the two.")
                raise blamed(listed, caller.name, error)
            done.add(impl.plugin_name)
            _check(listed, caller, impl)
            yield Hook(listed, caller.name, impl, plugins)


def _attributes_of(plugin: object) -> dict[str, Any]:
    """As they are stored, so that no property is run."""
    found: dict[str, Any] = {}
    for owner in (*type(plugin).__mro__[-2::-1], plugin):
        found |= getattr(owner, "__dict__", {})
    return {name: value for name, value in found.items() if not name.startswith("__")}


def is_meant_as_hook(name: str, value: object) -> bool:
    """Whether an attribute has a hook's mark or a hook's name."""
    is_named = name in _RESERVED or name.startswith(_RESERVED_PREFIXES)
    return _is_marked(value) or (is_named and callable(value) and not isinstance(value, type))


def _is_marked(value: object) -> bool:
    function = value.fget if isinstance(value, property) else getattr(value, "__func__", value)
    return any(isinstance(getattr(each, "cardscore_impl", 0), dict) for each in (value, function))


def _why_it_never_runs(name: str, value: object) -> PluginError:
    if inspect.isroutine(value) and not _is_marked(value):
        hint = "Put @hookimpl above it."
        hint += "" if name in vars(hookspecs) else " If it is only a helper, start its name with _."
        return PluginError("it is not marked, so it would never run", hint=hint)
    hint = "Make it a plain function or method, and call the other thing from there."
    return PluginError("pluggy can't see it, so it would never run", hint=hint)


def _check(listed: Listed, caller: pluggy.HookCaller, impl: pluggy.HookImpl) -> None:
    if error := _fault(caller, impl):
        raise blamed(listed, caller.name, error)


def _fault(caller: pluggy.HookCaller, impl: pluggy.HookImpl) -> PluginError | None:
    """Why an implementation would not run as its author intends."""
    if impl.tryfirst or impl.trylast:
        return PluginError("the order is the user's to set", hint="Remove tryfirst and trylast.")
    if impl.hookwrapper or (impl.wrapper and caller.name != "calculate"):
        reason = "only calculate can be wrapped, with @hookimpl(wrapper=True)"
        return PluginError(reason, hint="Elsewhere, write a plain @hookimpl and return a value.")
    if inspect.iscoroutinefunction(impl.function):
        return PluginError("hooks are not awaited", hint="Remove async.")
    if caller.name == "calculate" and impl.wrapper != inspect.isgeneratorfunction(impl.function):
        reason = "a wrapper needs both @hookimpl(wrapper=True) and a yield"
        return PluginError(reason, hint="Use both or neither.")
    code = getattr(inspect.unwrap(impl.function), "__code__", None)
    starred = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS
    if code is None or code.co_kwonlyargcount or code.co_flags & starred:
        hint = "Name each plainly, without * or **, and give any decorator functools.wraps."
        return PluginError("some of its arguments would get no value", hint=hint)
    assert caller.spec is not None
    for argument in (*impl.argnames, *impl.kwargnames):
        if argument not in caller.spec.argnames:
            return PluginError.unknown("argument", argument, caller.spec.argnames)
    return None
