"""`cardscore plugins`."""

import json
import shutil
import textwrap
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

import click

from cardscore_core import CardscoreError
from cardscore_core.words import plural

from .. import catalogue
from ..catalogue import About, Active, Option
from ..catalogue._about import running_place
from . import _flags, _output
from ._explain import print_answer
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
    """List the installed plugins, the config's named rules, and the active ones in running order.

    WORDS narrow the list to the plugins that have all of them in their name, package or
    description.

    \b
    Examples:
      cardscore plugins
      cardscore plugins straight --group rule
    """
    order, defined, hands, failure = [], [], {}, None
    try:
        engine = rules.engine()
        order, defined = catalogue.active(engine), catalogue.named_rules(engine)
        if "hands" in engine.to_config() and not group:
            hands = {n: text for n, text in engine.describe_hands().items() if _has(words, n, text)}
    except CardscoreError as error:
        failure = error  # The list is most needed when the config is wrong, so it comes first.
    named, plugins, games = (
        [about for about in found if about.matches(*words) and group in (None, *about.groups)]
        for found in (defined, catalogue.plugins(rules.local), catalogue.games())
    )
    place = partial(_place, order)

    def data() -> dict[str, Any]:
        ordered, ids = sorted(plugins, key=place), {entry.id for entry in order}
        return {
            "plugins": [a.to_dict() | {"active": place(a) < len(order)} for a in ordered],
            "games": [about.to_dict() | {"active": False} for about in games],
            "rules": [a.to_dict() | {"active": a.name in ids} for a in named],
            **({"hands": hands} if hands else {}),
            "order": list(map(vars, order)),
        }

    is_brief = not (in_full or words or group)
    report = partial(_report, order, hands, named, plugins, games, is_brief)
    print_answer(data, report, as_json, rules.path)
    if failure:
        raise failure


def _has(words: Sequence[str], *texts: str) -> bool:
    return all(word.lower() in " ".join(texts).lower() for word in words)


def _place(order: Sequence[Active], about: About) -> int:
    """Where a plugin first stands in the running order. One that is not active comes after all."""
    names = {name.partition("@")[0] for name in (about.name, *about.aliases)}
    for place, entry in enumerate(order):
        if entry.name in names and entry.package == about.package:
            return place
    return len(order)


def _report(
    order: Sequence[Active],
    hands: Mapping[str, str],
    named: list[About],
    plugins: list[About],
    games: list[About],
    is_brief: bool,
) -> None:
    """In brief, a large package shows only its calculators and its active or broken plugins."""
    if order:
        say(style("Active, in running order", bold=True))
        rows = [[f"  {e.id}", ", ".join(e.groups), _settings(e.options)] for e in order]
        _output.table(rows, "<<<", heading=False)
        say()
    if hands:
        say(style("Hands", bold=True))
        for name, text in hands.items():
            say(" ", style(name, fg="cyan"))
            _say_indented(text)
        say()
    if named:
        say(style("Defined in the config", bold=True))
        _describe(named)
        say()
    for package, members in groupby(plugins, key=lambda about: about.package):
        abouts = list(members)
        say(style(f"Installed from {package}", bold=True))
        if is_brief and len(abouts) > _LARGE_PACKAGE:
            shown = [about for about in abouts if _stands_out(order, about)]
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
    if not (hands or named or plugins or games):
        say("No installed plugin matches.")


def _stands_out(order: Sequence[Active], about: About) -> bool:
    return bool(about.broken) or "calculator" in about.groups or _place(order, about) < len(order)


def _describe(abouts: list[About]) -> None:
    for about in sorted(abouts, key=lambda about: running_place(about.groups)):
        name = style(" or ".join([about.name, *about.aliases]), fg="cyan")
        kind = "BROKEN" if about.broken else ", ".join(about.groups)
        say(" ", name, style(f"({kind})" if kind else "", fg="red" if about.broken else None))
        paragraphs = [about.broken or about.description]
        if about.options:
            paragraphs.append("options: " + ", ".join(map(_with_default, about.options)))
        for paragraph in paragraphs:
            _say_indented(paragraph)


def _say_indented(paragraph: str) -> None:
    width = max(min(shutil.get_terminal_size((100, 0)).columns, 100), 20)
    for line in textwrap.wrap(paragraph, width - 6, break_on_hyphens=False):
        say("     ", line)


def _with_default(option: Option) -> str:
    return f"{option.name} (required)" if option.required else _setting(option.name, option.default)


def _settings(options: Mapping[str, Any]) -> str:
    return ", ".join(_setting(name, value) for name, value in options.items())


def _setting(name: str, value: Any) -> str:
    if value is None:
        return name
    return f"{name}={value if isinstance(value, str) else json.dumps(value)}"
