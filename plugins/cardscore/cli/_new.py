"""`cardscore new`."""

import json
import keyword
import re
from importlib.resources import files
from pathlib import Path
from string import Template

import click

from cardscore_core import InputError
from cardscore_core.host import discovery
from cardscore_core.words import quote

from ._output import say

# For each kind: a play that the starter classifier changes, with its hand and score under it.
_EXAMPLES = {
    "card": ("7C 2H 5H 9H KH", "flush", 173),
    "rule": ("2H 5H 9H KH", "flush", 166),
    "score": ("7H 7D", "pair", 188),
    "round": ("7H 2D", "high-card", 12),
}
_IMPORTED_BY_TEMPLATES = ("Adjust", "Card", "Effect", "Effects", "Points", "Rules")


@click.command()
@click.argument("name")
@click.option(
    "--kind",
    type=click.Choice(list(_EXAMPLES)),
    default="score",
    show_default=True,
    help="What the classifier changes.",
)
def command(name: str, kind: str) -> None:
    """Write a package with a working classifier and its tests.

    \b
    Example:
      cardscore new lucky-sevens --kind score
    """
    words = re.split(r"[-_ ]+", name.strip().lower())
    if words[0] == "cardscore" and len(words) > 1:
        del words[0]
    name, class_name = "-".join(words), "".join(word.capitalize() for word in words)
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > 60:
        raise InputError(
            f"{quote(name)} can't name a plugin. Use up to 60 letters, digits and hyphens, "
            "starting with a letter, such as lucky-sevens."
        )
    folder, module = Path(f"cardscore-{name}"), f"cardscore_{'_'.join(words)}"
    if folder.exists() or folder.is_symlink():
        raise InputError(f"{folder} already exists, and was left untouched")
    if name in discovery.installed(discovery.PLUGINS) or module == "cardscore_plugins":
        raise InputError(f'the name "{name}" is taken by something installed. Choose another.')
    if keyword.iskeyword(class_name) or class_name in _IMPORTED_BY_TEMPLATES:
        class_name += "Plugin"

    play, hand, score = _EXAMPLES[kind]
    expect: dict[str, object] = {"hand": hand, "score": score}
    if kind == "round":
        expect = {"score": score, "changes": [{"kind": "adjust", "fact": "money", "amount": 1}]}
    case = {"id": hand, "config": {"classifiers": [name]}, "play": play, "expect": expect}
    values = {"name": name, "module": module, "cls": class_name, "play": play, "score": score}
    folder.mkdir()
    (folder / "tests").mkdir()
    for target, template in {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        f"{module}.py": f"{kind}.py",
        f"tests/test_{module}.py": "test_round.py" if kind == "round" else "test.py",
    }.items():
        text = files(__package__).joinpath(f"templates/{template}.txt").read_text("utf-8")
        (folder / target).write_text(Template(text).substitute(values), "utf-8")
    (folder / f"tests/{name}.cases.jsonl").write_text(json.dumps(case) + "\n")
    say(f"Wrote {folder}. The classifier is in {module}.py. Next:")
    say(f'  pip install -e "./{folder}[test]"')
    say(f'  cardscore score "{play}" --with {name}')
    say(f"  pytest {folder}")
