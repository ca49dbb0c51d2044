"""Hooks whose arguments are known only at run time, as a data rule's are."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

from cardscore_core import hookimpl


def hook_with(arguments: Mapping[str, str], act: Callable[[dict[str, Any]], Any]) -> Any:
    """A hook that names just these arguments, and hands them to `act` under these keys.

    The engine caches a hook's answers by the arguments that it names, so fewer are faster.
    """
    return hookimpl(_factory(tuple(arguments.items()))(act))


@functools.lru_cache(maxsize=1024)
def _factory(arguments: tuple[tuple[str, str], ...]) -> Any:
    """pluggy reads the arguments from a function's code, so that is compiled, as a dataclass's is.

    The names are a hook spec's, and never a config's text.
    """
    names = ", ".join(name for name, _ in arguments)
    values = ", ".join(f"{key!r}: {name}" for name, key in arguments)
    return eval(f"lambda act: lambda {names}: act({{{values}}})")
