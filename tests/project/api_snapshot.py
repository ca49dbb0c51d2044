"""Describes the public API of whichever cardscore is installed.

To record a release: `python tests/project/api_snapshot.py > tests/data/api-COMMIT.json`.
"""

import dataclasses
import importlib
import inspect
import json
import pkgutil
from importlib.metadata import entry_points

import click

import cardscore
import cardscore_plugins
from cardscore.cli import main

PACKAGES = ("cardscore_balatro", "cardscore_workbench")
PLAIN = (type(None), bool, int, float, str, tuple)


def parameters(function):
    """Each parameter as [name, kind, default], with "?" for a default that is no plain data."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    shown = lambda value: repr(value) if type(value) in PLAIN and len(repr(value)) < 80 else "?"  # noqa: E731
    return [
        [p.name, p.kind.name, None if p.default is p.empty else shown(p.default)] for p in found
    ]


def describe(name, value):
    yield (
        name,
        parameters(value) if callable(value) and not isinstance(value, click.Command) else [],
    )
    if inspect.isclass(value) and value.__module__.startswith("cardscore"):
        fields = (
            [field.name for field in dataclasses.fields(value)]
            if dataclasses.is_dataclass(value)
            else []
        )
        for member in sorted({*dir(value), *fields} - {*dir(Exception), *dir(tuple)}):
            if not member.startswith("_"):
                found = getattr(value, member, None)
                is_hook = hasattr(found, "cardscore_impl")  # A hook names what it needs.
                yield (
                    f"{name}.{member}",
                    parameters(found) if inspect.isroutine(found) and not is_hook else [],
                )


def public_modules_in(package):
    for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if "._" not in found.name:
            module = importlib.import_module(found.name)
            yield module
            if found.ispkg:
                yield from public_modules_in(module)


def commands_of(group, prefix=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield prefix + name, command
        if isinstance(command, click.Group):
            yield from commands_of(command, f"{prefix}{name} ")


def public_modules():
    for package in (cardscore, cardscore_plugins):
        yield package
        yield from public_modules_in(package)
    for name in PACKAGES:
        if importlib.util.find_spec(name):
            yield importlib.import_module(name)


def snapshot():
    api = {}
    for module in public_modules():
        own = [
            n
            for n, v in vars(module).items()
            if inspect.isclass(v) and v.__module__ == module.__name__
        ]
        for name in getattr(module, "__all__", own):
            if not name.startswith("_"):
                api.update(describe(f"{module.__name__}.{name}", getattr(module, name)))
    for group in ("cardscore", "cardscore.games"):
        for point in entry_points(group=group):
            api |= {
                f"{group}: {point.name}: {option[0]}": []
                for option in [["name"], *parameters(point.load())]
            }
    for name, command in commands_of(main):
        for option in command.params:
            choices = [
                f"{option.opts[0]}={choice}" for choice in getattr(option.type, "choices", ())
            ]
            api |= {
                f"command: {name} {flag}": [] for flag in [*option.opts, *choices] if flag[0] == "-"
            }
    specs = next(
        m
        for n, m in list(importlib.sys.modules.items())
        if n.startswith("cardscore.") and n.endswith("hookspecs")
    )
    for name, function in vars(specs).items():
        if hasattr(function, "cardscore_spec"):
            api |= {
                f"hook: {name}({argument[0]})": [] for argument in [[""], *parameters(function)]
            }
    return api


if __name__ == "__main__":
    lines = [
        f"{json.dumps(name)}: {json.dumps(found)}" for name, found in sorted(snapshot().items())
    ]
    print("{\n" + ",\n".join(lines) + "\n}")
