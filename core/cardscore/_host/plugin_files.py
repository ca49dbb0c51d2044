"""Loading a plugin from a Python file, which only the command line does."""

import importlib.util
import inspect
import os
import re
import sys
from pathlib import Path
from types import ModuleType

from .._base.errors import ConfigError, PluginError, unknown
from .manager import SPECS


def plugin_in(file: str, class_name: str | None) -> object:
    """The file's one plugin class or the named one, or else the module with its hook functions."""
    module = load_file(file)
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and value.__module__ == module.__name__ and _has_hooks(value)
    }
    if class_name:
        if class_name not in classes:
            raise ConfigError(f"{file}: {unknown('plugin class', class_name, classes)}")
        return classes[class_name]
    bases = {base for cls in classes.values() for base in cls.__mro__[1:]}
    names = [name for name, cls in classes.items() if cls not in bases]
    if len(names) + _has_hooks(module) > 1:
        choices = " or ".join(f"{file}@{name}" for name in names)
        raise ConfigError(f"{file} has several plugins. Choose one by writing {choices}.")
    return classes[names[0]] if names else module


def load_file(file: str) -> ModuleType:
    path = Path(os.path.expanduser(file)).resolve()
    if not path.is_file():
        raise ConfigError(f"there is no file {file}")
    name = re.sub(r"\W", "_", path.stem)
    while name in sys.modules or importlib.util.find_spec(name):
        if getattr(sys.modules.get(name), "__file__", None) == str(path):
            return sys.modules[name]
        name += "_"  # The file must not take the place of a module that has its name.
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise PluginError(
            f"the plugin file {file} failed to import: {type(error).__name__}: {error}. "
            "--debug shows where."
        ) from error
    return module


def _has_hooks(owner: object) -> bool:
    """Counts unmarked and misspelt hooks too, so that the engine gets to explain the mistake."""
    functions = inspect.getmembers(owner, inspect.isroutine)
    return any(name in SPECS or hasattr(function, "cardscore_impl") for name, function in functions)
