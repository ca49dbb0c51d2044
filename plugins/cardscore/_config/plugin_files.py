"""Loading plugins from Python files, which only a flag or a call asks for: never a config."""

import importlib.util
import inspect
import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from cardscore_core import ConfigError, Hint, InputError, PluginError
from cardscore_core.host import is_meant_as_hook

from .config import Entry

_loaded: dict[str, str] = {}


def plugin_in(file: str, class_name: str | None) -> object:
    """The file's one plugin class or the named one, or else the module with its hook functions."""
    module = load_file(file)
    classes = _plugin_classes(module)
    if class_name:
        if class_name not in classes:
            raise ConfigError.unknown("plugin class", class_name, classes).at(file)
        return classes[class_name]
    names = _leaves(classes)
    if len(names) + _has_hooks(module) > 1:
        choices = " or ".join(f"{file}@{name}" for name in names)
        choices += ", or move the hook functions to a file of their own" * _has_hooks(module)
        raise ConfigError(f"{file} has several plugins. Choose one by writing {choices}.")
    return classes[names[0]] if names else module


def local_plugins(*paths: str | os.PathLike[str]) -> dict[str, Any]:
    """The plugins in these Python files and folders, by the names that a config can use.

    A class `LuckySevens` is `lucky-sevens`, and a module of hook functions has its file's name.
    """
    plugins: dict[str, Any] = {}
    homes: dict[str, Path] = {}
    for given in paths:
        path = Path(given).expanduser()
        if not path.exists():
            raise ConfigError(f"there is no file or folder {given}")
        found = list(_plugins_under(path))
        if not found:
            raise ConfigError(f"{given} has no plugin: no class or function with @hookimpl")
        for file, plugin in found:
            name = Entry(plugin).name
            if plugins.setdefault(name, plugin) is not plugin:
                raise ConfigError(f'both {homes[name]} and {file} have a plugin "{name}"')
            homes[name] = file
    return plugins


def _plugins_under(path: Path) -> Iterable[tuple[Path, Any]]:
    files = [path]
    if path.is_dir():
        others = ("_", ".", "test_", "conftest.", "setup.")
        files = [file for file in sorted(path.glob("*.py")) if not file.name.startswith(others)]
    for file in files:
        module = load_file(str(file))
        for name, cls in _plugin_classes(module).items():
            if not name.startswith("_"):
                yield file, cls
        if _has_hooks(module):
            yield file, module


def local_function(path: str | os.PathLike[str], name: str) -> Callable[..., Any]:
    """A function from a Python file, such as a bot's. It can be sent to workers."""
    function = getattr(load_file(os.fspath(path)), name, None)
    if not callable(function):
        raise InputError(f"{path} has no function {name}(view)")
    return cast(Callable[..., Any], function)


def load_file(file: str) -> ModuleType:
    path = Path(os.path.expanduser(file)).resolve()
    if not path.is_file():
        raise ConfigError(f"there is no file {file}")
    name = re.sub(r"\W", "_", path.stem)
    while name in sys.modules or importlib.util.find_spec(name):
        if getattr(sys.modules.get(name), "__file__", None) == str(path):
            return sys.modules[name]
        name += "_"  # The file must not take the place of a module that has its name.
    return _run(path, name, file)


def _run(path: Path, name: str, shown: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise PluginError(
            f"the plugin file {shown} failed to import: {type(error).__name__}: {error}",
            hint=Hint("The traceback shows where.", "traceback"),
        ) from error
    _loaded[name] = str(path)
    return module


def loaded_files() -> Mapping[str, str]:
    """The path of each file that was loaded, by its module's name."""
    return dict(_loaded)


def load_again(name: str, path: str) -> None:
    """Give a worker process a module that its parent loaded from a file."""
    if name not in sys.modules:
        _run(Path(path), name, path)


def _plugin_classes(module: ModuleType) -> dict[str, type]:
    return {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and value.__module__ == module.__name__ and _has_hooks(value)
    }


def _leaves(classes: Mapping[str, type]) -> list[str]:
    bases = {base for cls in classes.values() for base in cls.__mro__[1:]}
    return [name for name, cls in classes.items() if cls not in bases]


def _has_hooks(owner: object) -> bool:
    """Counts unmarked and misspelt hooks too, so that the engine gets to explain the mistake."""
    for name, member in inspect.getmembers_static(owner):
        if name in ("__init__", "__post_init__") and inspect.isfunction(member):
            if "hookimpl" in member.__code__.co_names:
                return True  # It sets its hooks as it starts.
        elif not isinstance(member, ModuleType) and is_meant_as_hook(name, member):
            return True
    return False
