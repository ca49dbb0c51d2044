"""`cardscore plugins`."""

import dataclasses
import json
import shutil
import textwrap
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import click

from .._base.errors import CardscoreError, plural
from .._engine.engine import Engine
from .._host import discovery
from ..catalogue import GROUPS, About, catalogue, groups_of, plain, turn_of
from . import _flags, _output
from ._explain import config_json, say_config
from ._output import say, style

_LARGE_PACKAGE = 30


@click.command()
@click.argument("words", nargs=-1)
@click.option("--group", type=click.Choice(list(GROUPS.values())), help="Show only this group.")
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
    plugins, games = catalogue(discovery.PLUGINS), catalogue(discovery.GAMES)
    order, failure = [], None
    try:
        order = _running_order(rules.engine())
    except CardscoreError as error:
        failure = error  # The list is most needed when the config is wrong, so it comes first.
    places: dict[tuple[str, str], int] = {
        (entry["name"], entry["package"]): n for n, entry in reversed(list(enumerate(order)))
    }

    def place(about: About) -> int:
        names = (name.partition("@")[0] for name in (about.name, *about.aliases))
        return min(places.get((name, about.package), len(order)) for name in names)

    def wanted(about: About) -> bool:
        text = " ".join([about.name, *about.aliases, about.package, about.description]).lower()
        return all(word.lower() in text for word in words) and group in (None, *about.groups)

    for about in plugins:
        about.active = place(about) < len(order)
    plugins, games = list(filter(wanted, plugins)), list(filter(wanted, games))
    if as_json:
        data = {
            "plugins": [dataclasses.asdict(about) for about in sorted(plugins, key=place)],
            "games": [dataclasses.asdict(about) for about in games],
        }
        _output.print_json(data | {"order": order} | config_json(rules.path))
    else:
        _report(order, plugins, games, brief=not (in_full or words or group))
        say_config(rules.path)
    if failure:
        raise failure


def _running_order(engine: Engine) -> list[dict[str, Any]]:
    """The active plugins: by the group in which each first acts, and then as listed."""
    config = engine._tables.game.config
    given = [config.calculator, *config.classifiers]
    order = [
        {
            "id": listed.id,
            "name": listed.name,
            "package": listed.package,
            "groups": groups_of(listed),
            "options": {
                name: plain(getattr(listed.plugin, name, None))
                for name in (entry.options if entry else ())
            },
        }
        for listed, entry in zip(engine.plugins, given, strict=True)
    ]
    return sorted(order, key=lambda entry: turn_of(entry["groups"]))


def _report(
    order: Sequence[dict[str, Any]], plugins: list[About], games: list[About], brief: bool
) -> None:
    if order:
        say(style("Active, in running order", bold=True))
        rows = [[f"  {e['id']}", ", ".join(e["groups"]), _options(e["options"])] for e in order]
        _output.table(rows, "<<<", heading=False)
        say()
    for package, members in groupby(plugins, key=lambda about: about.package):
        abouts = list(members)
        say(style(f"Installed from {package}", bold=True))
        if brief and len(abouts) > _LARGE_PACKAGE:
            shown = [a for a in abouts if a.broken or a.active or "calculator" in a.groups]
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
    width = min(shutil.get_terminal_size((100, 0)).columns, 100)
    for about in sorted(abouts, key=lambda about: turn_of(about.groups)):
        name = style(" or ".join([about.name, *about.aliases]), fg="cyan")
        kind = "BROKEN" if about.broken else ", ".join(about.groups)
        say(" ", name, style(f"({kind})" if kind else "", fg="red" if about.broken else None))
        options = about.options | dict.fromkeys(about.required, ...)
        for text in (
            about.broken or about.description,
            options and f"options: {_options(options)}",
        ):
            for line in textwrap.wrap(text or "", width - 6, break_on_hyphens=False):
                say("     ", line)


def _options(options: dict[str, Any]) -> str:
    def show(name: str, value: Any) -> str:
        if value is None or value is ...:
            return name if value is None else f"{name} (required)"
        return f"{name}={value if isinstance(value, str) else json.dumps(value)}"

    return ", ".join(show(name, value) for name, value in options.items())
