"""The boundaries that docs/architecture.md describes."""

import ast
import re

from helpers import ROOT, TEN

CORE = ROOT / "core" / "cardscore"


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)


def test_plugins_import_nothing_private():
    folders = ["plugins/cardscore_plugins", "plugins/cardscore-balatro/src", "docs/examples"]
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    private = {
        path.name
        for path in paths
        for name in imports(path)
        if name.startswith("cardscore") and "._" in name
    }
    assert private == {"_pytest.py"}  # It is a plugin for pytest, not for cardscore.


def test_the_engine_imports_neither_its_users_nor_any_plugin():
    names = [name for path in CORE.glob("_[a-z]*.py") for name in imports(path)]
    assert names
    assert not [name for name in names if re.match(r"\.cli|\.analysis|cardscore_", name)]


def test_the_engine_names_no_plugin_but_the_default_calculator():
    for path in CORE.rglob("*.py"):
        text = path.read_text("utf-8").lower()
        names = ["balatro", "colour-points", "suit-rank", *(TEN if "cli" not in path.parts else ())]
        assert not [name for name in names if name in text], path
