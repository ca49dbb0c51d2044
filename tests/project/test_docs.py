"""The manual's examples run, and its reference is complete."""

import dataclasses
import importlib
import re
from pathlib import Path

import pytest

import cardscore
from cardscore import Engine
from cardscore.cli import main
from cardscore_plugins.poker import PokerRules
from examples import run_examples
from helpers import ROOT, cli_json

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("plugins/*/README.md")]
WITHOUT_EXAMPLES = {
    "docs/changelog.md",
    "docs/performance.md",
    "docs/solo-poker.md",
    "plugins/cardscore-workbench/README.md",
}
WITH_SLOW_EXAMPLES = {
    "docs/analysis.md",
    "docs/balancing.md",
    "docs/tutorial.md",
    "docs/whole-games.md",
}


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def marked(path):
    name = path.relative_to(ROOT).as_posix()
    return pytest.param(
        path, id=name, marks=[pytest.mark.exhaustive] * (name in WITH_SLOW_EXAMPLES)
    )


def missing(names, text):
    return [name for name in names if not re.search(rf"`[^`\n]*(?<!\w){name}\b[^`\n]*`", text)]


@pytest.mark.parametrize("path", list(map(marked, PAGES)))
def test_the_examples_run(path, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    examples = run_examples(path.read_text("utf-8"))
    assert examples or path.relative_to(ROOT).as_posix() in WITHOUT_EXAMPLES


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_the_links_lead_somewhere(path):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")
    ):
        linked = path.parent / target if target else path
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_hook_argument_and_effect_has_a_row_in_the_reference():
    rows = re.findall(r"^\| `(\w+)", page("hooks.md"), re.M)
    effects = [
        name
        for name, value in vars(cardscore).items()
        if isinstance(value, type) and cardscore.Effect in value.__mro__[1:]
    ]
    engine = Engine([{"name": "custom", "id": "rounds", "on": "discard", "remove": True}])
    specs = {name: hook.spec.argnames for name, hook in vars(engine.plugin_manager.hook).items()}
    arguments = [argument for arguments in specs.values() for argument in arguments]
    assert "Points" in effects
    assert {*specs, *arguments, *effects} - set(rows) == set()


def test_every_rule_is_documented():
    fields = [
        field.name
        for cls in (PokerRules, cardscore.Calculation)
        for field in dataclasses.fields(cls)
    ]
    assert missing(fields, page("calculators.md")) == []


@pytest.mark.parametrize(
    "module",
    [
        "",
        ".analysis",
        ".catalogue",
        ".cli",
        ".cli.console",
        ".files",
        ".games",
        ".rounds",
        ".testing",
        "_balatro",
        "_runs",
        "_workbench",
    ],
)
def test_every_public_name_is_documented(module):
    manual = "".join(path.read_text("utf-8") for path in PAGES)
    assert missing(importlib.import_module(f"cardscore{module}").__all__, manual) == []


def test_every_command_and_flag_is_documented():
    commands = [main.get_command(None, name) for name in main.list_commands(None)]
    flags = [flag for command in commands for option in command.params for flag in option.opts]
    names = [command.name for command in commands] + [flag for flag in flags if flag[:2] == "--"]
    assert missing(names, page("cli.md")) == []


def test_every_built_in_plugin_and_option_is_documented():
    names = ["rules.md", "formulas.md", "hands.md", "colour.md", "lucky.md", "showdowns.md"]
    manual = "".join(map(page, names))
    for about in cli_json("plugins")["plugins"]:
        if about["package"] == "cardscore":
            assert missing([about["name"], *about["options"]], manual) == []
