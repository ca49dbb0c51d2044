"""`cardscore plugins`."""

import json
import shutil
import textwrap
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import click

from .. import catalogue
from .._base.errors import CardscoreError, plural
from ..catalogue import About, Active
from ..catalogue._about import turn_of
from . import _flags, _output
from ._explain import config_json, say_config
from ._output import say, style

_LARGE_PACKAGE = 30


@click.command()
@click.argument("words", nargs=-1)
@click.option("--group", type=click.Choice(catalogue.GROUPS), help="Show only this group.")
@click.option("--all", "in_full", is_flag=True, help="Describe the plugins of large packages too.")
@_flags.rule_flags
@_flags.json_flag
def command(
    words: tuple[str, ...], group: str | None, in_full: bool, rules: _flags.RuleFlags, as_json: bool
) -> None:
    """List the installed plugins, and the active ones in running order.

    WORDS narrow the list to the plugins that have all of them in their name, package or
    description.

    \b
    Examples:
      cardscore plugins
      cardscore plugins straight --group rule
    """
    plugins, games = (
        [about for about in found if about.matches(*words) and group in (None, *about.groups)]
        for found in (catalogue.plugins(rules.local), catalogue.games())
    )
    order, failure = [], None
    try:
        order = catalogue.active(rules.engine())
    except CardscoreError as error:
        failure = error  # The list is most needed when the config is wrong, so it comes first.
    places = {(entry.name, entry.package): n for n, entry in reversed(list(enumerate(order)))}

    def place(about: About) -> int:
        names = (name.partition("@")[0] for name in (about.name, *about.aliases))
        return min(places.get((name, about.package), len(order)) for name in names)

    active = [about for about in plugins if place(about) < len(order)]
    if as_json:
        data = {
            "plugins": [a.to_dict() | {"active": a in active} for a in sorted(plugins, key=place)],
            "games": [about.to_dict() | {"active": False} for about in games],
        }
        _output.print_json(data | {"order": list(map(vars, order))} | config_json(rules.path))
    else:
        _report(order, plugins, games, None if in_full or words or group else active)
        say_config(rules.path)
    if failure:
        raise failure


def _report(
    order: Sequence[Active], plugins: list[About], games: list[About], few: list[About] | None
) -> None:
    """With `few`, a large package shows just those, its calculators and the broken ones."""
    if order:
        say(style("Active, in running order", bold=True))
        rows = [[f"  {e.id}", ", ".join(e.groups), _options(e.options)] for e in order]
        _output.table(rows, "<<<", heading=False)
        say()
    for package, members in groupby(plugins, key=lambda about: about.package):
        abouts = list(members)
        say(style(f"Installed from {package}", bold=True))
        if few is not None and len(abouts) > _LARGE_PACKAGE:
            shown = [a for a in abouts if a.broken or a in few or "calculator" in a.groups]
            _describe(shown)
            more = plural(len(abouts) - len(shown), "more plugin")
            say(f"  … and {more}: `cardscore plugins {package}` lists them, and words narrow that.")
        else:
            _describe(abouts)
        say()
    if games:
        say(style("Games for `cardscore play`", bold=True))
        _describe(games)
        say()
    if not (plugins or games):
        say("No installed plugin matches.")


def _describe(abouts: list[About]) -> None:
    width = max(min(shutil.get_terminal_size((100, 0)).columns, 100), 20)
    for about in sorted(abouts, key=lambda about: turn_of(about.groups)):
        name = style(" or ".join([about.name, *about.aliases]), fg="cyan")
        kind = "BROKEN" if about.broken else ", ".join(about.groups)
        say(" ", name, style(f"({kind})" if kind else "", fg="red" if about.broken else None))
        options = {
            option.name: ... if option.required else option.default for option in about.options
        }
        for text in (
            about.broken or about.description,
            options and f"options: {_options(options)}",
        ):
            for line in textwrap.wrap(text or "", width - 6, break_on_hyphens=False):
                say("     ", line)


def _options(options: Mapping[str, Any]) -> str:
    def show(name: str, value: Any) -> str:
        if value is None or value is ...:
            return name if value is None else f"{name} (required)"
        return f"{name}={value if isinstance(value, str) else json.dumps(value)}"

    return ", ".join(show(name, value) for name, value in options.items())
