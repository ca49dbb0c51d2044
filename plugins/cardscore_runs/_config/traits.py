"""What a run asks of a plugin: whether it is a consumable, and what it may bring."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardscore import ConfigError, Engine

from .table import shown


class Traits(NamedTuple):
    text: str
    """What it does when it is new."""
    choose: tuple[int, int] | None
    """The fewest and the most cards that it takes, if it is a consumable."""
    gains: tuple[str, ...]
    changes_rules: bool
    hooks: frozenset[str]


def traits_of(engine: Engine, id: str, changes_rules: bool) -> Traits:
    plugin = next(listed.plugin for listed in engine.plugins if listed.id == id)
    hooks = frozenset(
        name
        for name, caller in vars(engine.plugin_manager.hook).items()
        if any(impl.plugin_name == id for impl in caller.get_hookimpls())
    )
    choose = _choose_of(plugin) if "on_use" in hooks else None
    return Traits(engine.describe()[id], choose, gains_of(plugin), changes_rules, hooks)


def _choose_of(plugin: Any) -> tuple[int, int]:
    given = getattr(plugin, "choose", None) or 0
    pair = list(given) if isinstance(given, list | tuple) else [given, given]
    if not (len(pair) == 2 and all(type(n) is int for n in pair) and 0 <= pair[0] <= pair[1]):
        raise ConfigError(
            f"choose is a number of cards, or the fewest and the most, not {shown(given)}"
        )
    return pair[0], pair[1]


def gains_of(plugin: Any) -> tuple[str, ...]:
    """An older plugin may have an attribute of this name for something else."""
    gains = getattr(plugin, "gains", ())
    are_names = isinstance(gains, list | tuple) and all(isinstance(name, str) for name in gains)
    return tuple(gains) if are_names else ()


def check_no_loop(traits: Mapping[str, Traits]) -> None:
    """A rule that brings itself, at any remove, could be used without end."""
    import graphlib

    try:
        graphlib.TopologicalSorter({n: each.gains for n, each in traits.items()}).prepare()
    except graphlib.CycleError as error:
        loop: Sequence[str] = error.args[1][::-1]
        raise ConfigError(f"gain makes a loop: {' → '.join(loop)}").at(f"rules.{loop[0]}") from None
